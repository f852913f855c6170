#include "behavior/census.h"

#include <algorithm>

namespace abide {
namespace {

constexpr std::size_t kValues = 64;

// Digits may be grouped by several kinds of blank, of which some are not ASCII.
bool is_local_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto allowed = [](char c) {
    return is_digit(c) || std::string_view(",.' ").contains(c) || (c & 0x80) != 0;
  };
  return !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
         std::ranges::all_of(text, allowed) &&
         text.find_first_not_of("0123456789.") != std::string_view::npos;
}

void note_number(Tally& tally, const Value& value) {
  if (as_number(value).defined()) {
    tally.has_number = true;
  } else if (value.is_text() && is_local_number(value.text())) {
    if (!tally.local_number) tally.local_number = value.text();
  } else if (!tally.not_a_number) {
    tally.not_a_number = to_string(value);
  }
}

void note_value(Tally& tally, const Value& value) {
  const std::string spelled = value.is_text() ? std::string() : to_string(value);
  const std::string_view text = value.is_text() ? value.text() : spelled;
  if (tally.values.find(text) != nullptr) return;
  tally.values[text] = true;
  std::erase(tally.awaited, text);
}

bool lists_values(const Tally& tally) {
  return !tally.awaited.empty() && tally.values.entries().size() < kValues;
}

}  // namespace

bool Tally::complete() const { return present && !checks_numbers && !lists_values(*this); }

void Census::watch(const Use& use) {
  use.attribute.each([&](const Expr& leaf) {
    if (leaf.op != Op::Attribute) return;
    const auto field = static_cast<std::size_t>(leaf.field);
    tallies_.resize(std::max(tallies_.size(), field + 1));
    if (!tallies_[field]) {
      tallies_[field] = std::make_unique<Tally>();
      ++open_;
    }
    Tally& tally = *tallies_[field];
    tally.checks_numbers = tally.checks_numbers || use.as_number;
    if (use.equals) tally.awaited.push_back(to_string(use.equals->constant));
  });
}

void Census::tally(const Event& event) {
  for (const Cell& cell : event.attributes()) {
    const auto field = static_cast<std::size_t>(cell.field);
    Tally* tally = field < tallies_.size() ? tallies_[field].get() : nullptr;
    if (tally == nullptr || tally->complete()) continue;
    tally->present = true;
    if (tally->checks_numbers) note_number(*tally, cell.value);
    if (lists_values(*tally)) note_value(*tally, cell.value);
    if (tally->complete()) --open_;
  }
}

}  // namespace abide
