// Strings compare by their code points, and positions count characters from 1, as in XPath.
#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <cmath>

#include "base/regex.h"
#include "base/text.h"
#include "logic/datatypes/builtins.h"
#include "logic/values/names.h"

namespace abide::logic {
namespace {

using Texts = std::span<const std::string>;

template <class Apply>
RifBuiltin on_texts(std::size_t fewest, std::size_t most, Apply apply) {
  return {fewest, most, [apply](Terms& terms, TupleView given) {
            std::vector<std::string> texts;
            for (const Term term : given) {
              if (terms.sort(term) != Sort::String) return Term();
              texts.emplace_back(terms.text(term));
            }
            auto result = apply(Texts(texts));
            if constexpr (std::is_same_v<decltype(result), bool>) {
              return truth_value(terms, result);
            } else if constexpr (std::is_integral_v<decltype(result)>) {
              return terms.whole(static_cast<std::int64_t>(result));
            } else {
              const std::optional<std::string> text = std::move(result);
              return text ? terms.string(*text) : Term();
            }
          }};
}

int sign_of_order(const std::string& a, const std::string& b) { return std::clamp(a.compare(b), -1, 1); }

std::string in_case(const std::string& text, bool upper) {
  icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  std::string changed;
  (upper ? characters.toUpper(icu::Locale::getRoot()) : characters.toLower(icu::Locale::getRoot()))
      .toUTF8String(changed);
  return changed;
}

Term substring(Terms& terms, TupleView given) {
  const auto start = float_of(terms, given[1]);
  const auto length = given.size() > 2 ? float_of(terms, given[2]) : HUGE_VAL;
  if (terms.sort(given[0]) != Sort::String || !start || !length) return {};
  const double first = std::floor(*start + 0.5);
  const double end = given.size() > 2 ? first + std::floor(*length + 0.5) : HUGE_VAL;
  std::string part;
  double position = 0;
  for (const char c : terms.text(given[0])) {
    position += is_continuation_byte(c) ? 0 : 1;
    if (position >= first && position < end) part += c;
  }
  return terms.string(part);
}

// Throws for a pattern that is none.
Regex& compiled_pattern(const std::string& pattern, const std::string& flags) {
  constexpr std::size_t kMostKept = 1000;
  thread_local absl::flat_hash_map<std::string, Regex> known;
  const std::string whole = flags.empty() ? pattern : fmt::format("(?{}){}", flags, pattern);
  if (const auto found = known.find(whole); found != known.end()) return found->second;
  if (known.size() == kMostKept) known.clear();
  return known.emplace(whole, Regex(whole, "the pattern of a built-in")).first->second;
}

std::optional<std::string> replace_matches(Texts texts) {
  Regex& pattern = compiled_pattern(texts[1], texts.size() > 3 ? texts[3] : "");
  const std::string& by = texts[2];
  std::string result;
  std::size_t done = 0;
  if (pattern.search("")) return std::nullopt;
  while (done < texts[0].size() && pattern.search(texts[0], done)) {
    const std::string_view found = *pattern.group(0);
    if (found.empty()) return std::nullopt;
    result.append(texts[0].data() + done, found.data());
    done = static_cast<std::size_t>(found.end() - texts[0].data());
    for (std::size_t at = 0; at < by.size(); ++at) {
      if (by[at] == '$' && is_digit(by[at + 1])) {
        result += pattern.group(static_cast<std::size_t>(by[++at] - '0')).value_or("");
      } else {
        at += by[at] == '\\' && at + 1 < by.size() ? 1 : 0;
        result += by[at];
      }
    }
  }
  return result + texts[0].substr(done);
}

// Its text and its language, which may be empty.
std::optional<std::array<std::string, 2>> plain_parts(const Terms& terms, Term term) {
  const auto literal = literal_of(terms, term);
  if (literal && literal->type == "xs:string") return {{literal->text, ""}};
  if (!literal || literal->type != "rdf:PlainLiteral" || !literal->text.contains('@')) return std::nullopt;
  return {{literal->text.substr(0, literal->text.rfind('@')),
           literal->text.substr(literal->text.rfind('@') + 1)}};
}

// By RFC 4647's extended filtering.
bool is_in_range(const std::string& language, const std::string& range) {
  const std::vector<std::string_view> tags = split(language, '-');
  const std::vector<std::string_view> wanted = split(range, '-');
  if (language.empty() || (wanted[0] != "*" && wanted[0] != tags[0])) return false;
  auto tag = tags.begin() + 1;
  for (const std::string_view part : std::span(wanted).subspan(1)) {
    if (part == "*") continue;
    tag = std::find_if(tag, tags.end(), [&](std::string_view own) { return own == part || own.size() == 1; });
    if (tag == tags.end() || *tag != part) return false;
    ++tag;
  }
  return true;
}

void add_plain_literal_builtins(RifBuiltins& table) {
  const auto on_parts = [](std::size_t count, auto apply) {
    return RifBuiltin{count, count, [apply](Terms& terms, TupleView given) {
                        const auto first = plain_parts(terms, given[0]);
                        const auto last = plain_parts(terms, given.back());
                        return first && last ? apply(terms, *first, *last) : Term();
                      }};
  };
  using Parts = const std::array<std::string, 2>&;
  table["func:PlainLiteral-from-string-lang"] = on_parts(2, [](Terms& terms, Parts a, Parts b) {
    return make_literal(terms, "rdf:PlainLiteral", a[0] + "@" + b[0]);
  });
  table["func:string-from-PlainLiteral"] =
      on_parts(1, [](Terms& terms, Parts a, Parts) { return terms.string(a[0]); });
  table["func:lang-from-PlainLiteral"] =
      on_parts(1, [](Terms& terms, Parts a, Parts) { return terms.string(a[1]); });
  table["func:PlainLiteral-length"] = on_parts(1, [](Terms& terms, Parts a, Parts) {
    return terms.whole(std::ssize(a[0]) - std::ranges::count_if(a[0], is_continuation_byte));
  });
  table["func:PlainLiteral-compare"] = on_parts(2, [](Terms& terms, Parts a, Parts b) {
    return a[1] == b[1] ? terms.whole(sign_of_order(a[0], b[0])) : Term();
  });
  table["pred:matches-language-range"] = on_parts(
      2, [](Terms& terms, Parts a, Parts b) { return truth_value(terms, is_in_range(a[1], lower(b[0]))); });
}

}  // namespace

void add_text_builtins(RifBuiltins& table) {
  table["func:compare"] = on_texts(2, 2, [](Texts texts) { return sign_of_order(texts[0], texts[1]); });
  table["func:concat"] = {0, kAnyNumber, [](Terms& terms, TupleView given) {
                            std::string all;
                            for (const Term term : given) {
                              const Term text = cast_to(terms, "xs:string", term);
                              if (!text) return text;
                              all += terms.text(text);
                            }
                            return terms.string(all);
                          }};
  table["func:string-join"] =
      on_texts(1, kAnyNumber, [](Texts texts) { return join(texts.first(texts.size() - 1), texts.back()); });
  table["func:substring"] = {2, 3, substring};
  table["func:string-length"] = on_texts(1, 1, [](Texts texts) {
    return std::ssize(texts[0]) - std::ranges::count_if(texts[0], is_continuation_byte);
  });
  table["func:upper-case"] = on_texts(1, 1, [](Texts texts) { return in_case(texts[0], true); });
  table["func:lower-case"] = on_texts(1, 1, [](Texts texts) { return in_case(texts[0], false); });
  table["func:encode-for-uri"] = on_texts(1, 1, [](Texts texts) {
    return percent_encode(texts[0], [](char c) { return std::string_view("-_.~").contains(c); });
  });
  table["func:iri-to-uri"] = on_texts(1, 1, [](Texts texts) {
    return percent_encode(
        texts[0], [](char c) { return c > ' ' && c <= '~' && !std::string_view("<>\"{}|\\^`").contains(c); });
  });
  table["func:escape-html-uri"] = on_texts(1, 1, [](Texts texts) {
    return percent_encode(texts[0], [](char c) { return c >= ' ' && c <= '~'; });
  });
  table["func:substring-before"] = on_texts(2, 2, [](Texts texts) {
    return texts[0].substr(0, texts[0].contains(texts[1]) ? texts[0].find(texts[1]) : 0);
  });
  table["func:substring-after"] = on_texts(2, 2, [](Texts texts) {
    return texts[0].substr(texts[0].contains(texts[1]) ? texts[0].find(texts[1]) + texts[1].size()
                                                       : texts[0].size());
  });
  table["func:replace"] = on_texts(3, 4, replace_matches);
  table["pred:contains"] = on_texts(2, 2, [](Texts texts) { return texts[0].contains(texts[1]); });
  table["pred:starts-with"] = on_texts(2, 2, [](Texts texts) { return texts[0].starts_with(texts[1]); });
  table["pred:ends-with"] = on_texts(2, 2, [](Texts texts) { return texts[0].ends_with(texts[1]); });
  table["pred:matches"] = on_texts(2, 3, [](Texts texts) {
    return compiled_pattern(texts[1], texts.size() > 2 ? texts[2] : "").search(texts[0]);
  });
  table[std::string(kIriToString)] = {1, 1, [](Terms& terms, TupleView given) {
                                        return terms.sort(given[0]) == Sort::Symbol &&
                                                       is_iri_name(terms.text(given[0]))
                                                   ? terms.string(iri_of_name(terms.text(given[0])))
                                                   : Term();
                                      }};
  table[std::string(kStringToIri)] = {
      1, 1, [](Terms& terms, TupleView given) {
        return terms.sort(given[0]) == Sort::String ? terms.symbol(spell_iri(terms.text(given[0]))) : Term();
      }};
  add_plain_literal_builtins(table);
}

}  // namespace abide::logic
