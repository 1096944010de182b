/* Whether a chart's objects still meet with every feature on, and then with other namespaces,
 * ports and names. That takes renders of the whole chart, so there are only a few. */
#ifndef PREFLIGHT_SEARCH_JOINTS_TRIALS_H
#define PREFLIGHT_SEARCH_JOINTS_TRIALS_H

#include "search/branches/search/explore.h"

enum {
    JOINT_WITNESS_LIMIT = 8,     /* searches for the smallest settings, in one chart */
    JOINT_FILL_LIMIT = 32,       /* renders that ask whether a blank value is all that is missing */
    JOINT_TEXT_LIMIT = 32 << 20, /* of all the renders together */
};

typedef struct JointTrials JointTrials;

/* `given` is the evaluation of the given values. */
JointTrials *joint_trials_begin(const Subject *subject, Arena *a, const Evaluation *given);
/* After explore_search. This writes only to memory of its own. */
void joint_trials_run(JointTrials *trials, const Explorer *explorer);
/* Adds the findings that the report does not have yet. */
void joint_trials_report(JointTrials *trials, Report *report);

#endif
