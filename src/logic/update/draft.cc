#include "logic/update/draft.h"

#include <absl/strings/str_replace.h>

#include <deque>

namespace abide::logic {
namespace {

std::optional<PredicateId> subject_of(const Statement& statement) {
  return statement.head && !statement.is_choice() ? std::optional(statement.head->predicate) : std::nullopt;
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
    return pieces_.emplace(statement.span.begin, Piece{statement.span.end}).first->first;
  const Position position = homes_.extract({statement.source, statement.span.begin}).mapped();
  pieces_[position].text.clear();
  return position;
}

void Draft::change(std::span<const Statement> removed, std::span<const Statement* const> added) {
  std::map<std::optional<PredicateId>, std::deque<Position>> free;
  for (const Statement& statement : removed) free[subject_of(statement)].push_back(remove(statement));
  for (const Statement* statement : added) {
    std::deque<Position>& places = free[subject_of(*statement)];
    const Position position = places.empty() ? next_line_++ : places.front();
    if (!places.empty()) places.pop_front();
    const Span span = statement->span;
    pieces_[position].text = statement->source->text().substr(span.begin, span.end - span.begin);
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
    if (piece.text.empty()) {
      if (inside) close_gap(text, rest);
      continue;
    }
    if (!inside && !text.empty() && text.back() != '\n') text += newline;
    text += absl::StrReplaceAll(piece.text, {{"\r\n", newline}, {"\n", newline}});
    if (!inside) text += newline;
  }
  return text.append(rest);
}

}  // namespace abide::logic
