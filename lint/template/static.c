/* Runs the rules that read a chart's templates without rendering them. */
#include "lint/template/static.h"

#include "lint/engine.h"
#include "lint/template/templates.h"

enum { NEARBY_LINES = 2 };

bool static_starts_line(Span span)
{
    const char *text = span.source->text.ptr;
    size_t at = span.start;
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'))
        at--;
    return at == 0 || text[at - 1] == '\n';
}

static Str line_key(Arena *a, Str file, uint32_t line)
{
    return str_format(a, "%u:%.*s", line, STR_ARG(file));
}

/* The lines that rendered faults of the same kinds already point at. */
static Map reported_lines(Arena *a, const Report *report)
{
    Map lines = {0};
    VEC_EACH (finding, &report->findings) {
        const Finding *f = *finding;
        if (f->severity != SEVERITY_ERROR && strcmp(f->rule, check_glued_line.id) != 0)
            continue;
        map_add(a, &lines, line_key(a, f->at.file, f->at.line));
        VEC_EACH (place, &f->related)
            map_add(a, &lines, line_key(a, place->file, place->line));
    }
    return lines;
}

static bool is_known(Arena *a, const Map *lines, const Diag *d)
{
    if (d->rule == check_undefined_value.id)
        return false;
    uint32_t line = source_position(d->at.source, d->at.start).line;
    uint32_t reach = d->rule == check_glued_line.id ? NEARBY_LINES : 0;
    for (uint32_t near = line - MIN(line, reach); near <= line + reach; near++)
        if (map_has(lines, line_key(a, d->at.source->path, near)))
            return true;
    return false;
}

static void check_template(Lint *lint, const Template *template, bool is_yaml, FieldReads *reads)
{
    if (is_yaml)
        layout_check(lint, template);
    reads_collect(lint->arena, template, reads);
}

void templates_check(const ChartRun *run, Report *report)
{
    Arena *a = arena_child(run->arena);
    Diags diags = {.arena = a};
    Lint *lint = lint_new(run->context, NULL, &diags);
    FieldReads reads = {0};
    VEC_EACH (file, &run->engine->templates) {
        if (file->unit->parent || !file->parsed)
            continue;
        check_template(lint, file->parsed->root, file->role == HELM_MANIFEST, &reads);
        for (size_t i = 0; i < file->parsed->define_count; i++)
            check_template(lint, file->parsed->defines[i], file->role != HELM_NOTES, &reads);
    }
    wrong_dot_check(lint, &reads);
    undefined_value_check(lint, run, &reads);

    Map lines = diags.list.len ? reported_lines(a, report) : (Map){0};
    VEC_EACH (d, &diags.list)
        if (!is_known(a, &lines, *d))
            report_add_diag(report, *d);
    arena_release(a);
}
