/* Tells the kind of an edit from the first line that it changes. */
#include "search/fix/advice.h"

#include <stdlib.h>

#include "search/fix/propose.h"

typedef struct {
    Str old, new;  /* the first line that changes */
    uint32_t line; /* its number */
    size_t count;  /* of all that change */
} Change;

static Change find_change(const Draft *step)
{
    Change change = {0};
    Str before = step->before->text, after = step->after->text, old, new;
    for (uint32_t line = 1; str_next_line(&before, &old) && str_next_line(&after, &new); line++)
        if (!str_eq(old, new) && change.count++ == 0)
            change = (Change){old, new, line, 1};
    return change;
}

Str advice_for_move(Arena *a, uint32_t line, bool is_block, int columns)
{
    int count = abs(columns);
    return str_format(a, "move %s %u by %d space%s to the %s",
                      is_block ? "the block at line" : "line", line, count, count == 1 ? "" : "s",
                      columns > 0 ? "right" : "left");
}

Str advice_for(Arena *a, const Draft *step)
{
    Change change = find_change(step);
    Str old = str_trim_left(change.old), new = str_trim_left(change.new);
    if (str_eq(old, new)) {
        int columns = (int)change.new.len - (int)change.old.len;
        return step->is_as_advised ? (Str){0}
                                   : advice_for_move(a, change.line, change.count > 1, columns);
    }
    if (str_count_char(new, '-') < str_count_char(old, '-'))
        return str_format(a, "take the `-` out of the trim marker in line %u", change.line);

    Str old_width = propose_find_width(old), width = propose_find_width(new);
    bool keeps_its_start =
        old_width.len && str_starts(new, str_slice(old, 0, (size_t)(old_width.ptr - old.ptr)));
    if (!keeps_its_start)
        return str_format(a, "start the action with `{{-` and pipe it to `nindent %.*s`",
                          STR_ARG(width));
    return str_format(a, "indent by %.*s instead of %.*s%s", STR_ARG(width), STR_ARG(old_width),
                      change.count > 1 ? ", and move the lines below as far" : "");
}
