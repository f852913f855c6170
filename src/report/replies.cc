// The text and the JSON of `rules ask` and `rules why`.
#include <fmt/core.h>

#include "base/text.h"
#include "report/json.h"
#include "report/page.h"
#include "report/report.h"

namespace abide {
namespace {

// There may be millions, so each value is made fit for its format only once.
template <class Spell, class Write>
void each_binding(const Reply& reply, const Spell& spell, const Write& write) {
  std::vector<std::string> values;
  values.reserve(reply.values.size());
  for (const BoundValue& value : reply.values) values.push_back(spell(value));
  const std::size_t width = reply.variables.size();
  for (std::size_t at = 0; at < reply.cells.size(); ++at)
    write(at % width, values[reply.cells[at]], at / width < reply.true_count);
}

std::string bindings_as_text(const Reply& reply) {
  std::string text;
  each_binding(
      reply, [](const BoundValue& value) { return printable(value.spelled); },
      [&](std::size_t column, const std::string& value, bool is_true) {
        text.append(column > 0 ? ", " : (is_true ? "  " : "  unknown: "))
            .append(reply.variables[column])
            .append(" = ")
            .append(value);
        if (column + 1 == reply.variables.size()) text += '\n';
      });
  return text;
}

// Numbers are written from their text, which a double would round.
void add_bindings_as_json(const Reply& reply, std::string& text) {
  text += ",\n  \"bindings\": [";
  each_binding(
      reply,
      [](const BoundValue& value) { return value.is_decimal ? value.plain : one_line(Json(value.plain)); },
      [&](std::size_t column, const std::string& value, bool is_true) {
        if (column == 0) text += text.back() == '[' ? "\n    {" : ",\n    {";
        text.append("\"").append(reply.variables[column]).append("\": ").append(value).append(", ");
        if (column + 1 == reply.variables.size())
          text += is_true ? R"("answer": "true"})" : R"("answer": "unknown"})";
      });
  text += reply.cells.empty() ? "]" : "\n  ]";
}

// Without the closing brace.
std::string reply_as_json(const Reply& reply) {
  const Json counts{{"true", reply.true_count}, {"unknown", reply.unknown_count}};
  std::string text = fmt::format("{{\n  \"answer\": \"{}\",\n  \"semantics\": \"{}\",\n  \"counts\": {}",
                                 reply.answer, reply.semantics, one_line(counts));
  if (reply.listed) add_bindings_as_json(reply, text);
  if (!reply.explanations.empty())
    text += ",\n  \"explanation\": " + one_line(convert(reply.explanations[0]));
  return text;
}

}  // namespace

std::string as_text(const Replies& replies, const ReportOptions& options) {
  std::string text;
  for (const Reply& reply : replies.replies) {
    Page page(options.colour);
    if (replies.replies.size() > 1) page.cell(reply.semantics + ":", 14, Ink::Dim);
    page.put(reply.answer, Ink::Bold);
    if (!reply.variables.empty() && reply.answer != "inconsistent")
      page.put(fmt::format("  {} true, {} unknown", grouped(reply.true_count), grouped(reply.unknown_count)),
               Ink::Dim);
    page.end_line();
    for (const Explanation& explanation : reply.explanations) page.explanation(explanation, 2);
    text += page.take();
    text += bindings_as_text(reply);
  }
  return text;
}

std::string as_json(const Replies& replies) {
  std::string text = reply_as_json(replies.replies[0]);
  for (std::size_t i = 1; i < replies.replies.size(); ++i)
    text.append(i == 1 ? ",\n  \"others\": [" : ", ")
        .append(reply_as_json(replies.replies[i]))
        .append(i + 1 == replies.replies.size() ? "\n  }]" : "\n  }");
  text += ",\n  \"warnings\": " + one_line(convert(replies.warnings)) + "\n}\n";
  return text;
}

}  // namespace abide
