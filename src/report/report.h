// The output formats. Each is drawn from a result alone.
#pragma once

#include <string>

#include "abide/transaction.h"
#include "result/mutation.h"
#include "result/replies.h"
#include "result/summary.h"

namespace abide {

struct ReportOptions {
  bool colour = false;
  FailOn fail_on;
};

std::string as_text(const Result& result, const ReportOptions& options);
std::string as_text(const Diagnostic& error, const ReportOptions& options);
std::string warning_as_text(const Diagnostic& warning, const ReportOptions& options);
std::string as_text(const Replies& replies, const ReportOptions& options);
std::string as_text(const UpdateResult& result, const ReportOptions& options);
std::string as_text(const Mutation& mutation, const ReportOptions& options);
// What they achieve, without the tests themselves.
std::string as_text(const Suggestions& suggestions, const ReportOptions& options);
std::string as_text(const SpecSummary& summary, const ReportOptions& options);
std::string as_text(const TraceSummary& summary, const ReportOptions& options);
std::string as_text(const QueryResult& result, const ReportOptions& options);

std::string as_json(const Result& result);
std::string as_json(const Replies& replies);
std::string as_json(const UpdateResult& result);
std::string as_json(const Mutation& mutation);
std::string as_json(const Suggestions& suggestions);
std::string as_json(const SpecSummary& summary);
std::string as_json(const TraceSummary& summary);
std::string as_json(const QueryResult& result);

std::string as_rule_file(const Suggestions& suggestions);
// The result must have coverage.
std::string as_lcov(const Result& result);
// One line a message, as `file:line: error: ...`, for editors.
std::string as_gcc(const Result& result);
std::string as_junit(const Result& result, const ReportOptions& options);

}  // namespace abide
