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
  Pipeline(Chunker& chunker, const ParserFactory& make_parser, const std::function<void(Batch&)>& deliver)
      : chunker_(chunker), make_parser_(make_parser), deliver_(deliver) {}

  void run(unsigned threads) {
    {
      std::vector<std::jthread> helpers;
      // A file of one chunk starts no thread.
      work([&] {
        while (helpers.size() + 1 < threads) helpers.emplace_back([this] { work({}); });
      });
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work(std::function<void()> start_helpers) {
    Batch batch;
    std::unique_ptr<ChunkParser> parser;
    while (true) {
      std::unique_lock reading(reading_);
      if (chunker_.done() || failed_) return;
      const std::uint64_t ticket = tickets_++;
      std::exception_ptr failure;
      try {
        chunker_.next(batch.chunk);
        reading.unlock();
        if (start_helpers && !batch.chunk.last) std::exchange(start_helpers, nullptr)();
        if (!parser) parser = make_parser_();
        parser->parse(batch);
      } catch (...) {
        failure = std::current_exception();
      }
      if (reading) reading.unlock();
      take_turn(ticket, batch, failure);
    }
  }

  void take_turn(std::uint64_t ticket, Batch& batch, std::exception_ptr failure) {
    std::unique_lock lock(delivering_);
    turn_changed_.wait(lock, [&] { return turn_ == ticket; });
    try {
      if (!failure && !failed_) deliver_(batch);
    } catch (...) {
      failure = std::current_exception();
    }
    if (failure && !failed_.exchange(true)) failure_ = failure;
    ++turn_;
    lock.unlock();
    turn_changed_.notify_all();
  }

  Chunker& chunker_;
  const ParserFactory& make_parser_;
  const std::function<void(Batch&)>& deliver_;
  std::mutex reading_;
  std::uint64_t tickets_ = 0;
  std::mutex delivering_;
  std::condition_variable turn_changed_;
  std::uint64_t turn_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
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
  Pipeline(chunker, make_parser, deliver).run(threads > 0 ? threads : usable_cores());
}

}  // namespace abide
