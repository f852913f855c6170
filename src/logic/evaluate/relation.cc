#include "logic/evaluate/relation.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace abide::logic {

Relation::Relation(std::size_t arity) : arity_(arity), primary_(first_columns(arity)) {}

ColumnList Relation::first_columns(std::size_t count) {
  ColumnList columns(count);
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

void Relation::extend(Index& index, std::size_t room) {
  if (room > index.heads_.size()) {
    // Small tables grow faster, since memory matters less there than rebuilding does.
    index.bits_ = std::max(static_cast<int>(std::bit_width(room)), index.bits_ + (index.bits_ < 20 ? 2 : 1));
    index.heads_ = {};
    index.heads_.assign(std::size_t{1} << index.bits_, kNoRow);
    index.next_.clear();
    index.next_.reserve(index.heads_.size());
  }
  for (std::size_t row = index.next_.size(); row < size(); ++row)
    index.link(index.bucket_of(cells_.data() + (row * arity_)));
}

[[gnu::always_inline]] inline Row Relation::insert_in(std::size_t bucket, const Term* tuple, RowState state) {
  if (const Row known = find_in(bucket, [&](std::size_t i) { return tuple[i]; }); known != kNoRow)
    return known;
  for (std::size_t i = 0; i < arity_; ++i) cells_.push_back(tuple[i]);
  states_.push_back(state);
  unknown_ += state.now == Truth::Unknown ? 1 : 0;
  primary_.link(bucket);
  return size() - 1;
}

void Relation::note_read(std::size_t column, Term value) const {
  if (reads_ != nullptr) reads_->push_back(mark_of(number_, column, value));
}

Row Relation::insert(TupleView tuple, RowState state) {
  if (is_watched()) note_read(0, tuple.empty() ? Term() : tuple[0]);
  if (size() >= primary_.heads_.size()) extend(primary_, size() + 1);
  return insert_in(primary_.bucket_of(tuple.data()), tuple.data(), state);
}

void Relation::insert_all(const Term* tuples, std::size_t count, RowState state) {
  constexpr std::size_t kBatch = 64;
  if (size() + count > primary_.heads_.size()) {
    extend(primary_, size() + count);
    cells_.reserve(primary_.heads_.size() * arity_);
    states_.reserve(primary_.heads_.size());
  }
  std::array<std::size_t, kBatch> buckets;
  for (std::size_t done = 0; done < count; done += kBatch, tuples += kBatch * arity_) {
    const std::size_t batch = std::min(kBatch, count - done);
    for (std::size_t i = 0; i < batch; ++i) {
      buckets[i] = primary_.bucket(arity_, [&](std::size_t column) { return tuples[(i * arity_) + column]; });
      __builtin_prefetch(&primary_.heads_[buckets[i]]);
    }
    for (std::size_t i = 0; i < batch; ++i) {
      const Row first = primary_.first(buckets[i]);
      const std::size_t row = first == kNoRow ? 0 : first;
      __builtin_prefetch(cells_.data() + (row * arity_));
      __builtin_prefetch(primary_.next_.data() + row);
    }
    for (std::size_t i = 0; i < batch; ++i) insert_in(buckets[i], tuples + (i * arity_), state);
  }
}

void Relation::set_state(Row row, RowState state) {
  unknown_ += state.now == Truth::Unknown ? 1 : 0;
  unknown_ -= states_[row].now == Truth::Unknown ? 1 : 0;
  states_[row] = state;
}

void Relation::remove_last() {
  const Row row = size() - 1;
  const auto unlink = [&](Index& index) {
    if (index.next_.size() < size()) return;
    index.heads_[index.bucket_of((*this)[row].data())] = index.next(row);
    index.next_.pop_back();
  };
  unlink(primary_);
  for (const auto& index : indexes_) unlink(*index);
  set_state(row, {});
  states_.pop_back();
  cells_.resize(row * arity_);
}

Index& Relation::index(const ColumnList& columns) {
  const auto known = std::ranges::find(indexes_, columns, &Index::columns);
  Index& found = known != indexes_.end() ? **known : *indexes_.emplace_back(std::make_unique<Index>(columns));
  refresh(found);
  return found;
}

bool Relation::has_index(const ColumnList& columns) const {
  return std::ranges::find(indexes_, columns, &Index::columns) != indexes_.end();
}

// Chao's estimate from a sample: the more values were seen only once, the more were not seen.
double Relation::distinct(std::size_t column) const {
  constexpr std::size_t kSample = 512;
  if (arity_ == 1 || size() <= 1) return std::max<Row>(size(), 1);
  if (size() > 2 * std::size_t{sampled_at_}) {
    distinct_.assign(arity_, 0);
    sampled_at_ = size();
  }
  if (distinct_[column] > 0) return distinct_[column];
  std::vector<Term> sample(std::min<std::size_t>(size(), kSample));
  const std::size_t stride = size() / sample.size();
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const std::size_t jitter = ((i * Index::kGolden) >> 32) % stride;
    sample[i] = (*this)[static_cast<Row>((i * size() / sample.size()) + jitter)][column];
  }
  std::ranges::sort(sample);
  std::array<double, 4> seen{};  // once, twice, and more often
  for (auto run = sample.begin(); run != sample.end();) {
    const auto end = std::upper_bound(run, sample.end(), *run);
    ++seen[std::min<std::size_t>(end - std::exchange(run, end), 3)];
  }
  const double unseen = sample.size() == size() ? 0 : seen[1] * (seen[1] - 1) / (2 * (seen[2] + 1));
  return distinct_[column] =
             seen[1] == kSample ? size() : std::min<double>(seen[1] + seen[2] + seen[3] + unseen, size());
}

std::uint32_t Relation::stage(Row row) const {
  const auto after = std::ranges::upper_bound(stages_, row, {}, &Stage::first);
  return after == stages_.begin() ? 0 : (after - 1)->number;
}

}  // namespace abide::logic
