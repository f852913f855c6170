#include "temporal/names.h"

#include "trace/traits.h"

namespace abide::temporal {
namespace {

template <class Known, class Item, class Make>
Index number_for(Known& known, const typename Known::key_type& name, std::vector<Item>& items,
                 const Make& make) {
  const auto [entry, is_new] = known.try_emplace(name, items.size());
  if (is_new) items.push_back(make());
  return entry->second;
}

}  // namespace

Index Names::symbol(const std::string& glob, const Site& site) {
  return number_for(symbols_, glob, program_.symbols, [&] { return Symbol{Glob(glob), site}; });
}

Index Names::variable(const std::string& name) {
  return number_for(variables_, name, program_.variables, [&] { return Variable{name}; });
}

Index Names::key(const std::string& name, bool of_own) {
  return number_for(keys_, {name, of_own}, program_.keys, [&] {
    const bool unshadows = name == "attr.name" || name == "attr.timeline" || name == "attr.timestamp";
    Key key{.name = unshadows ? name.substr(5) : name,
            .is_timestamp = name == "timestamp",
            .place = parse_digits(name)};
    if (name == "name") key.own = FieldId::Name;
    if (name == "timeline" || name == "timeline.name") key.own = fields_.timeline();
    key.argument = of_own && key.own ? *key.own : fields_.intern(key.name);
    return key;
  });
}

Index Names::slot(Index symbol, const std::string& key_name, const Site& site, bool optional) {
  const Index read = key(key_name, false);
  return number_for(slots_, {symbol, read}, program_.slots, [&] {
    program_.symbols[symbol].slots.push_back(static_cast<Index>(program_.slots.size()));
    return Slot{read, site, optional};
  });
}

void Names::keep_places(Index symbol) {
  program_.symbols[symbol].keeps_places = true;
  program_.all_arguments = fields_.intern(kHwutArguments);
}

}  // namespace abide::temporal
