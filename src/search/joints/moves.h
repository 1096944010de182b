/* Settings that should move both ends of each reference. A key's name only suggests what to try:
 * a finding rests on what the render then shows. */
#ifndef PREFLIGHT_SEARCH_JOINTS_MOVES_H
#define PREFLIGHT_SEARCH_JOINTS_MOVES_H

#include "search/branches/values/subject.h"

/* Other namespaces and ports. Values that are equal move together, as their user would move them.
 */
Scenario moves_of_places(Arena *a, const Subject *subject);
/* Other names for the objects of `release`, and for the release itself. */
Scenario moves_of_names(Arena *a, const Subject *subject, const Release *release);
/* One entry, unlike all others, for each empty map of strings that some page's `fullest` fills. */
Scenario moves_of_maps(Arena *a, const Subject *subject, const Scenario *fullest);
/* What the pages' own searches wrote for the texts and lists that are blank by default. */
Scenario moves_of_blanks(Arena *a, const Subject *subject, const Scenario *fullest);

#endif
