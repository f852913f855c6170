#include "base/side_thread.h"

#include <utility>

namespace abide {

void SideThread::start(std::packaged_task<void()> job) {
  done_ = job.get_future();
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  {
    const std::scoped_lock lock(mutex_);
    job_ = std::move(job);
  }
  posted_.notify_one();
}

void SideThread::wait() {
  if (done_.valid()) done_.get();
}

void SideThread::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (posted_.wait(lock, stop, [this] { return job_.valid(); })) {
    std::packaged_task<void()> job = std::exchange(job_, {});
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace abide
