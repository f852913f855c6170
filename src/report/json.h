// Parts of the JSON result that other outputs embed.
#pragma once

#include <nlohmann/json.hpp>

#include "result/result.h"

namespace abide {

using Json = nlohmann::ordered_json;

Json convert(const Explanation& explanation);
Json convert(const std::vector<Diagnostic>& diagnostics);
std::string one_line(const Json& json);
// A whole document.
std::string dump(const Json& json);

}  // namespace abide
