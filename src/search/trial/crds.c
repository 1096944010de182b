/* The crds/ folders of a chart and its subcharts. They can hold megabytes, so threads share them.
 */
#include "base/core/effort.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "search/trial/open.h"

typedef struct {
    const HelmUnit *unit;
    const ChartFile *file;
    const Source *source; /* NULL after `error` */
    HelmError error;
    Objects objects;
    Diags diags;
} CrdFile;

typedef struct {
    const Context *context;
    VEC(CrdFile) files;
    Arena **arenas; /* by worker */
    _Atomic uint64_t effort;
} Reading;

static void read_file(void *data, size_t index, size_t worker)
{
    Reading *reading = data;
    CrdFile *crd = &reading->files.items[index];
    Arena *a = crd->diags.arena = reading->arenas[worker];
    if (!chart_file_load(a, crd->file, &crd->source, &crd->error))
        return;
    Release release = release_new(reading->context);
    Lint *lint = lint_new(reading->context, &release, &crd->diags);
    Span rest = source_span(crd->source);
    for (Span document; yaml_next_document(&rest, &document);)
        lint_document(lint, a, document, &crd->objects);
    effort_add_to(&reading->effort, "reading its crds/ folder");
}

void chart_read_crds(ChartRun *run, Report *report)
{
    Arena *a = run->arena;
    const Context *context = run->context;
    Reading reading = {.context = context, .arenas = pool_arenas(context->pool, a)};
    VEC_EACH (unit, &run->engine->units)
        VEC_EACH (file, &(*unit)->chart->files)
            if (chart_file_is_crd(file) && !context->options->skip_crds)
                VEC_PUSH(a, &reading.files, (CrdFile){.unit = *unit, .file = file});
    pool_for(context->pool, reading.files.len, read_file, &reading);

    run->crds = NEW_ARRAY(a, Objects, run->engine->units.len);
    VEC_EACH (crd, &reading.files) {
        if (crd->source)
            report_add_source(report, crd->source);
        else
            chart_report_error(a, context->options, &crd->error, report);
        report_add_diags(report, &crd->diags);
        VEC_EACH (object, &crd->objects) {
            (*object)->from_crds_folder = true;
            VEC_PUSH(a, &run->crds[crd->unit->index], *object);
        }
    }
}

bool chart_needs_crds_folder(const ChartRun *run, const Diag *d)
{
    Str kind, name;
    if (run->context->options->include_crds || check_of(d->rule)->finds == FINDS_REPEATED_KEY ||
        !str_cut(d->subject, '/', &kind, &name))
        return false;
    for (size_t i = 0; i < run->engine->units.len; i++)
        VEC_EACH (crd, &run->crds[i])
            if (str_eq(node_text_at((*crd)->root, "spec.names.kind"), kind))
                return true;
    return false;
}
