/* `preflight lint` and `preflight check`: choose the inputs, check them, sift the findings, print.
 */
#include "cli/commands/commands.h"
#include "cli/commands/publish.h"
#include "cli/commands/workspace.h"
#include "cli/filter/baseline.h"
#include "cli/filter/changed.h"
#include "cli/filter/fixes.h"
#include "cli/filter/hook.h"
#include "cli/filter/policy.h"
#include "cli/filter/suppress.h"
#include "cli/output/helm_command.h"
#include "cli/output/progress.h"
#include "input/discover/walk.h"
#include "input/run.h"

enum { RUNS_OF_A_CHART_LIMIT = 1000 };

typedef struct {
    Arena *arena;
    const Arguments *given;
    Arguments arguments; /* with the config folded in */
    Workspace workspace;
    Options options;
    Context context;
    Baseline baseline;
    Changes *changes; /* NULL when everything is checked */
    Inputs inputs;
    size_t repeats; /* inputs that are a chart once more, under other options */
    Scopes scopes;
    Report report;
    ReportView view;
} Run;

static bool load_settings(Run *run)
{
    Arena *a = run->arena;
    bool opened = workspace_open(a, run->given, &run->workspace, &run->report);
    run->arguments = workspace_arguments(a, &run->workspace, run->given);
    run->options = arguments_options(&run->arguments);
    if (run->options.paths.len == 0 && !run->options.cluster.installed)
        VEC_PUSH(a, &run->options.paths, S("."));

    Str baseline = run->workspace.baseline;
    return opened && (baseline.len == 0 || baseline_load(a, baseline, run->given->write_baseline,
                                                         &run->baseline, &run->report));
}

static bool find_changes(Run *run)
{
    const Workspace *w = &run->workspace;
    if (run->given->changed_since.len == 0) {
        if (run->options.changed_files)
            run->changes = changes_listed(run->arena, w->repository, &run->options.paths);
        return true;
    }
    /* From further down, git could take a stranger's folder for a repository, and obey its config.
     */
    Str root = str_or(walk_repository(run->arena, w->start), w->start);
    Changes *changes = changes_since(run->arena, root, run->given->changed_since, &run->report);
    if (changes && !changes_touch(changes, w->config.file) &&
        !changes_touch(changes, w->baseline) && !changes_touch_options(changes, &run->options))
        run->changes = changes;
    return changes != NULL;
}

/* Appends the input once for each set of options that it needs checking under. */
static void add_runs(Run *run, Input input, Inputs *runs)
{
    Arena *a = run->arena;
    OptionsList list = {0};
    if (input.kind == INPUT_CHART)
        list = workspace_chart_options(a, &run->workspace, run->given, &run->options, input.path);
    if (list.len > RUNS_OF_A_CHART_LIMIT) {
        report_failure(&run->report, input.path,
                       "the config checks it more than the limit of %d times",
                       RUNS_OF_A_CHART_LIMIT);
        return;
    }
    bool changed = !run->changes || changes_touch_input(run->changes, &input);
    if (list.len == 0 && changed)
        VEC_PUSH(a, runs, input);

    size_t before = runs->len;
    VEC_EACH (options, &list) {
        Context *context = NEW(a, Context);
        input.context = context;
        if ((changed || changes_touch_options(run->changes, *options)) &&
            context_with_options(&run->context, *options, context, &run->report))
            VEC_PUSH(a, runs, input);
    }
    run->repeats += runs->len > before ? runs->len - before - 1 : 0;
}

static void check_inputs(Run *run)
{
    Report *report = &run->report;
    Report discovery = {.arena = run->arena};
    Inputs found = run_discover(run->arena, &run->options, &discovery);
    /* Said once, so that the shards add up to one run; but a failure fails every shard. */
    if (!shard_has(run->given->shard, 0))
        discovery.unchecked.len = 0;
    report_merge(report, &discovery);
    if (run->options.changed_files)
        found = hook_join_plain_files(run->arena, &run->options, &found);

    bool all_kept = true;
    for (size_t i = 0; i < found.len; i++) {
        size_t before = run->inputs.len;
        if (shard_has(run->given->shard, i))
            add_runs(run, found.items[i], &run->inputs);
        all_kept = all_kept && run->inputs.len > before;
    }
    run_inputs(&run->context, &run->inputs, report);
    report->checked.charts -= MIN(run->repeats, report->checked.charts);

    bool may_be_empty = run->options.changed_files || !all_kept;
    if (!may_be_empty && !run_checked_anything(report) &&
        report->failures.len + report->findings.len == 0)
        report_failure(report, S("nothing to check"),
                       "found no Kubernetes manifest, chart, Dockerfile or image");
}

/* The command line does not show what the config added for one chart. */
static void note_configured_flags(Run *run)
{
    Arena *a = run->arena;
    VEC_EACH (each, &run->report.findings) {
        Finding *f = *each;
        Str flags = f->options && f->options != &run->options ? helm_command_given(a, f) : S("");
        if (flags.len > 0)
            VEC_PUSH(a, &f->notes,
                     str_format(a, "checked with %.*s, as the config says", STR_ARG(flags)));
    }
}

static void sift_findings(Run *run)
{
    Report *report = &run->report;
    run->scopes = scopes_new(run->arena, &run->inputs);
    run->view.scopes = &run->scopes;
    Policy policy =
        policy_new(run->arena, &run->workspace.config, &run->options, &run->given->disabled_rules);

    report_finish(report);
    run->view.suppressed = suppress_findings(report, &run->scopes, &run->options);
    policy_apply(&policy, report);
    if (run->changes)
        changes_filter_report(run->changes, &run->inputs, report);
    fixes_keep_wanted(report);
    if (run->options.fix && !run->options.diff)
        run->view.fixed = fixes_write(report);
    report_finish(report);
    note_configured_flags(run);

    if (run->given->write_baseline && run->inputs.len > 0 &&
        baseline_write(&run->baseline, &run->scopes, report))
        output_error("wrote %.*s; commit it, and only new findings will fail",
                     STR_ARG(run->baseline.file));
    run->view.baselined = baseline_apply(&run->baseline, report);
}

int command_lint(Arena *a, const Arguments *arguments)
{
    /* In the arena: threads and findings point into it until the arena goes. */
    Run *run = NEW(a, Run);
    *run = (Run){.arena = a, .given = arguments, .report = {.arena = a}};
    run->context.progress = progress_start(a);

    bool ready = load_settings(run) && find_changes(run) &&
                 context_load(a, &run->options, &run->context, &run->report);
    if (ready)
        check_inputs(run);
    progress_clear(run->context.progress);
    if (ready)
        sift_findings(run);

    run->view.report = &run->report;
    run->view.options = &run->options;
    run->view.never_fails = str_is(run->arguments.fail_on, "never");
    run->view.verbose = arguments->verbose;
    run->view.working_dir = run->workspace.working_dir;
    run->view.repository = run->workspace.repository;
    if (!publish_report(a, arguments, &run->view, &run->report))
        return STATUS_NOT_CHECKED;
    int status = report_exit_status(&run->report, run->options.fail_on);
    return status == STATUS_FINDINGS && run->view.never_fails ? STATUS_CLEAN : status;
}
