"""Writes drive.mcap and motors.log: twenty cycles of a planner, 100 ms each."""

import struct
from pathlib import Path

START = 1_772_366_400_000_000_000
MS = 1_000_000
MAGIC = b"\x89MCAP0\r\n"
CDR = b"\0\1\0\0"
TOPICS = [("/sonar", "demo_msgs/msg/Sonar", "std_msgs/Header header\nfloat32 range\n"),
          ("/cmd_vel", "geometry_msgs/msg/Twist", "Vector3 linear\nVector3 angular\n" + "=" * 80
           + "\nMSG: geometry_msgs/Vector3\nfloat64 x\nfloat64 y\nfloat64 z\n")]


def text(value: str) -> bytes:
    return struct.pack("<I", len(value)) + value.encode()


def record(opcode: int, content: bytes) -> bytes:
    return struct.pack("<BQ", opcode, len(content)) + content


def message(channel: int, time: int, payload: bytes) -> bytes:
    return record(5, struct.pack("<HIQQ", channel, 0, time, time) + CDR + payload)


bag = MAGIC + record(1, text("ros2") + text("record.py"))
for number, (topic, name, definition) in enumerate(TOPICS, 1):
    bag += record(3, struct.pack("<H", number) + text(name) + text("ros2msg") + text(definition))
    bag += record(4, struct.pack("<HH", number, number) + text(topic) + text("cdr") + text(""))
bus = ""
for cycle in range(20):
    now = START + cycle * 100 * MS
    blocked = cycle in (4, 5, 13, 14, 15)
    header = struct.pack("<iI", *divmod(now - 3 * MS, 1000 * MS)) + text("top\0")
    bag += message(1, now, header + struct.pack("<f", 0.25 if blocked else 1.5))
    bag += message(2, now + 30 * MS, struct.pack("<6d", 0 if blocked else 0.5, 0, 0, 0, 0, 0))
    frame = struct.pack("<hB", 0, 2) if blocked and cycle not in (13, 14) else struct.pack("<hB", 500, 1)
    seconds, rest = divmod(now + 35 * MS, 1000 * MS)
    bus += f"({seconds}.{rest // 1000:06}) can0 1A0#{frame.hex().upper()}\n"
Path(__file__).with_name("drive.mcap").write_bytes(bag + record(15, bytes(4)) + record(2, bytes(20)) + MAGIC)
Path(__file__).with_name("motors.log").write_text(bus)
