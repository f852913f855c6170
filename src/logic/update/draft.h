// The text of a rule file with statements taken out and put in. All else stays as it was, byte for byte.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <string>

#include "logic/language/program.h"

namespace abide::logic {

class Draft {
 public:
  explicit Draft(const Source& file) : file_(&file) {}

  // Whether the statement that starts there is in this file, or was put into it.
  bool holds(Origin statement) const { return statement.source == file_ || homes_.contains(key(statement)); }
  // An added statement takes the place of a removed one with its predicate, unless it brings comments.
  // Otherwise it goes to the end.
  void change(std::span<const Statement> removed, std::span<const Statement* const> added);
  void add_line(std::string text);
  std::string text() const;

 private:
  using Position = std::uint64_t;  // an offset in the file; past its end, lines that were added
  struct Piece {
    std::uint32_t end = 0;  // of what it replaces
    std::string text;
    std::string comments;  // that stood inside what it replaces
  };

  static std::pair<const Source*, std::uint32_t> key(Origin origin) { return {origin.source, origin.spot}; }
  Position remove(const Statement& statement);

  const Source* file_;
  std::map<Position, Piece> pieces_;
  absl::flat_hash_map<std::pair<const Source*, std::uint32_t>, Position> homes_;
  Position next_line_ = Position{1} << 32;
};

}  // namespace abide::logic
