#include "logic/engines/engine.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include <filesystem>

#include "base/secrets.h"
#include "io/process.h"
#include "io/text_file.h"
#include "logic/interchange/programs.h"
#include "logic/testing/expectation.h"

namespace abide::logic {
namespace {

void require_no_silent_difference(const std::string& engine, const Calculator::Beyond& beyond,
                                  const EngineJob& job) {
  const Place place = job.queries[0]->goal.place();
  if (beyond.dates) throw Unsupported(engine + " has no arithmetic on dates, which this test needs", place);
  if (beyond.wide && engine == "clingo")
    throw Unsupported("this test needs a fraction or a number beyond 32 bits, at which clingo wraps", place);
}

}  // namespace

std::string EngineJob::run(std::vector<std::string> words, const std::string& text,
                           std::initializer_list<int> good_statuses) const {
  constexpr std::uint64_t kOutputBytes = std::uint64_t{1} << 30;
  std::string folder = std::filesystem::temp_directory_path() / "abide-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw Error("cannot make a temporary folder", {folder});
  const absl::Cleanup remove_folder = [&] {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  };
  write_file(folder + "/" + words.emplace_back(words[0] == "clingo" ? "rules.lp" : "rules.pl"), text);
  Command command{std::move(words), folder, std::nullopt, kOutputBytes};
  if (timeout > 0)
    command.time_limit = std::chrono::duration_cast<Duration>(std::chrono::duration<double>(timeout));
  Finished finished = run_program(command);
  const std::string& name = command.words[0];
  if (finished.cause == Finished::Cause::Exited && std::ranges::count(good_statuses, finished.code) > 0)
    return std::move(finished.output);
  if (finished.cause == Finished::Cause::NotStarted)
    throw EngineFailure(
        "missing", {fmt::format("{}: {}", name, describe(finished, command)),
                    {},
                    fmt::format("Debian has it in `{}`", name == "clingo" ? "gringo" : "swi-prolog-nox")});
  const bool late = finished.cause == Finished::Cause::TimedOut;
  throw EngineFailure(late ? "timeout" : "failed",
                      {fmt::format("{}: {}", name, describe(finished, command)),
                       {},
                       late ? "--timeout SECONDS sets the limit" : excerpt(finished.errors)});
}

void EngineJob::add(std::size_t query, TupleView binding, Truth truth) {
  Answers& found = answers[queries.at(query)];
  found.cells.insert(found.cells.end(), binding.begin(), binding.end());
  found.truths.push_back(truth);
  ++(truth == Truth::True ? found.true_count : found.unknown_count);
  found.answer = found.true_count > 0 ? Answer::True : Answer::Unknown;
}

void EngineJob::set_inconsistent() {
  for (auto& [query, found] : answers) found = {Answer::Inconsistent, found.variables};
}

EngineAnswers ask_engine(const std::string& engine, Reasoner& reasoner, const Case& written) {
  const Semantics semantics = semantics_of(engine);
  EngineJob job{reasoner.rule_set().program(), written.edit, {}, reasoner.options().timeout};
  for (const Expectation* expectation : applicable(job.program, written, semantics)) {
    job.queries.push_back(&expectation->query);
    if (const auto* other = std::get_if<Query>(&expectation->expected)) job.queries.push_back(other);
  }
  try {
    Scenario scenario(reasoner, semantics, written.edit, goals_of(written));
    for (const Query* query : job.queries)
      job.answers[query].variables =
          ask(scenario.world(), {.query = *query, .semantics = semantics, .only_counts = true}).variables;
    const Terms::Unmasked plainly(job.program.terms);
    // A decimal in the rules is better told by its place.
    require_no_silent_difference(engine, {.dates = scenario.world().store.calculator.beyond.dates}, job);
    engine == "clingo" ? ask_clingo(job) : ask_swipl(job);
    require_no_silent_difference(engine, scenario.world().store.calculator.beyond, job);
  } catch (const Unsupported& lack) {
    throw EngineFailure("unsupported", lack.diagnostic());
  }
  return std::move(job.answers);
}

}  // namespace abide::logic
