#include "io/decompress.h"

#include <fmt/core.h>
#include <lz4frame.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <vector>

#include "abide/error.h"
#include "base/limits.h"

namespace abide {
namespace {

// Feeds a decoder until the buffer is full. Several frames back to back are one stream.
class Decompressor : public ByteSource {
 public:
  Decompressor(std::unique_ptr<ByteSource> source, std::string file)
      : source_(std::move(source)), file_(std::move(file)) {}
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;

  std::size_t read(std::span<char> buffer) final {
    std::span<char> room = buffer;
    while (!room.empty() && !ended_) {
      if (pending_.empty()) {
        pending_ = std::span(input_).first(source_->read(input_));
        offset_ += pending_.size();
      }
      const bool drained = pending_.empty();
      const std::size_t before = room.size();
      if (!drained || inside_frame_) inside_frame_ = !decode(pending_, room);
      ended_ = drained && room.size() == before;
    }
    return buffer.size() - room.size();
  }

  bool truncated() const final { return ended_ && inside_frame_; }

 protected:
  // Takes from the front of both spans, and says whether a frame has just ended.
  virtual bool decode(std::span<char>& input, std::span<char>& room) = 0;

  [[noreturn]] void fail(std::string_view format, std::string_view cause) const {
    throw Error(
        fmt::format("the {} data is corrupt near byte {}: {}", format, offset_ - pending_.size(), cause),
        {file_});
  }

 private:
  std::unique_ptr<ByteSource> source_;
  std::string file_;
  std::vector<char> input_ = std::vector<char>(1 << 17);
  std::span<char> pending_;
  std::uint64_t offset_ = 0;
  bool inside_frame_ = false;
  bool ended_ = false;
};

class Gzip final : public Decompressor {
 public:
  Gzip(std::unique_ptr<ByteSource> source, std::string file)
      : Decompressor(std::move(source), std::move(file)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

 private:
  bool decode(std::span<char>& input, std::span<char>& room) override {
    stream_.next_in = reinterpret_cast<Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(room.data());
    stream_.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    input = input.last(stream_.avail_in);
    room = room.last(stream_.avail_out);
    if (status == Z_STREAM_END) return inflateReset(&stream_) == Z_OK;
    if (status != Z_OK && status != Z_BUF_ERROR)
      fail("gzip", stream_.msg != nullptr ? stream_.msg : zError(status));
    return false;
  }

  z_stream stream_{};
};

class Zstd final : public Decompressor {
 public:
  using Decompressor::Decompressor;

 private:
  bool decode(std::span<char>& input, std::span<char>& room) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{room.data(), room.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    input = input.subspan(from.pos);
    room = room.subspan(to.pos);
    if (ZSTD_isError(status) != 0) fail("zstd", ZSTD_getErrorName(status));
    return status == 0;
  }

  std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class Lz4 final : public Decompressor {
 public:
  Lz4(std::unique_ptr<ByteSource> source, std::string file)
      : Decompressor(std::move(source), std::move(file)) {
    if (LZ4F_isError(LZ4F_createDecompressionContext(&context_, LZ4F_VERSION)) != 0) throw std::bad_alloc();
  }
  ~Lz4() override { LZ4F_freeDecompressionContext(context_); }

 private:
  bool decode(std::span<char>& input, std::span<char>& room) override {
    std::size_t taken = input.size();
    std::size_t given = room.size();
    const std::size_t status = LZ4F_decompress(context_, room.data(), &given, input.data(), &taken, nullptr);
    if (LZ4F_isError(status) != 0) fail("LZ4", LZ4F_getErrorName(status));
    input = input.subspan(taken);
    room = room.subspan(given);
    return status == 0;
  }

  LZ4F_dctx* context_ = nullptr;
};

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }
// pzstd starts its files with a skippable frame.
bool is_zstd(std::string_view bytes) {
  return bytes.starts_with("\x28\xB5\x2F\xFD") || bytes.starts_with("\x50\x2A\x4D\x18");
}
bool is_lz4(std::string_view bytes) { return bytes.starts_with("\x04\x22\x4D\x18"); }

}  // namespace

std::unique_ptr<ByteSource> decompress(std::unique_ptr<ByteSource> source, std::string_view magic,
                                       const std::string& file) {
  if (is_gzip(magic)) return std::make_unique<Gzip>(std::move(source), file);
  if (is_zstd(magic)) return std::make_unique<Zstd>(std::move(source), file);
  if (is_lz4(magic)) return std::make_unique<Lz4>(std::move(source), file);
  return source;
}

bool is_compressed(std::string_view bytes) { return is_gzip(bytes) || is_zstd(bytes) || is_lz4(bytes); }

std::string_view decompress_whole(std::string_view bytes, std::uint64_t expected, Arena& arena,
                                  bool may_be_cut) {
  const std::unique_ptr<ByteSource> source = decompress(std::make_unique<MemorySource>(bytes), bytes, {});
  std::string_view content;
  // Room for one more byte shows that the content has ended.
  for (std::size_t room =
           std::min<std::uint64_t>(expected > 0 ? expected : 8 * bytes.size(), limits::kDocumentBytes) + 1;
       ; room = std::min(4 * room, limits::kDocumentBytes + 1)) {
    char* const buffer = static_cast<char*>(arena.allocate(room));
    const std::size_t held = content.copy(buffer, content.size());
    content = {buffer, held + source->read({buffer + held, room - held})};
    if (content.size() < room) break;
    if (room > limits::kDocumentBytes)
      throw Error(fmt::format("it unpacks to more than {} MiB", limits::kDocumentBytes >> 20));
  }
  if (source->truncated() && !may_be_cut) throw Error("its compressed data breaks off");
  return content;
}

}  // namespace abide
