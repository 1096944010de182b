/* `preflight facts`: of a cluster, of this machine, or the DaemonSet that reports every node's. */
#include "cli/commands/commands.h"
#include "cli/output/progress.h"
#include "cluster/client/collector.h"
#include "cluster/client/snapshot.h"
#include "cluster/host/survey.h"
#include "cluster/packs/platform.h"
#include "input/run.h"

/* The hostPath volumes of the given charts and manifests, and --path. */
static StrVec wanted_paths(Arena *a, const Context *context, const Arguments *given, Report *report)
{
    Report checked = {.arena = a};
    Inputs inputs = run_discover(a, context->options, &checked);
    run_inputs(context, &inputs, &checked);
    VEC_APPEND(a, &report->failures, &checked.failures);
    if (given->options.paths.len && !checked.checked.objects && !checked.failures.len)
        report_failure(report, given->options.paths.items[0],
                       "it gives no Kubernetes objects; `preflight lint` says why");

    StrVec paths = strvec_copy(a, &given->facts.paths);
    VEC_EACH (path, &checked.host_paths)
        if (!strvec_has(&paths, *path))
            VEC_PUSH(a, &paths, *path);
    return paths;
}

static Str describe_host(Arena *a, const Context *context, const Arguments *given, Report *report)
{
    HostRoot root = {a, given->facts.root.len ? given->facts.root : S("/")};
    Str node = given->facts.node.len ? given->facts.node : host_name(&root);
    if (file_info(root.folder).kind != FILE_DIRECTORY)
        report_failure(report, root.folder, "--root must be a folder");
    StrVec paths = wanted_paths(a, context, given, report);
    Str facts = host_survey(&root, context->packs, str_or(node, S("unnamed")), &paths);
    return node.len ? facts
                    : str_concat(a, facts,
                                 S("# The host has no /etc/hostname: set `node` to the Node's "
                                   "name, or pass --node.\n"));
}

static Str describe_collector(Arena *a, const Context *context, const Arguments *given,
                              Report *report)
{
    Str image = given->facts.collector_image;
    StrVec paths = wanted_paths(a, context, given, report);
    /* Its image has only the built-in packs. */
    StrVec of_packs =
        given->options.rule_dirs.len ? packs_host_paths(a, context->packs) : (StrVec){0};
    VEC_APPEND(a, &paths, &of_packs);
    return collector_manifests(a, given->options.namespace,
                               str_or(image, S("localhost/preflight:" PREFLIGHT_VERSION)), &paths);
}

static Str describe_cluster(Arena *a, const Options *options, Report *report)
{
    Snapshot snapshot = {0};
    Progress progress = progress_start(a);
    const Packs *built_in = packs_load(a, &(StrVec){0}, report);
    snapshot_take(a, options, built_in, progress,
                  options->namespace.len && !options->cluster.all_namespaces, &snapshot, report);
    progress_clear(progress);
    return snapshot.text;
}

static const char *find_misuse(const Arguments *given)
{
    const FactsArguments *facts = &given->facts;
    if (facts->host && facts->collector)
        return "--host does not go with --collector";
    if (!facts->host && (facts->root.len || facts->node.len))
        return "--root and --node need --host";
    if (!facts->collector && facts->collector_image.len)
        return "--collector-image needs --collector";
    if (!facts->host && !facts->collector && (given->options.paths.len || facts->paths.len))
        return "a PATH or --path needs --host or --collector";
    return NULL;
}

int command_facts(Arena *a, const Arguments *arguments)
{
    const char *misuse = find_misuse(arguments);
    if (misuse) {
        output_error("%s", misuse);
        return STATUS_NOT_CHECKED;
    }
    Options *options = NEW(a, Options);
    *options = arguments_options(arguments);
    options->mode = MODE_LINT;
    options->no_explore = true;

    Report report = {.arena = a};
    Context *context = NEW(a, Context);
    Str text = {0};
    if (!arguments->facts.host && !arguments->facts.collector)
        text = describe_cluster(a, options, &report);
    else if (context_load(a, options, context, &report))
        text = (arguments->facts.host ? describe_host : describe_collector)(a, context, arguments,
                                                                            &report);

    VEC_EACH (entry, &report.unchecked)
        output_error("left out %.*s: %.*s", STR_ARG(entry->what), STR_ARG(entry->why));
    output_failures(&report);
    return report.failures.len ? STATUS_NOT_CHECKED : command_print(text);
}
