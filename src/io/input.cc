#include "io/input.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "abide/error.h"
#include "io/decompress.h"

namespace abide {
namespace {

constexpr std::size_t kHeadBytes = 1 << 20;

[[noreturn]] void fail(const std::string& name) {
  throw Error("cannot read it: " + std::generic_category().message(errno), {name});
}

// Calls `read(rest of the buffer, bytes done)` until the buffer is full or the file ends.
template <class Read>
std::size_t fill(std::span<char> buffer, const std::string& name, Read read) {
  std::size_t done = 0;
  while (done < buffer.size()) {
    const ssize_t count = read(buffer.subspan(done), done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail(name);
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return done;
}

std::size_t read_file_at(std::FILE* file, std::uint64_t offset, std::span<char> buffer,
                         const std::string& name) {
  return fill(buffer, name, [&](std::span<char> rest, std::size_t done) {
    return pread(fileno(file), rest.data(), rest.size(), static_cast<off_t>(offset + done));
  });
}

std::FILE* unnamed_file() {
  std::error_code ignored;
  std::string path = std::filesystem::temp_directory_path(ignored) / "abide-XXXXXX";
  const int descriptor = ignored ? -1 : mkstemp(path.data());
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return fdopen(descriptor, "w+b");
}

}  // namespace

class Input::Stream final : public ByteSource {
 public:
  explicit Stream(Input& input) : input_(input) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = input_.read_at(offset_, buffer);
    input_.offset_ = offset_ += count;
    return count;
  }
  void skip(std::uint64_t bytes) override { offset_ += bytes; }

 private:
  Input& input_;
  std::uint64_t offset_ = 0;
};

void Input::Close::operator()(std::FILE* file) const {
  if (file != stdin) static_cast<void>(std::fclose(file));
}

Input::Input(const std::string& path, std::uint64_t spool_limit)
    : name_(path == "-" ? "stdin" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb")),
      spool_limit_(spool_limit) {
  struct stat status{};
  if (!file_ || fstat(fileno(file_.get()), &status) != 0) fail(name_);
  const int descriptor = fileno(file_.get());
  modified_ = Time(std::chrono::seconds(status.st_mtime));
  // Files of the kernel claim to be empty, and standard input may start in the middle of a file.
  if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(descriptor, 0, SEEK_CUR) == 0) {
    size_ = status.st_size;
    return;
  }
#ifdef F_SETPIPE_SZ
  fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

std::string Input::stem() const {
  std::filesystem::path path(name_);
  if (path.extension() == ".gz" || path.extension() == ".zst" || path.extension() == ".lz4")
    path = path.stem();
  return path.stem();
}

std::unique_ptr<ByteSource> Input::open() {
  std::array<char, 4> magic{};
  const std::size_t count = read_at(0, magic);
  return decompress(std::make_unique<Stream>(*this), {magic.data(), count}, name_);
}

std::size_t Input::read_at(std::uint64_t offset, std::span<char> buffer) {
  // A log that grows while it is checked is read to the same point each time.
  if (size_) {
    const std::uint64_t left = *size_ - std::min(offset, *size_);
    return read_file_at(file_.get(), offset, buffer.first(std::min<std::uint64_t>(left, buffer.size())),
                        name_);
  }
  std::size_t done = offset < head_.size() ? head_.copy(buffer.data(), buffer.size(), offset) : 0;
  if (done < buffer.size() && offset + done < spooled_) {
    const std::size_t count = std::min<std::uint64_t>(buffer.size() - done, spooled_ - offset - done);
    done += read_file_at(spool_.get(), offset + done - head_.size(), buffer.subspan(done, count), name_);
  }
  return offset + done == piped_ ? done + read_pipe(buffer.subspan(done)) : done;
}

std::size_t Input::read_pipe(std::span<char> buffer) {
  if (!file_) return 0;
  const std::size_t count = fill(buffer, name_, [&](std::span<char> rest, std::size_t) {
    return ::read(fileno(file_.get()), rest.data(), rest.size());
  });
  if (count < buffer.size()) file_.reset();
  const bool keep = rereadable() && piped_ + count <= spool_limit_;
  piped_ += count;
  if (keep && head_.size() < kHeadBytes) {
    head_.append(buffer.data(), count);
    spooled_ = piped_;
  } else if (keep) {
    if (!spool_) spool_.reset(unnamed_file());
    if (spool_ && write(fileno(spool_.get()), buffer.data(), count) == static_cast<ssize_t>(count))
      spooled_ = piped_;
  }
  return count;
}

}  // namespace abide
