#include "logic/values/term.h"

#include <absl/hash/hash.h>

#include <algorithm>

#include "base/limits.h"
#include "base/secrets.h"
#include "base/text.h"

namespace abide::logic {
namespace {

// Terms that share their parts can be exponentially long to spell.
constexpr std::size_t kLongestSpelling = std::size_t{1} << 20;

std::uint32_t hash_bytes(std::string_view bytes) {
  return static_cast<std::uint32_t>(absl::Hash<std::string_view>()(bytes));
}

void spell_string(std::string_view text, std::string& into) {
  into += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') into += '\\';
    into += c == '\n' ? 'n' : c;
  }
  into += '"';
}

}  // namespace

Terms::Terms() : buckets_(256) {
  intern(Sort::Least, "#inf");
  intern(Sort::Greatest, "#sup");
}

std::size_t Terms::locate(std::uint32_t hash, Sort sort, std::string_view bytes) const {
  const std::size_t mask = buckets_.size() - 1;
  std::size_t at = hash & mask;
  for (; buckets_[at].term; at = (at + 1) & mask) {
    const Term term = buckets_[at].term;
    if (buckets_[at].hash == hash && entries_[term.index()].sort == sort && same_text(text(term), bytes))
      break;
  }
  return at;
}

Term Terms::find(Sort sort, std::string_view text) const {
  return buckets_[locate(hash_bytes(text), sort, text)].term;
}

Term Terms::intern(Sort sort, std::string_view bytes) {
  const std::uint32_t hash = hash_bytes(bytes);
  Bucket& bucket = buckets_[locate(hash, sort, bytes)];
  if (bucket.term) return bucket.term;
  const Term term = Term::interned(static_cast<std::uint32_t>(entries_.size()));
  if (!term) throw std::bad_alloc();
  bucket = {hash, term};
  entries_.push_back({arena_.copy(bytes).data(), static_cast<std::uint32_t>(bytes.size()), 0, sort});
  if (entries_.size() * 2 > buckets_.size()) grow();
  return term;
}

void Terms::grow() {
  LargeVector<Bucket> larger(buckets_.size() * 2);
  const std::size_t mask = larger.size() - 1;
  for (const Bucket& bucket : buckets_) {
    if (!bucket.term) continue;
    std::size_t at = bucket.hash & mask;
    while (larger[at].term) at = (at + 1) & mask;
    larger[at] = bucket;
  }
  buckets_ = std::move(larger);
}

Term Terms::number(const Number& value) {
  if (const auto hundredths = value.hundredths()) {
    if (const Term small = std::abs(*hundredths) < INT64_MAX / 2 ? Term::small(*hundredths) : Term())
      return small;
  }
  return intern(Sort::Number, value.bytes());
}

Term Terms::parse_number(std::string_view text) {
  // Most are short, and whole or in cents.
  if (!text.empty() && text.size() <= 9) {
    const bool cents = text.size() > 3 && text[text.size() - 3] == '.';
    std::int64_t digits = 0;
    std::size_t at = 0;
    for (; at < text.size(); ++at) {
      if (cents && at + 3 == text.size()) continue;
      if (!is_digit(text[at])) break;
      digits = (digits * 10) + (text[at] - '0');
    }
    if (at == text.size()) return cents ? Term::small(digits) : Term::small_whole(digits);
  }
  if (text.empty() || is_letter(text[0]) || text.size() > limits::kNumberDigits) return {};
  const auto parsed = Number::parse(text);
  return parsed ? number(*parsed) : Term();
}

Term Terms::compound(TupleView parts) {
  int depth = 0;
  for (const Term part : parts)
    depth = std::max<int>(depth, part.is_small() ? 0 : entries_[part.index()].depth);
  if (depth >= limits::kTermDepth) return {};
  const Term term = intern(Sort::Compound, {reinterpret_cast<const char*>(parts.data()), parts.size_bytes()});
  entries_[term.index()].depth = static_cast<std::uint16_t>(depth + 1);
  return term;
}

Number Terms::as_number(Term term) const {
  if (term.is_small_whole()) return Number(term.whole());
  return term.is_small() ? Number(term.hundredths(), 100) : Number::from_bytes(text(term));
}

TupleView Terms::parts(Term term) const {
  const std::string_view bytes = text(term);
  return {reinterpret_cast<const Term*>(bytes.data()), bytes.size() / sizeof(Term)};
}

std::strong_ordering Terms::order_interned(Term a, Term b) const {
  if (a == b) return std::strong_ordering::equal;
  if (sort(a) != sort(b)) return sort(a) <=> sort(b);
  if (sort(a) == Sort::Number) return as_number(a) <=> as_number(b);
  if (sort(a) != Sort::Compound) return text(a) <=> text(b);
  const TupleView left = parts(a);
  const TupleView right = parts(b);
  if (left.size() != right.size()) return left.size() <=> right.size();
  const auto [mine, theirs] = std::ranges::mismatch(left, right);
  return order(*mine, *theirs);
}

void Terms::mark_secret(Term term) {
  if (sort(term) == Sort::String && !text(term).empty()) entries_[term.index()].secret = true;
}

void Terms::spell(Term term, std::string& into) const {
  if (!term) {
    into += '_';
  } else if (sort(term) == Sort::Number) {
    // In a file, `1/3` would depend on its `#division`.
    std::string text = as_number(term).text();
    const std::size_t bar = for_reports_ ? std::string::npos : text.find('/');
    into +=
        bar == std::string::npos ? text : "@rif(\"func:numeric-divide\", " + text.replace(bar, 1, ", ") + ")";
  } else if (sort(term) == Sort::String) {
    spell_string(for_reports_ && is_secret(term) ? kMask : text(term), into);
  } else if (sort(term) != Sort::Compound) {
    into += text(term);
  } else if (for_reports_ && into.size() > kLongestSpelling) {
    into += "...";
  } else {
    const TupleView all = parts(term);
    into.append(text(all[0])) += '(';
    for (std::size_t i = 1; i < all.size(); ++i) spell(all[i], i > 1 ? into += ", " : into);
    into += all.size() == 2 && text(all[0]).empty() ? ",)" : ")";
  }
}

std::string quote_string(std::string_view text) {
  std::string quoted;
  spell_string(text, quoted);
  return quoted;
}

std::string Terms::spell(Term term) const { return spell(TupleView(&term, 1)); }

std::string Terms::spell(TupleView terms) const {
  std::string spelled;
  for (const Term& term : terms) spell(term, &term != terms.data() ? spelled += ", " : spelled);
  return spelled;
}

}  // namespace abide::logic
