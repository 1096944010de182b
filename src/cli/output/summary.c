/* Long lists are cut so that the report fits a screen; --verbose and JSON have them whole. */
#include "cli/output/summary.h"

#include "cli/output/escape.h"
#include "cli/output/unchecked.h"

enum { NAMES_SHOWN = 3, GROUPS_SHOWN = 6 };

/* "a, b, c and 12 more" */
static Str name_list(Arena *a, const ReportView *view, const StrVec *names)
{
    return strvec_list_some(a, names, view->verbose ? names->len : NAMES_SHOWN);
}

static void write_title(Pen *pen, const char *title)
{
    pen_write(pen, INK_BOLD, str_from(title));
    pen_newline(pen);
}

typedef struct {
    Str workload, nodes, verdict;
    Ink ink;
} Row;

typedef VEC(Row) Rows;

static void add_placement_rows(Arena *a, const ReportView *view, const Placement *p, Rows *rows)
{
    Str workload = str_format(a, "%.*s %.*s%s%.*s", STR_ARG(p->kind), STR_ARG(p->namespace),
                              p->namespace.len ? "/" : "", STR_ARG(p->name));
    if (p->nodes.len > 0) {
        Str verdict = str_format(a, "yes, %zu node%s", p->nodes.len, p->nodes.len == 1 ? "" : "s");
        VEC_PUSH(a, rows,
                 (Row){.workload = workload,
                       .nodes = name_list(a, view, &p->nodes),
                       .verdict = verdict,
                       .ink = INK_GREEN});
        workload = S("");
    }
    Ink ink = p->nodes.len > 0 ? INK_PLAIN : INK_YELLOW;
    size_t excluded = 0;
    VEC_EACH (group, &p->groups) {
        if (group->reason.len == 0 || (++excluded > GROUPS_SHOWN && !view->verbose))
            continue;
        Str verdict = str_concat(a, S("no: "), group->reason);
        VEC_PUSH(a, rows,
                 (Row){.workload = workload,
                       .nodes = name_list(a, view, &group->nodes),
                       .verdict = verdict,
                       .ink = ink});
        workload = S("");
    }
    if (excluded > GROUPS_SHOWN && !view->verbose) {
        Str rest = str_format(a, "%zu more groups", excluded - GROUPS_SHOWN);
        VEC_PUSH(a, rows,
                 (Row){.workload = workload,
                       .nodes = rest,
                       .verdict = S("no; --verbose says why"),
                       .ink = ink});
    }
    if (workload.len > 0)
        VEC_PUSH(a, rows,
                 (Row){.workload = workload, .nodes = S("none"), .verdict = S("no"), .ink = ink});
}

void summary_placement(Pen *pen, const ReportView *view)
{
    enum { WIDEST_COLUMN = 100 };
    Arena *a = pen->out.arena;
    if (view->report->placements.len == 0)
        return;
    Rows rows = {0};
    VEC_PUSH(a, &rows,
             (Row){.workload = S("WORKLOAD"),
                   .nodes = S("NODES"),
                   .verdict = S("FITS"),
                   .ink = INK_PLAIN});
    VEC_EACH (placement, &view->report->placements)
        add_placement_rows(a, view, placement, &rows);

    size_t workload_width = 0, nodes_width = 0;
    VEC_EACH (row, &rows) {
        workload_width = MAX(workload_width, escape_width(row->workload));
        nodes_width = MAX(nodes_width, escape_width(row->nodes));
    }
    write_title(pen, "placement:");
    VEC_EACH (row, &rows) {
        pen_write(pen, INK_PLAIN, S("  "));
        pen_write_padded(pen, INK_PLAIN, row->workload, MIN(workload_width, WIDEST_COLUMN));
        pen_write(pen, INK_PLAIN, S("  "));
        pen_write_padded(pen, INK_PLAIN, row->nodes, MIN(nodes_width, WIDEST_COLUMN));
        pen_write(pen, INK_PLAIN, S("  "));
        pen_write(pen, row->ink, row->verdict);
        pen_newline(pen);
    }
    pen_newline(pen);
}

void summary_missed_arms(Pen *pen, const ReportView *view)
{
    const Coverage *coverage = &view->report->coverage;
    if (!view->options->coverage || coverage->missed.len == 0)
        return;
    write_title(pen, "arms not taken:");
    VEC_EACH (arm, &coverage->missed) {
        pen_printf(pen, INK_PLAIN, "  %.*s:%u:%u: ", STR_ARG(arm->file), arm->line, arm->column);
        pen_write(pen, INK_BOLD, arm->arm);
        pen_printf(pen, INK_PLAIN, " (%.*s)", STR_ARG(arm->why));
        pen_newline(pen);
    }
    pen_newline(pen);
}

void summary_unchecked(Pen *pen, const ReportView *view)
{
    StrVec lines = unchecked_lines(pen->out.arena, view);
    if (lines.len == 1) {
        pen_write(pen, INK_BOLD, S("not checked: "));
        pen_paragraph(pen, INK_PLAIN, lines.items[0], 4);
    } else if (lines.len > 1) {
        write_title(pen, "not checked:");
        VEC_EACH (line, &lines) {
            pen_write(pen, INK_PLAIN, S("  - "));
            pen_paragraph(pen, INK_PLAIN, *line, 4);
        }
        pen_newline(pen);
    }
}

/* Adds "2 charts" to the list, unless there are none. */
static void add_count(Arena *a, StrVec *list, size_t count, const char *noun)
{
    if (count > 0)
        VEC_PUSH(a, list, str_format(a, "%zu %s%s", count, noun, count == 1 ? "" : "s"));
}

static void write_findings_count(Pen *pen, const ReportView *view)
{
    Arena *a = pen->out.arena;
    size_t counts[SEVERITY_ERROR + 1] = {0};
    VEC_EACH (f, &view->report->findings)
        counts[(*f)->severity]++;

    StrVec found = {0};
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        add_count(a, &found, counts[severity], severity_name((Severity)severity));
    if (found.len == 0)
        VEC_PUSH(a, &found, view->baselined ? S("no new findings") : S("no findings"));

    Ink ink = counts[SEVERITY_WARNING] ? INK_YELLOW : INK_GREEN;
    if (counts[SEVERITY_ERROR] || view->report->failures.len)
        ink = INK_RED;
    pen_write(pen, ink, strvec_list(a, &found));
}

static Str checked_inputs(Arena *a, const Checked *checked)
{
    StrVec inputs = {0};
    add_count(a, &inputs, checked->charts, "chart");
    add_count(a, &inputs, checked->files, "file");
    add_count(a, &inputs, checked->operator_templates, "operator template");
    add_count(a, &inputs, checked->dockerfiles, "Dockerfile");
    add_count(a, &inputs, checked->images, "image");
    if (inputs.len == 0)
        add_count(a, &inputs, checked->objects, "object");
    return strvec_list(a, &inputs);
}

static void write_clause(Pen *pen, size_t count, const char *text)
{
    if (count > 0)
        pen_printf(pen, INK_PLAIN, "; %zu %s", count, text);
}

void summary_line(Pen *pen, const ReportView *view)
{
    const Report *report = view->report;
    Str inputs = checked_inputs(pen->out.arena, &report->checked);
    if (inputs.len == 0 && report->findings.len == 0) {
        if (report->failures.len == 0)
            pen_paragraph(pen, INK_PLAIN, S("nothing to check"), 0);
        return;
    }
    write_findings_count(pen, view);
    if (inputs.len > 0)
        pen_printf(pen, INK_PLAIN, " in %.*s", STR_ARG(inputs));
    if (report->coverage.measured && report->coverage.arms > 0)
        pen_printf(pen, INK_PLAIN, "; %zu of %zu branch arms taken", report->coverage.taken,
                   report->coverage.arms);
    write_clause(pen, view->fixed, "fixed");
    write_clause(pen, view->baselined, "in the baseline");
    write_clause(pen, view->suppressed, "suppressed");
    write_clause(pen, report->failures.len, "could not be checked");
    pen_newline(pen);
}
