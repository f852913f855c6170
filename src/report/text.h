// Parts of the text report that other formats embed.
#pragma once

#include <string>

#include "report/page.h"

namespace abide {

void write_findings(Page& page, const Check& check);
// "20 passed, 1 failed".
std::string describe_counts(const Check& check);

}  // namespace abide
