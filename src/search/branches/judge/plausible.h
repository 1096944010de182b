/* Whether a user of the chart could reasonably write a witness. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_PLAUSIBLE_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_PLAUSIBLE_H

#include "search/branches/judge/verdict.h"

/* It turns branches on, and nothing of it is written out. */
bool plausible_switch(const Subject *subject, const Choice *choice);

/* False when the fault proves nothing with these choices: we know the API of no cluster but the one
 * that was named, and what a value says is its writer's business. May set `suspect->doubt`. */
bool plausible_witness(const Subject *subject, Arena *a, Suspect *suspect);

#endif
