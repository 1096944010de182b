/* What several formats share, and the one-line format. */
#include "cli/output/formats.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/output/helm_command.h"
#include "cli/output/pen.h"

static void add_section(Buf *out, const char *label, Str text)
{
    if (text.len > 0)
        buf_printf(out, "\n%s: %.*s", label, STR_ARG(text));
}

Str format_description(Arena *a, const Finding *f)
{
    Buf out = {.arena = a};
    buf_add(&out, f->message);
    VEC_EACH (note, &f->notes)
        add_section(&out, "note", *note);
    add_section(&out, "help", f->help);
    add_section(&out, "witness", helm_command_witness(a, f));
    add_section(&out, "remedy", helm_command_flags(a, &f->remedy));
    return buf_str(&out);
}

Str format_repository_path(Arena *a, const ReportView *view, Str file)
{
    if (file.len == 0 || str_is(file, "-"))
        return S("-");
    if (str_contains(file, S("://")))
        return file;
    Str absolute;
    if (!file_real_path(a, file, &absolute))
        absolute = path_resolve(a, view->working_dir, file);
    return path_within(absolute, view->repository) ? path_relative(a, view->repository, absolute)
                                                   : file;
}

Str format_place(Arena *a, const Place *place)
{
    if (place->line == 0)
        return place->file;
    return str_format(a, "%.*s:%u:%u", STR_ARG(place->file), place->line, MAX(place->column, 1));
}

Str format_short(Arena *a, const ReportView *view)
{
    Pen pen = {.out = {.arena = a}, .color = view->color};
    VEC_EACH (each, &view->report->findings) {
        const Finding *f = *each;
        pen_write(&pen, INK_BOLD, f->at.file);
        pen_printf(&pen, INK_BOLD, ":%u:%u: ", MAX(f->at.line, 1), MAX(f->at.column, 1));
        pen_printf(&pen, ink_of_severity(f->severity), "%s: ", severity_name(f->severity));
        pen_write(&pen, INK_PLAIN, f->message);
        pen_printf(&pen, INK_FAINT, " [%s]", f->rule);
        pen_newline(&pen);
    }
    return pen_finish(&pen);
}
