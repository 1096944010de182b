/* Reports the hostPath volumes, of the release and its operands, that do not suit their hosts. */
#include "lint/cluster/host_path_fault.h"

#include "base/os/path.h"
#include "diag/unknowns.h"
#include "kube/kustomize/tree.h"

static Diag *report_elsewhere(const HostPathUse *s, const PathFault *fault, Str nodes)
{
    Arena *a = s->lint->arena;
    const Whereabouts *where = &fault->where;
    Str right = s->use.is_folder_of_socket ? path_dir(where->paths[0])
                                           : str_concat(a, where->paths[0], s->use.rest);
    Diag *d = lint_report(s->lint, s->volume->path_node->span,
                          "`%.*s` is the wrong path on %.*s: %.*s %skeeps %.*s at `%.*s`",
                          STR_ARG(node_text(s->volume->path_node)), STR_ARG(nodes),
                          STR_ARG(where->keeper.len ? where->keeper : S("the host")),
                          where->certain ? "" : "usually ", STR_ARG(s->use.place->title),
                          STR_ARG(where->paths[0]));
    if (s->use.owner)
        diag_note(d, "this path is that of %.*s", STR_ARG(s->use.owner->title));
    diag_help(d, "use `%.*s` as the host's path%s", STR_ARG(right),
              s->use.is_side_by_side ? ", and set the program up for that runtime" : "");
    return d;
}

static Diag *report_fault(const HostPathUse *s, const PathFault *fault, Str nodes)
{
    Span at = s->volume->path_node->span;
    Str path = node_text(s->volume->path_node), type = s->volume->type;
    Diag *d;
    switch (fault->kind) {
    case FAULT_ELSEWHERE:
        return report_elsewhere(s, fault, nodes);
    case FAULT_WRONG_KIND:
        d = lint_report(
            s->lint, at, "`%.*s` is a %s on %.*s, so with type %.*s the pod cannot start",
            STR_ARG(path), host_path_kind_names[fault->found], STR_ARG(nodes), STR_ARG(type));
        diag_help(d, "change the type, or put the right thing there%s",
                  fault->found == HOST_PATH_DIRECTORY
                      ? ": an earlier mount with no type may have made that directory"
                      : "");
        return d;
    case FAULT_STRAY_FOLDER:
        d = lint_report(s->lint, at,
                        "`%.*s` is a directory on %.*s, which its name does not suggest",
                        STR_ARG(path), STR_ARG(nodes));
        diag_help(d,
                  "an earlier mount with no type may have made it: remove it, put the right thing "
                  "there, and give the volume a `type`");
        return d;
    case FAULT_BLOCKS:
        d = lint_report(s->lint, at,
                        "`%.*s` is absent on %.*s, so with type %.*s the pod cannot start",
                        STR_ARG(path), STR_ARG(nodes), STR_ARG(type));
        diag_help(d, "create it on the host%s, or drop the volume",
                  s->wanted == HOST_PATH_DIRECTORY && !s->need ? ", use type DirectoryOrCreate"
                                                               : "");
        return d;
    case FAULT_NO_FOLDER:
        d = lint_report(s->lint, at,
                        "the folder of `%.*s` is absent on %.*s, and FileOrCreate makes no "
                        "folders, so the pod cannot start",
                        STR_ARG(path), STR_ARG(nodes));
        diag_help(d, "create `%.*s` on the host, or also mount it with type DirectoryOrCreate",
                  STR_ARG(path_dir(s->volume->path)));
        return d;
    case FAULT_UNCREATABLE:
        d = lint_report(s->lint, at, "`%.*s` cannot be created on %.*s: %.*s keeps it read-only",
                        STR_ARG(path), STR_ARG(nodes), STR_ARG(fault->keeper));
        diag_help(d, "%suse a path under /var",
                  fault->severity == SEVERITY_ERROR ? "" : "unless it exists there, ");
        return d;
    default:
        d = lint_report(
            s->lint, at, "`%.*s` is absent on %.*s, so %.*s finds an empty folder there",
            STR_ARG(path), STR_ARG(nodes), STR_ARG(s->need ? s->needer : S("the container")));
        if (s->need)
            diag_note(d, "%.*s", STR_ARG(s->need->why));
        diag_help(d, s->need ? "install it on the host, or keep the pods off those nodes"
                             : "correct the path, or drop the volume");
        return d;
    }
}

static bool same_fault(const PathFault *a, const PathFault *b)
{
    return a->kind == b->kind && a->severity == b->severity && a->found == b->found &&
           a->where.count == b->where.count &&
           (!a->where.count || str_eq(a->where.paths[0], b->where.paths[0]));
}

/* A volume's worst fault, and the nodes that have it. */
typedef struct {
    HostPathUse subject;
    PathFault fault;
    ClusterNodes nodes;
    bool on_every_host, some_unknown;
} Verdict;

static Verdict *judge_hosts(const HostPathUse *s, const ClusterNodes *hosts)
{
    Arena *a = s->lint->arena;
    Verdict *v = NEW(a, Verdict);
    v->subject = *s;
    v->on_every_host = true;
    VEC_EACH (node, hosts) {
        PathFault fault = host_path_judge(s, *node);
        v->some_unknown = v->some_unknown || fault.kind == FAULT_UNKNOWN;
        if (fault.kind <= FAULT_UNKNOWN) {
            v->on_every_host = false;
            continue;
        }
        if (!v->nodes.len || fault.severity > v->fault.severity) {
            v->fault = fault;
            v->nodes.len = 0;
        }
        if (same_fault(&fault, &v->fault))
            VEC_PUSH(a, &v->nodes, *node);
    }
    return v;
}

static void label_same_cause(Diag *d, const Verdict *v, const PodMounts *mounts)
{
    const HostPathUse *s = &v->subject;
    const Whereabouts *where = &v->fault.where;
    VEC_EACH (other, &mounts->volumes) {
        PlaceUse use = place_of_path(survey_platforms(s->survey), (*other)->path);
        if (*other != s->volume && use.place == s->use.place &&
            !whereabouts_include(where, use.root))
            diag_label(d, (*other)->path_node->span, "so is `%.*s`", STR_ARG((*other)->path));
    }
}

/* False if some host is unknown. */
static bool check_volumes(Lint *lint, const Workload *workload, const PodMounts *mounts,
                          const ClusterNodes *hosts, bool certain)
{
    Map causes = {0};
    bool known = true;
    VEC_EACH (volume, &mounts->volumes) {
        if (!(*volume)->mounted)
            continue;
        HostPathUse s = host_path_use(lint, workload, mounts, *volume);
        Verdict *v = judge_hosts(&s, hosts);
        known = known && !v->some_unknown;
        /* One misplaced thing is one cause, however many volumes look for it. */
        Str cause = v->fault.kind == FAULT_ELSEWHERE ? s.use.place->id : s.volume->path;
        const Verdict *other = map_get(&causes, cause);
        if (v->nodes.len && (!other || v->fault.severity > other->fault.severity))
            map_put(lint->arena, &causes, cause, v);
    }
    MAP_EACH (entry, &causes) {
        const Verdict *v = entry->value;
        Diag *d = report_fault(&v->subject, &v->fault, cluster_nodes_text(lint->arena, &v->nodes));
        if (v->fault.kind == FAULT_ELSEWHERE)
            label_same_cause(d, v, mounts);
        /* Only a DaemonSet is sure to land on every node that it fits. */
        bool lands = certain && (workload->constraints->daemon || v->on_every_host);
        d->severity = lands ? v->fault.severity : MIN(v->fault.severity, SEVERITY_WARNING);
    }
    return known;
}

/* With no node to go by, a fixed place is still known not to be where no distribution has it. */
static void check_fixed_place(Lint *lint, const HostVolume *volume)
{
    Arena *a = lint->arena;
    const Platforms *platforms = survey_platforms(lint_survey(lint));
    PlaceUse use = place_of_path(platforms, volume->path);
    if (!use.place || !use.place->fixed)
        return;
    StrVec known = platform_expand(a, platforms, str_format(a, "{%.*s}", STR_ARG(use.place->id)));
    if (strvec_has(&known, use.root))
        return;
    Diag *d = lint_report(
        lint, volume->path_node->span,
        "`%.*s` is not where %.*s are: they stay in `%.*s` whatever is moved around them",
        STR_ARG(volume->path), STR_ARG(use.place->title), STR_ARG(known.items[0]));
    d->severity = SEVERITY_WARNING;
    diag_help(d, "use `%.*s` as the host's path", STR_ARG(known.items[0]));
}

static void check_flag(Lint *lint, const PodMounts *mounts, const Part *part,
                       const HostPathFlag *flag)
{
    Arena *a = lint->arena;
    const Container *container = part->program->container;
    Str told = flag_path(a, part->program, flag->flag);
    Str inside = flag_path(a, part->program, flag->same_file_as);
    const Mount *mount = told.len && inside.len ? mount_holding(mounts, container, inside) : NULL;
    if (!mount || !mount->volume || node_get(mount->node, "subPathExpr"))
        return;
    Str actual = path_rebase(a, inside, mount->at, mount->host);
    if (str_eq(actual, told))
        return;
    Diag *d = lint_report(lint, container_span(container),
                          "`--%.*s` is `%.*s`, but on the host that file is `%.*s`",
                          STR_ARG(flag->flag), STR_ARG(told), STR_ARG(actual));
    diag_label(d, mount->volume->path_node->span, "`%.*s` lies in this volume", STR_ARG(inside));
    diag_note(d, "%.*s", STR_ARG(flag->why));
    diag_help(d, "set `--%.*s=%.*s`, or change the volume", STR_ARG(flag->flag), STR_ARG(actual));
    /* Paths that differ only in their root may be joined by a link. */
    Str tail = str_drop(actual, path_dir(path_dir(path_dir(actual))).len);
    if (str_ends(told, tail))
        d->severity = SEVERITY_WARNING;
}

static bool has_host_path(const Pod *pod)
{
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes)
        if (node_get(volume, "hostPath"))
            return true;
    return false;
}

static void check_workload(Lint *lint, const Workload *workload)
{
    PodMounts mounts = pod_mounts(lint->arena, workload->pod);
    if (!mounts.volumes.len)
        return;
    bool certain;
    ClusterNodes hosts = workload_hosts(lint_survey(lint), workload, &certain);
    bool known = hosts.len ? check_volumes(lint, workload, &mounts, &hosts, certain)
                           : facts_know_nodes(lint->context->facts);
    for (size_t i = 0; !hosts.len && workload->parts.len && i < mounts.volumes.len; i++)
        check_fixed_place(lint, mounts.volumes.items[i]);
    VEC_EACH (part, &workload->parts) {
        VEC_EACH (flag, &part->component->host_path_flags)
            check_flag(lint, &mounts, part, flag);
    }
    if (!known)
        lint_unchecked(lint, S("whether hostPath volumes exist on the nodes"), WHY_NO_HOSTS);
}

static void advise_operand(Diag *d, const PlannedPath *path, const PathFault *fault)
{
    bool has_setting = path->setting.name.len > 0;
    if (fault->kind != FAULT_ELSEWHERE && has_setting)
        diag_help(d, "put the right thing there, or change `%.*s`", STR_ARG(path->setting.name));
    else if (!has_setting)
        diag_help(d, "no setting moves it: link that path to the right one on the host");
    else if (path->rule->advice.len)
        diag_help(d, "set `%.*s` %.*s", STR_ARG(fault->where.paths[0]),
                  STR_ARG(path->rule->advice));
    else
        diag_help(d, "set `%.*s` to `%.*s`", STR_ARG(path->setting.name),
                  STR_ARG(fault->where.paths[0]));
}

/* A path that an operator will give to one of its pods. False if it did not report. */
static bool check_operand_path(Lint *lint, const PlannedOperand *planned, const PlannedPath *path)
{
    Arena *a = lint->arena;
    bool certain;
    ClusterNodes all = operand_hosts(lint_survey(lint), planned, &certain), hosts = {0};
    VEC_EACH (node, &all) {
        if (platform_node_is_chosen(&path->rule->nodes, *node))
            VEC_PUSH(a, &hosts, *node);
    }
    Node written = tree_string(path->path, operand_span(planned, path->setting.at));
    HostVolume volume = {&written, host_path_canonical(path->path), path->rule->type, true};
    HostPathUse s = host_path_use(lint, planned->workload, &(PodMounts){0}, &volume);
    s.place_is_used = true;
    const Verdict *v = judge_hosts(&s, &hosts);
    if (v->some_unknown)
        lint_unchecked(lint, S("whether hostPath volumes exist on the nodes"), WHY_NO_HOSTS);
    if (!v->nodes.len)
        return false;
    Diag *d = report_fault(&v->subject, &v->fault, cluster_nodes_text(a, &v->nodes));
    bool proven = certain && !path->rule->degrades;
    d->severity = proven ? v->fault.severity : MIN(v->fault.severity, SEVERITY_WARNING);
    diag_note(d, "%.*s will mount it in %.*s%s", STR_ARG(planned->maker->title),
              STR_ARG(object_title(a, planned->workload->object)),
              path->setting.name.len && !path->setting.value ? ", as nothing sets another" : "");
    diag_settle_operand(lint, d, planned);
    advise_operand(d, path, &v->fault);
    return true;
}

static void check_operands(Lint *lint)
{
    Arena *a = lint->arena;
    Map reported = {0};
    VEC_EACH (planned, lint_operands(lint)) {
        lint_focus_operand(lint, planned);
        VEC_EACH (path, &planned->paths) {
            /* Several operands share one setting. */
            Span at = path->setting.at;
            Str key = str_format(a, "%p %zu %.*s", (const void *)at.source, (size_t)at.start,
                                 STR_ARG(path->path));
            if (path->setting.unknown && lint->context->facts->given)
                lint_unchecked(lint,
                               str_format(a, "the host path that %.*s takes from `%.*s`",
                                          STR_ARG(planned->maker->title),
                                          STR_ARG(path->setting.name)),
                               "the release does not show that setting");
            if (!path->setting.unknown && !map_has(&reported, key) &&
                check_operand_path(lint, planned, path))
                map_add(a, &reported, key);
        }
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    const Facts *facts = lint->context->facts;
    if (facts_know_nodes(facts) && facts->lone_hosts.len)
        lint_unchecked(lint,
                       str_concat(lint->arena, S("the host facts of "),
                                  cluster_nodes_text(lint->arena, &facts->lone_hosts)),
                       "no Node has that name; correct `node` in them");
    VEC_EACH (workload, &lint_survey(lint)->workloads) {
        lint_focus(lint, (*workload)->object);
        if (!(*workload)->windows && !(*workload)->dormant && has_host_path((*workload)->pod))
            check_workload(lint, *workload);
    }
    check_operands(lint);
}

const Check check_host_path_mismatch = {
    .id = "host-path-mismatch",
    .severity = SEVERITY_ERROR,
    .summary = "a hostPath that is absent, of another type, or kept elsewhere on the node",
    .why = "A hostPath whose type the host contradicts leaves the pod in ContainerCreating, and "
           "one with no type silently becomes an empty folder. Distributions also move the "
           "kubelet's folder, the runtime's socket and the CNI folders, and some have a read-only "
           "root. It is an error when host facts contradict the volume or the distribution is "
           "known to keep the thing elsewhere, and a warning when it usually does. The paths that "
           "a known operator will give its pods are checked too.",
    .bad = "hostPath: {path: /run/containerd/containerd.sock, type: Socket}  # on k3s",
    .good = "hostPath: {path: /run/k3s/containerd/containerd.sock, type: Socket}",
    .on_environment = visit,
};
