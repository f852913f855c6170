// Each rule counts the conditions that it waits for, and each atom its live rules, so a chain of any length
// takes one pass. An atom on a positive cycle remembers the rule that supports it, and is looked at again
// only when that one dies.
#include "logic/ground/well_founded.h"

#include <optional>

#include "logic/ground/loops.h"

namespace abide::logic {
namespace {

class Propagation {
 public:
  Propagation(const GroundProgram& program, bool cuts_loops)
      : program_(program),
        truths_(program.atoms(), Truth::Unknown),
        live_(program.atoms()),
        waiting_(program.rules()),
        users_(2 * program.atoms(), [&](const auto& give) {
          for (GroundRuleId rule = 0; rule < program.rules(); ++rule) {
            for (const int literal : program.body(rule)) give(place(literal), rule);
          }
        }) {
    if (cuts_loops && !loops_.emplace(program).atoms().empty()) suspects_ = loops_->atoms();
    if (suspects_.empty()) loops_.reset();
  }

  std::vector<Truth> run() {
    for (GroundRuleId rule = 0; rule < program_.rules(); ++rule) {
      ++live_[program_.head(rule)];
      waiting_[rule] =
          static_cast<std::uint32_t>(program_.body(rule).size()) + (program_.is_choice(rule) ? 1 : 0);
      if (waiting_[rule] == 0) decide(program_.head(rule));
    }
    for (int atom = 1; atom < static_cast<int>(program_.atoms()); ++atom) {
      if (live_[atom] == 0) decide(-atom);
    }
    for (propagate(); !suspects_.empty(); propagate()) cut_loops();
    return std::move(truths_);
  }

 private:
  static constexpr std::uint32_t kDead = UINT32_MAX;

  static std::size_t place(int literal) {
    return (2 * static_cast<std::size_t>(std::abs(literal))) + (literal < 0 ? 1 : 0);
  }

  void decide(int literal) {
    Truth& truth = truths_[std::abs(literal)];
    if (truth != Truth::Unknown) return;
    truth = literal > 0 ? Truth::True : Truth::False;
    decided_.push_back(literal);
  }

  void propagate() {
    for (; propagated_ < decided_.size(); ++propagated_) {
      const int literal = decided_[propagated_];
      for (const GroundRuleId rule : users_[place(literal)]) {
        if (waiting_[rule] == kDead) continue;
        if (--waiting_[rule] == 0) decide(program_.head(rule));
      }
      for (const GroundRuleId rule : users_[place(-literal)]) {
        if (std::exchange(waiting_[rule], kDead) == kDead) continue;
        const int head = program_.head(rule);
        if (--live_[head] == 0) decide(-head);
        if (loops_ && loops_->source(head) == rule) suspects_.push_back(head);
      }
    }
  }

  void cut_loops() {
    listed_.resize(program_.atoms());
    std::vector<int> suspects;
    const auto suspect = [&](int atom) {
      if (truths_[atom] != Truth::Unknown || listed_[atom]) return;
      listed_[atom] = true;
      suspects.push_back(atom);
    };
    for (const int atom : std::exchange(suspects_, {})) suspect(atom);
    for (std::size_t next = 0; next < suspects.size();) {
      for (const GroundRuleId user : loops_->users(suspects[next++])) {
        if (loops_->source(program_.head(user)) == user) suspect(program_.head(user));
      }
    }
    for (const int atom : suspects) listed_[atom] = false;
    for (const int atom :
         loops_->unfounded(std::move(suspects), [&](GroundRuleId rule) { return waiting_[rule] != kDead; }))
      decide(-atom);
  }

  const GroundProgram& program_;
  std::vector<Truth> truths_;
  LargeVector<std::uint32_t> live_;
  LargeVector<std::uint32_t> waiting_;
  Grouping<GroundRuleId> users_;
  std::vector<int> decided_;
  std::size_t propagated_ = 0;
  std::optional<Loops> loops_;
  std::vector<int> suspects_;
  std::vector<bool> listed_;
};

}  // namespace

std::vector<Truth> well_founded_model(const GroundProgram& program, bool cuts_loops) {
  return Propagation(program, cuts_loops).run();
}

}  // namespace abide::logic
