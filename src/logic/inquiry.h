// Answering a goal that was given as text, in the form that reports take.
#pragma once

#include "logic/reason/reasoner.h"
#include "logic/rule_base.h"

namespace abide::logic {

// The query points into the source, which is the inquiry's goal or its file.
Source goal_source(const Inquiry& inquiry);
Query read_goal(Program& program, const Source& source);

Reply reply_to(Reasoner& reasoner, Semantics semantics, const Query& query, const Inquiry& inquiry);

}  // namespace abide::logic
