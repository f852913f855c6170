// The values by which events are filed and found.
#pragma once

#include <vector>

#include "expr/expr.h"

namespace abide {

// Nearly always it is one attribute, which is then read without evaluating anything.
class Keys {
 public:
  void add(Expr key) {
    is_plain_ = exprs_.empty() && key.op == Op::Attribute;
    slot_ = key.slot;
    field_ = key.field;
    exprs_.push_back(std::move(key));
  }

  auto begin() const { return exprs_.begin(); }
  auto end() const { return exprs_.end(); }
  std::size_t size() const { return exprs_.size(); }
  bool empty() const { return exprs_.empty(); }

  bool is_plain() const { return is_plain_; }
  // The attribute of a plain key, in an event or among a match's events.
  const Cell* cell(const Event& event) const { return event.find(field_); }
  const Cell* cell(const Event* const* slots) const {
    return slots[slot_] != nullptr ? cell(*slots[slot_]) : nullptr;
  }

  // Of all the values together, or 0 if one is undefined.
  [[gnu::always_inline]] Hash hash(const Event& event) const {
    if (is_plain_) return hash_of_cell(cell(event));
    return empty() ? 1 : hash_of_all({&event});
  }
  [[gnu::always_inline]] Hash hash(const Event* const* slots) const {
    if (is_plain_) return hash_of_cell(cell(slots));
    return empty() ? 1 : hash_of_all({nullptr, slots});
  }

 private:
  [[gnu::always_inline]] static Hash hash_of_cell(const Cell* cell) {
    return cell != nullptr ? cell->hash() : 0;
  }

  [[gnu::noinline]] Hash hash_of_all(const Frame& frame) const {
    Hash combined = 0;
    for (const Expr& key : exprs_) {
      const Hash own = hash_of(key, frame);
      if (own == 0) return 0;
      combined = combined == 0 ? own : to_hash(mix(combined, own));
    }
    return combined;
  }

  bool is_plain_ = false;
  Slot slot_ = 0;
  FieldId field_{};
  std::vector<Expr> exprs_;
};

}  // namespace abide
