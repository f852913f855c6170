// The one door to CaDiCaL. Variables count from 1, and a negative literal is the negation of its variable.
#pragma once

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

namespace abide::sat {

enum class Outcome : std::uint8_t { Satisfied, Unsatisfiable, OutOfTime };

class Solver {
 public:
  Solver();
  ~Solver();

  int new_variable() { return ++variables_; }
  void add(std::span<const int> clause);
  void add(std::initializer_list<int> clause) { add(std::span(clause)); }
  // Makes the search try this literal first, until `forget`.
  void prefer(int literal);
  void forget(int literal);

  Outcome solve(std::span<const int> assumptions, std::chrono::steady_clock::time_point deadline);
  // After Satisfied, and before anything is added.
  bool holds(int literal) const;
  // After Unsatisfiable: whether the proof used this assumption.
  bool blames(int assumption) const;

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
  int variables_ = 0;
};

}  // namespace abide::sat
