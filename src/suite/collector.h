// Opens a sink for each region, and collects what they yield in the order in which they were opened.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "base/append.h"
#include "trace/sink.h"

namespace abide {

template <class Yield>
class Collector final : public Consumer {
 public:
  using Open = std::function<std::unique_ptr<Sink>(const Region&, Yield&)>;
  explicit Collector(Open open) : open_(std::move(open)) {}

  Sink& open(const Region& region) override {
    return *sinks_.emplace_back(open_(region, yields_.emplace_back()));
  }
  void restart() override {
    sinks_.clear();
    yields_.clear();
  }
  std::deque<Yield>& yields() { return yields_; }

 private:
  Open open_;
  std::deque<Yield> yields_;
  std::vector<std::unique_ptr<Sink>> sinks_;
};

}  // namespace abide
