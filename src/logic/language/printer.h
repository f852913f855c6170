// Writing rules back as text, with their variables or with values in their place.
#pragma once

#include <functional>
#include <string>

#include "logic/language/program.h"

namespace abide::logic {

struct Infix {
  std::string_view mark;
  Operation operation;
  int level;  // a higher one binds tighter
};

inline constexpr std::array<Infix, 6> kInfixes{{{"+", Operation::Add, 1},
                                                {"-", Operation::Subtract, 1},
                                                {"*", Operation::Multiply, 2},
                                                {"/", Operation::Divide, 2},
                                                {"\\", Operation::Modulo, 2},
                                                {"**", Operation::Power, 3}}};

std::string_view to_string(Comparison comparison);

class Printer {
 public:
  // Gives the text that stands for a part, or nothing to leave it as it is.
  using Filler = std::function<std::string(const Expression&)>;

  explicit Printer(const Program& program, Filler filler = {})
      : program_(program), filler_(std::move(filler)) {}

  std::string operator()(const Expression& expression) const { return print(expression, 0); }
  std::string operator()(const Condition& condition) const;
  std::string operator()(const Statement& statement) const;
  // Without its `?`.
  std::string operator()(const Query& query) const;

  template <class Part>
  std::string list(std::span<const Part> parts, std::string_view separator = ", ") const {
    std::string text;
    for (const Part& part : parts) text.append(&part != parts.data() ? separator : "").append((*this)(part));
    return text;
  }

 private:
  std::string print(const Expression& expression, int level) const;
  std::string operator()(const Element& element) const;

  const Program& program_;
  Filler filler_;
};

// The same for statements that differ only in layout and in the names of their variables.
std::string canonical_text(const Program& program, const Statement& statement);

}  // namespace abide::logic
