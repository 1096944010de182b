/* What only the findings of all renders together, and the templates' own shape, can tell. */
#include "lint/template/static.h"

static Str line_of(Arena *a, const Finding *f)
{
    return str_format(a, "%u:%.*s", f->at.line, STR_ARG(f->at.file));
}

/* How well a finding explains a block at the wrong column; 0 if it is about something else. */
static int rank_of(const Finding *f)
{
    static const Finds least_telling_first[] = {FINDS_UNKNOWN_KEY, FINDS_BAD_SYNTAX,
                                                FINDS_MISPLACED_KEY};
    for (size_t i = 0; i < COUNT(least_telling_first); i++)
        if (check_of(f->rule)->finds == least_telling_first[i])
            return (int)(f->severity * COUNT(least_telling_first) + i + 1);
    return 0;
}

void causes_merge(Arena *a, Report *report)
{
    Map best = {0};
    size_t kept = 0;
    VEC_EACH (f, &report->findings) {
        MapEntry *entry = map_entry(a, &best, line_of(a, *f));
        if (!entry->value || rank_of(*f) > rank_of(entry->value))
            entry->value = *f;
    }
    VEC_EACH (f, &report->findings) {
        const Finding *rival = map_get(&best, line_of(a, *f));
        if (!rank_of(*f) || !(*f)->witness.values_json.len || strcmp((*f)->rule, rival->rule) == 0)
            report->findings.items[kept++] = *f;
    }
    report->findings.len = kept;
}

static const TemplateFile *file_named(const ChartRun *run, Str path)
{
    VEC_EACH (file, &run->engine->templates)
        if (file->parsed && str_eq(file->parsed->source->path, path))
            return file->parsed;
    return NULL;
}

static const Statement *innermost_range(const TemplateFile *file, uint32_t line)
{
    const Statement *found = NULL;
    for (size_t i = 0; file && i < file->branch_count; i++) {
        const Statement *s = file->branches[i];
        if (s->kind == STATEMENT_RANGE &&
            source_position(file->source, s->span.start).line <= line &&
            source_position(file->source, s->as.branch.end_start).line >= line)
            found = s;
    }
    return found;
}

/* A key that clashes with itself was written by two turns of a loop. */
static bool clashes_with_itself(const Finding *f)
{
    return check_of(f->rule)->finds == FINDS_REPEATED_KEY && f->related.len &&
           f->related.items[0].line == f->at.line && str_eq(f->related.items[0].file, f->at.file);
}

static void relate(Report *report, Finding *f, Span at, Str message)
{
    Place place = place_from_span(report->arena, at);
    place.message = message;
    VEC_PUSH(report->arena, &f->related, place);
}

void causes_show_loops(const ChartRun *run, Report *report)
{
    VEC_EACH (finding, &report->findings) {
        Finding *f = *finding;
        const Statement *loop = clashes_with_itself(f)
                                    ? innermost_range(file_named(run, f->at.file), f->at.line)
                                    : NULL;
        if (!loop)
            continue;
        Span end = source_line_at(loop->span.source, loop->as.branch.end_start);
        end.start = loop->as.branch.end_start;
        relate(report, f, loop->span, S("each turn of this loop writes it again"));
        relate(report, f, end, S("the loop ends here"));
    }
}
