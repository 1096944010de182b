/* ci/NAME-values.yaml: the values with which a chart's authors test it. */
#include "chart/open.h"
#include "codec/codec.h"
#include "diag/mask.h"
#include "helm/values.h"
#include "os/file.h"
#include "os/path.h"
#include "run/chart.h"

enum { CI_FILE_LIMIT = 200, SHRINK_RENDER_LIMIT = 200 };
enum { STEPS_PER_DIAG = 400 };                       /* each is traced to its cause */
enum { CI_STEP_LIMIT = 40000000, SURVEY_BATCH = 8 }; /* the limit is looked at between batches */

typedef struct {
    const ChartRun *run;
    Arena *arena, *scratch;
    Map known; /* the causes that are already reported */
    size_t renders;
    _Atomic uint64_t steps;
    Report *report;
} Checker;

static bool is_ci_values(Str name)
{
    return str_is(path_dir(name), "ci") &&
           (str_ends(name, S("-values.yaml")) || str_ends(name, S("-values.yml")));
}

/* A folder's .helmignore often hides ci/, so it is listed here. */
static ChartFiles list_files(Arena *a, const Chart *chart, Str tree)
{
    ChartFiles files = {0};
    DirEntries entries = {0};
    Str why;
    VEC_EACH (file, &chart->files)
        if (chart->unpacked && is_ci_values(file->name))
            VEC_PUSH(a, &files, *file);
    Str folder = path_join(a, chart->path, S("ci"));
    if (!chart->unpacked && file_is_inside(a, folder, tree))
        dir_list(a, folder, &entries, &why);
    VEC_EACH (entry, &entries) {
        ChartFile file = {.name = path_join(a, S("ci"), entry->name)};
        file.path = path_join(a, chart->path, file.name);
        if (is_ci_values(file.name) && file_is_inside(a, file.path, tree))
            VEC_PUSH(a, &files, file);
    }
    return files;
}

static Str cause_key(Arena *a, const char *rule, Str file, uint32_t line)
{
    return str_format(a, "%s %u %.*s", rule, line, STR_ARG(file));
}

static Str cause_of(Arena *a, const Diag *d)
{
    Span at = diag_blamed_span(d, a);
    if (!at.source)
        return str_from(d->rule);
    return cause_key(a, d->rule, at.source->path, source_position(at.source, at.start).line);
}

static Evaluation *evaluate(Checker *c, Arena *a, Value values)
{
    Evaluation *e = chart_evaluate(c->run, a, values, EVALUATE_STRUCTURE);
    c->steps += (e->prepared ? *e->helm.steps : 0) + STEPS_PER_DIAG * e->diags.list.len;
    return e;
}

static bool still_shows(Checker *c, Value values, Str cause)
{
    bool shows = false;
    c->renders++;
    const Evaluation *e = evaluate(c, c->scratch, values);
    VEC_EACH (d, &e->diags.list)
        shows = shows || (str_starts(cause, str_from((*d)->rule)) &&
                          str_eq(cause_of(c->scratch, *d), cause));
    shows =
        shows && (e->refusals.len == 0 || str_starts(cause, str_from(e->refusals.items[0]->rule)));
    arena_reset(c->scratch);
    return shows;
}

/* Takes out of `map`, a part of `values`, every key without which the fault still shows. */
static void shrink(Checker *c, Value values, ValueMap *map, Str cause)
{
    const ValueEntry *entries = value_map_sorted(c->arena, map);
    for (size_t i = 0, count = map->len;
         i < count && c->renders < SHRINK_RENDER_LIMIT && c->steps < CI_STEP_LIMIT; i++) {
        value_map_remove(map, entries[i].key);
        if (still_shows(c, values, cause))
            continue;
        value_map_put(c->arena, map, entries[i].key, entries[i].value);
        if (entries[i].value.kind == VALUE_MAP)
            shrink(c, values, entries[i].value.as.map, cause);
    }
}

static Value without_secrets(Arena *a, Value value)
{
    if (value.kind == VALUE_STRING && value.len && values_span(value).source &&
        mask_is_secret(a, values_span(value)))
        return value_string(S("redacted"));
    for (size_t i = 0; value.kind == VALUE_MAP && i < value.as.map->len; i++)
        value.as.map->entries[i].value = without_secrets(a, value.as.map->entries[i].value);
    if (value.kind == VALUE_LIST) {
        ListBuilder items = {0};
        for (size_t i = 0; i < value.len; i++)
            list_push(a, &items, without_secrets(a, value.as.items[i]));
        value.as.items = items.items;
    }
    return value;
}

static Setting witness_for(Checker *c, Value values, Str cause)
{
    Arena *a = c->report->arena;
    Str json = {0}, why;
    values = value_deep_copy(c->arena, values);
    shrink(c, values, values.as.map, cause);
    codec_to_json(c->arena, without_secrets(c->arena, values), CODEC_JSON_RAW, &json, &why);
    return (Setting){.values_json = str_copy(a, json), .chart = str_copy(a, c->run->input->path)};
}

static bool read_values(Arena *a, const ChartRun *run, const ChartFile *file, Value *values,
                        HelmError *error)
{
    const Source *source;
    YamlDocuments documents = {0};
    return chart_file_load(a, file, &source, error) &&
           values_parse(a, source, run->engine->helm_version >= 4, &documents, error) &&
           values_from_documents(a, &documents, run->given.lineage, values, error);
}

static void check_file(Checker *c, Arena *a, const ChartFile *file)
{
    Value values;
    HelmError error;
    if (!read_values(a, c->run, file, &values, &error)) {
        chart_report_error(a, c->run->context->options, &error, c->report);
        return;
    }
    Evaluation *e = evaluate(c, a, values);
    VEC_EACH (limit, &e->report.failures)
        report_unchecked(c->report, file->path, "%.*s", STR_ARG(limit->why));
    /* A test may also pass flags, or install into a cluster that has more. */
    VEC_EACH (refusal, &e->refusals)
        (*refusal)->severity = SEVERITY_WARNING;
    VEC_EACH (d, &e->diags.list) {
        Str cause = str_copy(c->arena, cause_of(a, *d));
        if (!map_add(c->arena, &c->known, cause))
            continue;
        diag_note(*d, "this shows with the values of %.*s", STR_ARG(file->path));
        Finding *finding = report_add_diag(c->report, *d);
        finding->witness = witness_for(c, values, cause);
        if (chart_needs_crds_folder(c->run, *d))
            VEC_PUSH(c->report->arena, &finding->witness.flags, S("--include-crds"));
    }
}

/* Nearly every file shows nothing new, and threads can find that out side by side. */
typedef struct {
    Checker *checker;
    const ChartFile *files;
    bool *has_news;
} Survey;

static void survey_file(void *data, size_t index, size_t worker)
{
    (void)worker;
    const Survey *survey = data;
    const ChartRun *run = survey->checker->run;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Value values;
    HelmError error;
    bool *news = &survey->has_news[index];
    *news = !read_values(a, run, &survey->files[index], &values, &error);
    if (!*news && values.as.map->len) {
        const Evaluation *e = evaluate(survey->checker, a, values);
        *news = e->report.failures.len;
        VEC_EACH (d, &e->diags.list)
            *news = *news || !map_has(&survey->checker->known, cause_of(a, *d));
    }
    scratch_close(&scratch);
}

void chart_check_ci_values(const ChartRun *run, Report *report)
{
    Arena *a = run->arena, *file_arena = arena_child(a);
    ChartFiles files = list_files(a, run->engine->units.items[0]->chart, run->input->tree);
    Checker c = {.run = run, .arena = a, .scratch = arena_child(a), .report = report};
    VEC_EACH (f, &report->findings)
        map_add(a, &c.known, cause_key(a, (*f)->rule, (*f)->at.file, (*f)->at.line));
    bool *has_news = NEW_ARRAY(a, bool, files.len);
    size_t surveyed = 0;
    for (; surveyed < MIN(files.len, CI_FILE_LIMIT) && c.steps < CI_STEP_LIMIT;
         surveyed += SURVEY_BATCH)
        pool_for(run->context->pool, MIN(files.len - surveyed, SURVEY_BATCH), survey_file,
                 &(Survey){&c, files.items + surveyed, has_news + surveyed});
    for (size_t i = 0; i < files.len; i++, arena_reset(file_arena)) {
        if (has_news[i] && c.steps < 2 * CI_STEP_LIMIT)
            check_file(&c, file_arena, &files.items[i]);
        else if (has_news[i] || i >= surveyed)
            report_unchecked(report, files.items[i].path,
                             "a chart's test values are limited to %d files and %d steps",
                             CI_FILE_LIMIT, CI_STEP_LIMIT);
    }
}
