#include "logic/update/request.h"

#include "base/append.h"
#include "base/text.h"
#include "io/text_file.h"
#include "logic/language/cases.h"
#include "logic/language/file_parser.h"
#include "logic/language/folding.h"
#include "logic/testing/test_run.h"

namespace abide::logic {

RequestTexts::RequestTexts(const Transaction& transaction) {
  const auto add = [&](Part part, const char* name, const std::vector<std::string>& texts) {
    // The last full stop may be left out.
    for (const std::string& text : texts)
      texts_.emplace_back(
          part,
          Source(name,
                 trim(text).ends_with('.') || trim(text).empty() || text.contains('%') ? text : text + "."));
  };
  add(Part::Assertions, "--assert", transaction.assertions);
  add(Part::Retractions, "--retract", transaction.retractions);
  add(Part::Expectations, "--expect", transaction.expectations);
  for (const auto& [part, source] : texts_) {
    if (!is_utf8(source.text())) throw Error("this is not UTF-8", {source.name()});
  }
  for (const std::string& file : transaction.files)
    texts_.emplace_back(Part::All, read_source(file, limits::kFactBytes));
}

Request RequestTexts::read_into(Program& program, const Options& options) const {
  Request request{.expecting = {.name = "this update"}, .semantics = semantics_in_force(program, options)};
  Case& all = request.expecting.cases.emplace_back();
  for (const auto& [part, text] : texts_) {
    const Source& source = program.sources.emplace_back(text);
    request.expecting.source = &source;
    Case read = part == Part::All ? parse_case(program, source) : Case();
    if (part == Part::Assertions) read.edit.asserted = parse_statements(program, source);
    if (part == Part::Retractions) read.edit.retracted = parse_statements(program, source);
    if (part == Part::Expectations) read.expectations = parse_expectations(program, source);
    each_part(read, [&](Expression& written) { replace_constant(program, written); });
    append(request.edit.asserted, std::move(read.edit.asserted));
    append(request.edit.retracted, std::move(read.edit.retracted));
    append(all.expectations, std::move(read.expectations));
    expand_cases(program, request.expecting, options);
  }
  if (request.edit.asserted.empty() && request.edit.retracted.empty())
    throw Error("the update asserts and retracts nothing", {}, "give --assert, --retract or --changes");
  for (const Expectation& expectation : all.expectations) {
    for (const Semantics label : expectation.labels) {
      if (std::ranges::count(request.semantics, label) == 0) request.semantics.push_back(label);
    }
  }
  return request;
}

}  // namespace abide::logic
