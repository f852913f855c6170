// Turns the keys and values that a parser finds into events, keeping only what some spec reads.
//
// Every format goes through here, so times, names, extracts and segments work alike in all of them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/regex.h"
#include "base/text_map.h"
#include "trace/batch.h"
#include "trace/layout.h"

namespace abide {

// What to take from each record.
struct Projection {
  Fields fields;
  bool every_key = false;  // adds each key met to `fields`, and leaves numbers as text
  // If there are any, only these events matter, and they get their `Record`. In rising order.
  std::vector<EventId> quoted;
  std::function<void(std::string_view)> on_unwanted;  // is told of other keys, from any thread
};

// What is done with the values of one key.
struct Key {
  enum Role : std::uint8_t { Time, Name, Timeline, kRoles };
  // Lower is preferred. It is wider than a byte, since writing a byte makes the compiler reload everything.
  using Rank = std::uint16_t;
  static constexpr Rank kNoRank = UINT16_MAX;

  std::optional<FieldId> field;
  std::array<Rank, kRoles> ranks{kNoRank, kNoRank, kNoRank};
  Role only_role = kRoles;  // if it has one, and nothing special
  bool is_parent = false;   // some wanted key lies inside its object or array
  bool is_special = false;  // it has several roles, or an option names it
  std::uint64_t named_bits = 0;
  std::vector<std::size_t> extracts;
};

class EventBuilder {
 public:
  enum class Token : std::uint8_t { Text, Number, Boolean };

  EventBuilder(const Layout& layout, Projection& projection);

  // Nothing if no one wants the key.
  [[gnu::always_inline]] const Key* find(std::string_view key) {
    // Most keys of a long line are unwanted, and their first letter and length show it.
    const Key* found = key.empty() || (shapes_[static_cast<unsigned char>(key[0])] & shape_bit(key)) != 0
                           ? keys_.find(key)
                           : nullptr;
    return found != nullptr || !learns_ ? found : learn(key);
  }
  const auto& keys() const { return keys_.entries(); }
  bool wants_every_key() const { return projection_.every_key; }
  bool quotes() const { return !projection_.quoted.empty(); }
  // Whether no one will look at the attributes of the next event.
  bool muted() const { return quotes() && !is_quoted(); }
  Arena& arena() { return batch_->arena; }
  void remark(const std::string& text, std::uint64_t count = 1) { batch_->remarks[text] += count; }

  void start(Batch& batch);

  // `line` counts from 1 in the chunk. Beginning again drops the record that was not ended.
  void begin(std::uint64_t line) {
    next_cell_ = first_cell_;
    line_ = line;
    for (Choice& choice : choices_) choice.rank = Choice::kNone;
    if (has_specials_) clear_specials();
  }
  // The text must last as long as the batch.
  [[gnu::always_inline]] void add(const Key& key, std::string_view text, Token token = Token::Text) {
    if (key.field) keep(*key.field, token == Token::Text ? Value::untyped(text) : typed(text, token));
    if (key.only_role != Key::kRoles) {
      if (!text.empty()) choices_[key.only_role].offer(key.ranks[key.only_role], text);
    } else if (key.is_special) {
      add_special(key, text);
    }
  }
  // For formats whose values have types.
  [[gnu::always_inline]] void add(const Key& key, Value value) {
    if (key.field) keep(*key.field, value);
    if (key.only_role != Key::kRoles || key.is_special) add_role(key, value);
  }
  [[gnu::always_inline]] void keep(FieldId field, Value value) {
    if (next_cell_ == end_cell_) grow_cells();
    new (next_cell_++) Cell{value, field};
  }
  // An object or an array is readable as its JSON text, but is never a time or a name.
  void add_structure(const Key& key, std::string_view text) {
    if (key.field) keep(*key.field, Value::structure(text));
  }
  // A record is not `terminated` if the file ends before its line does.
  [[gnu::always_inline]] void end(std::string_view record, bool terminated = true) {
    if (has_specials_) apply_specials();
    end_by_keys(record, terminated);
  }
  // For a format that has its own roles, unless options name keys for them. `Time::min()` is no time, and
  // without a timeline it is the file's.
  void end_as(Time time, std::string_view name, std::string_view timeline, std::string_view record = {},
              bool terminated = true);
  void end_unparsed(std::string_view record);
  // The recording went on until then, though no event says so.
  void reach(Time time) { batch_->reached = time; }
  // The latest event is a further one of the record before it.
  void count_inner() { ++batch_->inner_events; }
  std::uint64_t line() const { return line_; }

 private:
  // The value of the most preferred key so far.
  struct Choice {
    static constexpr Key::Rank kNone = Key::kNoRank - 1;
    std::string_view text;
    Key::Rank rank = kNone;

    bool made() const { return rank != kNone; }

    void offer(Key::Rank offered, std::string_view value) {
      if (offered <= rank) *this = {value, offered};
    }
  };
  struct Extractor {
    Regex regex;
    std::optional<std::string_view> subject;
  };

  static std::uint32_t shape_bit(std::string_view key) { return 1U << (key.size() % 32); }
  Key& entry(std::string_view key);
  Key& declare(std::string_view key);
  const Key* learn(std::string_view key);
  bool is_quoted() const;
  void add_role(const Key& key, Value value);
  [[gnu::always_inline]] void end_by_keys(std::string_view record, bool terminated) {
    const Time time =
        choices_[Key::Time].made() ? clock_->read(choices_[Key::Time].text) : Clock::kUnreadable;
    const std::string_view name = choices_[Key::Name].made() ? choices_[Key::Name].text : "event";
    if (time == Clock::kUnreadable) {
      end_without_usual_time(name, record, terminated);
    } else {
      emit(time, Stamp::Own, name, record);
    }
  }
  void grow_cells();
  [[gnu::always_inline]] Value typed(std::string_view text, Token token) const {
    const std::uint64_t number = parse_digits(text);
    return number != kNotDigits && !projection_.every_key ? Value::integer(number)
                                                          : unusual_value(text, token);
  }
  Value unusual_value(std::string_view text, Token token) const;
  void clear_specials();
  void add_special(const Key& key, std::string_view text);
  void apply_specials();
  void end_without_usual_time(std::string_view name, std::string_view record, bool terminated);
  [[gnu::always_inline]] void emit(Time time, Stamp stamp, std::string_view name, std::string_view record) {
    const bool starts_segment = has_extras_ && add_extras(record);
    keep(FieldId::Name, Value::text(name));
    const auto count = static_cast<std::uint32_t>(next_cell_ - first_cell_);
    batch_->events.emplace_back(time, Position(), EventId(), line_, std::exchange(first_cell_, next_cell_),
                                count, 0, stamp, starts_segment);
  }
  // Says whether the record starts a segment.
  bool add_extras(std::string_view record);

  const Layout& layout_;
  Projection& projection_;
  TextMap<Key> keys_;
  std::array<std::uint32_t, 256> shapes_{};  // the lengths of the keys that start with each byte
  std::optional<Clock> clock_;
  std::vector<Extractor> extractors_;
  std::optional<Regex> segment_at_;
  bool learns_;
  bool has_specials_ = false;
  bool has_extras_ = false;

  Batch* batch_ = nullptr;
  Cell* first_cell_ = nullptr;  // of the record in hand
  Cell* next_cell_ = nullptr;
  Cell* end_cell_ = nullptr;
  std::uint64_t line_ = 0;
  std::array<Choice, Key::kRoles> choices_;
  std::vector<std::string_view> time_parts_;
};

}  // namespace abide
