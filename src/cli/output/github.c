/* --format github: workflow commands, which annotate a pull request. */
#include "cli/output/escape.h"
#include "cli/output/formats.h"

/* Percent-encodes the characters in `special`, and spells out the other unprintable ones. */
static void add_encoded(Buf *out, Str text, Str special)
{
    Buf safe = {.arena = out->arena};
    escape_paragraph(&safe, text, S(""));
    Str shown = str_replace(out->arena, buf_str(&safe), S("##["), S("##\\["));
    for (size_t i = 0; i < shown.len; i++) {
        if (!str_has_char(special, shown.ptr[i]))
            buf_add_char(out, shown.ptr[i]);
        else
            buf_printf(out, "%%%02X", shown.ptr[i]);
    }
}

static void add_message(Buf *out, Str message)
{
    buf_add_cstr(out, "::");
    add_encoded(out, message, S("%\n"));
    buf_add_char(out, '\n');
}

static void add_annotation(Buf *out, const ReportView *view, const Finding *f)
{
    const char *level = f->severity == SEVERITY_NOTE ? "notice" : severity_name(f->severity);
    uint32_t line = MAX(f->at.line, 1), column = MAX(f->at.column, 1);

    buf_printf(out, "::%s file=", level);
    add_encoded(out, format_repository_path(out->arena, view, f->at.file), S("%\n:,"));
    buf_printf(out, ",line=%u,endLine=%u,col=%u,endColumn=%u,title=%s", line, line, column,
               MAX(f->at.end_column, column + 1) - 1, f->rule);
    add_message(out, format_description(out->arena, f));
}

Str format_github(Arena *a, const ReportView *view)
{
    Buf out = {.arena = a};
    VEC_EACH (failure, &view->report->failures) {
        buf_add_cstr(&out, "::error title=could not check");
        add_message(&out,
                    str_format(a, "%.*s: %.*s", STR_ARG(failure->what), STR_ARG(failure->why)));
    }
    /* GitHub shows only so many, so the worst come first. */
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        VEC_EACH (f, &view->report->findings)
            if ((*f)->severity == (Severity)severity)
                add_annotation(&out, view, *f);
    return buf_str(&out);
}
