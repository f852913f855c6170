#include "trace/formats/dbc.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "abide/error.h"
#include "base/regex.h"
#include "io/text_file.h"

namespace abide {
namespace {

// Makes the factor and the offset whole by a power of ten, if a small one does.
void make_whole(CanSignal& signal) {
  double scale = 1;
  for (int places = 0; places <= 12; ++places, scale *= 10) {
    const auto is_whole = [&](double number) { return std::round(number * scale) / scale == number; };
    if (!is_whole(signal.factor) || !is_whole(signal.offset)) continue;
    signal.factor = std::round(signal.factor * scale);
    signal.offset = std::round(signal.offset * scale);
    signal.divisor = scale;
    return;
  }
}

class DbcParser {
 public:
  DbcParser(const std::string& file, std::map<std::uint32_t, CanMessage>& messages) : messages_(messages) {
    std::string text = read_bytes(file);
    if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
    place_.file = file;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view statement = take_statement(rest);
      place_.line = next_line_;
      next_line_ += 1 + static_cast<std::uint64_t>(std::ranges::count(statement, '\n'));
      read(trim(statement));
    }
    if (ids_.empty())
      throw Error("the file defines no CAN message", {file},
                  "a DBC file has a line `BO_ ID NAME: LENGTH SENDER` for each");
  }

  // The messages that follow J1939.
  std::set<std::uint32_t> grouped() const { return all_grouped_ ? ids_ : grouped_; }

 private:
  // A line, and further ones while a string is open. A table of values runs to its semicolon.
  static std::string_view take_statement(std::string_view& text) {
    const bool is_table = text.starts_with("VAL_ ");
    bool quoted = false;
    bool closed = !is_table;
    std::size_t end = 0;
    for (; end < text.size() &&
           (text[end] != '\n' || quoted || (!closed && !is_keyword_line(text.substr(end + 1))));
         ++end) {
      if (text[end] == '\\' && quoted && text.substr(end).starts_with("\\\"") &&
          !text.substr(end).starts_with("\\\";")) {
        ++end;
      } else if (text[end] == '"') {
        quoted = !quoted;
      }
      closed = closed || (text[end] == ';' && !quoted);
    }
    const std::string_view statement = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return statement;
  }
  static bool is_keyword_line(std::string_view text) { return text.empty() || is_letter(text[0]); }

  [[noreturn]] void fail(std::string message, std::string help = {}) {
    place_.text = shorten(statement_.substr(0, statement_.find('\n')), 400);
    throw Error(std::move(message), place_, std::move(help));
  }
  void match(Regex& regex, std::string_view form) {
    if (!regex.search(statement_)) fail("malformed DBC", fmt::format("expected `{}`", form));
  }
  static std::uint64_t whole(const Regex& regex, std::size_t group) {
    return parse_digits(*regex.group(group));
  }
  double real(std::string_view text) {
    const Value number = parse_number(text.starts_with('.') ? "0" + std::string(text) : std::string(text));
    if (!number.defined()) fail(fmt::format("`{}` is not a number", text));
    return number.real();
  }
  // Some writers leave the mark off an id of 29 bits.
  static std::uint32_t message_id(const Regex& regex) {
    const auto id = static_cast<std::uint32_t>(whole(regex, 1));
    return id > 0x7FF ? id | kExtendedId : id;
  }
  // Editors leave tables behind for signals that they have deleted.
  CanSignal* signal_of(const Regex& regex, std::size_t group = 2) {
    const auto message = messages_.find(message_id(regex));
    if (message == messages_.end()) return nullptr;
    const auto found = std::ranges::find(message->second.signals, *regex.group(group), &CanSignal::name);
    return found != message->second.signals.end() ? &*found : nullptr;
  }

  void read(std::string_view statement) {
    statement_ = statement;
    const std::string_view keyword = statement.substr(0, statement.find_first_of(" \t"));
    // The header lists keywords alone.
    if (keyword.size() == statement.size()) return;
    if (keyword == "BO_") read_message();
    if (keyword == "SG_") read_signal();
    if (keyword == "VAL_") read_labels();
    if (keyword == "SIG_VALTYPE_") read_type();
    if (keyword == "SG_MUL_VAL_") read_switch();
    if (keyword == "BA_" || keyword == "BA_DEF_DEF_") {
      all_grouped_ = all_grouped_ || protocol_.search(statement);
      if (frame_format_.search(statement)) grouped_.insert(message_id(frame_format_));
    }
  }

  void read_message() {
    match(message_, "BO_ ID NAME: LENGTH SENDER");
    const auto [known, is_new] = messages_.try_emplace(message_id(message_), std::string(*message_.group(2)));
    // This one holds the signals of no message, in every file.
    if (!is_new && known->first != 0xC0000000)
      fail(fmt::format("the message `{}` already has this id", known->second.name));
    ids_.insert(known->first);
    current_ = &known->second;
  }

  void read_signal() {
    match(signal_, "SG_ NAME : START|BITS@1+ (FACTOR,OFFSET) ...");
    if (current_ == nullptr) fail("this signal comes before any message");
    CanSignal signal{.name = std::string(*signal_.group(1)),
                     .start = static_cast<std::uint32_t>(whole(signal_, 4)),
                     .bits = static_cast<std::uint32_t>(whole(signal_, 5)),
                     .big_endian = signal_.group(6) == "0",
                     .type = signal_.group(7) == "-" ? CanSignal::Type::Signed : CanSignal::Type::Unsigned,
                     .factor = real(*signal_.group(8)),
                     .offset = real(*signal_.group(9)),
                     .is_switch = signal_.group(3).has_value()};
    if (signal_.group(2)) signal.present_for = {{whole(signal_, 2), whole(signal_, 2)}};
    make_whole(signal);
    // A longer one is a block of bytes, which stay readable as `data.N`.
    if (signal.bits == 0 || signal.bits > 64) return;
    std::vector<CanSignal>& signals = current_->signals;
    signals.push_back(std::move(signal));
    const auto top = std::ranges::find_if(
        signals, [](const CanSignal& any) { return any.is_switch && any.present_for.empty(); });
    for (CanSignal& any : signals)
      any.switch_index = top != signals.end() ? static_cast<std::size_t>(top - signals.begin()) : SIZE_MAX;
  }

  void read_labels() {
    // Without an id, the table is that of an environment variable.
    CanSignal* signal = table_.search(statement_) ? signal_of(table_) : nullptr;
    for (std::size_t at = table_.group(0).value_or("").size();
         signal != nullptr && label_.search(statement_, at);) {
      signal->labels[static_cast<Int128>(real(*label_.group(1)))] = *label_.group(2);
      at = static_cast<std::size_t>(label_.group(0)->end() - statement_.begin());
    }
  }

  void read_type() {
    match(type_, "SIG_VALTYPE_ ID NAME : 1;");
    CanSignal* signal = signal_of(type_);
    if (signal == nullptr || type_.group(3) == "0") return;
    if (signal->bits != 32 && signal->bits != 64) fail("a signal of floating point has 32 or 64 bits");
    signal->type = CanSignal::Type::Float;
  }

  void read_switch() {
    match(switch_, "SG_MUL_VAL_ ID NAME SWITCH FROM-TO;");
    CanSignal* signal = signal_of(switch_);
    const CanSignal* chooser = signal_of(switch_, 3);
    if (signal == nullptr || chooser == nullptr) return;
    signal->switch_index =
        static_cast<std::size_t>(chooser - messages_.at(message_id(switch_)).signals.data());
    signal->present_for.clear();
    for (std::size_t at = switch_.group(0)->size(); range_.search(statement_, at);) {
      signal->present_for.emplace_back(whole(range_, 1), whole(range_, 2));
      at = static_cast<std::size_t>(range_.group(0)->end() - statement_.begin());
    }
  }

  std::map<std::uint32_t, CanMessage>& messages_;
  CanMessage* current_ = nullptr;
  std::set<std::uint32_t> ids_;
  std::set<std::uint32_t> grouped_;
  bool all_grouped_ = false;
  Place place_;
  std::uint64_t next_line_ = 1;
  std::string_view statement_;

  Regex message_{R"(^BO_\s+(\d{1,10})\s+([^\s:]+)\s*:)", "--dbc"};
  Regex signal_{
      R"(^SG_\s+([^\s:]+)\s*(?:m(\d{1,19}))?(M)?\s*:\s*(\d{1,5})\s*\|\s*(\d{1,5})\s*@\s*([01])\s*([+-])\s*\(\s*([^,\s]+)\s*,\s*([^)\s]+)\s*\))",
      "--dbc"};
  Regex table_{R"(^VAL_\s+(\d{1,10})\s+(\S+))", "--dbc"};
  Regex label_{R"re((-?\d+(?:\.0*)?)\s*"((?:[^"\\]|\\.)*)")re", "--dbc"};
  Regex type_{R"(^SIG_VALTYPE_\s+(\d{1,10})\s+([^\s:]+)\s*:?\s*([012]))", "--dbc"};
  Regex switch_{R"(^SG_MUL_VAL_\s+(\d{1,10})\s+(\S+)\s+(\S+))", "--dbc"};
  Regex range_{R"((\d{1,19})\s*-\s*(\d{1,19}))", "--dbc"};
  Regex protocol_{R"re(^\w+\s+"(?:ProtocolType|VFrameFormat)"\s+"(?:J1939|NMEA2000))re", "--dbc"};
  Regex frame_format_{R"(^BA_\s+"VFrameFormat"\s+BO_\s+(\d{1,10})\s+3\s*;)", "--dbc"};
};

}  // namespace

CanDatabase::CanDatabase(std::span<const std::string> files) {
  for (const std::string& file : files) {
    for (const std::uint32_t id : DbcParser(file, messages_).grouped()) {
      const auto message = messages_.find(id);
      if ((id >> 29) == (kExtendedId >> 29) && message != messages_.end())
        by_group_.emplace(parameter_group(id), &message->second);
    }
  }
}

const CanMessage* CanDatabase::find(std::uint32_t id) const {
  if (const auto exact = messages_.find(id); exact != messages_.end()) return &exact->second;
  const auto group = (id & kExtendedId) != 0 ? by_group_.find(parameter_group(id)) : by_group_.end();
  return group != by_group_.end() ? group->second : nullptr;
}

}  // namespace abide
