/* How likely it is that a user writes one setting. It goes by the value, its default, the chart's
 * examples and what the templates do with it, and never by what the key is called. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_EVIDENCE_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_EVIDENCE_H

#include "search/branches/judge/fault.h"
#include "search/branches/judge/guards.h"
#include "search/branches/judge/table.h"

/* As a setting of the witness for a fault of that class. */
Evidence evidence_of(Shaper *shaper, const Choice *choice, Comparison use, FaultClass class);

/* It turns branches on or picks one, and nothing of it is written out. */
bool evidence_is_switch(const Subject *subject, const Choice *choice);

/* Whether a comment in values.yaml, or a sample values file, shows a value of this type. */
bool evidence_is_documented(Shaper *shaper, const Choice *choice);
/* Whether what they show is a map with this key. */
bool evidence_shows_key(Shaper *shaper, const Choice *choice, Str key);

#endif
