// From a pattern's syntax tree to its steps.
#pragma once

#include <cstdint>
#include <vector>

#include "behavior/plan.h"
#include "syntax/lower.h"

namespace abide {

// What is known of the slots that earlier patterns of the behavior have filled.
struct Context {
  struct SlotFacts {
    std::string role;
    std::vector<SelectorId> selectors;  // several after an OR
    Duration reach{};
    Slot origin = 0;
    bool closes = false;  // its event may be the window's closer
  };

  syntax::Labels labels;
  std::vector<SlotFacts> slots;
};

enum class PatternRole : std::uint8_t {
  Global,  // a trigger, a global case or a query: it ranges over the whole region
  Until,
  InWindow,
};

class PatternCompiler {
 public:
  // The pattern's own labels and slots are added to `context`.
  PatternCompiler(Plan& plan, Fields& fields, Context& context, PatternRole role);

  // `guards` says that a missing match helps the check to pass, and `explained` that it is a failure.
  Pattern compile(const syntax::Block& block, const syntax::Node& pattern, bool guards, bool explained);
  // Whether every match binds an event of its own.
  bool always_binds() const { return path_.binds; }
  // Records the attributes that an expression outside the pattern reads.
  void note_uses(const Expr& expr, bool guards);

 private:
  // The way from the root to the step that comes next.
  struct Path {
    std::vector<const Step**> open_ends;
    std::uint32_t depth = 0;
    bool searched = false;
    bool binds = false;
  };

  void node(const syntax::Node& node);
  void either(const syntax::Node& node, std::size_t first);
  void absent(const syntax::Node& node);
  void test(const syntax::Node& node);
  void chain(const syntax::Node& node);
  Slot scan(const syntax::Term& term);
  Slot link(const syntax::Term& term, Slot cursor);
  Cutoff cutoff(const Step& step) const;
  SelectorId selector(const syntax::Term& term, bool negated);
  Slot bind(const syntax::Term& term, Context::SlotFacts facts);
  Step& add(Step::Kind kind, Span span);
  void note_uses(const Expr& expr, const Expr* parent, std::optional<SelectorId> self, bool guards);
  syntax::Lowering lowering() const { return {*plan_.source, fields_, context_.labels}; }

  Plan& plan_;
  Fields& fields_;
  Context& context_;
  PatternRole role_;
  Path path_;
  bool guards_ = false;
  bool explained_ = false;
  int negations_ = 0;
};

}  // namespace abide
