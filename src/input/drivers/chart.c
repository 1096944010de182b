/* `lint` and `check` on one chart: the given values first, then the other branches. */
#include "input/drivers/chart.h"
#include "base/core/watch.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/system/system.h"
#include "cluster/facts/facts.h"
#include "helm/chart/values.h"
#include "helm/history/upgrade.h"
#include "input/drivers/chart_alone.h"
#include "input/drivers/chart_gaps.h"
#include "input/drivers/drivers.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "lint/template/templates.h"
#include "search/branches/judge/given.h"
#include "search/branches/search/explore.h"
#include "search/ci/ci_values.h"
#include "search/fix/templates.h"
#include "search/joints/trials.h"
#include "search/remedy/remedy.h"
#include "search/trial/open.h"
#include "search/trial/redact.h"
#include "search/trial/refusal.h"
#include "syntax/yaml/memo.h"

static void note_sources(const ChartRun *run, Report *report)
{
    report->checked.charts++;
    VEC_EACH (unit, &run->engine->units) {
        report_add_source(report, (*unit)->chart->metadata.root->span.source);
        if ((*unit)->chart->values_source)
            report_add_source(report, (*unit)->chart->values_source);
    }
    VEC_EACH (template, &run->engine->templates)
        report_add_source(report, template->source);
    VEC_EACH (document, &run->values_files)
        report_add_source(report, document->span.source);
}

static void check_as_loaded(const ChartRun *run, Report *report)
{
    Diags diags = {.arena = run->arena};
    lint_chart(lint_new(run->context, NULL, &diags), run);
    report_add_diags(report, &diags);
}

static bool has_refusal_at(const Evaluation *evaluation, Span at)
{
    VEC_EACH (d, &evaluation->refusals)
        if ((*d)->at.source == at.source && (*d)->at.start == at.start)
            return true;
    return false;
}

/* To an author who gave no values, `required` and `fail` are the chart working as meant, and the
 * explorer gets past them. They stay errors where one of the user's flags brings them on. */
static void soften_refusals(const ChartRun *run, Evaluation *given)
{
    const Options *options = run->context->options;
    if (options->mode != MODE_LINT || options->no_explore || run->given.as.map->len ||
        given->refusals.len == 0)
        return;
    ChartRun *plain = arena_copy(run->arena, run, sizeof *run);
    plain->target = (HelmTarget){.namespace = options->namespace.len ? S("preflight") : S("")};
    plain->target = chart_target_at(plain, run->arena,
                                    options->kube_version.len ? S(KUBE_NEWEST_VERSION)
                                                              : run->target.kube_version);
    const Evaluation *baseline = chart_evaluate(plain, run->arena, value_nil(), 0);
    VEC_EACH (d, &given->refusals) {
        if (!has_refusal_at(baseline, (*d)->at))
            continue;
        (*d)->severity = SEVERITY_NOTE;
        diag_note(*d, "the chart does not install with its defaults alone");
    }
}

/* An upgrade may render with other values than the chart's and the user's. */
static void explain_recorded_values(const ChartRun *run, Evaluation *given)
{
    const Context *context = run->context;
    bool is_unread = upgrade_lacks_values(context, run->given);
    bool has_old_defaults =
        context->options->install.reuse_values && context->history && context->history->is_read;
    if (is_unread)
        diags_unchecked(&given->diags, S("the values that the upgrade keeps from the release"),
                        context->history->why);
    VEC_EACH (d, &given->diags.list) {
        if (is_unread && (*d)->asks_for_values) {
            (*d)->severity = SEVERITY_NOTE;
            diag_note(*d, "the values that the upgrade keeps may have this");
        } else if (has_old_defaults && check_of((*d)->rule)->finds == FINDS_CRASH) {
            diag_note(*d, "--reuse-values also keeps the old chart's defaults, and ignores this "
                          "one's; --reset-then-reuse-values does not");
        }
    }
}

/* Helm stops at a refusal, which is often there to keep an empty field from being installed. */
static bool is_refused(const Evaluation *given)
{
    VEC_EACH (d, &given->refusals)
        if ((*d)->severity == SEVERITY_ERROR)
            return true;
    return false;
}

/* All of an evaluation but its diagnostics. */
static void report_the_rest(const Evaluation *given, Report *report)
{
    VEC_EACH (item, &given->diags.unchecked)
        report_unchecked(report, item->what, "%.*s", STR_ARG(item->why));
    report_add_report(report, &given->report);
    report->checked.objects += given->release.objects.len;
}

/* One chart's check. Steps that run side by side write different fields. */
typedef struct {
    ChartRun *run;
    Report *report;
    Evaluation *given;
    bool is_turned_down;
    size_t reported;  /* of its diagnostics */
    StrVec looked_up; /* the secrets that it read from the cluster */
    Arena *subject_arena;
    Subject *subject; /* NULL unless branches are explored */
    Explorer *explorer;
    bool search_failed; /* at a limit; the other steps still report */
    GuardFailure search_failure;
    CiValues *ci_values;
    JointTrials *joints;
    StaticRules *static_rules;
} Steps;

static bool reports_branches(const Options *options)
{
    return options->mode == MODE_LINT && !options->no_explore;
}

/* What a chart renders from values that it turns down need not fit together, and whoever gives it
 * the values that it asks for fills in its other blanks too. */
static bool waits_for_values(const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    bool is_blank = STR_IN(span_text(d->at), "", "\"\"", "null");
    return finds == FINDS_BROKEN_REFERENCE || (finds == FINDS_MISSING_FIELD && is_blank);
}

static void report_given(Steps *s, RemedySearch *search)
{
    Arena *kept = s->report->arena;
    for (; s->reported < s->given->diags.list.len; s->reported++) {
        const Diag *d = s->given->diags.list.items[s->reported];
        if (check_of(d->rule)->finds == FINDS_MISSING_FIELD && is_refused(s->given))
            continue;
        if (s->is_turned_down && waits_for_values(d))
            continue;
        Finding *finding = report_add_diag(s->report, d);
        const char *excuse = chart_why_not_installed(s->run, s->given, d);
        if (excuse) {
            finding->severity = SEVERITY_NOTE;
            VEC_PUSH(kept, &finding->notes, str_from(excuse));
        }
        Str remedy = search ? remedy_find(search, d) : S("");
        if (remedy.len)
            finding->remedy = (Setting){.values_json = str_copy(kept, remedy),
                                        .chart = str_copy(kept, s->run->input->path)};
    }
}

static void check_structure(void *steps)
{
    Steps *s = steps;
    s->given = chart_evaluate(s->run, s->run->arena, value_nil(), EVALUATE_STRUCTURE);
    s->is_turned_down = chart_is_refused(s->given);
    chart_list_looked_up(s->given, s->run->arena, &s->looked_up);
    soften_refusals(s->run, s->given);
    explain_recorded_values(s->run, s->given);
    report_given(s, NULL);
}

/* A fix must keep every other branch as it is, even if their findings are not wanted. */
static void study_templates(void *steps)
{
    Steps *s = steps;
    const Options *options = s->run->context->options;
    if (reports_branches(options) || options->fix || options->diff)
        s->subject = subject_of_chart(s->run, s->subject_arena);
}

static void check_environment(void *steps)
{
    Steps *s = steps;
    RemedySearch *search =
        s->run->context->options->no_explore ? NULL : remedy_search_new(s->run, s->given);
    if (search)
        s->given->release.optional_crds = remedy_optional_crds(search);
    chart_evaluate_more(s->run, s->given, EVALUATE_ENVIRONMENT);
    report_given(s, search);
    report_the_rest(s->given, s->report);
}

static void search_pages(void *explorer)
{
    explore_search(explorer);
}

static void confirm_pages(void *explorer)
{
    explore_confirm(explorer);
}

static void explore_with(Steps *s, PoolStep *part)
{
    if (s->explorer && !s->search_failed)
        s->search_failed = !guard_try(part, s->explorer, &s->search_failure);
}

static void search_branches(void *steps)
{
    explore_with(steps, search_pages);
}

static void confirm_suspects(void *steps)
{
    explore_with(steps, confirm_pages);
}

static void try_joints(void *steps)
{
    Steps *s = steps;
    if (s->joints)
        joint_trials_run(s->joints, s->explorer);
}

static void survey_ci_values(void *steps)
{
    Steps *s = steps;
    if (s->ci_values)
        ci_values_survey(s->ci_values);
}

static void check_statically(void *steps)
{
    Steps *s = steps;
    if (s->static_rules)
        static_rules_check(s->static_rules);
}

/* Its templates run only inside other charts, so all that shows here is whether they parse. */
static void check_library(void *steps)
{
    const ChartRun *run = ((Steps *)steps)->run;
    Report *report = ((Steps *)steps)->report;
    Diags diags = {.arena = run->arena};
    Lint *lint = lint_new(run->context, NULL, &diags);
    lint_chart(lint, run);
    VEC_EACH (template, &run->engine->templates)
        if (template->error)
            lint_template_error(lint, template->error);
    report_add_diags(report, &diags);
    report_unchecked(report, str_format(run->arena, "what %.*s renders", STR_ARG(run->input->path)),
                     "it is a library chart: check a chart that depends on it");
}

/* What the later steps read, settled before any of them starts. */
static void prepare_branches(Steps *s)
{
    ChartRun *run = s->run;
    run->rendered_crds = s->given->release.crds;
    VEC_EACH (object, &s->given->release.objects)
        map_add(run->arena, &run->checked, span_text((*object)->document));
    if (s->subject)
        run->usage = s->subject->usage;
    if (s->report->failures.len || s->given->report.failures.len)
        return;
    s->static_rules = static_rules_begin(run);
    if (s->subject)
        s->explorer = explore_begin(s->subject, run->arena, s->report);
    if (reports_branches(run->context->options))
        s->ci_values = ci_values_begin(run, s->report);
}

static void report_branches(Steps *s)
{
    ChartRun *run = s->run;
    Report unwanted = {.arena = run->arena};
    Exploration explored = {0};
    if (s->explorer && !s->search_failed)
        explored = explore_report(s->explorer,
                                  reports_branches(run->context->options) ? s->report : &unwanted);
    if (s->explorer && !s->search_failed && reports_branches(run->context->options))
        given_excuse_blanks(s->subject, run->arena, s->report);
    if (s->ci_values)
        ci_values_report(s->ci_values, s->report);
    if (s->joints)
        joint_trials_report(s->joints, s->report);
    if (s->static_rules)
        static_rules_report(s->static_rules, s->report);
    if (s->search_failed)
        guard_raise(s->search_failure);
    fix_chart(run, &explored, s->report);
}

/* Only the first step of each group may use the run's arena, or the report. */
static void check_renders(void *steps)
{
    Steps *s = steps;
    ChartRun *run = s->run;
    Pool *pool = run->context->pool;
    if (!run->context->options->no_explore) {
        /* Many renders are to come, each much like the last. */
        run->engine->memo = yaml_memo_new(run->arena);
        system_keep_freed_memory();
    }
    chart_read_crds(run, s->report);
    run->target = chart_flag_target(run->context->options);
    run->target = chart_target_at(run, run->arena, chart_choose_kube_version(run));
    check_as_loaded(run, s->report);
    pool_side_by_side(pool, (PoolStep *[]){check_structure, study_templates, NULL}, s);
    prepare_branches(s);
    pool_side_by_side(
        pool, (PoolStep *[]){check_environment, search_branches, survey_ci_values, NULL}, s);
    if (s->explorer && !s->search_failed && reports_branches(run->context->options))
        s->joints = joint_trials_begin(s->subject, run->arena, s->given);
    pool_side_by_side(pool, (PoolStep *[]){confirm_suspects, try_joints, check_statically, NULL},
                      s);
    if (s->report->failures.len == 0)
        report_branches(s);
    if (s->given->lacks_own_text)
        chart_gaps_fail(run, s->report);
    else if (chart_needs_parent(run, s->given))
        chart_fail_without_parent(run, s->report);
}

static Confidential confide(Arena *a, void *steps)
{
    const Steps *s = steps;
    Confidential what = redact_chart(a, s->run->engine, s->run->given);
    what.flags = &s->run->context->options->values;
    if (s->given)
        what.rendered = s->given->release.objects;
    what.looked_up = s->looked_up;
    if (s->ci_values)
        ci_values_confide(s->ci_values, a, &what);
    /* The search copies values from these files into its witnesses. */
    for (size_t i = 0; s->subject && i < s->subject->scopes.len; i++)
        VEC_APPEND(a, &what.defaults, &s->subject->scopes.items[i].samples);
    return what;
}

void chart_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    context = upgrade_settle(a, context);
    const Options *options = context->options;
    ChartRun run = {.arena = a, .context = context, .input = input};
    GivenValues given;
    const Chart *chart = chart_open(a, options, input, &given, report);
    /* An Application may have stopped giving this folder a value that it needs. */
    if (input->repository)
        watch_note(ACCESS_CLUE,
                   path_relative(a, input->tree, path_resolve(a, dir_current(a), input->path)));
    /* A run on changed files: all else that the check reads lies in the folders just loaded. */
    if (watch_is_untouched())
        return;
    HelmError error;
    if (chart) {
        run.engine = helm_engine_new(a, chart, options->helm_version, true, &error);
        if (!run.engine || !helm_engine_compile(run.engine, context->pool, &error)) {
            chart_report_error(a, options, &error, report);
            chart = NULL;
        }
    }
    if (!chart) {
        report->checked.charts += report->failures.len == 0;
        return;
    }
    run.given = upgrade_values(a, context, given.values, run.engine);
    VEC_APPEND(a, &run.values_files, &chart->values);
    VEC_APPEND(a, &run.values_files, &given.documents);
    note_sources(&run, report);
    chart_gaps_list(&run, report);
    Steps steps = {.run = &run, .report = report, .subject_arena = arena_child(a)};
    redact_after(chart_is_library(chart) ? check_library : check_renders, confide, &steps, report);
}
