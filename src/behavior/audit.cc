#include "behavior/audit.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"
#include "syntax/lower.h"

namespace abide {
namespace {

std::vector<std::string> distinct_excerpts(std::vector<std::string> texts) {
  std::ranges::sort(texts);
  texts.erase(std::ranges::unique(texts).begin(), texts.end());
  for (std::string& text : texts) text = excerpt(text);
  return texts;
}

class Auditor {
 public:
  Auditor(const Plan& plan, const Router& router, const TraceFacts& trace)
      : plan_(plan), router_(router), trace_(trace) {}

  Audit run() {
    if (router_.names().empty()) return {};
    for (const Selector& selector : plan_.selectors) {
      if (router_.census(selector).events() == 0) {
        unmatched(selector);
      } else if (!selector.name.has_wildcards()) {
        other_spellings(selector);
      }
    }
    for (const Use& use : plan_.uses) check(use);
    return audit_;
  }

 private:
  void warn(Diagnostic warning) {
    const auto same = [&](const Diagnostic& other) { return other.message == warning.message; };
    if (std::ranges::none_of(audit_.warnings, same)) audit_.warnings.push_back(std::move(warning));
  }

  void unmatched(const Selector& selector) {
    const bool name_occurs = std::ranges::any_of(
        router_.names(), [&](const std::string& name) { return selector.name.matches(name); });
    const std::vector<std::string> seen =
        distinct_excerpts(name_occurs ? router_.timelines() : router_.names());
    warn({fmt::format("no event fits `{}`", plan_.source->quote(selector.names_span)),
          plan_.source->place(selector.names_span),
          name_occurs ? suggest(selector.timeline.plain(), seen, "the timelines are")
                      : suggest(selector.name.plain(), seen, "the names are")});
  }

  void other_spellings(const Selector& selector) {
    const auto core = [](std::string_view name) {
      return trim(name.substr(0, name.find_last_not_of(". ") + 1));
    };
    for (const std::string& name : router_.names()) {
      if (name == selector.name.plain() || !equal_ignoring_case(core(name), core(selector.name.plain())))
        continue;
      const auto is_selected = [&](const Selector& other) { return other.name.plain() == name; };
      if (std::ranges::any_of(plan_.selectors, is_selected)) continue;
      warn({fmt::format("the trace also has events named \"{}\", which `{}` does not fit", excerpt(name),
                        plan_.source->quote(selector.names_span)),
            plan_.source->place(selector.names_span)});
    }
  }

  // The tallies of the attribute, among the events that have the names of its selectors.
  std::vector<const Tally*> tallies(const Use& use) const {
    std::vector<const Tally*> found;
    for (const SelectorId id : use.selectors) {
      const Census& census = router_.census(plan_.selectors[id]);
      use.attribute.each([&](const Expr& leaf) {
        if (leaf.op == Op::Attribute && census.events() > 0) found.push_back(&census.tally(leaf.field));
      });
    }
    return found;
  }

  static std::string key_of(const Use& use) {
    const std::string text = use.attribute.quote();
    return text.substr(text.find('.') + 1);
  }

  bool is_optional(const Use& use) const {
    return std::ranges::any_of(plan_.uses, [&](const Use& other) {
      return other.optional && other.selectors == use.selectors && key_of(other) == key_of(use);
    });
  }

  void doubt(const Use& use, Diagnostic diagnostic) {
    if (use.guards && !audit_.unfounded) audit_.unfounded = diagnostic;
    warn(std::move(diagnostic));
  }

  void check(const Use& use) {
    const std::vector<const Tally*> found = tallies(use);
    if (found.empty() || use.attribute.any([](const Expr& leaf) { return leaf.op == Op::Timestamp; })) return;
    const auto present = std::ranges::find_if(found, &Tally::present);
    if (present == found.end()) {
      missing(use);
      return;
    }
    if (use.as_number) check_numbers(use, found);
    if (use.equals) check_constant(use, **present);
  }

  void missing(const Use& use) {
    std::vector<std::string> keys = trace_.keys;
    for (std::string& key : keys) key = syntax::spell_key(key);
    const auto meant = nearest(key_of(use), keys);
    if (is_optional(use) && (!meant || std::ranges::count(keys, key_of(use)) > 0)) return;
    const std::string names = plan_.source->quote(plan_.selectors[use.selectors[0]].names_span);
    Diagnostic diagnostic{fmt::format("no event that fits `{}` has the attribute `{}`", names, key_of(use)),
                          plan_.source->place(use.attribute.span),
                          suggest(key_of(use), keys, "the trace has")};
    if (is_optional(use)) {
      warn(diagnostic);
      return;
    }
    if (use.guards)
      diagnostic.help += fmt::format("{}Where its absence is normal, write `exists({}) AND` first",
                                     diagnostic.help.empty() ? "" : " ", use.attribute.quote());
    doubt(use, diagnostic);
  }

  void check_numbers(const Use& use, const std::vector<const Tally*>& found) {
    const auto complaint = [&](const std::string& text, std::string help) {
      return Diagnostic{fmt::format("`{}` is used as a number, and has the value {}", key_of(use),
                                    show_value(key_of(use), Value::text(text))),
                        plan_.source->place(use.attribute.span), std::move(help)};
    };
    for (const Tally* tally : found) {
      if (tally->local_number && !audit_.error) {
        audit_.error = complaint(*tally->local_number,
                                 "its separators could mean several things; write numbers as 1234.5");
      }
      if (!tally->not_a_number) continue;
      Diagnostic diagnostic =
          complaint(*tally->not_a_number,
                    "the condition is never true of such a value; --extract can take a number out of text");
      if (std::ranges::any_of(found, &Tally::has_number)) {
        warn(std::move(diagnostic));
      } else {
        doubt(use, std::move(diagnostic));
      }
    }
  }

  // A value that never occurs is what a prohibition hopes for. It is suspect if it is nearly one that does,
  // or of another kind than all that do.
  void check_constant(const Use& use, const Tally& tally) {
    const std::string wanted = to_string(use.equals->constant);
    if (std::ranges::count(tally.awaited, wanted) == 0) return;
    const auto is_number = [](const std::string& text) { return parse_number(text).defined(); };
    std::vector<std::string> seen;
    for (const auto& entry : tally.values.entries()) seen.push_back(entry->key);
    const auto variant = std::ranges::find_if(seen, [&](const std::string& value) {
      return use.equals->constant.is_text() && equal_ignoring_case(trim(value), wanted);
    });
    const bool other_kind = std::ranges::none_of(
        seen, [&](const std::string& value) { return is_number(value) == is_number(wanted); });
    if (variant == seen.end() && !other_kind) return;
    if (variant != seen.end()) std::rotate(seen.begin(), variant, variant + 1);
    seen.resize(std::min<std::size_t>(seen.size(), 6));
    for (std::string& value : seen) value = show_value(key_of(use), Value::text(value));
    warn({fmt::format("`{}` is never {}", key_of(use), use.equals->quote()),
          plan_.source->place(use.equals->span), "its values include " + join(seen, ", ")});
  }

  const Plan& plan_;
  const Router& router_;
  const TraceFacts& trace_;
  Audit audit_;
};

}  // namespace

Audit audit(const Plan& plan, const Router& router, const TraceFacts& trace) {
  return Auditor(plan, router, trace).run();
}

}  // namespace abide
