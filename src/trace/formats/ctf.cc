#include "trace/formats/ctf.h"

#include <algorithm>

#include "trace/formats/ctf_playback.h"
#include "trace/formats/ctf_repair.h"

namespace abide {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBatchEvents = 2048;

std::vector<fs::path> find_folders(const fs::path& top) {
  std::vector<fs::path> folders;
  std::error_code failure;
  for (fs::recursive_directory_iterator at(top, failure), end; !failure && at != end; at.increment(failure)) {
    if (at->path().filename() == "metadata" && at->is_regular_file())
      folders.push_back(at->path().parent_path());
  }
  if (failure) throw Error("cannot read it: " + failure.message(), {top});
  std::ranges::sort(folders);
  return folders;
}

class CtfReader final : public Reader {
 public:
  explicit CtfReader(const std::string& path) : path_(path) {
    top_ = fs::absolute(path).lexically_normal();
    if (top_.filename() == "metadata" || !top_.has_filename()) top_ = top_.parent_path();
    folders_ = find_folders(top_);
    if (folders_.empty()) {
      throw Error("it is a folder, but no CTF trace, as it holds no file named `metadata`", {path},
                  "name the files in it; --merge joins them into one trace");
    }
  }

  Origin origin() const override {
    return {path_, top_.filename(),
            std::chrono::file_clock::to_sys(fs::last_write_time(folders_[0] / "metadata"))};
  }
  const Traits& traits() const override { return traits_; }

  void sample(const Layout& layout, Projection& projection, const Deliver& deliver) override {
    play(layout, projection, deliver, 200);
  }
  Reading read(const Layout& layout, Projection& projection, const Deliver& deliver) override {
    return play(layout, projection, deliver, UINT64_MAX);
  }
  void reread(const Layout& layout, Projection& projection, const Deliver& deliver) override {
    play(layout, projection, deliver, static_cast<std::uint64_t>(projection.quoted.back()));
  }

 private:
  // After a stream was found cut short, the rest is played again without its broken end.
  Reading play(const Layout& layout, Projection& projection, const Deliver& deliver, std::uint64_t most) {
    EventBuilder builder(layout, projection);
    Reading reading;
    Batch batch;
    const auto flush = [&] {
      reading.count(batch);
      deliver(batch.events);
      batch.events_before = reading.events;
      builder.start(batch);
    };
    builder.start(batch);
    while (true) {
      const CtfOutcome outcome = play_ctf(folders_, &builder, reading.events, [&] {
        if (batch.events.size() == kBatchEvents) flush();
        return reading.events + batch.events.size() < most;
      });
      flush();
      if (outcome.failure.empty()) break;
      repair_.mend(folders_, outcome.failure);
    }
    reading.warnings = repair_.warnings();
    return reading;
  }

  std::string path_;
  fs::path top_;
  std::vector<fs::path> folders_;
  CtfRepair repair_;
  Traits traits_{
      .name = "ctf",
      .own_roles = OwnRoles{"the stream's clock", "the event's class", "the CPU, else the stream's file"},
      .binary = true,
      .decoded = true};
};

}  // namespace

bool is_ctf(const std::string& path) {
  std::error_code ignored;
  return path != "-" && (fs::is_directory(path, ignored) || fs::path(path).filename() == "metadata");
}

std::unique_ptr<Reader> open_ctf(const std::string& path) { return std::make_unique<CtfReader>(path); }

}  // namespace abide
