#include "logic/update/draft.h"

#include <absl/strings/str_replace.h>

#include <deque>

#include "base/text.h"
#include "logic/language/lexer.h"

namespace abide::logic {
namespace {

std::optional<PredicateId> subject_of(const Statement& statement) {
  return statement.head && !statement.is_choice() ? std::optional(statement.head->predicate) : std::nullopt;
}

// A line for each.
std::string comments_inside(const Statement& statement) {
  std::string comments;
  Lexer lexer(*statement.source, statement.span.begin);
  for (lexer.advance(); lexer.offset() < statement.span.end; lexer.advance()) {
    const std::string_view gap = trim(
        statement.source->text().substr(lexer.token().last_end, lexer.offset() - lexer.token().last_end));
    if (gap.contains('%')) comments.append(gap).append("\n");
  }
  return comments;
}

// With the lines of comment right above it, and the comment at the end of its line.
std::string_view with_comments(const Statement& statement) {
  const std::string_view all = statement.source->text();
  const auto is_comment = [](std::string_view line) {
    return trim(line).starts_with('%') && !line.contains("%*") && !line.contains("*%");
  };
  const auto start_of_line = [&](std::size_t at) { return at == 0 ? 0 : all.rfind('\n', at - 1) + 1; };
  std::size_t begin = statement.span.begin;
  std::size_t end = statement.span.end;
  if (!all.contains('%')) return all.substr(begin, end - begin);
  const std::string_view after = all.substr(end, all.find('\n', end) - end);
  if (is_comment(after)) end += after.size();
  const bool starts_line = trim(all.substr(start_of_line(begin), begin - start_of_line(begin))).empty();
  for (std::size_t line = start_of_line(begin);
       starts_line && line > 0 &&
       is_comment(all.substr(start_of_line(line - 1), line - start_of_line(line - 1)));)
    begin = line = start_of_line(line - 1);
  return trim(all.substr(begin, end - begin));
}

// After a cut, drops the blanks that it left, and its line if that has nothing else.
void close_gap(std::string& before, std::string_view& after) {
  const std::size_t kept = before.find_last_not_of(" \t") + 1;
  const std::string_view rest = after.substr(std::min(after.find_first_not_of(" \t"), after.size()));
  const bool starts_line = kept == 0 || before[kept - 1] == '\n';
  const bool ends_line = rest.empty() || rest.starts_with('\n') || rest.starts_with("\r\n");
  if (starts_line || ends_line || kept < before.size()) after = rest;
  if (ends_line) before.resize(kept);
  if (starts_line && ends_line) after.remove_prefix(after.empty() ? 0 : after.find('\n') + 1);
}

}  // namespace

Draft::Position Draft::remove(const Statement& statement) {
  if (statement.source == file_)
    return pieces_.emplace(statement.span.begin, Piece{statement.span.end, "", comments_inside(statement)})
        .first->first;
  const Position position = homes_.extract({statement.source, statement.span.begin}).mapped();
  pieces_[position].text.clear();
  return position;
}

void Draft::change(std::span<const Statement> removed, std::span<const Statement* const> added) {
  std::map<std::optional<PredicateId>, std::deque<Position>> free;
  for (const Statement& statement : removed) free[subject_of(statement)].push_back(remove(statement));
  for (const Statement* statement : added) {
    std::deque<Position>& places = free[subject_of(*statement)];
    const Span span = statement->span;
    const std::string_view text = with_comments(*statement);
    const bool in_place = !places.empty() && text.size() == span.end - span.begin;
    const Position position = in_place ? places.front() : next_line_++;
    if (in_place) places.pop_front();
    pieces_[position].text = text;
    homes_[{statement->source, span.begin}] = position;
  }
}

void Draft::add_line(std::string text) { pieces_[next_line_++].text = std::move(text); }

std::string Draft::text() const {
  const std::string_view all = file_->text();
  const char* const newline = all.substr(0, all.find('\n')).ends_with('\r') ? "\r\n" : "\n";
  std::string text;
  text.reserve(all.size());
  std::string_view rest = all;
  for (const auto& [position, piece] : pieces_) {
    const bool inside = position < all.size();
    text.append(rest.begin(), inside ? all.begin() + position : all.end());
    rest = all.substr(inside ? piece.end : all.size());
    const auto add = [&](const std::string& lines) {
      text += absl::StrReplaceAll(lines, {{"\r\n", newline}, {"\n", newline}});
    };
    add(piece.comments);
    if (piece.text.empty()) {
      if (inside) close_gap(text, rest);
      continue;
    }
    if (!inside && !text.empty() && text.back() != '\n') text += newline;
    add(piece.text);
    if (!inside) text += newline;
  }
  return text.append(rest);
}

}  // namespace abide::logic
