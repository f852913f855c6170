// A rule base for programs: load it once, then query it and run transactions.
//
// Every call throws `Error` if it cannot do its job, and the rule base is then as it was. One thread at a
// time may use a rule base. docs/rule-updates.md is the manual.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "abide/transaction.h"

namespace abide {

// Each is written like its option on the command line.
struct RuleBaseOptions {
  std::vector<std::string> semantics;
  std::vector<std::string> facts;
  std::vector<std::string> constants;
  std::string division;
  std::string date_format;
  std::optional<std::uint64_t> max_atoms;
  std::optional<double> timeout;
};

struct Binding {
  std::map<std::string, std::string> values;  // by variable. A string has no quotes, and a number is exact
  bool unknown = false;
};

struct RuleAnswer {
  std::string answer;             // "true", "false", "unknown" or "inconsistent"
  std::vector<Binding> bindings;  // the true ones first, in order
};

class RuleBase {
 public:
  explicit RuleBase(std::vector<std::string> files, const RuleBaseOptions& options = {});
  RuleBase(RuleBase&& other) noexcept;
  RuleBase& operator=(RuleBase&& other) noexcept;
  ~RuleBase();

  // Under the first semantics that is in force, unless one is named.
  RuleAnswer ask(const std::string& goal, const std::string& semantics = {});
  Explanation why(const std::string& goal, const std::string& semantics = {});
  // Changes the rule base in memory, wholly or not at all.
  UpdateResult update(const Transaction& transaction);
  // Writes the committed updates to the first file, unless someone else has changed that.
  void save();
  std::vector<Diagnostic> warnings();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

// A string as the rules' language writes it. Text from outside goes into a goal or a fact only through this.
std::string as_rule_string(const std::string& text);
// As the command line shows them.
std::string to_text(const UpdateResult& result);
std::string to_text(const Explanation& explanation);

}  // namespace abide
