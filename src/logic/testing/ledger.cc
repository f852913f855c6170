#include "logic/testing/ledger.h"

#include "base/append.h"
#include "logic/testing/test_run.h"

namespace abide::logic {
namespace {

// Watches a reasoner from its first run on.
class Bookkeeper {
 public:
  Bookkeeper(const Program& program, absl::FunctionRef<Reasoner&()> reasoner)
      : program_(program), reasoner_(reasoner) {}
  Bookkeeper(const Bookkeeper&) = delete;
  Bookkeeper& operator=(const Bookkeeper&) = delete;
  ~Bookkeeper() {
    if (watched_ != nullptr) watched_->watch(nullptr);
  }

  void add(const Run& run, Ledger& ledger) {
    const std::size_t first = ledger.size();
    try {
      if (!judge(run, ledger)) return;
      std::ranges::sort(reads_);
      const auto reads =
          std::make_shared<const Marks>(reads_.begin(), std::unique(reads_.begin(), reads_.end()));
      for (Standing& standing : std::span(ledger).subspan(first)) standing.reads = reads;
    } catch (const Error& error) {
      const std::vector<const Expectation*> all = applicable(program_, *run.written, run.semantics);
      for (const Expectation* left : std::span(all).subspan(ledger.size() - first))
        ledger.push_back({run, left, {.actual = "error"}, error.diagnostic()});
    }
  }

 private:
  // Returns whether the marks are all that it read. A search reads every unknown atom.
  bool judge(const Run& run, Ledger& ledger) {
    if (!reasoner_().world(run.semantics).store.is_watched()) (watched_ = &reasoner_())->watch(&reads_);
    reads_.clear();
    bool marked = true;
    judge_case(reasoner_(), *run.written, run.semantics,
               [&](World& world, const Expectation& expectation, Outcome& outcome) {
                 ledger.push_back({run, &expectation, std::move(outcome)});
                 marked = marked && world.store.is_watched() &&
                          (run.semantics == Semantics::WellFounded || !world.has_unknown());
               });
    return marked;
  }

  const Program& program_;
  absl::FunctionRef<Reasoner&()> reasoner_;
  Reasoner* watched_ = nullptr;
  Marks reads_;
};

}  // namespace

std::vector<Run> runs_of(const Test& test, std::span<const Semantics> semantics) {
  std::vector<Run> runs;
  for (const Semantics one : semantics) {
    for (const Case& written : test.cases) runs.push_back({&test, &written, one});
  }
  return runs;
}

std::vector<Run> runs_of(const Program& program, const Options& options) {
  std::vector<Run> runs;
  for (const Test& test : program.tests) append(runs, runs_of(test, semantics_for(program, options, &test)));
  return runs;
}

Ledger keep_ledger(const Program& program, absl::FunctionRef<Reasoner&()> reasoner,
                   std::span<const Run> runs) {
  Ledger ledger;
  Bookkeeper keeper(program, reasoner);
  for (const Run& run : runs) keeper.add(run, ledger);
  return ledger;
}

Ledger renew_ledger(Reasoner& reasoner, const Ledger& before, const Writes& writes) {
  const auto same = [&]() -> Reasoner& { return reasoner; };
  Bookkeeper keeper(reasoner.rule_set().program(), same);
  Ledger ledger;
  ledger.reserve(before.size());
  while (ledger.size() < before.size()) {
    const Standing& first = before[ledger.size()];
    if (!writes || !first.reads ||
        std::ranges::any_of(*first.reads, [&](Mark mark) { return writes->contains(mark); })) {
      keeper.add(first.run, ledger);
      continue;
    }
    while (ledger.size() < before.size() && before[ledger.size()].reads == first.reads)
      ledger.push_back(before[ledger.size()]);
  }
  return ledger;
}

}  // namespace abide::logic
