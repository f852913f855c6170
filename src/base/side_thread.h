// A thread that does one job at a time while its owner goes on.
//
// It is kept between jobs: a thread that wakes gets a core at once, and a new one waits for its turn.
#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

namespace abide {

class SideThread {
 public:
  // The previous job must have been waited for.
  void start(std::packaged_task<void()> job);
  // Throws what the job threw.
  void wait();

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::packaged_task<void()> job_;
  std::future<void> done_;
  std::jthread thread_;  // last, so that it is joined first
};

}  // namespace abide
