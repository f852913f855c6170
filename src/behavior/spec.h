// A SpeQTr file as written: its behaviors, their blocks and their annotations.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "result/result.h"
#include "syntax/tree.h"

namespace abide {

enum class CaseKind : std::uint8_t { Nominal, Recovery, Prohibited };

std::string_view to_string(CaseKind kind);

namespace syntax {

// A `when`, an `until` or a case.
struct Block {
  std::string title;
  Span span;  // of its heading
  std::vector<Annotation> annotations;
  Node pattern;
};

struct Case : Block {
  CaseKind kind = CaseKind::Nominal;
  std::vector<Node> aggregates;  // only a query has more than one
};

struct Behavior {
  std::string title;
  Span span;
  std::vector<Annotation> annotations;  // the file's, then its own
  std::optional<Block> when;
  std::vector<Node> per;
  std::optional<Block> until;
  std::vector<Case> cases;
};

std::vector<Behavior> parse_spec(const Source& source);
// A query is like the one case of a global behavior.
Case parse_query(const Source& source);

}  // namespace syntax
}  // namespace abide
