// Turns the keys and values that a parser finds into events, keeping only what some spec reads.
//
// Every format goes through here, so times, names, extracts and segments work alike in all of them.
#pragma once

#include <array>
#include <cstdint>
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
  bool every_key = false;         // adds each key met to `fields`, and leaves numbers as text
  std::optional<FieldId> record;  // receives the record as it stands in the file
};

// What is done with the values of one key.
struct Key {
  static constexpr std::uint8_t kNoRank = UINT8_MAX;

  std::optional<FieldId> field;
  std::uint8_t time_rank = kNoRank;
  std::uint8_t name_rank = kNoRank;
  std::uint8_t timeline_rank = kNoRank;
  bool is_parent = false;  // some wanted key lies inside its object or array
  bool has_role = false;   // beyond its field
  bool is_special = false;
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
    return found != nullptr || !projection_.every_key ? found : learn(key);
  }
  const auto& keys() const { return keys_.entries(); }
  bool wants_every_key() const { return projection_.every_key; }
  Arena& arena() { return batch_->arena; }

  void start(Batch& batch);

  // `line` counts from 1 in the chunk. Beginning again drops the record that was not ended.
  void begin(std::uint64_t line) {
    next_cell_ = first_cell_;
    line_ = line;
    time_.rank = name_.rank = timeline_.rank = Choice::kNone;
    if (has_specials_) clear_specials();
  }
  // The text must last as long as the batch.
  [[gnu::always_inline]] void add(const Key& key, std::string_view text, Token token = Token::Text) {
    if (key.field) keep(*key.field, token == Token::Text ? Value::untyped(text) : typed(text, token));
    if (!key.has_role || text.empty()) return;
    time_.offer(key.time_rank, text);
    name_.offer(key.name_rank, text);
    timeline_.offer(key.timeline_rank, text);
    if (key.is_special) add_special(key, text);
  }
  // An object or an array is readable as its JSON text, but is never a time or a name.
  void add_structure(const Key& key, std::string_view text) {
    if (key.field) keep(*key.field, Value::text(text));
  }
  // A record is not `terminated` if the file ends before its line does.
  [[gnu::always_inline]] void end(std::string_view record, bool terminated = true) {
    if (has_specials_) apply_specials();
    const Time time = time_.made() ? clock_->read(time_.text) : Clock::kUnreadable;
    const std::string_view name = name_.made() ? name_.text : "event";
    if (time == Clock::kUnreadable) {
      end_without_usual_time(name, record, terminated);
    } else {
      emit(time, Stamp::Own, name, record);
    }
  }
  void end_unparsed(std::string_view record);
  std::uint64_t line() const { return line_; }

 private:
  // The value of the most preferred key so far.
  struct Choice {
    static constexpr std::uint8_t kNone = Key::kNoRank - 1;
    std::string_view text;
    std::uint8_t rank = kNone;

    bool made() const { return rank != kNone; }

    void offer(std::uint8_t offered, std::string_view value) {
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
  [[gnu::always_inline]] void keep(FieldId field, Value value) {
    if (next_cell_ == end_cell_) grow_cells();
    new (next_cell_++) Cell{value, field};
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
  bool has_specials_ = false;
  bool has_extras_ = false;

  Batch* batch_ = nullptr;
  Cell* first_cell_ = nullptr;  // of the record in hand
  Cell* next_cell_ = nullptr;
  Cell* end_cell_ = nullptr;
  std::uint64_t line_ = 0;
  Choice time_;
  Choice name_;
  Choice timeline_;
  std::vector<std::string_view> time_parts_;
};

}  // namespace abide
