// The atoms of one predicate, each with its truth, and hash indexes over their columns.
//
// Rows are only added at the end and taken from the end. An atom that turns false keeps its row.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "logic/evaluate/marks.h"

namespace abide::logic {

using Row = std::uint32_t;
inline constexpr Row kNoRow = UINT32_MAX;

enum class Truth : std::uint8_t { False, Unknown, True };

inline Truth operator!(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

// While an update is under way, a row has its truth from before it too. In doubt, all but facts are unknown.
enum class View : std::uint8_t { Now, Before, Doubt };

struct RowState {
  Truth now : 2;
  Truth before : 2;  // if it is touched
  bool touched : 1;
  bool given : 1;   // as a fact
  bool ranked : 1;  // it follows from rows of earlier stages

  Truth in(View view) const {
    if (view == View::Now) return now;
    if (view == View::Doubt) return given ? Truth::True : Truth::Unknown;
    return touched ? before : now;
  }
};

using ColumnList = absl::InlinedVector<std::uint32_t, 4>;

// Chains of rows, the latest first.
//
// A bucket is the first column plus a hash of the rest. Terms are numbered as they first appear, so work that
// goes through customers in order goes through memory in order.
class Index {
 public:
  explicit Index(ColumnList columns) : columns_(std::move(columns)) {}

  const ColumnList& columns() const { return columns_; }
  template <class Key>
  [[gnu::always_inline]] std::size_t bucket(std::size_t size, const Key& key) const {
    if (size == 0) return 0;
    const std::uint64_t first = key(0).bits();
    std::uint64_t hash = (first >> bits_) * kGolden;
    for (std::size_t i = 1; i < size; ++i) hash = (std::rotl(hash, 29) + key(i).bits()) * kGolden;
    return (first + (hash >> (64 - bits_))) & ((std::size_t{1} << bits_) - 1);
  }
  Row first(std::size_t bucket) const { return heads_[bucket]; }
  Row next(Row row) const { return next_[row]; }

 private:
  friend class Relation;
  static constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;

  std::size_t bucket_of(const Term* tuple) const {
    return bucket(columns_.size(), [&](std::size_t i) { return tuple[columns_[i]]; });
  }
  void link(std::size_t bucket) {
    next_.push_back(heads_[bucket]);
    heads_[bucket] = static_cast<Row>(next_.size() - 1);
  }

  ColumnList columns_;
  int bits_ = 1;
  LargeVector<Row> heads_ = LargeVector<Row>(2, kNoRow);
  LargeVector<Row> next_;
};

class Relation {
 public:
  explicit Relation(std::size_t arity);

  std::size_t arity() const { return arity_; }
  Row size() const { return static_cast<Row>(states_.size()); }
  // Valid until a row is added.
  TupleView operator[](Row row) const { return {cells_.data() + (row * arity_), arity_}; }
  RowState state(Row row) const { return states_[row]; }
  Truth truth(Row row, View view = View::Now) const {
    return row == kNoRow ? Truth::False : states_[row].in(view);
  }
  std::size_t unknown() const { return unknown_; }

  template <class Key>
  [[gnu::always_inline]] Row find_by(const Key& key) const {
    if (reads_ != nullptr) [[unlikely]]
      note_read(0, arity_ > 0 ? key(0) : Term());
    return find_in(primary_.bucket(arity_, key), key);
  }
  Row find(TupleView tuple) const {
    return find_by([&](std::size_t i) { return tuple[i]; });
  }
  // Calls `visit` with each row that starts with these terms, whatever its truth.
  template <class Visit>
  void each_with_prefix(TupleView prefix, const Visit& visit) {
    note_read(0, prefix.empty() ? Term() : prefix[0]);
    const Index& by_prefix = index_prefix(prefix.size());
    const std::size_t bucket = by_prefix.bucket(prefix.size(), [&](std::size_t i) { return prefix[i]; });
    for (Row row = by_prefix.first(bucket); row != kNoRow; row = by_prefix.next(row)) {
      if (std::ranges::equal((*this)[row].first(prefix.size()), prefix)) visit(row);
    }
  }

  // A row that is there keeps its state.
  Row insert(TupleView tuple, RowState state);
  // Likewise for many, which hides the wait for memory.
  void insert_all(const Term* tuples, std::size_t count, RowState state);
  void set_state(Row row, RowState state);
  void remove_last();

  // It is brought up to date here and by `refresh`, and not as rows are added.
  Index& index(const ColumnList& columns);
  Index& index_prefix(std::size_t columns) { return index(first_columns(columns)); }
  void refresh(Index& index) {
    if (index.next_.size() < size()) extend(index, size());
  }
  bool has_index(const ColumnList& columns) const;
  // An estimate of the number of different values.
  double distinct(std::size_t column) const;

  // Lookups are marked there, under this number, until it is given none.
  void watch(Marks* reads, std::uint32_t number) {
    reads_ = reads;
    number_ = number;
  }
  bool is_watched() const { return reads_ != nullptr; }
  void note_read(std::size_t column = 0, Term value = {}) const;

  // Rows from `first` on were derived at this stage.
  void mark_stage(Row first, std::uint32_t stage) { stages_.push_back({first, stage}); }
  std::uint32_t stage(Row row) const;

 private:
  struct Stage {
    Row first;
    std::uint32_t number;
  };

  static ColumnList first_columns(std::size_t count);
  template <class Key>
  [[gnu::always_inline]] Row find_in(std::size_t bucket, const Key& key) const {
    for (Row row = primary_.first(bucket); row != kNoRow; row = primary_.next(row)) {
      const Term* const cells = cells_.data() + (row * arity_);
      std::size_t same = 0;
      while (same < arity_ && cells[same] == key(same)) ++same;
      if (same == arity_) return row;
    }
    return kNoRow;
  }
  Row insert_in(std::size_t bucket, const Term* tuple, RowState state);
  void extend(Index& index, std::size_t room);

  std::size_t arity_;
  Marks* reads_ = nullptr;
  std::uint32_t number_ = 0;
  LargeVector<Term> cells_;
  LargeVector<RowState> states_;
  std::size_t unknown_ = 0;
  Index primary_;
  std::vector<std::unique_ptr<Index>> indexes_;
  std::vector<Stage> stages_;
  mutable std::vector<double> distinct_;
  mutable Row sampled_at_ = 0;
};

}  // namespace abide::logic
