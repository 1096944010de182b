#include "cluster/packs/pattern.h"

#include "base/core/effort.h"
#include "syntax/glob/glob.h"

bool pattern_match(Str pattern, Str text)
{
    effort_spend(5 + (pattern.len + text.len) / 32, "matching the patterns of rule packs");
    return glob_match_stars(pattern, text);
}

bool pattern_match_any(const StrVec *patterns, Str text)
{
    VEC_EACH (pattern, patterns) {
        if (pattern_match(*pattern, text))
            return true;
    }
    return false;
}

size_t pattern_specificity(const StrVec *patterns, Str text)
{
    size_t best = 0;
    VEC_EACH (pattern, patterns) {
        if (pattern_match(*pattern, text))
            best = MAX(best, 1 + pattern->len - str_count_char(*pattern, '*'));
    }
    return best;
}
