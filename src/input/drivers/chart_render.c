/* `preflight render`: the bytes of `helm template`. The first attempt tracks nothing; if it fails,
 * a second, traced one finds the line to blame. */
#include "base/core/buf.h"
#include "base/core/effort.h"
#include "base/os/path.h"
#include "input/discover/discover.h"
#include "input/drivers/chart.h"
#include "input/resolve/chart_source.h"
#include "lint/chart/chart_run.h"
#include "lint/engine.h"
#include "search/trial/open.h"
#include "search/trial/redact.h"
#include "syntax/glob/glob.h"
#include "template/engine/source_map.h"

enum { THREADS_FROM_BYTES = 48 << 10 }; /* less output parses in the time that a thread starts */
enum { COST_OF_DOCUMENT = 500 };

typedef struct {
    Arena *arena;
    const Options *options;
    Report *report;
    bool traced;
    bool *put_off; /* see Call */
    Diags diags;
    HelmRelease release;
    Manifests manifests;
} Render;

static bool refuse(Render *r, const HelmError *error)
{
    chart_report_error(r->arena, r->options, error, r->report);
    return false;
}

static bool is_installable(const Chart *chart, Report *report)
{
    if (chart_is_library(chart))
        report_failure(report, chart->path, "a library chart renders nothing by itself");
    VEC_EACH (path, &chart->outside)
        report_failure(report, *path, "this link leads out of the tree, so it is not read");
    VEC_EACH (dependency, &chart->metadata.dependencies)
        if (dependency->missing)
            report_failure(report, chart->path, "the dependency `%.*s` is not in charts/: %.*s",
                           STR_ARG(dependency->name),
                           STR_ARG(chart_dependency_cure(report->arena, chart, dependency)));
    return report->failures.len == 0;
}

/* Only what stops Helm is of interest here. */
static void keep_errors(Diags *diags)
{
    size_t kept = 0;
    VEC_EACH (d, &diags->list)
        if ((*d)->severity == SEVERITY_ERROR)
            diags->list.items[kept++] = *d;
    diags->list.len = kept;
}

static bool accepts_values(Render *r, HelmEngine *engine, Value given)
{
    Lint *lint = chart_syntax_lint(r->options, &r->diags);
    ChartRun run = {r->arena, lint->context, .engine = engine, .given = given,
                    .target = r->release.target};
    lint_chart(lint, &run);
    lint_values(lint, &run, &r->release);
    VEC_EACH (template, &engine->templates)
        if (r->release.enabled[template->unit->index] && template->error)
            lint_template_error(lint, template->error);
    keep_errors(&r->diags);
    return r->diags.list.len == 0;
}

/* Helm parses each document to learn its kind, and stops at one that is no YAML. */
static bool read_head(Arena *a, Manifest *manifest, int helm_version, HelmError *error)
{
    YamlDocument document;
    YamlError yaml;
    if (!yaml_load_first(a, manifest->text, &document, &yaml))
        return helm_syntax_error(error, &yaml);
    if (!manifest_head_is_valid(a, document.root, error))
        return false;
    *manifest =
        manifest_new(a, manifest->template_name, manifest->text, document.root, helm_version);
    return true;
}

typedef struct {
    Render *render;
    Arena **scratch, **kept; /* by worker */
    bool *failed;            /* by manifest */
} Heads;

static void read_head_task(void *data, size_t index, size_t worker)
{
    Heads *heads = data;
    Manifest *manifest = &heads->render->manifests.items[index];
    HelmError error;
    heads->failed[index] =
        !read_head(heads->scratch[worker], manifest, heads->render->options->helm_version, &error);
    manifest->kind = str_copy(heads->kept[worker], manifest->kind);
    arena_reset(heads->scratch[worker]);
}

static bool sort_manifests(Render *r)
{
    Arena *a = r->arena;
    size_t bytes = 0, kept = 0;
    VEC_EACH (manifest, &r->manifests)
        bytes += span_text(manifest->text).len;
    Pool *pool = bytes >= THREADS_FROM_BYTES ? pool_new(a, r->options->jobs) : NULL;
    Heads heads = {r, pool_arenas(pool, a), pool_arenas(pool, a),
                   NEW_ARRAY(a, bool, r->manifests.len)};
    pool_for(pool, r->manifests.len, read_head_task, &heads);
    for (size_t i = 0; i < r->manifests.len; i++) {
        Manifest *manifest = &r->manifests.items[i];
        HelmError error;
        if (heads.failed[i] && !read_head(a, manifest, r->options->helm_version, &error)) {
            chart_error_diag(r->options, &error, &r->diags);
            return false;
        }
        if (!chart_omits(r->options, manifest->role))
            r->manifests.items[kept++] = *manifest;
    }
    r->manifests.len = kept;
    manifests_sort(&r->manifests);
    return true;
}

static bool render_file(Render *r, const HelmTemplate *template)
{
    RenderOptions options = {.tracer = r->traced ? &(Tracer){0} : NULL, .put_off = r->put_off};
    Output output;
    TemplateError error;
    if (!helm_render_file(&r->release, r->arena, template, &options, &output, &error)) {
        if (chart_error_is_limit(&error))
            chart_report_limit(r->arena, template, &error, r->report);
        else
            lint_template_error(chart_syntax_lint(r->options, &r->diags), &error);
        return false;
    }
    if (template->role == HELM_NOTES || str_trim(output.text).len == 0)
        return true;
    Span rest = source_span(r->traced ? source_map_new(r->arena, template->file->path, &output)
                                      : source_new(r->arena, template->file->path, output.text));
    for (Span text; manifest_next(&rest, r->options->helm_version, &text);) {
        effort_spend(COST_OF_DOCUMENT, "splitting its output into documents");
        VEC_PUSH(r->arena, &r->manifests,
                 (Manifest){.template_name = template->name, .text = text});
    }
    return true;
}

static bool render_all(Render *r, const Chart *chart, Value given)
{
    Arena *a = r->arena;
    HelmTarget target = chart_flag_target(r->options);
    HelmError error;
    HelmEngine *engine = helm_engine_new(a, chart, r->options->helm_version, r->traced, &error);
    if (!engine ||
        !helm_prepare(helm_session_new(a, engine), a, given, &target, &r->release, &error))
        return refuse(r, &error);
    if (!accepts_values(r, engine, given))
        return false;
    VEC_EACH (template, &engine->templates)
        if (helm_renders(&r->release, template) && !render_file(r, template))
            return false;
    return sort_manifests(r);
}

/* Keys take seconds to make, so a chart that asks for too many is found out before the first. */
static bool rehearse_and_render(Render *r, const Chart *chart, Value given)
{
    bool put_off = false;
    Render fresh = *r;
    r->put_off = &put_off;
    bool rendered = render_all(r, chart, given);
    r->put_off = NULL;
    if (!put_off || r->report->failures.len)
        return rendered;
    *r = fresh;
    return render_all(r, chart, given);
}

typedef struct {
    Str name, text;
} Section;

typedef VEC(Section) Sections;

static bool add_crds(Render *r, Sections *sections)
{
    VEC_EACH (each, &r->release.engine->units) {
        const HelmUnit *unit = *each;
        VEC_EACH (file, &unit->chart->files) {
            if (!r->release.enabled[unit->index] || !chart_file_is_crd(file))
                continue;
            Section crd = {.name =
                               str_join(r->arena, (Str[]){unit->full_path, file->name}, 2, S("/"))};
            HelmError error;
            if (!chart_file_read(r->arena, file, &crd.text, &error))
                return refuse(r, &error);
            VEC_PUSH(r->arena, sections, crd);
        }
    }
    return true;
}

static bool collect_sections(Render *r, Sections *sections, size_t *first_hook)
{
    if (r->options->include_crds && !add_crds(r, sections))
        return false;
    *first_hook = sections->len;
    VEC_EACH (manifest, &r->manifests) {
        VEC_PUSH(r->arena, sections, (Section){manifest->template_name, span_text(manifest->text)});
        *first_hook += manifest->role == MANIFEST_PLAIN;
    }
    return true;
}

static void print_section(Buf *out, const Section *section)
{
    buf_add(out, S("---\n# Source: "));
    buf_add(out, section->name);
    buf_add_char(out, '\n');
    buf_add(out, section->text);
    buf_add_char(out, '\n');
}

static Str print_sections(Arena *a, const Sections *sections, size_t first_hook)
{
    Buf out = {.arena = a};
    size_t size = 1;
    VEC_EACH (section, sections)
        size += section->name.len + section->text.len + sizeof "---\n# Source: \n\n";
    buf_reserve(&out, size);
    for (size_t i = 0; i < first_hook; i++)
        print_section(&out, &sections->items[i]);
    out.len = str_trim_right(buf_str(&out)).len;
    buf_add_char(&out, '\n');
    for (size_t i = first_hook; i < sections->len; i++)
        print_section(&out, &sections->items[i]);
    return buf_str(&out);
}

/* For --show-only, Helm splits its own output again and goes by the `# Source:` lines. */
static bool select_templates(Render *r, Str *text)
{
    Arena *a = r->arena;
    const Source *all = source_new(a, S(""), *text);
    Buf out = {.arena = a};
    VEC_EACH (pattern, &r->options->show_only) {
        size_t before = out.len;
        Span rest = source_span(all);
        for (Span document; manifest_next(&rest, r->options->helm_version, &document);) {
            Str lines = span_text(document), first, chart, name;
            if (str_next_line(&lines, &first) && str_starts(first, S("# Source: ")) &&
                str_cut(first, '/', &chart, &name) &&
                glob_match(GLOB_IGNORE, *pattern, name) == GLOB_MATCH)
                buf_printf(&out, "---\n%.*s\n", STR_ARG(span_text(document)));
        }
        if (out.len == before)
            report_failure(r->report, *pattern, "no template of this name renders anything");
    }
    *text = buf_str(&out);
    return r->report->failures.len == 0;
}

static void explain_failure(Render *first, const Chart *chart, Value given)
{
    Render second = {.arena = first->arena,
                     .options = first->options,
                     .report = first->report,
                     .traced = true,
                     .diags = {.arena = first->arena}};
    if (first->diags.list.len == 0)
        return;
    /* A fault that depends on a random value may not come back. */
    bool failed_again = !render_all(&second, chart, given);
    report_add_diags(first->report, failed_again ? &second.diags : &first->diags);
    if (first->release.engine) {
        Confidential what = redact_chart(first->arena, first->release.engine, given);
        redact_findings(first->arena, &what, first->report);
    }
}

static bool render_chart(Arena *a, const Options *options, Str path, Str *out, Report *report)
{
    Input input = {.kind = INPUT_CHART, .path = path, .tree = run_tree_for(a, path), .named = true};
    if (options->fetch_charts)
        input.charts = chart_source_new(a, path, input.tree, NULL, chart_store_new(a, options));
    GivenValues given;
    const Chart *chart = chart_open(a, options, &input, &given, report);
    if (!chart || !is_installable(chart, report))
        return false;
    Render r = {.arena = a, .options = options, .report = report, .diags = {.arena = a}};
    if (!rehearse_and_render(&r, chart, given.values)) {
        explain_failure(&r, chart, given.values);
        return false;
    }
    Sections sections = {0};
    size_t first_hook;
    if (!collect_sections(&r, &sections, &first_hook))
        return false;
    *out = print_sections(a, &sections, first_hook);
    return options->show_only.len == 0 || select_templates(&r, out);
}

static bool add_values(Render *r, const KustomizeChart *wanted, Value *given)
{
    YamlDocuments documents = {0};
    HelmError error;
    VEC_EACH (values, &wanted->values)
        VEC_PUSH(r->arena, &documents, (YamlDocument){*values, (*values)->span});
    return values_from_documents(r->arena, &documents, given->lineage, given, &error) ||
           refuse(r, &error);
}

bool chart_render_documents(Arena *a, const Options *options, const Input *input,
                            const KustomizeChart *wanted, KustomizeTexts *documents,
                            Confidential *secrets, Report *report)
{
    Render r = {a, options, report, .traced = true, .diags = {.arena = a}};
    GivenValues given;
    Sections crds = {0};
    const Chart *chart = chart_open(a, options, input, &given, report);
    if (!chart || !is_installable(chart, report) || !add_values(&r, wanted, &given.values))
        return false;
    bool ok = rehearse_and_render(&r, chart, given.values) &&
              (!options->include_crds || add_crds(&r, &crds));
    if (r.release.engine) {
        Confidential own = redact_chart(a, r.release.engine, given.values);
        VEC_APPEND(a, &secrets->given, &own.given);
        VEC_APPEND(a, &secrets->defaults, &own.defaults);
        VEC_APPEND(a, &secrets->templates, &own.templates);
        VEC_APPEND(a, &secrets->schemas, &own.schemas);
    }
    report_add_diags(report, &r.diags);
    if (!ok)
        return false;
    VEC_EACH (crd, &crds) {
        Str path = path_join(a, path_dir(chart->path), crd->name);
        VEC_PUSH(a, documents, source_span(source_new(a, path, crd->text)));
    }
    VEC_EACH (manifest, &r.manifests)
        VEC_PUSH(a, documents, manifest->text);
    return true;
}

typedef struct {
    Arena *arena;
    const Options *options;
    Str path, *out;
    Report *report;
    bool rendered;
} Request;

static void serve(void *request)
{
    Request *r = request;
    r->rendered = render_chart(r->arena, r->options, r->path, r->out, r->report);
}

bool chart_render(Arena *a, const Options *options, Str path, Str *out, Report *report)
{
    Request request = {a, options, path, out, report};
    GuardFailure failure;
    if (guard_run(serve, &request, &failure))
        return request.rendered;
    report->findings.len = 0; /* they may not have lost their secrets yet */
    report_limit(report, path, &failure);
    return false;
}
