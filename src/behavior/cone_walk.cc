#include "behavior/cone_walk.h"

#include <algorithm>
#include <ranges>

namespace abide {
namespace {

bool is_nearer(Time a, Time b, Towards towards) { return towards == Towards::Future ? a < b : a > b; }

std::uint64_t at_least(NodeId node) { return std::uint64_t{node} << 32; }

}  // namespace

Lineup::Lineup(std::vector<Member> members, Causality& causality, Towards towards)
    : causality_(causality),
      cones_(causality.cones(towards)),
      towards_(towards),
      members_(std::move(members)),
      tree_(2 * members_.size()) {
  if (towards == Towards::Past) std::ranges::reverse(members_);
  const std::size_t size = members_.size();
  std::vector<std::uint64_t> order(size);
  for (std::size_t i = size; i-- > 0;) {
    order[i] = (std::uint64_t{cones_.address(causality.node(members_[i].position, towards))} << 32) | i;
    if (i + 1 < size && is_nearer(members_[i + 1].time, members_[i].time, towards))
      members_[i].time = members_[i + 1].time;
  }
  std::ranges::sort(order);
  for (std::size_t i = 0; i < size; ++i) {
    const Member& member = members_[static_cast<std::uint32_t>(order[i])];
    addresses_.push_back(static_cast<Address>(order[i] >> 32));
    indexes_.push_back(member.index);
    tree_[size + i] = at_least(causality.node(member.position, towards)) | i;
  }
  for (std::size_t i = size; i-- > 1;) tree_[i] = std::min(tree_[2 * i], tree_[(2 * i) + 1]);
}

Lineup::Nearness Lineup::nearest_in(Range range) const {
  const auto first = std::ranges::lower_bound(addresses_, range.first);
  if (first == addresses_.end() || *first >= range.end) return kNone;
  const auto most = std::min<std::ptrdiff_t>(addresses_.end() - first, range.end - range.first);
  const auto end = std::lower_bound(first, first + most, range.end);
  const auto leaf = [&](auto at) {
    return addresses_.size() + static_cast<std::size_t>(at - addresses_.begin());
  };
  Nearness nearest = kNone;
  for (std::size_t low = leaf(first), high = leaf(end); low < high; low = (low + 1) / 2, high /= 2)
    nearest = std::min({nearest, tree_[low], tree_[high - 1]});
  return nearest;
}

NodeId Lineup::horizon(Time limit) const {
  const auto beyond = std::ranges::partition_point(
      members_, [&](const Member& member) { return !is_nearer(limit, member.time, towards_); });
  return beyond != members_.end() ? causality_.node(beyond->position, towards_) : kNoNode;
}

ConeWalk::ConeWalk(const Lineup& lineup, Position from, std::optional<Time> limit)
    : lineup_(lineup), horizon_(limit ? lineup.horizon(*limit) : kNoNode) {
  const Cones& cones = lineup.cones_;
  const NodeId node = lineup.causality_.node(from, lineup.towards_);
  heap_.push_back({at_least(node), {cones.own(node).first + 1, cones.own(node).end}});
  for (const Range range : cones.others(node))
    waiting_.push_back({at_least(cones.node_at(range.first)), range});
  drop_waiting({});
}

void ConeWalk::drop_waiting(std::span<const Range> covered) {
  const Range* cover = covered.data();
  Stretch* const stretches = waiting_.data();
  std::size_t kept = 0;
  Lineup::Nearness nearest = Lineup::kNone;
  for (const Stretch stretch : waiting_) {
    while (cover != covered.data() + covered.size() && cover->end < stretch.range.end) ++cover;
    if (cover != covered.data() + covered.size() && cover->first <= stretch.range.first) continue;
    if (stretch.nearness < nearest) nearest_waiting_ = kept;
    nearest = std::min(nearest, stretch.nearness);
    stretches[kept++] = stretch;
  }
  waiting_.resize(kept);
  if (--passes_left_ > 0) return;
  for (const Stretch& stretch : waiting_) push(stretch);
  waiting_.clear();
}

// Moves to the heap those that may be nearer than its nearest.
void ConeWalk::call_waiting() {
  while (!waiting_.empty() && (heap_.empty() || waiting_[nearest_waiting_].nearness < heap_[0].nearness)) {
    const Range range = waiting_[nearest_waiting_].range;
    waiting_.erase(waiting_.begin() + nearest_waiting_);
    drop_waiting({});
    resolve(range);
  }
}

void ConeWalk::push(Stretch stretch) {
  if (stretch.range.first >= stretch.range.end) return;
  heap_.push_back(stretch);
  std::push_heap(heap_.begin(), heap_.end());
}

void ConeWalk::cover(Position position) {
  const Cones& cones = lineup_.cones_;
  const NodeId node = lineup_.causality_.node(position, lineup_.towards_);
  const Range beyond{cones.own(node).first + 1, cones.own(node).end};
  add_cover(cones.others(node));
  add_cover({&beyond, 1});
  if (!waiting_.empty()) drop_waiting(cones.others(node));
}

void ConeWalk::add_cover(std::span<const Range> ranges) {
  if (ranges.empty()) return;
  std::size_t start = covered_.size();
  covered_.insert(covered_.end(), ranges.begin(), ranges.end());
  while (!run_starts_.empty() && start - run_starts_.back() <= 2 * (covered_.size() - start)) {
    const auto middle = covered_.begin() + start;
    start = run_starts_.back();
    run_starts_.pop_back();
    absl::InlinedVector<Range, 256> merged(covered_.size() - start);
    std::ranges::merge(covered_.begin() + start, middle, middle, covered_.end(), merged.begin(), {},
                       &Range::first, &Range::first);
    auto last = covered_.begin() + start;
    *last = merged[0];
    for (const Range range : merged) {
      if (range.first > last->end) *++last = range;
      last->end = std::max(last->end, range.end);
    }
    covered_.erase(last + 1, covered_.end());
  }
  run_starts_.push_back(start);
}

const Range* ConeWalk::covering(Address address) const {
  std::span<const Range> rest(covered_.data(), covered_.size());
  for (const std::size_t start : std::views::reverse(run_starts_)) {
    if (const Range* found = find_range(rest.subspan(start), address)) return found;
    rest = rest.first(start);
  }
  return nullptr;
}

// Trimming the ends first often leaves nothing to look up.
void ConeWalk::resolve(Range range) {
  for (const Range* cover = nullptr; range.first < range.end && (cover = covering(range.first)) != nullptr;)
    range.first = cover->end;
  if (range.first >= range.end) return;
  if (const Range* cover = covering(range.end - 1)) range.end = cover->first;
  const Lineup::Nearness nearest = lineup_.nearest_in(range);
  if (nearest != Lineup::kNone) push({nearest, range, true});
}

std::optional<std::uint32_t> ConeWalk::next() {
  for (call_waiting(); !heap_.empty() && heap_[0].nearness < at_least(horizon_); call_waiting()) {
    std::pop_heap(heap_.begin(), heap_.end());
    const auto [nearness, range, exact] = heap_.back();
    heap_.pop_back();
    if (!exact) {
      resolve(range);
      continue;
    }
    const auto place = static_cast<std::uint32_t>(nearness);
    const Address address = lineup_.addresses_[place];
    const Range* cover = covering(address);
    const Range done = cover != nullptr ? *cover : Range{address, address + 1};
    push({nearness, {range.first, done.first}});
    push({nearness, {done.end, range.end}});
    if (cover == nullptr) return lineup_.indexes_[place];
  }
  return std::nullopt;
}

}  // namespace abide
