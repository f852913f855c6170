#include "trace/formats/ros_schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "abide/error.h"
#include "base/digits.h"

namespace abide {
namespace {

using Kind = RosField::Kind;
using Lines = std::vector<std::string>;

struct Primitive {
  std::string_view name;
  Kind kind;
  std::uint32_t size;
};

constexpr std::array<Primitive, 15> kPrimitives{{{"bool", Kind::Bool, 1},
                                                 {"byte", Kind::Unsigned, 1},
                                                 {"char", Kind::Unsigned, 1},
                                                 {"uint8", Kind::Unsigned, 1},
                                                 {"uint16", Kind::Unsigned, 2},
                                                 {"uint32", Kind::Unsigned, 4},
                                                 {"uint64", Kind::Unsigned, 8},
                                                 {"int8", Kind::Signed, 1},
                                                 {"int16", Kind::Signed, 2},
                                                 {"int32", Kind::Signed, 4},
                                                 {"int64", Kind::Signed, 8},
                                                 {"float32", Kind::Float, 4},
                                                 {"float64", Kind::Float, 8},
                                                 {"string", Kind::String, 0},
                                                 {"wstring", Kind::WideString, 0}}};

// "pkg/msg/Name" and "pkg/Name" are one type.
std::string short_name(std::string_view name) {
  return fmt::format("{}/{}", name.substr(0, name.find('/')), name.substr(name.rfind('/') + 1));
}

class SchemaParser {
 public:
  SchemaParser(std::string_view name, std::string_view text) {
    const std::string own = short_name(name);
    Lines* lines = &definitions_[own];
    for (std::string_view line : split(text, '\n')) {
      line = trim(line.substr(0, line.find('#')));
      if (line.starts_with("MSG:") || line.starts_with("SRV:")) {
        lines = &(definitions_[short_name(trim(line.substr(4)))] = {});
      } else if (!line.empty() && !line.starts_with("==")) {
        lines->emplace_back(line);
      }
    }
    if (std::ranges::count(definitions_[own], "---") > 0) define_service_event(own);
    // Writers leave these out.
    for (const char* time : {"builtin_interfaces/Time", "builtin_interfaces/Duration"})
      definitions_[time] = {"int32 sec", "uint32 nanosec"};
    definitions_.try_emplace("std_msgs/Header", Lines{"builtin_interfaces/Time stamp", "string frame_id"});
    definitions_.try_emplace("service_msgs/ServiceEventInfo",
                             Lines{"uint8 event_type", "builtin_interfaces/Time stamp", "char[16] client_gid",
                                   "int64 sequence_number"});
    index_of(own);
    for (std::size_t i = 0; i < names_.size(); ++i) define(i);
  }

  std::vector<RosType> take() { return std::move(types_); }

 private:
  // For the events of a service, rosbag2 stores the definition of the service.
  void define_service_event(const std::string& name) {
    const Lines service = definitions_[name];
    const auto divider = std::ranges::find(service, "---");
    definitions_[name + "_Request"] = {service.begin(), divider};
    definitions_[name + "_Response"] = {divider + 1, service.end()};
    definitions_[name] = {"service_msgs/ServiceEventInfo info", name + "_Request[] request",
                          name + "_Response[] response"};
  }

  std::uint32_t index_of(const std::string& name) {
    if (!definitions_.contains(name)) throw Error(fmt::format("it does not define `{}`", name));
    const auto [known, is_new] = indexes_.try_emplace(name, names_.size());
    if (is_new) names_.push_back(name);
    return known->second;
  }

  static std::uint32_t count_of(std::string_view type) {
    if (!type.contains('[')) return RosField::kSingle;
    const std::string_view bound = type.substr(type.find('[') + 1);
    if (bound.starts_with(']') || bound.starts_with('<')) return RosField::kSequence;
    const std::uint64_t count = parse_digits(leading_digits(bound));
    if (count == 0 || count >= RosField::kSequence) throw Error(fmt::format("`{}` is not a type", type));
    return static_cast<std::uint32_t>(count);
  }

  RosField field(std::string_view type, std::string_view name, const std::string& owner) {
    RosField made{.name = std::string(name), .kind = Kind::Message, .count = count_of(type)};
    const std::string base(type.substr(0, type.find_first_of("<[")));
    if (const auto* primitive = std::ranges::find(kPrimitives, base, &Primitive::name);
        primitive != kPrimitives.end()) {
      made.kind = primitive->kind;
      made.size = primitive->size;
      return made;
    }
    const std::string full =
        short_name(base.contains('/') ? base : owner.substr(0, owner.find('/') + 1) + base);
    const std::map<std::string_view, const char*> aliases{{"Header", "std_msgs/Header"},
                                                          {"time", "builtin_interfaces/Time"},
                                                          {"duration", "builtin_interfaces/Duration"}};
    made.size = index_of(aliases.contains(base) && !definitions_.contains(full) ? aliases.at(base) : full);
    return made;
  }

  void define(std::size_t index) {
    const std::string name = names_[index];
    RosType type{.is_time = name.starts_with("builtin_interfaces/")};
    for (const std::string_view line : definitions_.at(name)) {
      const std::size_t blank = line.find_first_of(" \t");
      if (blank == std::string_view::npos) throw Error(fmt::format("`{}` is not a field", line));
      const std::string_view rest = trim(line.substr(blank));
      const std::string_view field_name = rest.substr(0, rest.find_first_of(" \t="));
      const bool is_constant = trim(rest.substr(field_name.size())).starts_with('=');
      if (!is_constant) type.fields.push_back(field(line.substr(0, blank), field_name, name));
    }
    type.is_time = type.is_time && type.fields.size() == 2 && type.fields[0].name == "sec";
    types_.push_back(std::move(type));
  }

  std::map<std::string, Lines> definitions_;
  std::map<std::string, std::uint32_t> indexes_;
  std::vector<std::string> names_;
  std::vector<RosType> types_;
};

}  // namespace

std::vector<RosType> parse_ros_schema(std::string_view name, std::string_view text) {
  return SchemaParser(name, text).take();
}

}  // namespace abide
