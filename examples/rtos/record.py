"""Writes trace/channel0_0: twelve periods of a control loop, 10 ms each."""

import struct
from pathlib import Path

SWITCH, ISR, BLOCK, LOCK, UNLOCK = range(5)
MUTEX = struct.pack("<I", 0x20000410)


def thread(name: str) -> bytes:
    return struct.pack("20s", name.encode())


def period(logger_holds: bool, radio_runs: bool) -> list[tuple[int, int, bytes]]:
    """Events with their microseconds after the timer."""
    events = [(0, ISR, b""), (12, SWITCH, thread("control"))]
    free = 20
    if logger_holds:
        free = 4260 if radio_runs else 180
        events += [(-300, SWITCH, thread("logger")), (-250, LOCK, MUTEX), (20, BLOCK, MUTEX),
                   (30, SWITCH, thread("logger")), (free - 15, UNLOCK, MUTEX), (free - 5, SWITCH, thread("control"))]
    if radio_runs:
        events += [(90, SWITCH, thread("radio")), (4170, SWITCH, thread("logger"))]
    return sorted([*events, (free, LOCK, MUTEX), (free + 400, UNLOCK, MUTEX), (free + 410, SWITCH, thread("idle"))])


Path(__file__).with_name("trace").joinpath("channel0_0").write_bytes(b"".join(
    struct.pack("<IB", (10_000 * n + offset) * 1000, kind) + fields
    for n in range(1, 13) for offset, kind, fields in period(n % 3 == 0, n == 9)))
