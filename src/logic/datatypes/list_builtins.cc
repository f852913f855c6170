// Positions count from 0, and negative ones from the end.
#include "logic/datatypes/builtins.h"

namespace abide::logic {
namespace {

using Items = std::vector<Term>;

std::optional<Items> items_of(const Terms& terms, Term list) {
  if (terms.sort(list) == Sort::Symbol && terms.text(list) == kListName) return Items();
  if (terms.sort(list) != Sort::Compound || terms.text(terms.parts(list)[0]) != kListName)
    return std::nullopt;
  return Items(terms.parts(list).begin() + 1, terms.parts(list).end());
}

Term list_of(Terms& terms, Items items) {
  items.insert(items.begin(), terms.symbol(kListName));
  return items.size() > 1 ? terms.compound(items) : items[0];
}

// `apply` is given the first argument's items, and the other arguments.
template <class Apply>
RifBuiltin on_list(std::size_t fewest, std::size_t most, Apply apply) {
  return {fewest, most, [apply](Terms& terms, TupleView given) {
            std::optional<Items> items = items_of(terms, given[0]);
            return items ? apply(terms, *items, given.subspan(1)) : Term();
          }};
}

template <class Apply>
RifBuiltin at_position(std::size_t count, Apply apply) {
  return on_list(count, count, [apply](Terms& terms, Items& items, TupleView rest) {
    if (!rest[0].is_small_whole() || rest[0].whole() >= std::ssize(items) ||
        rest[0].whole() < -std::ssize(items))
      return Term();
    return apply(terms, items,
                 items.begin() + rest[0].whole() + (rest[0].whole() < 0 ? std::ssize(items) : 0),
                 rest.back());
  });
}

RifBuiltin joining(bool distinct, std::size_t most) {
  return {1, most, [distinct](Terms& terms, TupleView given) {
            Items all;
            for (const Term list : given) {
              const auto items = items_of(terms, list);
              if (!items) return Term();
              std::ranges::copy_if(*items, std::back_inserter(all), [&](Term item) {
                return !distinct || std::ranges::count(all, item) == 0;
              });
            }
            return list_of(terms, all);
          }};
}

RifBuiltin filtering(bool keeps_common) {
  return on_list(2, 2, [keeps_common](Terms& terms, Items& items, TupleView rest) {
    const auto others = items_of(terms, rest[0]);
    if (others)
      std::erase_if(items,
                    [&](Term item) { return (std::ranges::count(*others, item) > 0) != keeps_common; });
    return others ? list_of(terms, items) : Term();
  });
}

Term sublist(Terms& terms, Items& items, TupleView ends) {
  if (!std::ranges::all_of(ends, &Term::is_small_whole)) return {};
  const auto place = [&](Term end) {
    return items.begin() + std::clamp<std::int64_t>(end.whole() + (end.whole() < 0 ? std::ssize(items) : 0),
                                                    0, std::ssize(items));
  };
  return list_of(
      terms, Items(place(ends[0]), std::max(place(ends[0]), ends.size() > 1 ? place(ends[1]) : items.end())));
}

}  // namespace

void add_list_builtins(RifBuiltins& table) {
  using Place = Items::iterator;
  table["pred:is-list"] = {1, 1, [](Terms& terms, TupleView given) {
                             return truth_value(terms, items_of(terms, given[0]).has_value());
                           }};
  table["pred:list-contains"] = on_list(2, 2, [](Terms& terms, Items& items, TupleView rest) {
    return truth_value(terms, std::ranges::count(items, rest[0]) > 0);
  });
  table["func:make-list"] = {0, kAnyNumber, [](Terms& terms, TupleView given) {
                               return list_of(terms, Items(given.begin(), given.end()));
                             }};
  table["func:count"] =
      on_list(1, 1, [](Terms& terms, Items& items, TupleView) { return terms.whole(std::ssize(items)); });
  table["func:get"] = at_position(2, [](Terms&, Items&, Place place, Term) { return *place; });
  table["func:sublist"] = on_list(2, 3, sublist);
  table["func:append"] = on_list(1, kAnyNumber, [](Terms& terms, Items& items, TupleView rest) {
    items.insert(items.end(), rest.begin(), rest.end());
    return list_of(terms, items);
  });
  table["func:insert-before"] = at_position(3, [](Terms& terms, Items& items, Place place, Term item) {
    items.insert(place, item);
    return list_of(terms, items);
  });
  table["func:remove"] = at_position(2, [](Terms& terms, Items& items, Place place, Term) {
    items.erase(place);
    return list_of(terms, items);
  });
  table["func:reverse"] = on_list(1, 1, [](Terms& terms, Items& items, TupleView) {
    return list_of(terms, Items(items.rbegin(), items.rend()));
  });
  table["func:index-of"] = on_list(2, 2, [](Terms& terms, Items& items, TupleView rest) {
    Items places;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i] == rest[0]) places.push_back(terms.whole(static_cast<std::int64_t>(i)));
    }
    return list_of(terms, places);
  });
  table["func:concatenate"] = joining(false, kAnyNumber);
  table["func:union"] = joining(true, kAnyNumber);
  table["func:distinct-values"] = joining(true, 1);
  table["func:intersect"] = filtering(true);
  table["func:except"] = filtering(false);
}

}  // namespace abide::logic
