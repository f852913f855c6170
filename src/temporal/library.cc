#include "temporal/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "temporal/arithmetic.h"

namespace abide::temporal {
namespace {

using Kind = Datum::Kind;
using Arguments = std::span<const Datum>;

[[noreturn]] void wrong_kind(std::string_view wanted, const Datum& value) {
  throw Fault{fmt::format("this needs {}, and got {}", wanted, describe_kind(value))};
}

double number_of(const Datum& value) {
  const Datum number = value.is_text() && value.is_loose() ? other_form(value) : value;
  if (!number.is_number()) wrong_kind("a number", value);
  return number.real();
}

std::string text_of(const Datum& value) {
  if (!value.is_text() && !value.is_loose()) wrong_kind("a string", value);
  return std::string((value.is_text() ? value : other_form(value)).text());
}

std::vector<Datum>& list_of(const Datum& value) {
  if (!value.is(Kind::List)) wrong_kind("a list", value);
  return value.list();
}

// A fraction is cut off, and a negative one counts from the end. It may lie outside.
std::int64_t place_of(const Datum& index, std::size_t size) {
  const double number = number_of(index);
  if (std::isnan(number)) throw Fault{"an index must be a number, and this is NaN"};
  const auto place = static_cast<std::int64_t>(std::clamp(number, -1e15, 1e15));
  return place < 0 ? place + static_cast<std::int64_t>(size) : place;
}

std::size_t clamped_place(const Datum& index, std::size_t size) {
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>(place_of(index, size), 0, static_cast<std::int64_t>(size)));
}

Datum size(Arguments given) {
  if (given[0].is(Kind::Map)) return Datum::count(static_cast<std::int64_t>(given[0].map().size()));
  return Datum::count(given[0].is(Kind::List) ? std::ssize(given[0].list()) : std::ssize(text_of(given[0])));
}

Datum key(Arguments given) {
  Datum found;
  if (given[0].is(Kind::Map)) {
    given[0].map().each([&](const Datum& key, const Datum& value) {
      if (found.is(Kind::Void) && equal(value, given[1])) found = key;
    });
    return found;
  }
  const std::vector<Datum>& items = list_of(given[0]);
  const auto at = std::ranges::find_if(items, [&](const Datum& item) { return equal(item, given[1]); });
  return at != items.end() ? Datum::count(at - items.begin()) : found;
}

Datum erase(Arguments given) {
  if (given[0].is(Kind::Map)) {
    given[0].map().erase(given[1]);
    return Datum::boolean(true);
  }
  std::vector<Datum>& items = list_of(given[0]);
  const std::int64_t place = place_of(given[1], items.size());
  if (place < 0 || place >= std::ssize(items))
    throw Fault{
        fmt::format("a list of {} has no index {}", counted(items.size(), "item"), number_of(given[1])),
        "`delete` takes an index; to remove a value, write `list.delete(list.key(value))`"};
  items.erase(items.begin() + place);
  return Datum::boolean(true);
}

Datum pop(Arguments given) {
  std::vector<Datum>& items = list_of(given[0]);
  if (items.empty()) throw Fault{"the list is empty, so there is nothing to pop"};
  Datum last = std::move(items.back());
  items.pop_back();
  return last;
}

Datum insert(Arguments given) {
  std::vector<Datum>& items = list_of(given[0]);
  check_size(items.size() + 1);
  items.insert(items.begin() + static_cast<std::ptrdiff_t>(clamped_place(given[1], items.size())),
               Datum::lasting(given[2]));
  return Datum::boolean(true);
}

Datum count(Arguments given) {
  return Datum::count(
      std::ranges::count_if(list_of(given[0]), [&](const Datum& item) { return equal(item, given[1]); }));
}

template <class Visit>
void each_piece(const std::string& text, const std::string& separator, const Visit& visit) {
  if (separator.empty()) throw Fault{"the string to look for is empty"};
  std::size_t begin = 0;
  for (std::size_t end = 0; end != std::string::npos; begin = end + separator.size()) {
    end = text.find(separator, begin);
    visit(text.substr(begin, end - begin), end == std::string::npos);
  }
}

// Without a separator, at runs of blanks.
Datum split(Arguments given) {
  std::string text = text_of(given[0]);
  if (given.size() == 1) std::ranges::replace_if(text, is_blank, ' ');
  std::vector<Datum> pieces;
  each_piece(text, given.size() > 1 ? text_of(given[1]) : " ", [&](std::string piece, bool /*last*/) {
    if (given.size() > 1 || !piece.empty())
      pieces.push_back(given[0].is_loose() ? Datum::text(std::move(piece)).loose()
                                           : Datum::text(std::move(piece)));
  });
  return Datum::new_list(std::move(pieces));
}

Datum replace(Arguments given) {
  std::string result;
  const std::string with = text_of(given[2]);
  each_piece(text_of(given[0]), text_of(given[1]), [&](const std::string& piece, bool last) {
    check_size(result.append(piece).append(last ? "" : with).size());
  });
  return Datum::text(std::move(result));
}

Datum finite(double result) {
  if (!std::isfinite(result)) throw Fault{"the function has no result for this number"};
  return Datum::real(result);
}

template <double (*Function)(double)>
Datum of_one(Arguments given) {
  return finite(Function(number_of(given[0])));
}
template <double (*Function)(double, double)>
Datum of_two(Arguments given) {
  return given[1].is(Kind::Void) ? Datum() : finite(Function(number_of(given[0]), number_of(given[1])));
}

Datum absolute(Arguments given) {
  return calculate(number_of(given[0]) < 0 ? Operator::Subtract : Operator::Add, Datum::count(0), given[0]);
}

template <Operator Better>
Datum extreme(Arguments given) {
  const Arguments items = given.size() == 1 ? list_of(given[0]) : given;
  if (items.empty() || std::ranges::count(items, Kind::Void, &Datum::kind) > 0) return {};
  return *std::ranges::min_element(items,
                                   [](const Datum& a, const Datum& b) { return relate(Better, a, b); });
}

constexpr std::array<Builtin, 9> kMethods{{
    {"size", 1, 1, size},
    {"has", 2, 2, [](Arguments given) { return Datum::boolean(relate(Operator::In, given[1], given[0])); }},
    {"key", 2, 2, key},
    {"count", 2, 2, count},
    {"delete", 2, 2, erase, true},
    {"pop", 1, 1, pop, true},
    {"insert", 3, 3, insert, true},
    {"split", 1, 2, split},
    {"replace", 3, 3, replace},
}};

constexpr std::array<Builtin, 18> kFunctions{{
    {"exp", 1, 1, of_one<exp>},
    {"sqrt", 1, 1, of_one<sqrt>},
    {"pow", 2, 2, of_two<pow>},
    {"log", 1, 1, of_one<log>},
    {"log10", 1, 1, of_one<log10>},
    {"sin", 1, 1, of_one<sin>},
    {"cos", 1, 1, of_one<cos>},
    {"tan", 1, 1, of_one<tan>},
    {"sinh", 1, 1, of_one<sinh>},
    {"cosh", 1, 1, of_one<cosh>},
    {"tanh", 1, 1, of_one<tanh>},
    {"asin", 1, 1, of_one<asin>},
    {"acos", 1, 1, of_one<acos>},
    {"atan", 1, 1, of_one<atan>},
    {"atan2", 2, 2, of_two<atan2>},
    {"abs", 1, 1, absolute},
    {"min", 1, SIZE_MAX, extreme<Operator::Less>},
    {"max", 1, SIZE_MAX, extreme<Operator::Greater>},
}};

}  // namespace

std::span<const Builtin> methods() { return kMethods; }
std::span<const Builtin> functions() { return kFunctions; }

Datum call(const Builtin& builtin, std::span<const Datum> arguments) {
  return arguments[0].is(Kind::Void) && !builtin.changes ? Datum() : builtin.call(arguments);
}

Datum item_of(const Datum& container, const Datum& key) {
  if (container.is(Kind::Void) || key.is(Kind::Void)) return {};
  if (container.is(Kind::Map)) {
    const Datum* found = container.map().find(key);
    return found != nullptr ? *found : Datum();
  }
  if (!container.is(Kind::List) && !container.is_text()) wrong_kind("a list, a map or a string", container);
  const std::size_t size = container.is_text() ? container.text().size() : container.list().size();
  const auto place = static_cast<std::size_t>(place_of(key, size));
  if (place >= size) return {};
  return container.is_text() ? Datum::text(std::string(1, container.text()[place])) : container.list()[place];
}

Datum& item_to_set(const Datum& container, const Datum& key) {
  if (container.is(Kind::Map)) return container.map().insert(key);
  if (!container.is(Kind::List))
    throw Fault{
        fmt::format("only a list or a map has items to set, and this is {}", describe_kind(container)),
        "make one first, as in `on $INIT: seen = {};`"};
  std::vector<Datum>& items = container.list();
  const std::int64_t place = place_of(key, items.size());
  if (place < 0)
    throw Fault{fmt::format("a list of {} has no index {}", counted(items.size(), "item"), number_of(key))};
  check_size(static_cast<std::size_t>(place) + 1);
  items.resize(std::max(items.size(), static_cast<std::size_t>(place) + 1));
  return items[static_cast<std::size_t>(place)];
}

Datum slice_of(const Datum& container, const Datum& from, const Datum& to) {
  if (container.is(Kind::Void) || from.is(Kind::Void) || to.is(Kind::Void)) return {};
  const std::string text = container.is(Kind::List) ? std::string() : text_of(container);
  const std::size_t size = container.is(Kind::List) ? container.list().size() : text.size();
  const std::size_t begin = clamped_place(from, size);
  const std::size_t length = std::max(begin, clamped_place(to, size)) - begin;
  if (!container.is(Kind::List)) return Datum::text(text.substr(begin, length));
  const Arguments items = Arguments(container.list()).subspan(begin, length);
  return Datum::new_list({items.begin(), items.end()});
}

}  // namespace abide::temporal
