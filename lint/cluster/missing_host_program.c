/* Some components enter the host and run its programs, which no image can bring along. */
#include "lint/cluster/host_mounts.h"

static Truth host_has(const HostFacts *host, const StrVec *paths)
{
    Truth answer = TRUTH_NO;
    VEC_EACH (path, paths) {
        HostPathKind kind = host_path_kind(host, *path);
        if (kind == HOST_PATH_FILE)
            return TRUTH_YES;
        if (kind == HOST_PATH_UNKNOWN)
            answer = TRUTH_UNKNOWN;
    }
    return answer;
}

static void check_need(Lint *lint, const Workload *workload, const Part *part,
                       const HostProgramNeed *need)
{
    Arena *a = lint->arena;
    StrVec paths = host_program_paths(a, need->name);
    bool certain;
    ClusterNodes hosts = workload_hosts(lint_survey(lint), workload, &certain), lacking = {0};
    bool unknown = !hosts.len;
    VEC_EACH (node, &hosts) {
        Truth has = host_has((*node)->host, &paths);
        unknown = unknown || has == TRUTH_UNKNOWN;
        if (has == TRUTH_NO)
            VEC_PUSH(a, &lacking, *node);
    }
    if (unknown)
        lint_unchecked(lint, str_format(a, "whether the nodes have `%.*s`", STR_ARG(need->name)),
                       "%.*s runs it there; add the output of `preflight facts --host`",
                       STR_ARG(part->component->title));
    if (!lacking.len)
        return;
    Diag *d =
        lint_report(lint, container_span(part->program->container),
                    "%.*s runs `%.*s` on the host, and %.*s %s it", STR_ARG(part->component->title),
                    STR_ARG(need->name), STR_ARG(cluster_nodes_text(a, &lacking)),
                    lacking.len == 1 ? "lacks" : "lack");
    bool may_run_elsewhere = !workload->constraints->daemon && lacking.len < hosts.len;
    if (!certain || may_run_elsewhere || need->degrades || workload_is_ready(workload))
        d->severity = SEVERITY_WARNING;
    diag_note(d, "%.*s", STR_ARG(need->why));
    diag_help(d, "install %.*s on each of those nodes", STR_ARG(str_or(need->package, need->name)));
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        if (workload->windows || workload->dormant)
            continue;
        lint_focus(lint, workload->object);
        VEC_EACH (part, &workload->parts)
            VEC_EACH (need, &part->component->host_programs)
                if (program_meets(part->program, &need->condition))
                    check_need(lint, workload, part, need);
    }
}

const Check check_missing_host_program = {
    .id = "missing-host-program",
    .severity = SEVERITY_ERROR,
    .summary = "a node lacks a program that a known component runs on the host",
    .why = "Storage drivers run `iscsiadm` or `lvm` from the host, not from their image. The rule "
           "packs say which, and `preflight facts --host` looks for them in the folders of the "
           "standard PATH.",
    .bad = "# the HostFacts of a node that gets Longhorn\npaths: {/usr/sbin/iscsiadm: absent}",
    .good = "paths: {/usr/sbin/iscsiadm: file}",
    .on_environment = visit,
};
