/* The layout is rustc's: `-->` opens the finding's own file, `^` marks its place and `-` the
 * related ones. Other files open with `...>`, since a CI runner takes `::` for a command. */
#include "cli/output/excerpt.h"

#include "base/core/utf8.h"
#include "cli/output/escape.h"
#include "cli/output/formats.h"

enum { PLACES_SHOWN = 12, EDITS_SHOWN = 6 };

static size_t digit_count(uint32_t number)
{
    size_t count = 1;
    while ((number /= 10) > 0)
        count++;
    return count;
}

size_t excerpt_gutter_width(const Finding *f)
{
    uint32_t last = f->at.line;
    VEC_EACH (place, &f->related)
        last = MAX(last, place->line);
    VEC_EACH (edit, &f->edits)
        last = MAX(last, edit->line);
    return MAX(digit_count(last), 2);
}

/* `line` 0 leaves the number out. */
static void write_gutter(Pen *pen, size_t gutter, uint32_t line)
{
    if (line > 0)
        pen_printf(pen, INK_BLUE, "%*u |", (int)gutter, line);
    else
        pen_printf(pen, INK_BLUE, "%*s |", (int)gutter, "");
}

static void write_blank_gutter(Pen *pen, size_t gutter)
{
    write_gutter(pen, gutter, 0);
    pen_newline(pen);
}

static void finish_line(Pen *pen, Ink ink, Str text)
{
    if (text.len > 0) {
        pen_write(pen, INK_PLAIN, S(" "));
        pen_write(pen, ink, text);
    }
    pen_newline(pen);
}

/* Stands for the start of a long line that was cut to a window. */
static Str ellipsis(const Place *place)
{
    return place->text_column > 1 ? S("...") : S("");
}

/* How far to the right of the shown text's start the character at `column` appears. */
static size_t shown_offset(const Place *place, uint32_t column)
{
    size_t bytes = 0;
    uint32_t rune;
    for (uint32_t at = MAX(place->text_column, 1); at < column && bytes < place->text.len; at++)
        bytes += utf8_decode(str_drop(place->text, bytes), &rune);
    return ellipsis(place).len + escape_width(str_slice(place->text, 0, bytes));
}

static bool same_range(const Place *a, const Place *b)
{
    return a->line == b->line && a->column == b->column && a->end_column == b->end_column;
}

/* Labels on one range share its underline. `before` is the place shown last, or NULL. */
static void write_marker(Pen *pen, const Finding *f, const Place *place, const Place *before,
                         size_t gutter)
{
    bool primary = place == &f->at;
    Ink ink = primary ? ink_of_severity(f->severity) : INK_BLUE;
    size_t start = shown_offset(place, place->column), end = shown_offset(place, place->end_column);

    write_gutter(pen, gutter, 0);
    pen_repeat(pen, INK_PLAIN, ' ', start + 1);
    bool shared = before && before != &f->at && same_range(before, place);
    pen_repeat(pen, ink, primary ? '^' : shared ? ' ' : '-', end > start ? end - start : 1);
    finish_line(pen, ink, place->message);
}

static bool goes_before(const Finding *f, const Place *a, const Place *b)
{
    if (a->line != b->line)
        return a->line < b->line;
    return b != &f->at && (a == &f->at || a->column < b->column);
}

/* By line; on one line the finding's own place comes first. Equals keep their order. */
static void sort_places(const Finding *f, const Place **places, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Place *place = places[i];
        size_t at = i;
        for (; at > 0 && goes_before(f, place, places[at - 1]); at--)
            places[at] = places[at - 1];
        places[at] = place;
    }
}

static void write_lines(Pen *pen, const Finding *f, const Place **places, size_t count,
                        size_t gutter)
{
    sort_places(f, places, count);
    write_blank_gutter(pen, gutter);
    for (size_t i = 0; i < count; i++) {
        const Place *place = places[i], *before = i > 0 ? places[i - 1] : NULL;
        if (before && place->line > before->line + 1) {
            pen_write(pen, INK_BLUE, S("..."));
            pen_newline(pen);
        }
        if (!before || place->line != before->line || place->text_column != before->text_column) {
            write_gutter(pen, gutter, place->line);
            finish_line(pen, INK_PLAIN, str_concat(pen->out.arena, ellipsis(place), place->text));
        }
        write_marker(pen, f, place, before, gutter);
    }
    write_blank_gutter(pen, gutter);
}

/* An image, or a whole file, has no line to show. */
static bool has_line(const Place *place)
{
    return place->line > 1 || (place->line == 1 && place->text.len > 0);
}

static void write_heading(Pen *pen, const Finding *f, const Place *place, size_t gutter)
{
    if (place->file.len == 0 && place->message.len == 0)
        return;
    pen_printf(pen, INK_BLUE, "%*s ", (int)gutter + 3, place == &f->at ? "-->" : "...>");
    pen_write(pen, INK_PLAIN, has_line(place) ? format_place(pen->out.arena, place) : place->file);
    finish_line(pen, INK_BLUE, has_line(place) ? S("") : place->message);
}

void excerpt_places(Pen *pen, const Finding *f, size_t gutter)
{
    const Place *waiting[PLACES_SHOWN] = {&f->at}, *group[PLACES_SHOWN];
    size_t count = MIN(f->related.len + 1, PLACES_SHOWN);
    for (size_t i = 1; i < count; i++)
        waiting[i] = &f->related.items[i - 1];

    for (size_t i = 0; i < count; i++) {
        const Place *first = waiting[i];
        if (!first)
            continue;
        write_heading(pen, f, first, gutter);
        if (!has_line(first))
            continue;
        size_t size = 0;
        for (size_t j = i; j < count; j++)
            if (waiting[j] && has_line(waiting[j]) && str_eq(waiting[j]->file, first->file)) {
                group[size++] = waiting[j];
                waiting[j] = NULL;
            }
        write_lines(pen, f, group, size, gutter);
    }
    if (f->related.len >= count) {
        pen_printf(pen, INK_BLUE, "%*s and %zu more places", (int)gutter + 3, "...>",
                   f->related.len + 1 - count);
        pen_newline(pen);
    }
}

void excerpt_rendered(Pen *pen, const Finding *f, size_t gutter)
{
    for (size_t i = 0; i < f->rendered.len; i++) {
        bool focus = i == f->rendered_focus;
        pen_printf(pen, ink_of_severity(f->severity), "%*s", (int)gutter, focus ? ">" : "");
        write_gutter(pen, 0, 0);
        finish_line(pen, focus ? INK_BOLD : INK_PLAIN, f->rendered.items[i]);
    }
}

void excerpt_edits(Pen *pen, const Finding *f, size_t gutter)
{
    for (size_t i = 0; i < MIN(f->edits.len, EDITS_SHOWN); i++) {
        write_gutter(pen, gutter, f->edits.items[i].line);
        finish_line(pen, INK_GREEN, f->edits.items[i].line_after);
    }
    if (f->edits.len > EDITS_SHOWN) {
        pen_write(pen, INK_BLUE, S("..."));
        pen_newline(pen);
    }
}
