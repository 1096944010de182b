/* One render of the whole chart, with the rules about references run on it. */
#ifndef PREFLIGHT_SEARCH_JOINTS_TRIAL_H
#define PREFLIGHT_SEARCH_JOINTS_TRIAL_H

#include "search/branches/judge/probe.h"
#include "search/joints/trials.h"

struct JointTrials {
    const Subject *subject;
    const Evaluation *given;
    Arena *arena;
    Worker *worker;
    const Scenario *fullest; /* by page */
    Scenario blanks;         /* what one trial writes for the blank texts and lists */
    Map known;               /* the faults that were looked into; see trial_identity */
    size_t witnesses, fills, bytes;
    bool was_cut;
    Scenario last_moves; /* of a witness */
    VEC(Finding *) findings;
    Map excused; /* the messages of the given values' findings that a blank cures */
};

/* Switches choose the objects, and moves then change what they are called. */
typedef struct {
    Scenario switches, moves;
    const Map *only_files; /* for a quick guess; see HelmTarget */
} Settings;

bool trial_has_budget(JointTrials *t);
Evaluation *trial_render(JointTrials *t, Arena *a, Settings settings);
typedef struct {
    Settings settings;
    Arena *arena; /* its own */
    Evaluation *rendered;
} Trial;

/* The same for several, side by side. */
void trial_render_each(JointTrials *t, Trial *trials, size_t count);
/* Helm takes the values, every template renders, and all that they write is YAML. */
bool trial_is_whole(const Evaluation *e);
/* Runs the rules on a whole render. `unmoved` is the release under the switches alone, if that is
 * at hand. */
void trial_lint(JointTrials *t, Evaluation *e, Settings settings, const Release *unmoved);
/* Renders, and does the same. NULL unless it is whole. */
Evaluation *trial_check(JointTrials *t, Arena *a, Settings settings, const Release *unmoved);
bool trial_is_joint(const Diag *d);
/* What stays the same when names change: the rule, the file, the kind and the line's key. */
Str trial_identity(Arena *a, const Diag *d);
const Diag *trial_find_fault(Arena *a, const Evaluation *e, Str identity);

#endif
