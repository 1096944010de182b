/* --diff: the changes that --fix would make, as a unified diff that `patch -p1` takes.
 * A hunk stops short of a secret value, which is masked if its own line changes. */
#include "base/core/buf.h"
#include "cli/output/formats.h"
#include "diag/secrets/mask.h"

enum { CONTEXT_LINES = 3 };

typedef struct {
    Str text, shown; /* with the line ending */
} Line;

typedef VEC(Line) Lines;

static Str take_line(Str *rest)
{
    Str line = str_slice(*rest, 0, MIN(str_find_char(*rest, '\n'), rest->len) + 1);
    *rest = str_drop(*rest, line.len);
    return line;
}

static Lines split_lines(Arena *a, Str text, const StrVec *secret_lines)
{
    Str shown = mask_file(a, text, secret_lines);
    Lines lines = {0};
    while (text.len)
        VEC_PUSH(a, &lines, (Line){take_line(&text), take_line(&shown)});
    return lines;
}

static bool is_masked(const Line *line)
{
    return !str_eq(line->text, line->shown);
}

/* A line that is out of place may not look like the secret that it is. */
static void share_mask(Arena *a, const Line *from, Line *to)
{
    Str content = str_trim_left(to->text);
    if (is_masked(from) && str_eq(str_trim_left(from->text), content))
        to->shown = str_concat(a, str_slice(to->text, 0, to->text.len - content.len),
                               str_trim_left(from->shown));
}

static void add_lines(Buf *out, char sign, const Lines *lines, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++) {
        buf_add_char(out, sign);
        buf_add(out, lines->items[i].shown);
        if (!str_ends(lines->items[i].text, S("\n")))
            buf_add_cstr(out, "\n\\ No newline at end of file\n");
    }
}

static bool differs(const Lines *before, const Lines *after, size_t line)
{
    return !str_eq(before->items[line].text, after->items[line].text);
}

/* The most lines around each change that hold no secret. */
static size_t choose_context(const Lines *before, const Lines *after)
{
    size_t context = CONTEXT_LINES;
    for (size_t line = 0; line < before->len; line++) {
        if (differs(before, after, line) ||
            !(is_masked(&before->items[line]) || is_masked(&after->items[line])))
            continue;
        for (size_t gap = context; gap > 0; gap--)
            if ((line >= gap && differs(before, after, line - gap)) ||
                (line + gap < before->len && differs(before, after, line + gap)))
                context = gap - 1;
    }
    return context;
}

/* Writes the hunk whose first change is at `first`, and returns the line after it. */
static size_t add_hunk(Buf *out, const Lines *before, const Lines *after, size_t first,
                       size_t context)
{
    size_t last = first;
    for (size_t i = first; i < before->len && i <= last + MAX(2 * context, 1); i++)
        if (differs(before, after, i))
            last = i;
    size_t start = first - MIN(first, context), end = MIN(last + 1 + context, before->len);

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
    Lines before = split_lines(out->arena, change->before, &change->secret_lines),
          after = split_lines(out->arena, change->after, &change->secret_lines);
    const char *end = str_contains(change->file, S(" ")) ? "\t" : ""; /* or `patch` cuts it short */
    buf_printf(out, "--- a/%.*s%s\n+++ b/%.*s%s\n", STR_ARG(change->file), end,
               STR_ARG(change->file), end);
    if (before.len != after.len) {
        buf_printf(out, "@@ -1,%zu +1,%zu @@\n", before.len, after.len);
        add_lines(out, '-', &before, 0, before.len);
        add_lines(out, '+', &after, 0, after.len);
        return;
    }
    for (size_t line = 0; line < before.len; line++) {
        share_mask(out->arena, &before.items[line], &after.items[line]);
        share_mask(out->arena, &after.items[line], &before.items[line]);
    }
    size_t context = choose_context(&before, &after);
    for (size_t line = 0; line < before.len;)
        line = differs(&before, &after, line) ? add_hunk(out, &before, &after, line, context)
                                              : line + 1;
}

Str format_diff(Arena *a, const ReportView *view)
{
    Buf out = {.arena = a};
    VEC_EACH (change, &view->report->changes)
        add_change(&out, change);
    return buf_str(&out);
}
