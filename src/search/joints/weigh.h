/* What a broken reference is worth when only other values show it. */
#ifndef PREFLIGHT_SEARCH_JOINTS_WEIGH_H
#define PREFLIGHT_SEARCH_JOINTS_WEIGH_H

#include "search/branches/judge/table.h"
#include "search/joints/trial.h"

Ruling weigh_witness(JointTrials *t, const Diag *d, Settings witness);
/* A Secret that is written only once it has a password waits for its user, and is not missing. So
 * each file that renders nothing gets its blanks filled; under the defaults its switches go on too,
 * since `create: false` asks the user to bring the object. A finding with a label has its other
 * end. */
bool weigh_waits_for_blank(JointTrials *t, const Evaluation *e, const Diag *d, Settings witness);
/* Whether a switch chooses one thing instead of another, or turns one off. */
bool weigh_picks_alternative(const Choice *choice);

#endif
