/* Which of a chart's versions a request means. */
#ifndef PREFLIGHT_INPUT_FETCH_VERSIONS_H
#define PREFLIGHT_INPUT_FETCH_VERSIONS_H

#include "base/core/str.h"

/* `1.2.3` and `v1.2.3-rc.1` are one version each. `1.2` is a range, as `^1.2.3` is. */
bool version_is_exact(Str wanted);

/* As Helm chooses: the one that is written like `wanted`, else the highest in that range. An empty
 * range takes any release. Empty if there is none. */
Str version_choose(Arena *a, const StrVec *versions, Str wanted);

#endif
