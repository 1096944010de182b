/* Whether a chart turns its values down. */
#ifndef PREFLIGHT_SEARCH_TRIAL_REFUSAL_H
#define PREFLIGHT_SEARCH_TRIAL_REFUSAL_H

#include "search/trial/evaluate.h"

/* By `fail`, `required` or its schema. */
static inline bool chart_is_refused(const Evaluation *evaluation)
{
    VEC_EACH (d, &evaluation->diags.list)
        if ((*d)->severity == SEVERITY_ERROR && check_of((*d)->rule)->on_values)
            return true;
    return evaluation->refusals.len > 0;
}

#endif
