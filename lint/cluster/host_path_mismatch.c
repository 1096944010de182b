/* Holds each hostPath volume against the hosts that its pods land on: what host facts saw there,
 * and where the node's distribution keeps things. */
#include "lint/cluster/host_mounts.h"
#include "lint/cluster/host_places.h"

#include "base/os/path.h"
#include "diag/unknowns.h"
#include "kube/kustomize/tree.h"

typedef enum {
    FAULT_NONE,
    FAULT_UNKNOWN,
    FAULT_ELSEWHERE,
    FAULT_WRONG_KIND,
    FAULT_STRAY_FOLDER, /* a folder, where the name promises a file or a socket */
    FAULT_BLOCKS,       /* absent, and its type demands it */
    FAULT_NO_FOLDER,    /* a file to be created, in a folder that is absent */
    FAULT_UNCREATABLE,  /* absent, on a read-only file system */
    FAULT_EMPTY,        /* absent, so the container gets an empty folder */
} FaultKind;

typedef struct {
    FaultKind kind;
    Severity severity;
    HostPathKind found;
    Whereabouts where;
    Str keeper; /* of a read-only file system */
} Fault;

typedef struct {
    Lint *lint;
    Survey *survey;
    const Workload *workload;
    const HostVolume *volume;
    HostPathKind wanted; /* by its type; unknown for none */
    bool creates;        /* its type ends in OrCreate */
    PlaceUse use;
    StrVec other_roots;    /* the locations of that place in the pod's other volumes */
    const MountNeed *need; /* of a component, for this very path */
    Str needer;
    bool folder_is_made; /* by another volume of the pod */
    bool place_is_used;  /* a component, or the command line, asks for the place */
} HostPathUse;

static HostPathKind kind_of_type(Str type)
{
    static const char *const types[] = {[HOST_PATH_FILE] = "File",
                                        [HOST_PATH_DIRECTORY] = "Directory",
                                        [HOST_PATH_SOCKET] = "Socket",
                                        [HOST_PATH_CHAR_DEVICE] = "CharDevice",
                                        [HOST_PATH_BLOCK_DEVICE] = "BlockDevice"};
    for (size_t kind = HOST_PATH_FILE; kind < COUNT(types); kind++)
        if (str_is(str_strip_suffix(type, S("OrCreate")), types[kind]))
            return (HostPathKind)kind;
    return HOST_PATH_UNKNOWN;
}

static bool must_exist(const HostPathUse *s)
{
    return s->wanted != HOST_PATH_UNKNOWN && !s->creates;
}

static void find_needs(HostPathUse *s)
{
    VEC_EACH (part, &s->workload->parts) {
        VEC_EACH (need, &part->component->mounts) {
            if (!program_meets(part->program, &need->condition))
                continue;
            if (s->use.place && str_starts(str_drop(need->path, 1), s->use.place->id))
                s->place_is_used = true;
            if (need->level == MOUNT_REQUIRED && !need->writable && !need->alternatives.len &&
                str_eq(host_path_canonical(need->path), s->volume->path)) {
                s->need = need;
                s->needer = part->component->title;
            }
            /* /var/lib/kubelet may be mounted only for the device plugin sockets in it. */
            if (s->use.place && !s->use.rest.len && !str_eq(need->path, s->volume->path) &&
                path_within(need->path, s->volume->path))
                s->use.place = NULL;
        }
    }
}

/* Mounting /a/b/c with DirectoryOrCreate makes /a/b too. The kubelet retries the other volumes. */
static bool makes_folder(const HostVolume *volume, Str folder)
{
    return volume->mounted && str_is(volume->type, "DirectoryOrCreate") &&
           path_within(volume->path, folder);
}

static HostPathUse subject_new(Lint *lint, const Workload *workload, const PodMounts *mounts,
                               const HostVolume *volume)
{
    Survey *survey = lint_survey(lint);
    const Platforms *platforms = survey_platforms(survey);
    HostPathUse s = {.lint = lint,
                     .survey = survey,
                     .workload = workload,
                     .volume = volume,
                     .wanted = kind_of_type(volume->type),
                     .creates = str_ends(volume->type, S("OrCreate")),
                     .use = place_of_path(platforms, volume->path)};
    find_needs(&s);
    VEC_EACH (other, &mounts->volumes)
        s.folder_is_made = s.folder_is_made || makes_folder(*other, path_dir(volume->path));
    if (!s.use.place)
        return s;
    VEC_EACH (other, &mounts->volumes) {
        PlaceUse use = place_of_path(platforms, (*other)->path);
        if (*other != volume && use.place == s.use.place && str_eq(use.rest, s.use.rest))
            VEC_PUSH(lint->arena, &s.other_roots, use.root);
    }
    VEC_EACH (container, &workload->pod->containers)
        s.place_is_used = s.place_is_used || container_mentions(container, path_base(s.use.root));
    return s;
}

/* An agent may mount every runtime's socket, and use the one that is there. */
static bool has_alternative(const HostPathUse *s, const Whereabouts *where)
{
    VEC_EACH (root, &s->other_roots) {
        if (whereabouts_include(where, *root))
            return !must_exist(s);
    }
    return false;
}

/* Cilium on k3s takes the place of k3s's own network, and with that go its folders. */
static bool replaces_own_network(const HostPathUse *s, const Whereabouts *where)
{
    VEC_EACH (part, &s->workload->parts) {
        if (part->component->every_node.len)
            return where->own_network && !s->use.owner;
    }
    return false;
}

static Fault judge_place(const HostPathUse *s, const ClusterNode *node)
{
    const PlaceUse *use = &s->use;
    HostPathKind found =
        host_path_kind(node->host, use->is_folder_of_socket ? use->root : s->volume->path);
    Whereabouts where = place_on_node(s->survey, use->place, node);
    /* An earlier mount may have left a folder there, and k0s has a bare /var/lib/kubelet. */
    if (found == HOST_PATH_DIRECTORY && use->place->socket)
        found = HOST_PATH_ABSENT;
    else if (found > HOST_PATH_ABSENT && place_is_deserted(s->lint->arena, use, node->host))
        found = s->place_is_used ? HOST_PATH_ABSENT : HOST_PATH_UNKNOWN;
    if (!where.count)
        return (Fault){FAULT_UNKNOWN};
    if (whereabouts_include(&where, use->root) || has_alternative(s, &where) ||
        replaces_own_network(s, &where) || found > HOST_PATH_ABSENT)
        return (Fault){FAULT_NONE};
    bool proven = where.certain || found == HOST_PATH_ABSENT ||
                  (use->owner && (must_exist(s) || use->place->socket));
    /* A link may join the two roots, unless the host was seen to lack this one. */
    if (!where.keeper.len && found != HOST_PATH_ABSENT)
        proven = false;
    if (use->is_side_by_side && found != HOST_PATH_ABSENT)
        proven = false;
    /* An agent that tries several runtimes' sockets also runs with none. */
    if (use->place->socket && s->other_roots.len && !must_exist(s))
        proven = false;
    /* The folder of a socket holds other things too. */
    if (use->is_folder_of_socket && !s->place_is_used && !(use->owner && must_exist(s)))
        proven = false;
    return (Fault){.kind = FAULT_ELSEWHERE,
                   .severity = proven ? SEVERITY_ERROR : SEVERITY_WARNING,
                   .where = where};
}

static bool looks_like_file(Str path)
{
    return path_extension(path).len > 2 && !str_starts(path_base(path), S("."));
}

/* With no type, the runtime makes a folder of what is absent, and the folder stays. */
static bool is_stray_folder(const HostPathUse *s, HostPathKind found)
{
    return found == HOST_PATH_DIRECTORY && !s->volume->type.len && !s->other_roots.len &&
           STR_IN(path_extension(s->volume->path), ".sock", ".cfg", ".conf", ".so");
}

static Fault judge_absent(const HostPathUse *s, const ClusterNode *node)
{
    Str keeper = place_read_only(s->survey, s->volume->path, node);
    if (must_exist(s))
        return (Fault){.kind = FAULT_BLOCKS, .severity = SEVERITY_ERROR};
    if (keeper.len)
        return (Fault){.kind = FAULT_UNCREATABLE, .severity = SEVERITY_ERROR, .keeper = keeper};
    if (s->need)
        return (Fault){.kind = FAULT_EMPTY,
                       .severity = s->need->unconfirmed ? SEVERITY_WARNING : SEVERITY_ERROR};
    /* The kubelet creates a file, but not the folders above it. */
    if (s->wanted == HOST_PATH_FILE && !s->folder_is_made &&
        host_path_kind(node->host, path_dir(s->volume->path)) == HOST_PATH_ABSENT)
        return (Fault){.kind = FAULT_NO_FOLDER, .severity = SEVERITY_ERROR};
    if (s->creates || s->other_roots.len)
        return (Fault){FAULT_NONE};
    bool wants_content =
        looks_like_file(s->volume->path) || path_within(s->volume->path, S("/dev"));
    return (Fault){.kind = FAULT_EMPTY,
                   .severity = wants_content ? SEVERITY_WARNING : SEVERITY_NOTE};
}

static Fault judge(const HostPathUse *s, const ClusterNode *node)
{
    HostPathKind found = host_path_kind(node->host, s->volume->path);
    Fault by_place = s->use.place ? judge_place(s, node) : (Fault){FAULT_UNKNOWN};
    if (found > HOST_PATH_ABSENT && s->wanted != HOST_PATH_UNKNOWN && found != s->wanted)
        return (Fault){.kind = FAULT_WRONG_KIND, .severity = SEVERITY_ERROR, .found = found};
    if (by_place.kind == FAULT_ELSEWHERE)
        return by_place;
    if (found == HOST_PATH_ABSENT)
        return judge_absent(s, node);
    if (is_stray_folder(s, found))
        return (Fault){.kind = FAULT_STRAY_FOLDER, .severity = SEVERITY_WARNING};
    if (found != HOST_PATH_UNKNOWN)
        return (Fault){FAULT_NONE};
    bool is_new = s->creates || (!must_exist(s) && !path_is_in_standard_folder(s->volume->path));
    Str keeper = is_new ? place_read_only(s->survey, s->volume->path, node) : S("");
    if (keeper.len)
        return (Fault){.kind = FAULT_UNCREATABLE, .severity = SEVERITY_WARNING, .keeper = keeper};
    return s->creates ? (Fault){FAULT_NONE} : by_place;
}

static Diag *report_elsewhere(const HostPathUse *s, const Fault *fault, Str nodes)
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

static Diag *report_fault(const HostPathUse *s, const Fault *fault, Str nodes)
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

static bool same_fault(const Fault *a, const Fault *b)
{
    return a->kind == b->kind && a->severity == b->severity && a->found == b->found &&
           a->where.count == b->where.count &&
           (!a->where.count || str_eq(a->where.paths[0], b->where.paths[0]));
}

/* A volume's worst fault, and the nodes that have it. */
typedef struct {
    HostPathUse subject;
    Fault fault;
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
        Fault fault = judge(s, *node);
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
        HostPathUse s = subject_new(lint, workload, mounts, *volume);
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

static void advise_operand(Diag *d, const PlannedPath *path, const Fault *fault)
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
    HostPathUse s = subject_new(lint, planned->workload, &(PodMounts){0}, &volume);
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
