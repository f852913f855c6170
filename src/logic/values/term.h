// The values of a rule base, each one word that is equal exactly when the values are.
//
// Small whole numbers and amounts in cents are held in the word. Everything else is interned in `Terms`.
#pragma once

#include <absl/container/inlined_vector.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/arena.h"
#include "base/pages.h"
#include "logic/values/number.h"

namespace abide::logic {

class Term {
 public:
  // No value: an unbound variable, or any value in a pattern.
  Term() = default;

  static Term interned(std::uint32_t index) { return Term(kInterned | index); }
  // These give no value for a number that a word cannot hold.
  static Term small_whole(std::int64_t value) {
    const auto biased = static_cast<std::uint64_t>(value + kWholeBias);
    return biased < kCents ? Term(static_cast<std::uint32_t>(biased)) : Term();
  }
  static Term small(std::int64_t hundredths) {
    if (hundredths % 100 == 0) return small_whole(hundredths / 100);
    const auto biased = static_cast<std::uint64_t>(hundredths + kCentsBias);
    return biased < kInterned - kCents ? Term(kCents | static_cast<std::uint32_t>(biased)) : Term();
  }

  explicit operator bool() const { return bits_ != UINT32_MAX; }
  bool is_small() const { return bits_ < kInterned; }
  bool is_small_whole() const { return bits_ < kCents; }
  std::int64_t whole() const { return bits_ - kWholeBias; }
  std::int64_t hundredths() const { return is_small_whole() ? whole() * 100 : bits_ - kCents - kCentsBias; }
  std::uint32_t index() const { return bits_ - kInterned; }
  std::uint32_t bits() const { return bits_; }

  // An order for containers. `Terms::order` is the one that users see.
  auto operator<=>(const Term&) const = default;
  template <class Hasher>
  friend Hasher AbslHashValue(Hasher hasher, Term term) {
    return Hasher::combine(std::move(hasher), term.bits_);
  }

 private:
  static constexpr std::uint32_t kCents = 0x8000'0000;
  static constexpr std::uint32_t kInterned = 0xC000'0000;
  static constexpr std::int64_t kWholeBias = 1 << 30;
  static constexpr std::int64_t kCentsBias = 1 << 29;

  explicit Term(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = UINT32_MAX;
};

using Tuple = absl::InlinedVector<Term, 6>;
using TupleView = std::span<const Term>;

// In their order.
enum class Sort : std::uint8_t { Least, Number, Symbol, String, Compound, Greatest };

inline unsigned bit_of(Sort sort) { return 1U << static_cast<unsigned>(sort); }

class Terms {
 public:
  Terms();
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  Term number(const Number& value);
  Term whole(std::int64_t value) {
    const Term small = std::abs(value) <= INT32_MAX ? Term::small_whole(value) : Term();
    return small ? small : number(Number(value));
  }
  // No value unless the text spells a number.
  Term parse_number(std::string_view text);
  Term symbol(std::string_view name) { return intern(Sort::Symbol, name); }
  Term string(std::string_view text) { return intern(Sort::String, text); }
  // The functor's symbol and then the arguments. No value if that nests too deep.
  Term compound(TupleView parts);
  // `#inf` and `#sup`.
  static Term least() { return Term::interned(0); }
  static Term greatest() { return Term::interned(1); }
  // No value unless it has been interned.
  Term find(Sort sort, std::string_view text) const;

  Sort sort(Term term) const { return term.is_small() ? Sort::Number : entries_[term.index()].sort; }
  Number as_number(Term term) const;
  // Of a symbol or a string.
  std::string_view text(Term term) const {
    return {entries_[term.index()].bytes, entries_[term.index()].size};
  }
  // Of a compound.
  TupleView parts(Term term) const;
  std::size_t size() const { return entries_.size(); }

  // A total order, which is clingo's.
  std::strong_ordering order(Term a, Term b) const {
    return a.is_small() && b.is_small() ? a.hundredths() <=> b.hundredths() : order_interned(a, b);
  }
  // While it lives, values are spelled in whole, for a file of rules and not for a report.
  class Unmasked {
   public:
    explicit Unmasked(Terms& terms) : terms_(terms), was_(std::exchange(terms.for_reports_, false)) {}
    Unmasked(const Unmasked&) = delete;
    Unmasked& operator=(const Unmasked&) = delete;
    ~Unmasked() { terms_.for_reports_ = was_; }

   private:
    Terms& terms_;
    bool was_;
  };

  // A string that is marked so is spelled as a mask. Others are left as they are.
  void mark_secret(Term term);
  bool is_secret(Term term) const { return sort(term) == Sort::String && entries_[term.index()].secret; }
  // As a rule file spells it. No value is `_`.
  std::string spell(Term term) const;
  std::string spell(TupleView terms) const;

 private:
  struct Entry {
    const char* bytes;
    std::uint32_t size;
    std::uint16_t depth;
    Sort sort;
    bool secret = false;
  };
  struct Bucket {
    std::uint32_t hash = 0;
    Term term;
  };

  Term intern(Sort sort, std::string_view bytes);
  std::size_t locate(std::uint32_t hash, Sort sort, std::string_view bytes) const;
  void grow();
  std::strong_ordering order_interned(Term a, Term b) const;
  void spell(Term term, std::string& into) const;

  LargeVector<Entry> entries_;
  LargeVector<Bucket> buckets_;
  Arena arena_;
  bool for_reports_ = true;
};

// As a rule file spells a string.
std::string quote_string(std::string_view text);

}  // namespace abide::logic
