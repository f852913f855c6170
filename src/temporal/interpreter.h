// Evaluates terms and runs statements in a world.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "temporal/world.h"

namespace abide::temporal {

// What statements ask of the court.
class Effects {
 public:
  virtual ~Effects() = default;
  // Says whether every rule that it ran held.
  virtual bool send(Index sending, std::span<const Argument> arguments) = 0;
  virtual void freeze(const Freezing& freezing) = 0;
  virtual bool prints() const = 0;
  virtual void print(const std::string& text) = 0;
};

// A Fault with its place.
struct RunError {
  Fault fault;
  Site site;
};

struct Failure {
  Site site;
  std::string message;
  std::vector<Index> symbols;  // whose latest events the check read
};

// One run of a rule's body.
struct Run {
  Time woke;  // `$time_alert` counts from here
  bool explains = false;
  bool only_deadlines = false;
  bool checked = false;
  std::optional<Failure> failure;  // the first; its message is made only if it `explains`
  int further_failures = 0;
};

class Interpreter {
 public:
  Interpreter(const Program& program, World& world, Effects& effects)
      : program_(program), world_(world), effects_(effects) {}

  // Each throws a RunError.
  bool test(const Term& term);
  Datum evaluate(const Term& term);
  bool run(const Statement& body, Run& run);
  // Ends the event in hand for the operator. Those inside it must come later.
  void advance_past(Index index);

  void start_event() { steps_ = 0; }
  // Set by whatever has an effect, or reads what may change without the agenda's knowing.
  bool unsettled = false;

 private:
  // Gives back the stack's top when it ends.
  class Frame;

  Datum evaluate_other(const Term& term);
  Datum of_symbol(const Term& term);
  Datum of_container(const Term& term);
  template <class Result>
  Result on_operands(const Term& term, Result (&apply)(Operator, const Datum&, const Datum&));
  Datum now() {
    unsettled = true;
    return world_.amount(world_.now.time_since_epoch());
  }
  bool past(Index index, bool advances);
  Datum call_builtin(const Term& term);
  bool call(const Term& term, bool is_check);
  void count_step(const Site& site);
  void note_container_change();

  bool execute(const Statement& statement);
  bool execute_other(const Statement& statement);
  bool check(const Term& term);
  bool choose(const Statement& statement);
  bool loop(const Statement& statement);
  bool send(const Statement& statement);
  void print(const Statement& statement);
  // Returns the old value. With an operator, an unset target starts at 0.
  Datum assign(const Term& target, Datum value, std::optional<Operator> op);
  void fail(const Site& site, const std::function<std::string(Failure&)>& describe);
  std::string explain(const Term& check, Failure& failure);
  void list_values(const Term& term, bool is_whole, Failure& failure, std::vector<std::string>& parts);

  const Program& program_;
  World& world_;
  Effects& effects_;
  Run idle_;
  Run* run_ = &idle_;
  std::vector<Datum> stack_;
  std::size_t frame_ = 0;  // where the parameters start
  int depth_ = 0;
  std::uint64_t steps_ = 0;
};

class Interpreter::Frame {
 public:
  Frame(Interpreter& owner, const Site& site);
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    owner_.stack_.resize(base);
    --owner_.depth_;
  }

  const std::size_t base;

 private:
  Interpreter& owner_;
};

// Gives a Fault the place where it arose.
template <class Action>
[[gnu::always_inline]] inline auto at_site(const Site& site, const Action& action) {
  try {
    return action();
  } catch (const Fault& fault) {
    throw RunError{fault, site};
  }
}

}  // namespace abide::temporal
