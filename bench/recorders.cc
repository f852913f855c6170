// Requests and responses as recorders write them.
#include <fmt/format.h>
#include <lz4frame.h>
#include <zlib.h>
#include <zstd.h>

#include <fstream>
#include <iterator>

#include "generate.h"

namespace generate {
namespace {

template <class... Numbers>
std::string bytes_of(Numbers... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return bytes;
}

std::string counted(std::string_view text) {
  return bytes_of(static_cast<std::uint32_t>(text.size())).append(text);
}

std::uint64_t nanoseconds(std::uint64_t microseconds) {
  return (kFirstSecond * 1'000'000'000) + (microseconds * 1000);
}

class ChromeWriter final : public RequestWriter {
 public:
  explicit ChromeWriter(std::string& out) : out_(out) { out_ += "{\"traceEvents\":[\n"; }

  void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) override {
    fmt::format_to(std::back_inserter(out_),
                   R"({{"pid":1,"tid":{},"ts":{},"ph":"{}","cat":"net","name":"{}","id":{}}},)"
                   "\n",
                   id % 4, microseconds, name == "request" ? 's' : 'f', name, id);
  }
  void finish() override {
    out_ += R"({"pid":1,"tid":0,"ph":"M","name":"thread_name","args":{"name":"main"}}]})";
  }

 private:
  std::string& out_;
};

// A request is the frame 100 and a response 101, with the id in their first four bytes.
class CandumpWriter final : public RequestWriter {
 public:
  explicit CandumpWriter(std::string& out) : out_(out) {}

  void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) override {
    fmt::format_to(std::back_inserter(out_), "({}.{:06}) can0 {}#{:08X}00000000\n",
                   kFirstSecond + (microseconds / 1'000'000), microseconds % 1'000'000,
                   name == "request" ? 100 : 101, id);
  }

 private:
  std::string& out_;
};

class McapWriter final : public RequestWriter {
 public:
  McapWriter(const Options& options, std::string& out)
      : compression_(options.compression == "none" ? "" : options.compression), out_(out) {
    out_ += kMagic + record(1, counted("ros2") + counted("abide_generate"));
    chunk_ = record(3, bytes_of(std::uint16_t{1}) + counted("bench/msg/Call") + counted("ros2msg") +
                           counted("std_msgs/Header header\nuint64 id\nfloat64[3] place\n"));
    for (const std::uint16_t channel : {1, 2})
      chunk_ += record(4, bytes_of(channel, std::uint16_t{1}) +
                              counted(channel == 1 ? "request" : "response") + counted("cdr") + counted(""));
  }

  void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) override {
    const std::uint64_t time = nanoseconds(microseconds);
    const std::string stamp = bytes_of(static_cast<std::uint32_t>(time / 1'000'000'000),
                                       static_cast<std::uint32_t>(time % 1'000'000'000));
    chunk_ += record(5, bytes_of(static_cast<std::uint16_t>(name == "request" ? 1 : 2), std::uint32_t{0},
                                 time, time, std::uint32_t{0x100}) +
                            stamp + counted({"map\0", 4}) + bytes_of(id, 1.0, 2.0, 3.0));
    if (chunk_.size() > (768U << 10)) write_chunk();
  }
  void finish() override {
    write_chunk();
    out_ += record(15, bytes_of(std::uint32_t{0})) + record(2, std::string(20, '\0')) + kMagic;
  }

 private:
  static constexpr const char* kMagic = "\x89MCAP0\r\n";

  static std::string record(std::uint8_t opcode, const std::string& content) {
    return bytes_of(opcode, std::uint64_t{content.size()}) + content;
  }

  void write_chunk() {
    std::string packed = compression_.empty() ? chunk_ : std::string(chunk_.size() + 4096, '\0');
    if (compression_ == "zstd")
      packed.resize(ZSTD_compress(packed.data(), packed.size(), chunk_.data(), chunk_.size(), 1));
    if (compression_ == "lz4")
      packed.resize(LZ4F_compressFrame(packed.data(), packed.size(), chunk_.data(), chunk_.size(), nullptr));
    const auto checksum =
        static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(chunk_.data()), chunk_.size()));
    out_ += record(6, bytes_of(std::uint64_t{0}, std::uint64_t{0}, std::uint64_t{chunk_.size()}, checksum) +
                          counted(compression_) + bytes_of(std::uint64_t{packed.size()}) + packed);
    chunk_.clear();
  }

  std::string compression_;
  std::string& out_;
  std::string chunk_;
};

// Standard output is the one stream, in packets of 4,096 bytes.
class CtfWriter final : public RequestWriter {
 public:
  CtfWriter(const Options& options, std::string& out) : out_(out) {
    std::ofstream(options.metadata) << R"(/* CTF 1.8 */
typealias integer { size = 8; align = 8; } := u8;
typealias integer { size = 32; align = 8; } := u32;
trace { major = 1; minor = 8; byte_order = le; packet.header := struct { u32 magic; }; };
clock { name = wall; freq = 1000000000; absolute = true; };
typealias integer { size = 64; align = 8; map = clock.wall.value; } := stamp;
stream {
  packet.context := struct { u32 packet_size; u32 content_size; u32 cpu_id; };
  event.header := struct { u8 id; stamp timestamp; };
};
event { name = request; id = 0; fields := struct { u32 id; string task; }; };
event { name = response; id = 1; fields := struct { u32 id; string task; }; };
)";
  }

  void write(std::uint64_t microseconds, std::string_view name, std::uint64_t id) override {
    events_ += bytes_of(static_cast<std::uint8_t>(name == "request" ? 0 : 1), nanoseconds(microseconds),
                        static_cast<std::uint32_t>(id));
    events_.append("main\0", 5);
    if (events_.size() > kPacketBytes - 64) finish();
  }
  void finish() override {
    std::string packet =
        bytes_of(0xC1FC1FC1U, 8 * kPacketBytes, static_cast<std::uint32_t>(8 * (16 + events_.size())), 0U) +
        events_;
    packet.resize(kPacketBytes);
    out_ += packet;
    events_.clear();
  }

 private:
  static constexpr std::uint32_t kPacketBytes = 4096;

  std::string& out_;
  std::string events_;
};

}  // namespace

std::unique_ptr<RequestWriter> recorder(const Options& options, std::string& out) {
  if (options.format == "chrome") return std::make_unique<ChromeWriter>(out);
  if (options.format == "candump") return std::make_unique<CandumpWriter>(out);
  if (options.format == "mcap") return std::make_unique<McapWriter>(options, out);
  return options.format == "ctf" ? std::make_unique<CtfWriter>(options, out) : nullptr;
}

}  // namespace generate
