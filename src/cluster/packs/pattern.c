/* Matches from left to right: each piece between stars takes its first occurrence. */
#include "cluster/packs/pattern.h"

#include "base/core/effort.h"

bool pattern_match(Str pattern, Str text)
{
    Str piece, rest;
    effort_spend(5 + (pattern.len + text.len) / 32, "matching the patterns of rule packs");
    if (!str_cut(pattern, '*', &piece, &rest))
        return str_eq(pattern, text);
    if (!str_starts(text, piece))
        return false;
    text = str_drop(text, piece.len);
    while (str_cut(rest, '*', &piece, &rest)) {
        size_t at = piece.len ? str_find(text, piece) : 0;
        if (at == STR_NONE)
            return false;
        text = str_drop(text, at + piece.len);
    }
    return str_ends(text, piece);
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
