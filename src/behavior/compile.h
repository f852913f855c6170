// From a behavior's syntax to its plan. Everything that the spec alone shows to be wrong is refused here.
#pragma once

#include <memory>

#include "behavior/plan.h"

namespace abide {

// The plan keeps a pointer to `source`. The attributes that it reads are added to `fields`.
std::unique_ptr<Plan> compile_behavior(const syntax::Behavior& behavior, const Source& source,
                                       Fields& fields);
std::unique_ptr<Plan> compile_query(const syntax::Case& query, const Source& source, Fields& fields);

}  // namespace abide
