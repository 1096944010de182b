/* The patterns of rule packs: texts in which `*` stands for anything, slashes too. */
#ifndef PREFLIGHT_CLUSTER_PACKS_PATTERN_H
#define PREFLIGHT_CLUSTER_PACKS_PATTERN_H

#include "base/core/str.h"

bool pattern_match(Str pattern, Str text);
bool pattern_match_any(const StrVec *patterns, Str text);
/* How well the best of the patterns fits: 0 for not at all, and more the more it spells out. */
size_t pattern_specificity(const StrVec *patterns, Str text);

#endif
