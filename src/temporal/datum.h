// The values of temporal rules. Lists and maps are shared, and live as long as something refers to them.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/value.h"

namespace abide::temporal {

struct Function;
struct List;
class Map;

inline constexpr std::int64_t kBillion = 1'000'000'000;

// What is wrong with an operation. The interpreter adds where.
struct Fault {
  std::string message;
  std::string help;
};

struct Object {
  std::uint32_t references = 1;

  virtual ~Object() = default;
};

struct Text final : Object {
  std::string text;
};

class Datum {
 public:
  // A Count is a number that is shown without `.0`. An Exact is one that a double would round, as a time at
  // today's epoch is, and is held in billionths. A View is text that lasts only as long as its event.
  enum class Kind : std::uint8_t { Void, Boolean, Count, Real, Exact, Function, View, Text, List, Map };

  Datum() = default;
  Datum(const Datum& other) : kind_(other.kind_), loose_(other.loose_), high_(other.high_), low_(other.low_) {
    if (is_object()) ++object()->references;
  }
  Datum(Datum&& other) noexcept
      : kind_(std::exchange(other.kind_, Kind::Void)),
        loose_(other.loose_),
        high_(other.high_),
        low_(other.low_) {}
  Datum& operator=(Datum other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(low_, other.low_);
    loose_ = other.loose_;
    high_ = other.high_;
    return *this;
  }
  [[gnu::always_inline]] ~Datum() {
    if (is_object()) release(object());
  }

  static Datum boolean(bool truth) { return {Kind::Boolean, truth ? 1U : 0U}; }
  static Datum count(std::int64_t number) { return {Kind::Count, static_cast<std::uint64_t>(number)}; }
  static Datum real(double number) { return {Kind::Real, std::bit_cast<std::uint64_t>(number)}; }
  // Past 95 bits it is rounded after all.
  static Datum exact(Int128 billionths) {
    if ((billionths << 32) >> 32 != billionths) return real(static_cast<double>(billionths) / kBillion);
    return {Kind::Exact, static_cast<std::uint64_t>(billionths), static_cast<std::int32_t>(billionths >> 64)};
  }
  static Datum whole(Int128 number);
  static Datum view(std::string_view text) {
    return {Kind::View, std::bit_cast<std::uintptr_t>(text.data()), static_cast<std::int32_t>(text.size())};
  }
  static Datum text(std::string text);
  static Datum new_list(std::vector<Datum> items = {});
  static Datum new_map();
  static Datum function(const Function& code) {
    return {Kind::Function, std::bit_cast<std::uintptr_t>(&code)};
  }

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  bool is_number() const { return kind_ >= Kind::Count && kind_ <= Kind::Exact; }
  bool is_text() const { return kind_ == Kind::View || kind_ == Kind::Text; }
  // It comes from a format in which a number and its text look the same, and may serve as either.
  bool is_loose() const { return loose_; }
  Datum loose() && {
    loose_ = true;
    return std::move(*this);
  }

  [[gnu::always_inline]] bool truth() const {
    if (kind_ == Kind::Real) return real() != 0;
    return kind_ <= Kind::Count ? kind_ != Kind::Void && low_ != 0 : other_truth();
  }
  std::int64_t count() const { return static_cast<std::int64_t>(low_); }
  Int128 billionths() const { return (static_cast<Int128>(high_) << 64) | low_; }
  // Of any number.
  [[gnu::always_inline]] double real() const {
    return kind_ == Kind::Real ? std::bit_cast<double>(low_) : other_real();
  }
  std::string_view text() const {
    if (kind_ == Kind::Text) return static_cast<const Text*>(object())->text;
    return {std::bit_cast<const char*>(low_), static_cast<std::size_t>(high_)};
  }
  std::vector<Datum>& list() const;
  Map& map() const;
  const Function& function() const { return *std::bit_cast<const Function*>(low_); }
  bool same_object(const Datum& other) const { return low_ == other.low_; }

  // Like `=`, but the result outlasts the event. Short text goes into the room that this already has.
  [[gnu::always_inline]] void store(Datum value) {
    if (value.is_text()) return store_text(value);
    *this = std::move(value);
  }
  static Datum lasting(Datum value) {
    Datum kept;
    kept.store(std::move(value));
    return kept;
  }

 private:
  Datum(Kind kind, std::uint64_t low, std::int32_t high = 0) : kind_(kind), high_(high), low_(low) {}
  Datum(Kind kind, Object* object) : Datum(kind, std::bit_cast<std::uintptr_t>(object)) {}

  bool is_object() const { return kind_ >= Kind::Text; }
  Object* object() const { return std::bit_cast<Object*>(low_); }
  static void release(Object* object);
  bool other_truth() const;
  double other_real() const;
  void store_text(const Datum& value);

  Kind kind_ = Kind::Void;
  bool loose_ = false;
  std::int32_t high_ = 0;
  std::uint64_t low_ = 0;
};

struct List final : Object {
  std::vector<Datum> items;
};

// It keeps the order of insertion. Its keys are numbers, texts and booleans.
class Map final : public Object {
 public:
  std::size_t size() const { return places_.size(); }
  Datum* find(const Datum& key);
  Datum& insert(const Datum& key);
  void erase(const Datum& key);
  template <class Visit>
  void each(const Visit& visit) const {
    for (const auto& [key, value] : entries_) {
      if (!key.is(Datum::Kind::Void)) visit(key, value);
    }
  }

 private:
  struct KeyHash {
    std::size_t operator()(const Datum& key) const;
  };
  struct SameKey {
    bool operator()(const Datum& a, const Datum& b) const;
  };
  using Places = absl::flat_hash_map<Datum, std::size_t, KeyHash, SameKey>;

  Places::iterator locate(const Datum& key);

  std::vector<std::pair<Datum, Datum>> entries_;  // an erased one has a void key
  Places places_;
};

inline std::vector<Datum>& Datum::list() const { return static_cast<List*>(object())->items; }
inline Map& Datum::map() const { return *static_cast<Map*>(object()); }

// "a number", "a list".
std::string_view describe_kind(const Datum& value);
// Throws if a text or a container would have more items than this may.
void check_size(std::size_t items);

}  // namespace abide::temporal
