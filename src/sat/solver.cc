#include "sat/solver.h"

#include <cadical.hpp>

namespace abide::sat {

struct Solver::Engine final : CaDiCaL::Terminator {
  bool terminate() override { return std::chrono::steady_clock::now() > deadline; }

  std::chrono::steady_clock::time_point deadline;
  CaDiCaL::Solver solver;
};

Solver::Solver() : engine_(std::make_unique<Engine>()) {
  engine_->solver.set("quiet", 1);
  // Most atoms are false in most models.
  engine_->solver.set("phase", 0);
  engine_->solver.connect_terminator(engine_.get());
}

Solver::~Solver() { engine_->solver.disconnect_terminator(); }

void Solver::add(std::span<const int> clause) {
  for (const int literal : clause) engine_->solver.add(literal);
  engine_->solver.add(0);
}

void Solver::prefer(int literal) { engine_->solver.phase(literal); }
void Solver::forget(int literal) { engine_->solver.unphase(literal); }

Outcome Solver::solve(std::span<const int> assumptions, std::chrono::steady_clock::time_point deadline) {
  engine_->deadline = deadline;
  if (engine_->terminate()) return Outcome::OutOfTime;
  engine_->solver.reserve(variables_);
  for (const int literal : assumptions) engine_->solver.assume(literal);
  const int status = engine_->solver.solve();
  if (status == 0) return Outcome::OutOfTime;
  return status == 10 ? Outcome::Satisfied : Outcome::Unsatisfiable;
}

bool Solver::holds(int literal) const {
  return (engine_->solver.val(std::abs(literal)) > 0) == (literal > 0);
}
bool Solver::blames(int assumption) const { return engine_->solver.failed(assumption); }

}  // namespace abide::sat
