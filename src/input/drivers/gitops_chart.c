/* The release's author can change its values and little else. So only what these values render is
 * checked, and gitops_findings.c tells which of that is theirs to mend. */
#include "input/drivers/gitops_chart.h"

#include "base/os/file.h"
#include "cluster/facts/facts.h"
#include "input/drivers/chart_gaps.h"
#include "input/drivers/gitops_findings.h"
#include "input/fetch/versions.h"
#include "kube/kustomize/tree.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "lint/template/static.h"
#include "search/trial/open.h"
#include "search/trial/redact.h"

typedef struct {
    Install *install;
    Context context;
    Input input;
    ChartRun run;
    Evaluation *given;
    Report report; /* of this chart alone, for the masking */
} Checker;

static Str what_is_checked(const Install *install)
{
    return str_concat(install->scope->arena, S("the chart of "),
                      object_title(install->scope->arena, install->owner));
}

/* With no version, a chart of the tree that has the same name is as likely another one. */
static ChartPlace find_chart(const Checker *c)
{
    const Install *install = c->install;
    ChartRequest request = install->request;
    if (install->path.len)
        return (ChartPlace){CHART_AT_ITS_PATH, install->path};
    bool is_open = text_is_open(request.name) || text_is_open(request.version) ||
                   text_is_open(request.repository) || text_is_open(request.tag);
    if (!request.name.len || !c->input.charts || is_open ||
        str_starts(request.repository, S("file:")))
        return (ChartPlace){CHART_NOWHERE, .why = is_open ? S("a variable says which one it is")
                                                          : install->why_not};
    if (version_is_exact(request.tag))
        request.version = request.tag;
    request.takes_no_stand_in = STR_IN(request.version, "", "*");
    ChartPlace place = c->input.charts->find(c->input.charts, install->scope->arena, &request);
    if (place.where == CHART_NOWHERE)
        place.why = S("it is not in the repository; pass --fetch-charts");
    return place;
}

static Chart *load_chart(Checker *c)
{
    Install *install = c->install;
    Arena *a = install->scope->arena;
    ChartPlace place = find_chart(c);
    if (place.where == CHART_NOT_FETCHED)
        report_failure(&c->report, what_is_checked(install), "%.*s", STR_ARG(place.why));
    else if (place.why.len)
        report_unchecked(&c->report, what_is_checked(install), "%.*s", STR_ARG(place.why));
    if (!place.path.len)
        return NULL;
    if (place.where == CHART_BY_NAME)
        report_unchecked(
            &c->report, str_format(a, "the published chart `%.*s`", STR_ARG(install->request.name)),
            "the one at `%.*s` stands in for it", STR_ARG(place.path));
    ChartOptions options = {install->options.helm_version, c->input.tree, c->input.charts,
                            place.archive};
    HelmError error;
    Chart *chart = chart_load(a, place.path, &options, &error);
    if (!chart)
        chart_report_error(a, &install->options, &error, &c->report);
    c->input.path = place.path;
    return chart;
}

/* Every "group/v1" or "group/v1/Kind" in quotes, in the templates that ask what a cluster serves.
 */
static StrVec apis_asked_for(const ChartRun *run)
{
    StrVec apis = {0};
    VEC_EACH (template, &run->engine->templates) {
        Str text = template->source->text, piece;
        if (!str_contains(text, S("APIVersions")))
            continue;
        while (str_next(&text, '"', &piece)) {
            Str group, rest;
            if (str_cut(piece, '/', &group, &rest) && str_starts(rest, S("v")) &&
                str_has_char(group, '.') && str_is_alnum_or(piece, "./-") &&
                !kube_group_is_builtin(group))
                VEC_PUSH(run->arena, &apis, piece);
        }
    }
    return apis;
}

/* A chart may refuse to render until Prometheus' CRDs are there. In a repository of many releases
 * they come from another one, so that refusal proves nothing. */
static Evaluation *render(Checker *c)
{
    ChartRun *run = &c->run;
    Evaluation *given = chart_evaluate(run, run->arena, value_nil(), 0);
    StrVec apis = given->refusals.len ? apis_asked_for(run) : (StrVec){0};
    if (!apis.len)
        return given;
    ChartRun *richer = arena_copy(run->arena, run, sizeof *run);
    VEC_APPEND(run->arena, &apis, &run->target.api_versions);
    richer->target.api_versions = apis;
    Evaluation *other = chart_evaluate(richer, run->arena, value_nil(), 0);
    if (other->refusals.len >= given->refusals.len)
        return given;
    run->target = richer->target;
    return other;
}

static void post_render(Checker *c, const Node *settings)
{
    Arena *a = c->run.arena;
    Release *release = &c->given->release;
    Objects objects = {0};
    Node rendered = tree_empty(NODE_LIST, settings->span);
    VEC_EACH (object, &release->objects) {
        if ((*object)->from_crds_folder)
            VEC_PUSH(a, &objects, *object);
        else
            tree_append(a, &rendered, *(*object)->root);
    }
    const KustomizeBuild *build = kustomize_transform(a, &rendered, settings);
    Objects changed = catalog_objects_of(a, build);
    VEC_APPEND(a, &objects, &changed);
    release->objects = objects;
    Lint *lint = lint_new(&c->context, release, &c->given->diags);
    /* The object that a patch is for may be among those that we could not render. */
    for (size_t i = 0; i < build->faults.len && !release->incomplete; i++)
        lint_kustomize_fault(lint, &build->faults.items[i]);
}

static void check_render(void *checker)
{
    Checker *c = checker;
    ChartRun *run = &c->run;
    const Install *install = c->install;
    chart_gaps_list(run, &c->report);
    chart_read_crds(run, &(Report){.arena = run->arena});
    run->target = chart_flag_target(c->context.options);
    run->target = chart_target_at(run, run->arena, chart_choose_kube_version(run));
    Evaluation *given = c->given = render(c);
    given->release.incomplete |= install->unknown_values.len > 0;
    NODE_EACH_ITEM (renderer, install->post_renderers)
        if (node_count(node_get(renderer, "kustomize")))
            post_render(c, node_get(renderer, "kustomize"));
    chart_evaluate_more(run, given, EVALUATE_STRUCTURE | EVALUATE_ENVIRONMENT);
    Lint *lint = lint_new(&c->context, NULL, &given->diags);
    lint_chart(lint, run);
    lint_reads(lint, run, &(FieldReads){0});
    gitops_findings_report(install, run, given, &c->report);
    VEC_EACH (item, &given->diags.unchecked)
        report_unchecked(&c->report, item->what, "%.*s", STR_ARG(item->why));
    report_add_report(&c->report, &given->report);
    c->report.checked.objects += given->release.objects.len;
    VEC_EACH (object, &given->release.objects)
        if (gitops_kind(*object) != GITOPS_NONE && gitops_kind(*object) != GITOPS_OTHER)
            report_unchecked(&c->report, what_is_checked(install),
                             "what its own Applications or HelmReleases deploy is not followed");
}

static Confidential confide(Arena *a, void *checker)
{
    const Checker *c = checker;
    Confidential what = redact_chart(a, c->run.engine, c->run.given);
    VEC_APPEND(a, &what.entries, &c->install->secrets);
    if (c->given)
        what.rendered = c->given->release.objects;
    return what;
}

static bool compile(Checker *c)
{
    Install *install = c->install;
    ChartRun *run = &c->run;
    HelmError error;
    run->given = install->given.values;
    run->engine =
        helm_engine_new(run->arena, install->chart, install->options.helm_version, true, &error);
    if (run->engine && helm_engine_compile(run->engine, NULL, &error))
        return true;
    chart_report_error(run->arena, &install->options, &error, &c->report);
    return false;
}

/* A name that still has a variable in it would make every object's name invalid. */
static void settle_target(Checker *c)
{
    Options *options = &c->install->options;
    if (text_is_open(options->release))
        options->release = (Str){0};
    if (text_is_open(options->namespace))
        options->namespace = (Str){0};
    if (options->kube_version.len &&
        kube_version_minor(options->kube_version, &c->context.kube_minor))
        c->context.kube_version = options->kube_version;
    c->context.options = options;
    c->context.is_deployed = true;
    c->context.pool = NULL;
}

void gitops_chart_check(const Context *context, const Input *input, Install *install,
                        void (*gather_values)(Install *))
{
    Arena *a = install->scope->arena;
    Report *report = install->scope->report;
    Checker c = {install,
                 *context,
                 {INPUT_CHART, .tree = input->tree, .charts = input->charts},
                 .report = {.arena = report->arena}};
    c.run = (ChartRun){.arena = a, .context = &c.context, .input = &c.input};
    settle_target(&c);
    install->chart = load_chart(&c);
    install->given.values = values_empty(a);
    gather_values(install);
    VEC_EACH (error, &install->errors)
        chart_report_error(a, &install->options, error, &c.report);
    if (install->chart && install->unknown_values.len)
        report_unchecked(
            &c.report, what_is_checked(install),
            "it also takes values from %.*s, so only those that could be read were checked",
            STR_ARG(install->unknown_values));
    /* A run on changed files: all else that the check reads lies in the files just loaded. */
    if (install->chart && !install->errors.len && !watch_is_untouched() && compile(&c))
        redact_after(check_render, confide, &c, &c.report);
    report_merge(report, &c.report);
}
