#include "trace/formats/ctf_repair.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "io/input.h"
#include "trace/formats/ctf_playback.h"

namespace abide {
namespace {

namespace fs = std::filesystem;
using Offset = std::uint64_t;

// Zeros complete an event that was cut, and do nothing for one that is corrupt.
constexpr Offset kPadding = 64 << 10;

// Where the magic number of a packet stands, in either byte order.
std::vector<Offset> packet_starts(const fs::path& stream) {
  Input input(stream);
  const std::unique_ptr<ByteSource> source = input.open();
  std::vector<Offset> starts;
  std::string text;
  std::string block(1 << 20, '\0');
  Offset offset = 0;
  for (std::size_t count = source->read(block); count > 0; count = source->read(block)) {
    text.append(block, 0, count);
    for (std::size_t at = 0; (at = text.find('\xC1', at)) != std::string::npos && at + 4 <= text.size();
         ++at) {
      if (text.compare(at, 4, "\xC1\x1F\xFC\xC1") == 0 || text.compare(at, 4, "\xC1\xFC\x1F\xC1") == 0)
        starts.push_back(offset + at);
    }
    const std::size_t passed = text.size() - std::min<std::size_t>(text.size(), 3);
    text.erase(0, passed);
    offset += passed;
  }
  return starts;
}

void copy_start(const fs::path& from, const fs::path& to, Offset length) {
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_read | fs::perms::owner_write);
  fs::resize_file(to, length);
}

// One stream alone in a folder, at any length.
class Trial {
 public:
  Trial(fs::path stream, fs::path folder)
      : stream_(std::move(stream)), folder_(std::move(folder)), size_(fs::file_size(stream_)) {}

  // The length of its whole part, if it is cut short.
  std::optional<Offset> whole_length() const {
    const CtfOutcome all = play(size_);
    if (all.failure.empty()) return std::nullopt;
    if (all.opened && play(size_ + kPadding).events > all.events) return end_of_events(all.events);
    // The cut may lie in a magic number.
    for (Offset lost = 1; lost < 4 && lost <= size_ && !all.opened; ++lost) {
      if (play(size_ - lost).failure.empty()) return size_ - lost;
    }
    const std::vector<Offset> packets = packet_starts(stream_);
    if (packets.empty() || packets[0] != 0)
      throw corrupt(all.opened ? end_of_events(all.events) : 0, all.failure);
    const auto beyond =
        std::ranges::partition_point(packets, [&](Offset start) { return play(start).failure.empty(); });
    // A last packet that is as long as any other was not cut.
    Offset longest = packets.size() == 1 ? UINT64_MAX : 0;
    for (std::size_t i = 1; i < packets.size(); ++i) longest = std::max(longest, packets[i] - packets[i - 1]);
    if (all.opened || beyond != packets.end() || size_ - packets.back() >= longest)
      throw corrupt(beyond[-1], all.failure);
    return packets.back();
  }

 private:
  Error corrupt(Offset offset, const std::string& failure) const {
    return Error(fmt::format("the CTF stream is corrupt from byte {} on: {}", offset, failure), {stream_});
  }

  CtfOutcome play(Offset length) const {
    if (length == 0) return {.opened = true};
    const fs::path copy = folder_ / stream_.filename();
    fs::remove(copy);
    length == size_ ? fs::create_symlink(stream_, copy) : copy_start(stream_, copy, length);
    return play_ctf({&folder_, 1});
  }

  Offset end_of_events(std::uint64_t events) const {
    Offset low = 0;
    for (Offset high = size_; low < high;) {
      const Offset middle = low + ((high - low) / 2);
      if (play(middle).events < events) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  fs::path stream_;
  fs::path folder_;
  Offset size_;
};

}  // namespace

CtfRepair::~CtfRepair() {
  std::error_code ignored;
  if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
}

// It has the metadata of the other, and no streams.
fs::path CtfRepair::new_folder(const fs::path& like) {
  if (scratch_.empty()) {
    std::string path = fs::temp_directory_path() / "abide-XXXXXX";
    if (mkdtemp(path.data()) == nullptr)
      throw Error("the CTF trace is broken, and there is no temporary folder in which to find out where");
    scratch_ = path;
  }
  fs::path folder = scratch_ / std::to_string(++folders_made_);
  fs::create_directory(folder);
  fs::create_symlink(like / "metadata", folder / "metadata");
  return folder;
}

bool CtfRepair::mend(fs::path& folder) {
  const fs::path mended = new_folder(folder);
  if (const CtfOutcome bare = play_ctf({&mended, 1}); !bare.failure.empty())
    throw Error("the CTF metadata cannot be read: " + bare.failure, {folder / "metadata"},
                "`babeltrace2 FOLDER` says more");
  std::vector<fs::path> streams;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (entry.is_regular_file() && name != "metadata" && !name.starts_with('.'))
      streams.push_back(entry.path());
  }
  std::ranges::sort(streams);
  const std::size_t before = warnings_.size();
  for (const fs::path& stream : streams) {
    const auto length = Trial(stream, new_folder(folder)).whole_length();
    length ? copy_start(stream, mended / stream.filename(), *length)
           : fs::create_symlink(stream, mended / stream.filename());
    if (length)
      warnings_.push_back(
          {fmt::format("the stream is cut short after byte {}; the events before that are judged", *length),
           {stream}});
  }
  if (warnings_.size() > before) folder = mended;
  return warnings_.size() > before;
}

void CtfRepair::mend(std::vector<fs::path>& folders, const std::string& failure) {
  bool mended = false;
  for (fs::path& folder : warnings_.empty() ? std::span(folders) : std::span<fs::path>())
    mended = mend(folder) || mended;
  if (!mended) throw Error("the CTF trace cannot be read: " + failure);
}

}  // namespace abide
