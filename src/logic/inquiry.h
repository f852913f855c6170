// Answering a goal that was given as text, in the form that reports take.
#pragma once

#include "logic/reason/reasoner.h"
#include "logic/rule_base.h"

namespace abide::logic {

// The query points into the source, which is the inquiry's goal or its file.
Source goal_source(Program& program, const Inquiry& inquiry);
Query read_goal(Program& program, const Source& source);

Reply reply_to(Reasoner& reasoner, Semantics semantics, const Query& query, const Inquiry& inquiry);

// For rules whose model may be infinite: without negation, a ground goal is true as soon as it is derived.
// This evaluates more and more rounds. It gives nothing for other rules and goals.
std::optional<Reply> reply_as_soon_as_derived(const Reasoner& reasoner, const Query& query,
                                              const Inquiry& inquiry);

}  // namespace abide::logic
