#include "temporal/record.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/secrets.h"
#include "temporal/analysis.h"

namespace abide::temporal {
namespace {

// Points out, once for each program, what the rules name and the trace never had.
class NameAudit {
 public:
  NameAudit(const Program& program, const World& world, const Routes& routes, const TraceFacts& trace)
      : program_(program),
        world_(world),
        trace_(trace),
        symbols_done_(program.symbols.size()),
        slots_done_(program.slots.size()),
        keys_done_(program.keys.size()) {
    for (const std::string& name : routes.names()) names_.push_back(excerpt(name));
    std::ranges::sort(names_);
  }

  std::vector<Diagnostic> of(const Rule& rule) {
    const auto visit = [&](const Term& part) { check_part(part); };
    for (const Trigger& trigger : rule.triggers) check_symbol(trigger.symbol, trigger.site);
    each_condition_part(program_, rule, visit);
    each_part(program_, rule.body, visit);
    return std::exchange(warnings_, {});
  }

 private:
  // An event that a rule may send is no typo.
  void check_symbol(Index index, const Site& site) {
    const Symbol& symbol = program_.symbols[index];
    const auto fits = [&](const Sending& sending) { return symbol.name.matches(sending.name); };
    if (world_.latest[index].count > 0 || symbol.name.matches_all() ||
        std::exchange(symbols_done_[index], 1) != 0 || std::ranges::any_of(program_.sendings, fits))
      return;
    warnings_.push_back({fmt::format("no event is named `{}`", symbol.name.plain()), site.place(),
                         suggest(symbol.name.plain(), names_, "the names are")});
  }

  void check_part(const Term& part) {
    if (part.kind == Term::Kind::Constant && part.constant.is(Datum::Kind::Function))
      each_part(program_, part.constant.function().body, [&](const Term& inner) { check_part(inner); });
    if (part.reads_symbol()) check_symbol(part.index, part.site);
    if (part.kind == Term::Kind::Argument && world_.latest[part.index].count > 0 &&
        world_.slots_seen[part.other] == 0 && !program_.slots[part.other].optional &&
        std::exchange(slots_done_[part.other], 1) == 0)
      missing(program_.slots[part.other].key,
              fmt::format("`{}`", program_.symbols[part.index].name.pattern()), part.site);
    if (part.kind == Term::Kind::OwnArgument && world_.keys_seen[part.index] == 0 &&
        std::exchange(keys_done_[part.index], 1) == 0) {
      const Key& key = program_.keys[part.index];
      if (!key.own && !key.is_timestamp && !std::ranges::binary_search(trace_.keys, key.name))
        missing(part.index, "event", part.site);
    }
  }

  void missing(Index key, const std::string& owner, const Site& site) {
    const std::string& name = program_.keys[key].name;
    warnings_.push_back({fmt::format("no {} has the argument `{}`", owner, name), site.place(),
                         suggest(name, trace_.keys, "the trace has")});
  }

  const Program& program_;
  const World& world_;
  const TraceFacts& trace_;
  std::vector<std::string> names_;
  std::vector<char> symbols_done_;
  std::vector<char> slots_done_;
  std::vector<char> keys_done_;
  std::vector<Diagnostic> warnings_;
};

void set_verdict(Check& check, const Rule& rule, const Record& record) {
  const Counts& counts = record.counts;
  if (counts.fail > 0) {
    check.verdict = Verdict::Fail;
  } else if (counts.pending > 0 && !record.closed_once) {
    check.verdict = Verdict::Pending;
  } else if (counts.pass > 0 && (record.checked || !rule.has_checks)) {
    check.verdict = Verdict::Pass;
  } else {
    check.reason = {counts.pass > 0 ? "none of its checks was ever reached" : "it never ran",
                    rule.heading.place()};
    check.counts = {};
  }
}

}  // namespace

std::string title_of(const Rule& rule) {
  return (rule.space.empty() ? "" : rule.space + ": ") + shorten(rule.heading.quote(), 72);
}

std::vector<Check> make_checks(const Program& program, std::vector<Record> records, const World& world,
                               const Routes& routes, const std::optional<Halt>& halt, const TraceFacts& trace,
                               const std::optional<std::string>& segment) {
  const bool saw_events = world.origin.id != EventId();
  std::vector<Index> order(program.rules.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Index i) { return program.rules[i].ordinal; });
  NameAudit audit(program, world, routes, trace);
  std::vector<Check> checks;
  std::vector<Diagnostic> unplaced;
  for (const Index i : order) {
    const Rule& rule = program.rules[i];
    const Place place = rule.heading.place();
    Check check{.kind = "rule",
                .name = title_of(rule),
                .file = place.file,
                .line = place.line,
                .subject = trace.name,
                .segment = segment,
                .counts = records[i].counts};
    set_verdict(check, rule, records[i]);
    check.unlisted = check.counts.fail + check.counts.pending - records[i].findings.size();
    check.findings = std::move(records[i].findings);
    if (saw_events && !halt) std::ranges::move(audit.of(rule), std::back_inserter(unplaced));
    if (halt && halt->rule == i) {
      check.verdict = Verdict::Error;
      check.reason = halt->diagnostic;
    } else if (check.verdict != Verdict::Fail && (halt || !saw_events)) {
      check.verdict = halt ? Verdict::Skipped : Verdict::Vacuous;
      check.reason = {halt ? "an error in another rule ended the judging" : "the trace has no events", place};
      check.counts = {};
    }
    if (rule.only_initializes() && check.verdict != Verdict::Fail && check.verdict != Verdict::Error)
      continue;
    check.warnings = std::exchange(unplaced, {});
    checks.push_back(std::move(check));
  }
  if (!checks.empty()) std::ranges::move(unplaced, std::back_inserter(checks.back().warnings));
  return checks;
}

}  // namespace abide::temporal
