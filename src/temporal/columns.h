// Evaluates for a whole batch at once what depends only on each event and on the past of such conditions.
//
// A rule that is made of nothing else then costs a few instructions an event, and is interpreted only where
// it fails. If a condition has a fault in some batch, that batch is left to the interpreter, which knows
// whether the condition was due at all.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>
#include <vector>

#include "temporal/interpreter.h"

namespace abide::temporal {

class Columns {
 public:
  static constexpr std::size_t kRows = 512;
  // 0 or 1 for each event.
  using Column = std::array<std::uint8_t, kRows>;

  struct Verdicts {
    const Column* holds = nullptr;
    const Column* checked = nullptr;
  };

  Columns(const Program& program, World& world, Interpreter& interpreter);

  // Nothing if the body is not of that kind.
  std::optional<Verdicts> add(const Statement& body);
  bool covers(Index past) const { return past_[past] != nullptr; }
  // Says whether it could. The past-time operators that it covers have then advanced over all the events.
  bool compute(std::span<const Event> events, const Time* times);

 private:
  struct Step {
    enum class Kind : std::uint8_t { Not, And, Or, Past };

    Kind kind = Kind::Not;
    Column* out = nullptr;
    const Column* a = nullptr;
    const Column* b = nullptr;
    Index past = 0;
  };

  bool depends_on_event_alone(const Term& term) const;
  bool is_columnar(const Statement& body) const;
  const Column* column_of(const Term& term);
  const Column* step(Step::Kind kind, const Column* a, const Column* b = nullptr, Index past = 0);
  Verdicts verdicts_of(const Statement& body);
  void gather(std::span<const Event> events);
  void advance(const Step& step, const Time* times, std::size_t rows);

  const Program& program_;
  World& world_;
  Interpreter& interpreter_;
  std::deque<Column> columns_;
  Column* false_ = &columns_.emplace_back();
  Column* true_ = &columns_.emplace_back();
  Column* unwanted_ = &columns_.emplace_back();
  std::map<Index, Column*> by_key_;
  std::vector<Column*> by_field_;  // the last stands for all later ones
  std::vector<std::pair<const Term*, Column*>> interpreted_;
  std::vector<Step> steps_;
  std::vector<const Column*> past_;
};

}  // namespace abide::temporal
