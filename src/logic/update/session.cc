#include "logic/update/session.h"

#include <absl/cleanup/cleanup.h>

#include "base/append.h"
#include "base/secrets.h"
#include "io/text_file.h"
#include "logic/audit.h"
#include "logic/inquiry.h"
#include "logic/interchange/formats.h"
#include "logic/language/printer.h"
#include "logic/testing/test_run.h"
#include "logic/update/edition.h"
#include "logic/update/guard.h"
#include "logic/update/request.h"

namespace abide::logic {

struct Session::State {
  std::unique_ptr<Edition> edition;
  std::optional<Ledger> tests;  // as they stand
};

class Session::Update {
 public:
  Update(const RuleBase& base, State& state, const Transaction& transaction)
      : base_(base),
        state_(state),
        old_(*state.edition),
        transaction_(transaction),
        texts_(transaction),
        result_{.file = base.files[0]} {}

  UpdateResult run() {
    Program& program = *old_.program;
    // The texts of an update that was made in place are where its facts come from.
    const absl::Cleanup forget_texts = [&, count = program.sources.size()] {
      while (!made_in_place_ && program.sources.size() > count) program.sources.pop_back();
    };
    const Request request = texts_.read_into(program, base_.options);
    const Rewrite rewrite = plan_rewrite(program, old_.stated, old_.draft, request.edit);
    for (const Statement& statement : rewrite.removed)
      result_.retracted.push_back(mask_secrets(Printer(program)(statement)));
    for (const Statement* statement : rewrite.added)
      result_.asserted.push_back(mask_secrets(Printer(program)(*statement)));
    require_known(program, goals_of(request.expecting.cases[0]), rewrite.added);
    result_.warnings = rewrite.warnings;
    append(result_.warnings, warn_of_unread(program, rewrite.added));
    if (!state_.tests) state_.tests = old_.judge_tests();
    expected_before_ = old_.judge(request.runs());
    old_.can_take_in_place(rewrite) ? try_in_place(rewrite, request) : try_by_loading(rewrite);
    return std::move(result_);
  }

  // The one that it replaces must outlive `run`.
  std::unique_ptr<Edition> next;

 private:
  void judge(Edition& edition, Ledger tests, const Request& request) {
    guard(edition.reasoner(), {*state_.tests, tests}, {expected_before_, edition.judge(request.runs())},
          transaction_, result_);
    result_.committed = result_.accepted && !transaction_.dry_run;
    if (result_.committed) state_.tests = std::move(tests);
  }

  void try_in_place(const Rewrite& rewrite, const Request& request) {
    const Writes writes = old_.reasoner().commit(rewrite.facts);
    const absl::Cleanup take_back = [&] {
      if (!result_.committed) old_.reasoner().commit(rewrite.inverse);
    };
    judge(old_, renew_ledger(old_.reasoner(), *state_.tests, writes), request);
    made_in_place_ = result_.committed;
    if (!made_in_place_) return;
    old_.stated.apply(rewrite.facts);
    old_.draft.change(rewrite.removed, rewrite.added);
  }

  void try_by_loading(const Rewrite& rewrite) {
    old_.require_same_files();
    Draft draft = old_.draft;
    draft.change(rewrite.removed, rewrite.added);
    auto edition = std::make_unique<Edition>(base_, draft.text());
    // A test may go on asking about a predicate whose last fact or rule is gone.
    const std::vector<std::string> orphans = orphaned(*old_.program, *edition->program);
    for (const std::string& signature : orphans)
      draft.add_line(result_.asserted.emplace_back("#defined " + signature + "."));
    if (!orphans.empty()) edition = std::make_unique<Edition>(base_, draft.text());
    append(result_.warnings, edition->warnings());
    const Request request = texts_.read_into(*edition->program, base_.options);
    judge(*edition, edition->judge_tests(), request);
    if (result_.committed) next = std::move(edition);
  }

  const RuleBase& base_;
  State& state_;
  Edition& old_;
  const Transaction& transaction_;
  RequestTexts texts_;
  UpdateResult result_;
  Ledger expected_before_;
  bool made_in_place_ = false;
};

Session::Session(RuleBase base) : base_(std::move(base)) {
  if (base_.files.empty()) throw Error("a rule base needs a file");
  saved_ = read_bytes(file(), limits::kFactBytes);
  if (!is_utf8(saved_)) read_source(file(), limits::kFactBytes);
  if (rule_format_of(file()).value_or(RuleFormat::Own) != RuleFormat::Own)
    throw Error("the first file takes the updates, so it must be a `.lp` file", {file()},
                "it may be empty. `abide rules convert` writes one");
  state_ = std::make_unique<State>(State{std::make_unique<Edition>(base_, saved_)});
}

Session::~Session() = default;

void Session::evaluate() {
  Edition& edition = *state_->edition;
  edition.warnings();
  for (const Semantics semantics : semantics_in_force(*edition.program, base_.options))
    edition.reasoner().world(semantics).get_ready();
  edition.stated.get_ready();
  state_->tests = edition.judge_tests();
}

std::vector<Diagnostic> Session::warnings() { return state_->edition->warnings(); }

Reply Session::inquire(const Inquiry& inquiry, std::optional<Semantics> semantics) {
  Edition& edition = *state_->edition;
  const Source source = goal_source(*edition.program, inquiry);
  const Query query = read_goal(*edition.program, source);
  require_known(*edition.program, std::array{&query.goal});
  return reply_to(edition.reasoner(),
                  semantics ? *semantics : semantics_in_force(*edition.program, base_.options)[0], query,
                  inquiry);
}

UpdateResult Session::update(const Transaction& transaction) {
  Update update(base_, *state_, transaction);
  UpdateResult result = update.run();
  if (update.next) state_->edition = std::move(update.next);
  return result;
}

void Session::save(const LockedFile& file) {
  std::string text = state_->edition->draft.text();
  if (text == saved_) return;
  state_->edition->require_same_files();
  file.replace(saved_, text);
  saved_ = std::move(text);
}

}  // namespace abide::logic
