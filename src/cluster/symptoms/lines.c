/* Healthy programs mention failures too: in passing, or before they get over them. */
#include "cluster/symptoms/lines.h"

enum {
    MARK_REACH = 1000, /* bytes on each side in which a long line's level is looked for */
    RECOVERY_REACH = 8 /* lines; the next pod of a `kubectl describe` is further away */
};

/* klog's `I0102 15:`, a bare `INFO`, `level=info` and its JSON form, `[ warn]`, `15:04:05Z info`,
 * and Rook's `15:04:05.123 I |`. An event's `Warning` is none of them. */
#define CALM_MARK                                                        \
    "\\b[IW]\\d{4} \\d\\d:|\\b(INFO|INF|DEBUG|DBG|WARN|WARNING|WRN)\\b|" \
    "(?i:(level[=:] ?|\\[ ?)(info|debug|warn))|:\\d\\d\\S* (info|debug|warn|[IDW]) "

Lines lines_of(Arena *a, const Wording *wording)
{
    Str error;
    Lines lines = {wording, .calm_mark = regex_compile(a, S(CALM_MARK), &error)};
    VEC_PUSH(a, &lines.starts, 0);
    for (size_t i = 0; i < wording->text.len; i++)
        if (wording->text.ptr[i] == '\n')
            VEC_PUSH(a, &lines.starts, i + 1);
    lines.is_over = NEW_ARRAY(a, bool, lines.starts.len);
    return lines;
}

size_t lines_find(const Lines *lines, size_t offset)
{
    return COUNT_WHILE(i, lines->starts.len, lines->starts.items[i] <= offset) - 1;
}

bool lines_is_calm(const Lines *lines, size_t offset)
{
    Str text = lines->wording->text;
    size_t line = lines_find(lines, offset);
    size_t start = MAX(lines->starts.items[line], offset - MIN(offset, MARK_REACH));
    size_t end = line + 1 < lines->starts.len ? lines->starts.items[line + 1] : text.len;
    Str near = str_slice(text, start, MIN(end, offset + MARK_REACH));
    return lines->calm_mark && regex_match(lines->calm_mark, near) == REGEX_MATCH;
}

static bool *lines_with(Arena *a, Arena *scratch, const Lines *lines, Phrases *phrases)
{
    bool *has = NEW_ARRAY(scratch, bool, lines->starts.len);
    PhraseMatch match;
    VEC_EACH (phrase, phrases)
        for (size_t from = 0; phrase_next(a, phrase, lines->wording, &from, &match);)
            has[lines_find(lines, match.start)] = true;
    return has;
}

void lines_mark_recovery(Arena *a, Lines *lines, Phrases *failure, Phrases *success)
{
    if (!phrases_occur(a, failure, lines->wording))
        return;
    Scratch scratch;
    Arena *here = scratch_open(&scratch);
    const bool *fails = lines_with(a, here, lines, failure);
    const bool *succeeds = lines_with(a, here, lines, success);
    size_t reach = 0;
    for (size_t line = lines->starts.len; line-- > 0;) {
        bool is_over = fails[line] && reach > 0;
        lines->is_over[line] |= is_over;
        if (is_over || succeeds[line])
            reach = RECOVERY_REACH;
        else if (reach > 0)
            reach--;
    }
    scratch_close(&scratch);
}
