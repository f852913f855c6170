#include "trace/pipeline.h"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace abide {
namespace {

// Beyond this the engines, which take one batch at a time, are the limit.
constexpr unsigned kMostThreads = 8;

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(static_cast<unsigned>(CPU_COUNT(&cores)), 1U, kMostThreads);
}

class Pipeline {
 public:
  Pipeline(Chunker& chunker, const ParserFactory& make_parser, unsigned threads)
      : chunker_(chunker),
        make_parser_(make_parser),
        threads_(threads),
        slots_(threads > 1 ? 4 * threads : 1) {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() {
    update([&] { ended_ = true; }, freed_);
  }

  void run(const std::function<void(Batch&)>& deliver) {
    std::unique_ptr<ChunkParser> parser;
    while (Slot* slot = next_ready(parser)) {
      if (slot->failure) std::rethrow_exception(slot->failure);
      // A file of one chunk starts no thread.
      while (helpers_.size() + 1 < threads_ && !slot->batch.chunk.last)
        helpers_.emplace_back([this] { help(); });
      deliver(slot->batch);
      const std::scoped_lock lock(state_);
      slot->ready = false;
      // Waking a thread takes a system call, so helpers sleep until there is room for several chunks.
      if (claimed_ - ++delivered_ <= slots_.size() / 2) freed_.notify_all();
    }
  }

 private:
  struct Slot {
    Batch batch;
    std::exception_ptr failure;
    bool ready = false;
  };

  template <class Change>
  void update(Change change, std::condition_variable& waiting) {
    const std::scoped_lock lock(state_);
    change();
    waiting.notify_all();
  }

  bool has_room() const { return !ended_ && claimed_ - delivered_ < slots_.size(); }

  Slot* next_ready(std::unique_ptr<ChunkParser>& parser) {
    Slot& slot = slots_[delivered_ % slots_.size()];
    while (true) {
      std::unique_lock lock(state_);
      parsed_.wait(lock, [&] { return slot.ready || has_room() || claimed_ == delivered_; });
      if (slot.ready) return &slot;
      if (!has_room()) return nullptr;
      lock.unlock();
      parse_next(parser);
    }
  }

  void help() {
    std::unique_ptr<ChunkParser> parser;
    while (true) {
      std::unique_lock lock(state_);
      freed_.wait(lock, [&] { return ended_ || has_room(); });
      if (ended_) return;
      lock.unlock();
      parse_next(parser);
    }
  }

  Slot* claim() {
    const std::scoped_lock lock(state_);
    ended_ = ended_ || chunker_.done();
    return has_room() ? &slots_[claimed_++ % slots_.size()] : nullptr;
  }

  void parse_next(std::unique_ptr<ChunkParser>& parser) {
    std::unique_lock reading(reading_);
    Slot* slot = claim();
    if (slot == nullptr) return;
    try {
      chunker_.next(slot->batch.chunk);
      reading.unlock();
      if (!parser) parser = make_parser_();
      parser->parse(slot->batch);
    } catch (...) {
      slot->failure = std::current_exception();
    }
    update([&] { slot->ready = true; }, parsed_);
  }

  Chunker& chunker_;
  const ParserFactory& make_parser_;
  unsigned threads_;
  std::mutex reading_;  // taken before `state_`
  std::mutex state_;
  std::condition_variable parsed_;
  std::condition_variable freed_;
  std::vector<Slot> slots_;
  std::size_t claimed_ = 0;
  std::size_t delivered_ = 0;
  bool ended_ = false;
  std::vector<std::jthread> helpers_;  // last, so that they are joined first
};

}  // namespace

void ChunkParser::parse(Batch& batch) {
  builder_.start(batch);
  try {
    batch.lines = parser_->parse(batch.chunk);
  } catch (const Error& error) {
    batch.malformed = error.diagnostic();
    batch.malformed->place.line = builder_.line();
    batch.only_cut_short = dynamic_cast<const CutShort*>(&error) != nullptr;
  }
}

void run_pipeline(Chunker& chunker, unsigned threads, const ParserFactory& make_parser,
                  const std::function<void(Batch&)>& deliver) {
  Pipeline(chunker, make_parser, threads).run(deliver);
}

unsigned thread_count(const TraceOptions& options) {
  return options.threads > 0 ? options.threads : usable_cores();
}

}  // namespace abide
