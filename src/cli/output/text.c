/* The report for people: each finding with its source, then the tables and a summary. */
#include "cli/output/excerpt.h"
#include "cli/output/helm_command.h"
#include "cli/output/summary.h"
#include "cli/output/totals.h"

/* "help: text", with later lines under the first. Nothing for an empty text. */
static void write_section(Pen *pen, Ink ink, const char *label, Str text)
{
    if (text.len == 0)
        return;
    pen_write(pen, ink, str_from(label));
    pen_write(pen, INK_PLAIN, S(": "));
    pen_paragraph(pen, INK_PLAIN, text, strlen(label) + 2);
}

static void write_witness(Pen *pen, const Finding *f)
{
    Arena *a = pen->out.arena;
    Str witness = helm_command_witness(a, f);
    if (f->witness.chart.len > 0 && witness.len > 0)
        witness = str_concat(a, S("this shows with other values; to see it, run\n"), witness);
    write_section(pen, INK_CYAN, "witness", witness);
}

static void write_remedy(Pen *pen, const Finding *f)
{
    Arena *a = pen->out.arena;
    Str flags = helm_command_flags(a, &f->remedy);
    if (flags.len > 0)
        write_section(pen, INK_GREEN, "remedy", str_concat(a, S("this goes away with "), flags));
}

static void write_finding(Pen *pen, const Finding *f)
{
    size_t gutter = excerpt_gutter_width(f);

    pen_printf(pen, ink_of_severity(f->severity), "%s[%s]", severity_name(f->severity), f->rule);
    pen_write(pen, INK_BOLD, S(": "));
    pen_paragraph(pen, INK_BOLD, f->message, 4);
    excerpt_places(pen, f, gutter);
    if (f->rendered.len > 0) {
        write_section(pen, INK_BOLD, "note", S("it renders as"));
        excerpt_rendered(pen, f, gutter);
    }
    VEC_EACH (note, &f->notes)
        write_section(pen, INK_BOLD, "note", *note);
    write_section(pen, INK_CYAN, "help", f->help);
    if (f->edits.len > 0) {
        write_section(pen, INK_GREEN, "fix", S("--fix makes it"));
        excerpt_edits(pen, f, gutter);
    }
    write_witness(pen, f);
    write_remedy(pen, f);
    pen_newline(pen);
}

static Pen write_findings(Arena *a, const ReportView *view)
{
    Pen pen = {.out = {.arena = a}, .color = view->color};
    VEC_EACH (f, &view->report->findings)
        write_finding(&pen, *f);
    return pen;
}

Str format_text_findings(Arena *a, const ReportView *view)
{
    Pen pen = write_findings(a, view);
    return pen_finish(&pen);
}

Str format_text(Arena *a, const ReportView *view)
{
    Pen pen = write_findings(a, view);
    summary_placement(&pen, view);
    summary_missed_arms(&pen, view);
    totals_write(&pen, view);
    summary_unchecked(&pen, view);
    summary_line(&pen, view);
    return pen_finish(&pen);
}
