// The first windows that failed or are pending, kept with what it takes to explain them.
//
// They are explained only at the end, since the event that came too late comes after the failure.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "behavior/window.h"

namespace abide {

struct Outcome {
  Verdict verdict = Verdict::Fail;
  const Event* opening = nullptr;
  const Event* closer = nullptr;
  const Case* closest = nullptr;

  const Step* waiting = nullptr;  // where a pending one stood
  Trail trail;
  std::string totals;                 // of an aggregate
  const Event* concurrent = nullptr;  // it fits the step that failed, but no chain of causes leads to it
};

// Looks for what the trail wanted outside its bounds, if that has not come yet.
void watch(Trail& trail, Search& search);
// A copy for the next sweep.
Trail keep_trail(Trail trail, Store& store, Search& search);

class Findings {
 public:
  // A limit of 0 keeps all.
  explicit Findings(std::size_t limit) : limit_(limit == 0 ? SIZE_MAX : limit) {}

  // Whether a failure that opens here would be among the first.
  bool wants(Position opening) const { return opening < failures_.cut; }
  bool wants(Verdict verdict, Position opening) const {
    return opening < (verdict == Verdict::Fail ? failures_ : pending_).cut;
  }
  void add(Outcome outcome);
  // For one that is not wanted.
  void skip() { ++total_; }
  // Ends a sweep, and returns how many it holds.
  std::size_t collect(Store& store, Search& search);

  // In trace order. Where there are too many, failures come before pending windows.
  std::vector<Outcome> finish(Search& search);
  std::uint64_t total() const { return total_; }

 private:
  struct List {
    std::vector<Outcome> outcomes;
    Position cut = Position::End;
  };
  static void prune(List& list, std::size_t limit);

  std::size_t limit_;
  List failures_;
  List pending_;
  std::uint64_t total_ = 0;
};

}  // namespace abide
