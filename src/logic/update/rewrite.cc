#include "logic/update/rewrite.h"

#include <fmt/core.h>

#include "base/secrets.h"
#include "logic/language/file_parser.h"
#include "logic/language/folding.h"
#include "logic/language/printer.h"
#include "logic/reason/reasoner.h"
#include "result/spot.h"

namespace abide::logic {
namespace {

class Rewriter {
 public:
  Rewriter(Program& program, StatedFacts& stated, const Draft& draft)
      : program_(program), stated_(stated), draft_(draft) {}

  Rewrite run(const Edit& edit) {
    std::vector<std::pair<const Statement*, Fact>> going;
    for (const Statement& retraction : edit.retracted) {
      if (!is_ground_fact(retraction)) {
        remove_rule(retraction);
        continue;
      }
      for (Fact& fact : stated_.matching(retraction)) {
        if (gone_.emplace(fact.predicate, fact.tuple).second)
          going.emplace_back(&retraction, std::move(fact));
      }
    }
    for (const auto& [retraction, fact] : going) remove_fact(*retraction, fact);
    for (const Statement& assertion : edit.asserted) {
      if (is_ground_fact(assertion) ? add_facts(assertion) : add_rule(assertion)) {
        rewrite_.added.push_back(&assertion);
      } else {
        rewrite_.warnings.push_back({"this is there already, and is not added again", assertion.place()});
      }
    }
    return std::move(rewrite_);
  }

 private:
  // Returns whether that statement is new among the removed ones.
  bool claim(const Statement& retraction, Origin origin, const std::string& what) {
    if (!draft_.holds(origin))
      retraction.source->fail(
          retraction.span,
          fmt::format("{} is stated at {}", what, location(origin.source->name(), origin.line())),
          "an update changes only the first file that it is given, and no table");
    return claimed_.emplace(origin.source, origin.spot).second;
  }

  void remove_fact(const Statement& retraction, const Fact& fact) {
    const std::string spelled = "`" + program_.spell(fact.predicate, fact.tuple) + "`";
    for (const Origin origin : stated_.origins(fact)) {
      if (!claim(retraction, origin, spelled)) continue;
      Statement& written = rewrite_.removed.emplace_back(parse_statement_at(program_, origin));
      each_part(written, [&](Expression& part) { replace_constant(program_, part); });
      for (const Fact& other : facts_of(program_, written)) {
        if (!gone_.contains({other.predicate, other.tuple}))
          written.source->fail(written.span,
                               spelled + " is one of several facts that this statement stands for",
                               "retract the whole statement, and assert what is to stay");
      }
    }
    rewrite_.facts.retracted.push_back(fact);
    rewrite_.inverse.asserted.push_back(fact);
  }

  void remove_rule(const Statement& retraction) {
    rewrite_.changes_rules = true;
    for (const Statement* rule : rules_to_retract(program_, rules_of(program_), retraction)) {
      if (claim(retraction, {rule->source, rule->span.begin}, "this rule")) rewrite_.removed.push_back(*rule);
    }
  }

  bool add_facts(const Statement& assertion) {
    const std::vector<Fact> facts = facts_of(program_, assertion);
    bool adds = false;
    for (const Fact& fact : facts) {
      if (!fact.tuple.empty() && is_secret_key(program_.name(fact.predicate)))
        program_.terms.mark_secret(fact.tuple.back());
      const bool was_stated = !stated_.origins(fact).empty();
      if ((was_stated && !gone_.contains({fact.predicate, fact.tuple})) ||
          !come_.emplace(fact.predicate, fact.tuple).second)
        continue;
      adds = true;
      if (!was_stated) rewrite_.inverse.retracted.push_back(fact);
    }
    for (std::size_t i = 0; adds && i < facts.size(); ++i) {
      const Fact& fact = rewrite_.facts.asserted.emplace_back(facts[i]);
      if (const auto earlier = stated_.origins(fact); !earlier.empty())
        rewrite_.inverse.asserted.push_back({fact.predicate, fact.tuple, earlier[0]});
    }
    return adds;
  }

  bool add_rule(const Statement& assertion) {
    // An error in the rule alone is shown where the user wrote it.
    compile(program_, std::array{&assertion}, {});
    if (rules_.empty()) {
      for (const Statement& rule : program_.rules) {
        if (!claimed_.contains({rule.source, rule.span.begin})) rules_.insert(canonical_text(program_, rule));
      }
    }
    const bool adds = rules_.insert(canonical_text(program_, assertion)).second;
    rewrite_.changes_rules = rewrite_.changes_rules || adds;
    return adds;
  }

  Program& program_;
  StatedFacts& stated_;
  const Draft& draft_;
  Rewrite rewrite_;
  absl::flat_hash_set<FactKey> gone_;
  absl::flat_hash_set<FactKey> come_;
  absl::flat_hash_set<std::pair<const Source*, std::uint32_t>> claimed_;
  absl::flat_hash_set<std::string> rules_;  // that stay or come
};

}  // namespace

Rewrite plan_rewrite(Program& program, StatedFacts& stated, const Draft& draft, const Edit& edit) {
  return Rewriter(program, stated, draft).run(edit);
}

}  // namespace abide::logic
