// What a spec alone shows: its errors, its traps and its annotations.
#include <gmock/gmock.h>

#include "behavior/behaviors.h"

namespace abide {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// "the text under the carets | message | help".
std::string refusal(const std::string& blocks) {
  try {
    Needs needs;
    Behaviors(needs).add(Source("spec", "behavior 'b'\n" + blocks + "\nend"));
  } catch (const Error& error) {
    const auto& [message, place, help] = error.diagnostic();
    return place.text.substr(place.column - 1, place.width) + " | " + message + " | " + help;
  }
  return "accepted";
}
std::string in_case(const std::string& pattern) { return refusal("nominal case 'n' " + pattern + " end"); }

TEST(Spec, SyntaxErrorsPointAtTheirCause) {
  EXPECT_THAT(in_case("a@* ->"), StartsWith("end | expected a selector"));
  EXPECT_THAT(in_case("a@* -> WITHIN 5 b@*"), StartsWith("5 | this duration has no unit"));
  EXPECT_THAT(in_case("a@* -> b@* WITHIN 5ms"), StartsWith("WITHIN | WITHIN belongs right after the link"));
  EXPECT_THAT(in_case("user-login@*"), HasSubstr("quote a name that has a hyphen"));
  EXPECT_THAT(in_case("a@*(status = 5)"), HasSubstr("write `_.status`"));
  EXPECT_THAT(in_case("a@*(_.x = 1 && _.y = 2)"), HasSubstr("expected `AND`"));
  EXPECT_THAT(in_case("a@*(1 < _.x < 3)"), HasSubstr("cannot be chained"));
  EXPECT_THAT(in_case("a@* -> CROSSING b@*"), StartsWith("CROSSING |"));
  EXPECT_THAT(refusal("nominl case 'n' a@* end"), HasSubstr("did you mean `nominal`?"));
  EXPECT_THAT(refusal("until 'u' a@* end"), HasSubstr("needs a `when`"));
}

TEST(Spec, NameErrorsSuggestTheNearest) {
  EXPECT_THAT(in_case("a@* AS first -> b@*(_.n = frist.n)"),
              StartsWith("frist | the label `frist` is not declared | did you mean `first`?"));
  EXPECT_THAT(in_case("a@* AS x -> b@* AS x"), HasSubstr("already declared"));
  EXPECT_THAT(in_case("(a@* AS x OR b@*) AND x.n = 1"), HasSubstr("not declared"));
  EXPECT_THAT(in_case("a@* AND _.n = 1"), HasSubstr("only inside a selector's brackets"));
  EXPECT_THAT(in_case("a@*(exist(_.n))"), HasSubstr("did you mean `exists`?"));
  EXPECT_THAT(in_case("a@* AGGREGATE count()"), HasSubstr("a condition is needed"));
}

TEST(Spec, TrapsAreRefusedWithTheRewrite) {
  const std::string use = "prohibited case 'p' use@*(_.token = r.token) end";
  EXPECT_THAT(refusal("when 'w' revoke@* AS r end " + use), HasSubstr("`PER r.token`"));
  EXPECT_EQ(refusal("when 'w' revoke@* AS r PER r.token end " + use), "accepted");
  EXPECT_THAT(refusal("when 'w' revoke@* AS r end nominal case 'n' r !-> use@*(_.token = r.token) end"),
              HasSubstr("PER"));
  EXPECT_THAT(refusal("prohibited case 'p' pay@* AS a -> pay@* AS b AND a.order = b.order end"),
              HasSubstr("`pay@*(_.order = a.order)`"));
  EXPECT_THAT(in_case("a@* AS x -> b@* AS y AND y.timestamp - x.timestamp < 500"), HasSubstr("`500ms`"));
}

TEST(Spec, LimitsAreRefusals) {
  EXPECT_THAT(in_case(std::string(100'000, '(')), HasSubstr("may nest at most"));
  std::string chain = "a@*";
  for (int i = 0; i < 3000; ++i) chain += " -> a@*";
  EXPECT_THAT(in_case(chain), HasSubstr("at most 2000 operators"));
}

TEST(Spec, AnnotationsBelongToTheFileABehaviorOrACase) {
  Needs needs;
  const SpecSummary spec = Behaviors(needs).add(Source("spec", R"(# @product = "kettle"

# @id = 4
BEHAVIOUR "one"
  # A remark.
  # @severity = 'high'
  Nominal Case "n" a@* End
End
behavior "one" nominal case "n" a@* end end)"));
  const auto spelled = [](const std::vector<Annotation>& annotations) {
    std::string text;
    for (const Annotation& annotation : annotations) text += annotation.key + "=" + annotation.value + " ";
    return text;
  };
  EXPECT_EQ(spelled(spec.behaviors[0].annotations), "product=kettle id=4 ");
  EXPECT_EQ(spelled(spec.behaviors[0].cases[0].annotations), "severity=high ");
  EXPECT_EQ(spelled(spec.behaviors[1].annotations), "product=kettle ");
  EXPECT_THAT(spec.warnings.at(0).message, HasSubstr("used twice"));
}

}  // namespace
}  // namespace abide
