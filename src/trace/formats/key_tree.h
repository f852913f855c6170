// The wanted keys below one point of a nested record, for formats whose records of one type have one shape.
// Each key is looked up once, and afterwards found by its place.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "trace/builder.h"

namespace abide {

class KeyTree {
 public:
  explicit KeyTree(EventBuilder& builder) : builder_(builder) {}
  KeyTree(EventBuilder& builder, std::string path, const Key* key)
      : builder_(builder), prefix_(std::move(path) + '.'), key_(key) {}

  void add(Value value) const { builder_.add(*key_, value); }

  // Null if nothing is wanted there. `name` is called only the first time.
  template <class Name>
  KeyTree* child(std::size_t place, const Name& name) {
    if (key_ != nullptr && !key_->is_parent) return nullptr;
    if (place >= children_.size()) children_.resize(place + 1);
    if (!children_[place]) {
      const std::string path = prefix_ + std::string(name());
      const Key* key = builder_.find(path);
      children_[place] = key != nullptr ? std::make_unique<KeyTree>(builder_, path, key) : nullptr;
    }
    return children_[place]->get();
  }

  // For what is said of a value beside itself, such as the `label` of a number.
  void add_aside(std::string_view name, Value value) {
    if (const KeyTree* aside = child(0, [&] { return name; })) aside->add(value);
  }
  // Of an array, how many elements lie up to the last that is wanted.
  std::size_t wanted_elements() {
    if (!elements_) elements_ = builder_.wants_every_key() ? kShownElements : count_elements();
    return *elements_;
  }
  KeyTree* element(std::size_t index) {
    return child(index + 1, [&] { return std::to_string(index); });
  }

 private:
  static constexpr std::size_t kShownElements = 4;

  std::size_t count_elements() const {
    std::size_t count = 0;
    for (const auto& entry : builder_.keys()) {
      const std::uint64_t index =
          entry->key.starts_with(prefix_) ? parse_digits(entry->key.substr(prefix_.size())) : kNotDigits;
      if (index != kNotDigits) count = std::max(count, index + 1);
    }
    return count;
  }

  EventBuilder& builder_;
  std::string prefix_;
  const Key* key_ = nullptr;
  std::vector<std::optional<std::unique_ptr<KeyTree>>> children_;
  std::optional<std::size_t> elements_;
};

}  // namespace abide
