// Coverage, as the formats embed it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include "report/page.h"

namespace abide {

// Under their rules and behaviors.
void write_holes(Page& page, const Coverage& coverage);
void write_shares(Page& page, const Coverage& coverage);
// "conditions: 20 of 40 (50%), below the minimum of 80%", for each that is.
std::vector<std::string> shortfalls(const Coverage& coverage);
nlohmann::ordered_json convert(const Coverage& coverage);

}  // namespace abide
