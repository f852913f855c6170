// A rule base that stays loaded, for queries and transactions.
//
// A change of facts is made in place, and taken back if it is refused. Any other is judged by loading the
// file as it would be written.
#pragma once

#include <memory>
#include <optional>

#include "abide/transaction.h"
#include "io/locked_file.h"
#include "logic/rule_base.h"

namespace abide::logic {

class Session {
 public:
  explicit Session(RuleBase base);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const std::string& file() const { return base_.files[0]; }
  // Also gets ready for updates, and throws what a query would. Without it, an update may repair a faulty
  // rule base.
  void evaluate();
  std::vector<Diagnostic> warnings();
  Reply inquire(const Inquiry& inquiry, std::optional<Semantics> semantics);
  UpdateResult update(const Transaction& transaction);
  void save(const LockedFile& file);

 private:
  struct State;
  class Update;

  RuleBase base_;
  std::string saved_;
  std::unique_ptr<State> state_;
};

}  // namespace abide::logic
