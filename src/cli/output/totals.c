/* Two tables with the same columns, each with its worst row first. */
#include "cli/output/totals.h"

#include "cli/output/escape.h"

enum { LONG_REPORT = 10, PLACES_SHOWN = 15, WIDEST_NAME = 70 };

typedef struct {
    Str name;
    size_t counts[SEVERITY_ERROR + 1];
} Total;

typedef VEC(Total) Totals;

static const char *const columns[] = {
    [SEVERITY_NOTE] = "NOTES", [SEVERITY_WARNING] = "WARNINGS", [SEVERITY_ERROR] = "ERRORS"};

static int compare_totals(const void *left, const void *right)
{
    const Total *a = left, *b = right;
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        if (a->counts[severity] != b->counts[severity])
            return a->counts[severity] > b->counts[severity] ? -1 : 1;
    return str_cmp(a->name, b->name);
}

static void count(Arena *a, Map *totals, Str name, Severity severity)
{
    Total *total = MAP_ENSURE(a, totals, name, Total);
    total->name = name;
    total->counts[severity]++;
}

static Totals worst_first(Arena *a, const Map *totals)
{
    Totals rows = {0};
    MAP_EACH (entry, totals)
        VEC_PUSH(a, &rows, *(const Total *)entry->value);
    sort_items(rows.items, rows.len, sizeof *rows.items, compare_totals);
    return rows;
}

/* The last row takes in the rest, so that the columns still add up. */
static void shorten(Arena *a, Totals *rows)
{
    if (rows->len <= PLACES_SHOWN)
        return;
    Total *last = &rows->items[PLACES_SHOWN - 1];
    for (size_t i = PLACES_SHOWN; i < rows->len; i++)
        for (int severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++)
            last->counts[severity] += rows->items[i].counts[severity];
    last->name = str_format(a, "%zu more; -v lists them", rows->len - PLACES_SHOWN + 1);
    rows->len = PLACES_SHOWN;
}

static size_t widest(const Totals *rows, size_t at_least)
{
    size_t width = at_least;
    VEC_EACH (row, rows)
        width = MAX(width, escape_width(row->name));
    return MIN(width, WIDEST_NAME);
}

static void write_table(Pen *pen, Str title, const Totals *rows, size_t width)
{
    pen_write_padded(pen, INK_BOLD, title, width + 2);
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        pen_printf(pen, INK_PLAIN, "  %s", columns[severity]);
    pen_newline(pen);
    VEC_EACH (row, rows) {
        pen_write(pen, INK_PLAIN, S("  "));
        pen_write_padded(pen, INK_PLAIN, row->name, width);
        for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
            size_t n = row->counts[severity];
            pen_printf(pen, n > 0 ? ink_of_severity((Severity)severity) : INK_FAINT, "  %*zu",
                       (int)strlen(columns[severity]), n);
        }
        pen_newline(pen);
    }
    pen_newline(pen);
}

void totals_write(Pen *pen, const ReportView *view)
{
    Arena *a = pen->out.arena;
    if (view->report->findings.len < LONG_REPORT)
        return;
    Map by_rule = {0}, by_place = {0};
    VEC_EACH (each, &view->report->findings) {
        const Finding *f = *each;
        Str place = view->scopes ? scopes_scope_of(view->scopes, f->at.file) : f->at.file;
        count(a, &by_rule, str_from(f->rule), f->severity);
        count(a, &by_place, place, f->severity);
    }
    Totals rules = worst_first(a, &by_rule), places = worst_first(a, &by_place);
    if (!view->verbose)
        shorten(a, &places);

    Str places_title = S("by chart or file:");
    size_t width = widest(&rules, widest(&places, places_title.len));
    write_table(pen, S("by rule:"), &rules, width);
    if (places.len > 1)
        write_table(pen, places_title, &places, width);
}
