/* `lint`, `check` and `diagnose`: choose the inputs, check them, sift the findings, print. */
#include "base/os/path.h"
#include "cli/commands/commands.h"
#include "cli/commands/publish.h"
#include "cli/commands/workspace.h"
#include "cli/filter/baseline.h"
#include "cli/filter/causes.h"
#include "cli/filter/changed.h"
#include "cli/filter/earlier.h"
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
    Changes *changes;  /* NULL without --changed-since and --changed-files */
    bool is_selective; /* only what the changes can affect is checked */
    Inputs inputs;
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
    /* A hook names no file when the commit only deletes. */
    bool needs_no_path = run->options.cluster.installed || run->options.changed_files;
    if (run->options.paths.len == 0 && !needs_no_path)
        VEC_PUSH(a, &run->options.paths, run->options.mode == MODE_DIAGNOSE ? S("-") : S("."));

    Str baseline = run->workspace.baseline;
    return opened && (baseline.len == 0 || baseline_load(a, baseline, run->given->write_baseline,
                                                         &run->baseline, &run->report));
}

static bool find_changes(Run *run)
{
    Arena *a = run->arena;
    const Workspace *w = &run->workspace;
    /* From further down, git could take a stranger's folder for a repository, and obey its config.
     */
    Str repository = walk_repository(a, w->start), ref = run->given->changed_since;
    if (ref.len > 0)
        run->changes = changes_since(a, str_or(repository, w->start), ref, &run->report);
    else if (run->options.changed_files)
        run->changes = changes_listed(a, repository, &run->options.paths);
    return ref.len == 0 || run->changes;
}

/* One that was deleted counts too, wherever it would have been found. */
static bool config_or_baseline_changed(const Run *run)
{
    const Workspace *w = &run->workspace;
    MAP_EACH (file, &run->changes->files) {
        Str folder = path_dir(file->key);
        bool is_on_the_way = path_within(w->start, folder) || path_within(w->working_dir, folder);
        if (is_on_the_way && STR_IN(path_base(file->key), CONFIG_FILE_NAME, CONFIG_OTHER_FILE_NAME,
                                    BASELINE_FILE_NAME))
            return true;
    }
    return changes_touch(run->changes, w->config.file) || changes_touch(run->changes, w->baseline);
}

/* A change to what all inputs share affects them all. */
static bool load_context(Run *run)
{
    Watch *watch = run->changes ? changes_watch(run->changes) : NULL;
    watch_swap(watch);
    bool loaded = context_load(run->arena, &run->options, &run->context, &run->report);
    watch_swap(NULL);
    run->is_selective = watch && !watch->touched && !config_or_baseline_changed(run) &&
                        !changes_touch_images(run->changes, &run->options.images);
    return loaded;
}

static void add_run(Run *run, Input input)
{
    if (run->is_selective)
        input.watch = changes_watch_input(run->changes, &input);
    /* An image is large, and depends on no file but its own. */
    bool is_old_image = input.kind == INPUT_IMAGE && input.watch && !input.watch->touched;
    if (!is_old_image)
        VEC_PUSH(run->arena, &run->inputs, input);
}

/* Adds the input once for each set of options that it needs checking under. */
static void add_runs(Run *run, Input input)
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
    if (list.len == 0)
        add_run(run, input);
    VEC_EACH (options, &list) {
        Context *context = NEW(a, Context);
        input.context = context;
        if (context_with_options(&run->context, *options, context, &run->report))
            add_run(run, input);
    }
}

static void forget_unaffected(Inputs *inputs)
{
    size_t kept = 0;
    VEC_EACH (input, inputs)
        if (!input->watch || input->watch->touched)
            inputs->items[kept++] = *input;
    inputs->len = kept;
}

/* The inputs that are a chart once more, under other options. */
static size_t count_repeats(const Inputs *inputs)
{
    size_t repeats = 0;
    for (size_t i = 1; i < inputs->len; i++) {
        const Input *input = &inputs->items[i];
        repeats += input->kind == INPUT_CHART && str_eq(input->path, input[-1].path);
    }
    return repeats;
}

static Inputs discover(Run *run, Report *report)
{
    if (run->options.changed_files)
        return hook_discover(run->changes, &run->options, report);
    if (run->changes)
        return changes_discover(run->changes, &run->options, report);
    return run_discover(run->arena, &run->options, report);
}

static void check_inputs(Run *run)
{
    Report *report = &run->report;
    Report discovery = {.arena = run->arena};
    Inputs found = discover(run, &discovery);
    /* Said once, so that the shards add up to one run; but a failure fails every shard. */
    if (!shard_has(run->given->shard, 0))
        discovery.unchecked.len = 0;
    report_merge(report, &discovery);

    for (size_t i = 0; i < found.len; i++)
        if (shard_has(run->given->shard, i))
            add_runs(run, found.items[i]);
    run_inputs(&run->context, &run->inputs, report);
    forget_unaffected(&run->inputs);
    size_t repeats = count_repeats(&run->inputs);
    report->checked.charts -= MIN(repeats, report->checked.charts);

    bool may_be_empty = run->options.changed_files || run->inputs.len - repeats < found.len;
    if (!may_be_empty && !run_checked_anything(report) &&
        report->failures.len + report->findings.len == 0)
        report_failure(report, S("nothing to check"),
                       "found no Kubernetes manifest, chart, Dockerfile or image");
}

/* The command line does not show what the config added for one chart. */
static void note_configured_flags(Run *run)
{
    Arena *a = run->arena;
    if (run->workspace.config.charts.len == 0)
        return;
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
    if (run->is_selective)
        earlier_drop_old_findings(run->changes, &run->context, &run->inputs, report);
    policy_apply(&policy, report);
    fixes_keep_wanted(report);
    if (run->options.fix && !run->options.diff)
        run->view.fixed = fixes_write(report);
    report_finish(report);
    note_configured_flags(run);

    if (run->given->write_baseline && run->inputs.len > 0 &&
        baseline_write(&run->baseline, &run->scopes, report))
        output_error("wrote %.*s; commit it, and only new findings will fail",
                     STR_ARG(run->baseline.file));
    run->view.baselined = baseline_apply(&run->baseline, &run->scopes, report);
    causes_join(report, &run->scopes);
}

int command_lint(Arena *a, const Arguments *arguments)
{
    /* In the arena: threads and findings point into it until the arena goes. */
    Run *run = NEW(a, Run);
    *run = (Run){.arena = a, .given = arguments, .report = {.arena = a}};
    run->context.progress = progress_start(a);

    bool ready = load_settings(run) && find_changes(run) && load_context(run);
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
