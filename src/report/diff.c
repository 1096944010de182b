/* --diff: the changes that --fix would make, as a unified diff that `patch -p1` takes. */
#include "base/buf.h"
#include "report/formats.h"

enum { CONTEXT_LINES = 3 };

/* Each with its line ending. */
static StrVec split_lines(Arena *a, Str text)
{
    StrVec lines = {0};
    while (text.len > 0) {
        size_t end = str_find_char(text, '\n');
        size_t length = end == STR_NONE ? text.len : end + 1;
        VEC_PUSH(a, &lines, str_slice(text, 0, length));
        text = str_drop(text, length);
    }
    return lines;
}

static void add_lines(Buf *out, char sign, const StrVec *lines, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++) {
        buf_add_char(out, sign);
        buf_add(out, lines->items[i]);
        if (!str_ends(lines->items[i], S("\n")))
            buf_add_cstr(out, "\n\\ No newline at end of file\n");
    }
}

static bool differs(const StrVec *before, const StrVec *after, size_t line)
{
    return !str_eq(before->items[line], after->items[line]);
}

/* Writes the hunk whose first change is at `first`, and returns the line after it. */
static size_t add_hunk(Buf *out, const StrVec *before, const StrVec *after, size_t first)
{
    size_t last = first;
    for (size_t i = first; i < before->len && i <= last + 2 * CONTEXT_LINES; i++)
        if (differs(before, after, i))
            last = i;
    size_t start = first - MIN(first, CONTEXT_LINES),
           end = MIN(last + 1 + CONTEXT_LINES, before->len);

    buf_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", start + 1, end - start, start + 1, end - start);
    for (size_t from = start, to; from < end; from = to) {
        bool changed = differs(before, after, from);
        for (to = from; to < end && differs(before, after, to) == changed;)
            to++;
        add_lines(out, changed ? '-' : ' ', before, from, to);
        if (changed)
            add_lines(out, '+', after, from, to);
    }
    return end;
}

/* Fixes move lines sideways and never add or remove one, so lines pair up by number. */
static void add_change(Buf *out, const FileChange *change)
{
    StrVec before = split_lines(out->arena, change->before),
           after = split_lines(out->arena, change->after);
    buf_printf(out, "--- a/%.*s\n+++ b/%.*s\n", STR_ARG(change->file), STR_ARG(change->file));
    if (before.len != after.len) {
        buf_printf(out, "@@ -1,%zu +1,%zu @@\n", before.len, after.len);
        add_lines(out, '-', &before, 0, before.len);
        add_lines(out, '+', &after, 0, after.len);
        return;
    }
    for (size_t line = 0; line < before.len;)
        line = differs(&before, &after, line) ? add_hunk(out, &before, &after, line) : line + 1;
}

Str format_diff(Arena *a, const ReportView *view)
{
    Buf out = {.arena = a};
    VEC_EACH (change, &view->report->changes)
        add_change(&out, change);
    return buf_str(&out);
}
