#include "behavior/spec.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "syntax/parser.h"

namespace abide {

std::string_view to_string(CaseKind kind) {
  constexpr std::array<std::string_view, 3> kNames{"nominal", "recovery", "prohibited"};
  return kNames[static_cast<std::size_t>(kind)];
}

namespace syntax {
namespace {

// Takes a comment such as `# @requirement = "BREW-4"`.
void annotate(std::vector<Annotation>& annotations, std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#')) return;
  line = trim(line.substr(1));
  const std::size_t equals = line.find('=');
  if (!line.starts_with('@') || equals == std::string_view::npos) return;
  const std::string key(trim(line.substr(1, equals - 1)));
  std::string_view value = trim(line.substr(equals + 1));
  if (value.starts_with('"') || value.starts_with('\'')) {
    const std::size_t close = value.rfind(value[0]);
    if (close > 0) value = value.substr(1, close - 1);
  }
  if (key.empty() || key.contains(' ')) return;
  annotations.push_back({key, std::string(value)});
}

class SpecParser {
 public:
  explicit SpecParser(const Source& source) : in_(source) {}

  std::vector<Behavior> spec() {
    // Annotations at the top belong to the file up to the last blank line.
    std::vector<Annotation> of_file;
    std::vector<Annotation> group;
    const std::vector<std::string_view> top = split(in_.gap(), '\n');
    for (const std::string_view line : std::span(top).first(top.size() - 1)) {
      annotate(group, line);
      if (trim(line).empty()) of_file = group;
    }
    std::vector<Behavior> behaviors;
    while (!in_.done())
      behaviors.push_back(behavior(behaviors.empty() ? group : with_annotations_above(of_file)));
    return behaviors;
  }

  Case query() {
    Case query;
    query.pattern = parse_pattern(in_);
    query.span = query.pattern.span;
    for (bool more = in_.take_keyword("aggregate"); more; more = in_.take(",")) {
      query.aggregates.push_back(parse_pattern(in_));
    }
    if (!in_.done()) in_.expected("a link, `AND`, `OR` or `AGGREGATE`");
    return query;
  }

 private:
  std::vector<Annotation> with_annotations_above(std::vector<Annotation> annotations) const {
    for (const std::string_view line : split(in_.gap(), '\n')) annotate(annotations, line);
    return annotations;
  }

  [[noreturn]] void expected_one_of(std::string_view what, const std::vector<std::string>& keywords) const {
    const auto meant = nearest(in_.peek_word(), keywords);
    in_.expected(what, meant ? "did you mean `" + *meant + "`?" : "");
  }

  std::string title() {
    if (!in_.at_string() || in_.at_selector()) in_.expected("a title in quotes");
    return in_.take_string();
  }

  // Reads from the keyword to the end of the pattern.
  Block block(bool is_case) {
    Block block{.annotations = with_annotations_above({})};
    const std::uint32_t begin = in_.offset();
    in_.take_word();
    if (is_case) in_.expect("case");
    block.title = title();
    block.span = in_.since(begin);
    block.pattern = parse_pattern(in_);
    return block;
  }

  void end_block() {
    if (in_.at_keyword("per")) in_.source().fail(in_.next_span(), "PER belongs at the end of a `when` block");
    if (in_.at_keyword("aggregate"))
      in_.source().fail(in_.next_span(), "AGGREGATE belongs at the end of a case");
    if (!in_.take_keyword("end"))
      expected_one_of("a link, `AND`, `OR` or `end`",
                      {"end", "AND", "PER", "AGGREGATE", "FOLLOWED", "PRECEDED"});
  }

  std::optional<CaseKind> case_kind() const {
    for (const CaseKind kind : {CaseKind::Nominal, CaseKind::Recovery, CaseKind::Prohibited}) {
      if (in_.at_keyword(to_string(kind))) return kind;
    }
    return std::nullopt;
  }

  void trigger(Behavior& behavior) {
    if (in_.at_keyword("when")) {
      behavior.when = block(false);
      for (bool more = in_.take_keyword("per"); more; more = in_.take(","))
        behavior.per.push_back(parse_key(in_));
      end_block();
    }
    if (!in_.at_keyword("until")) return;
    if (!behavior.when) in_.source().fail(in_.next_span(), "`until` needs a `when` before it");
    if (!behavior.per.empty()) {
      in_.source().fail(in_.next_span(), "PER cannot be combined with `until`",
                        "drop PER, and test the key in `until`, as in `done@*(_.id = r.id)`");
    }
    behavior.until = block(false);
    end_block();
  }

  Behavior behavior(std::vector<Annotation> annotations) {
    const std::uint32_t begin = in_.offset();
    if (!in_.take_keyword("behavior") && !in_.take_keyword("behaviour"))
      expected_one_of("`behavior`", {"behavior"});
    Behavior behavior{.title = title(), .span = in_.since(begin), .annotations = std::move(annotations)};
    trigger(behavior);
    while (const auto kind = case_kind()) {
      Case& added = behavior.cases.emplace_back(Case{block(true), *kind});
      if (in_.take_keyword("aggregate")) added.aggregates.push_back(parse_pattern(in_));
      end_block();
    }
    if (behavior.cases.empty() || !in_.take_keyword("end")) {
      expected_one_of(
          behavior.cases.empty() ? "a `nominal`, `recovery` or `prohibited` case" : "another case or `end`",
          {"nominal", "recovery", "prohibited", "when", "until", "end"});
    }
    return behavior;
  }

  Scanner in_;
};

}  // namespace

std::vector<Behavior> parse_spec(const Source& source) { return SpecParser(source).spec(); }

Case parse_query(const Source& source) { return SpecParser(source).query(); }

}  // namespace syntax
}  // namespace abide
