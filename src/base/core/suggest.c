/* Edit distance (optimal string alignment), kept to three rows. */
#include "base/core/suggest.h"

#include "base/core/effort.h"

enum { LONGEST_NAME = 255 };

size_t edit_distance(Str a, Str b)
{
    if (a.len > LONGEST_NAME || b.len > LONGEST_NAME)
        return str_eq_nocase(a, b) ? 0 : MAX(a.len, b.len);

    uint16_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b.len; j++)
        rows[0][j] = (uint16_t)j;
    for (size_t i = 1; i <= a.len; i++) {
        uint16_t *row = rows[i % 3];
        const uint16_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        char left = char_lower(a.ptr[i - 1]);
        row[0] = (uint16_t)i;
        for (size_t j = 1; j <= b.len; j++) {
            char right = char_lower(b.ptr[j - 1]);
            int best = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (left != right));
            if (i > 1 && j > 1 && left == char_lower(b.ptr[j - 2]) &&
                right == char_lower(a.ptr[i - 2]))
                best = MIN(best, two_above[j - 2] + 1);
            row[j] = (uint16_t)best;
        }
    }
    return rows[a.len % 3][b.len];
}

void suggest_offer(Suggestion *s, Str candidate)
{
    size_t longer = MAX(s->wanted.len, candidate.len);
    size_t allowed = longer < 3 ? 0 : longer < 6 ? 1 : longer < 12 ? 2 : 3;
    effort_spend(3, "looking for similar names");
    if (longer - MIN(s->wanted.len, candidate.len) > allowed ||
        !effort_afford_hint(30 + longer * MIN(longer, LONGEST_NAME)))
        return;
    size_t distance = edit_distance(s->wanted, candidate);
    if (distance <= allowed && (s->best.len == 0 || distance < s->distance)) {
        s->best = candidate;
        s->distance = distance;
    }
}
