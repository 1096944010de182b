/* Holds each recognised component's mounts against the host paths that its pack says it needs. */
#include "lint/cluster/host_mounts.h"

#include "base/os/path.h"
#include "kube/placeholder.h"

/* How close a pod comes to meeting a need; a later one is closer. */
typedef enum {
    FIT_ABSENT,
    FIT_OTHER_VOLUME, /* something that is no hostPath lies where it belongs */
    FIT_OTHER_SOURCE, /* another host path does */
    FIT_IN_PART,
    FIT_MISPLACED,
    FIT_RENAMED, /* it is wanted under the path that it has on the host */
    FIT_READ_ONLY,
    FIT_UNPROPAGATED,
    FIT_GOOD,
} Closeness;

typedef struct {
    Closeness closeness;
    const Mount *mount;
    Str seen_at; /* where the container has it, for FIT_MISPLACED */
} Fit;

typedef struct {
    Lint *lint;
    const Workload *workload;
    const Part *part;
    const MountNeed *need;
    const PodMounts *mounts;
    Str path;     /* the need's, on a standard node */
    Str at;       /* where the program looks; empty for anywhere */
    bool is_told; /* by a flag or a variable, and not by the pack, where to look */
} Case;

static Closeness judge_access(const MountNeed *need, const Mount *mount)
{
    if (need->writable && mount->read_only)
        return FIT_READ_ONLY;
    return mount->propagation < need->propagation ? FIT_UNPROPAGATED : FIT_GOOD;
}

static bool in_scope(const Case *c, const Mount *mount)
{
    return c->need->scope == SCOPE_POD || mount->container == c->part->program->container;
}

/* A path on every distribution, and under the root that the pod itself gives its place. */
static StrVec spellings(const Case *c, Str path)
{
    Arena *a = c->lint->arena;
    StrVec paths = {0};
    Str id, rest;
    if (!str_starts(path, S("{"))) {
        VEC_PUSH(a, &paths, path_clean(a, path));
        return paths;
    }
    const Platforms *platforms = survey_platforms(lint_survey(c->lint));
    paths = platform_expand(a, platforms, path);
    str_cut(str_drop(path, 1), '}', &id, &rest);
    const HostPlace *place = platform_place(platforms, id);
    VEC_EACH (volume, &c->mounts->volumes) {
        if (place && strvec_has(&place->markers, path_base((*volume)->path)))
            VEC_PUSH(a, &paths, str_concat(a, path_dir((*volume)->path), rest));
    }
    return paths;
}

/* Whether a mount is the needed thing from a folder of the site's own choosing. */
static bool is_relocated(const Mount *mount, Str usual)
{
    if (str_ends(usual, S(".sock")) && str_ends(mount->host, S(".sock")))
        return true;
    /* Its name, or that of a folder above it that is more particular than /var/lib. */
    Str up = usual;
    do {
        if (str_ends(mount->at, up) ||
            (path_base(up).len > 4 && str_eq(path_base(mount->host), path_base(up))))
            return true;
        up = path_dir(up);
    } while (str_count_char(up, '/') > 2);
    return false;
}

static Fit fit_anywhere(const Case *c, const Mount *mount, const StrVec *paths, bool movable)
{
    Fit fit = {FIT_ABSENT, mount, {0}};
    VEC_EACH (each, paths) {
        Str path = host_path_canonical(*each);
        if (path_within(path, mount->host)) {
            fit.seen_at = path_rebase(c->lint->arena, path, mount->host, mount->at);
            fit.closeness = judge_access(c->need, mount);
            return fit;
        }
        if (path_within(mount->host, path))
            fit.closeness = FIT_IN_PART;
    }
    if (movable && is_relocated(mount, paths->items[0]))
        fit.closeness = judge_access(c->need, mount);
    return fit;
}

/* Judges whatever the container finds where the program looks. */
static Fit fit_at(const Case *c, const Mount *mount, const StrVec *paths, Str at)
{
    /* A mount without a volume is the fault of `dangling-mount`. */
    if (!mount->source || c->need->any_source)
        return (Fit){FIT_GOOD, mount, {0}};
    if (!mount->volume)
        return (Fit){str_eq(mount->at, at) ? FIT_OTHER_VOLUME : FIT_ABSENT, mount, {0}};
    Str source = path_rebase(c->lint->arena, at, mount->at, mount->host);
    /* A whole place, such as `{cni-config}`, has whatever name the distribution gives it. */
    bool same_thing = str_eq(path_base(source), path_base(paths->items[0])) ||
                      (str_ends(c->need->path, S("}")) && str_eq(mount->at, at));
    return (Fit){same_thing ? judge_access(c->need, mount) : FIT_OTHER_SOURCE, mount, {0}};
}

static Fit best_fit(const Case *c, Str path, bool is_alternative)
{
    StrVec paths = spellings(c, path);
    Fit best = {0};
    if (!paths.len)
        return best;
    Str at = c->at;
    if (is_alternative && !c->is_told)
        at = str_is(c->need->at, "same") ? paths.items[0] : S("");
    at = host_path_canonical(at);
    VEC_EACH (mount, &c->mounts->mounts) {
        Fit fit = {0};
        if (!in_scope(c, mount))
            continue;
        if (mount->volume)
            fit = fit_anywhere(c, mount, &paths, !at.len && str_starts(path, S("{")));
        if (at.len && fit.closeness > FIT_IN_PART)
            fit.closeness = FIT_MISPLACED;
        /* A program that has the host's whole root can enter it. */
        if (str_is(c->need->at, "as-on-host") && fit.closeness > FIT_IN_PART &&
            !str_eq(mount->at, mount->host) && !str_is(mount->host, "/"))
            fit.closeness = FIT_RENAMED;
        if (at.len && path_within(at, mount->at) &&
            mount == mount_holding(c->mounts, mount->container, at)) {
            Fit there = fit_at(c, mount, &paths, at);
            fit = there.closeness > fit.closeness ? there : fit;
        }
        if (fit.closeness > best.closeness)
            best = fit;
    }
    return best;
}

static Fit judge(const Case *c)
{
    Fit best = best_fit(c, c->need->path, false);
    VEC_EACH (path, &c->need->alternatives) {
        Fit fit = best_fit(c, *path, true);
        if (fit.closeness == FIT_GOOD)
            best = fit;
    }
    return best;
}

/* For a path that is wanted only where it exists. False if no host has it. */
static bool grade_by_hosts(const Case *c, Severity *severity, Str *note)
{
    Arena *a = c->lint->arena;
    bool certain, unknown = false;
    ClusterNodes hosts = workload_hosts(lint_survey(c->lint), c->workload, &certain), having = {0};
    VEC_EACH (node, &hosts) {
        Str instead = c->need->unless_on_host;
        if (instead.len && host_path_kind((*node)->host, instead) > HOST_PATH_ABSENT)
            continue;
        HostPathKind kind = host_path_kind((*node)->host, c->path);
        unknown = unknown || kind == HOST_PATH_UNKNOWN;
        if (kind > HOST_PATH_ABSENT)
            VEC_PUSH(a, &having, *node);
    }
    *severity = having.len ? SEVERITY_WARNING : SEVERITY_NOTE;
    *note = having.len
                ? str_format(a, "it exists on %.*s", STR_ARG(cluster_nodes_text(a, &having)))
                : S("whether the nodes have it is not known: `preflight facts --host` tells");
    return having.len || unknown || !hosts.len;
}

static Severity grade(const Case *c, const Fit *fit)
{
    const MountNeed *need = c->need;
    bool proven = need->level == MOUNT_REQUIRED || need->level == MOUNT_IF_MOUNTED;
    if (fit->closeness == FIT_IN_PART)
        proven = false;
    /* A claim or an image may hold a copy; another folder may be the site's own choice. */
    if (fit->closeness == FIT_OTHER_VOLUME)
        proven = proven && (need->writable || node_pair(fit->mount->source, S("emptyDir")));
    if (fit->closeness == FIT_OTHER_SOURCE)
        proven = proven && str_eq(path_dir(fit->mount->host), path_dir(c->path));
    /* Some drivers have the host do their mounts, and only watch. */
    if (fit->closeness == FIT_UNPROPAGATED)
        proven = proven && fit->mount->propagation == PROPAGATE_NONE;
    return proven && !need->unconfirmed ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static Span mount_span(const Mount *mount, const char *field)
{
    const Node *value = node_get(mount->node, field);
    return (value ? value : mount->node)->span;
}

static Diag *report_absent(const Case *c, const Fit *fit)
{
    Diag *d = lint_report(c->lint, container_span(c->part->program->container),
                          "%.*s does not mount the host's `%.*s`",
                          STR_ARG(c->part->component->title), STR_ARG(c->path));
    if (fit->closeness == FIT_OTHER_VOLUME)
        diag_label(d, mount_span(fit->mount, "mountPath"), "this volume is not a hostPath");
    if (fit->closeness == FIT_OTHER_SOURCE)
        diag_label(d, fit->mount->volume->path_node->span, "it finds this there instead");
    if (fit->closeness == FIT_IN_PART)
        diag_label(d, fit->mount->volume->path_node->span, "this is only a part of it");
    diag_help(d, "%sadd a volume with `hostPath: {path: %.*s}` and mount it at `%.*s`",
              c->need->level == MOUNT_IF_ON_HOST ? "only if the nodes have it, " : "",
              STR_ARG(c->path), STR_ARG(c->at.len ? c->at : c->path));
    return d;
}

static Diag *report_fit(const Case *c, const Fit *fit)
{
    Span container = container_span(c->part->program->container);
    Str title = c->part->component->title;
    const char *propagation = propagation_names[c->need->propagation];
    Diag *d;
    switch (fit->closeness) {
    case FIT_MISPLACED:
        d = lint_report(c->lint, container,
                        "%.*s looks for the host's `%.*s` at `%.*s`, but has it at `%.*s`",
                        STR_ARG(title), STR_ARG(c->path), STR_ARG(c->at), STR_ARG(fit->seen_at));
        diag_label(d, mount_span(fit->mount, "mountPath"), "mounted here");
        diag_help(d, "mount it at `%.*s`", STR_ARG(c->at));
        return d;
    case FIT_RENAMED:
        d = lint_report(c->lint, container_span(fit->mount->container),
                        "%.*s has the host's `%.*s` at `%.*s`, but needs it at the same path",
                        STR_ARG(title), STR_ARG(fit->mount->host), STR_ARG(fit->mount->at));
        diag_label(d, mount_span(fit->mount, "mountPath"), "mounted here");
        diag_help(d, "mount it at `%.*s`", STR_ARG(fit->mount->host));
        return d;
    case FIT_READ_ONLY:
        d = lint_report(c->lint, container,
                        "%.*s must write to the host's `%.*s`, which is mounted read-only",
                        STR_ARG(title), STR_ARG(c->path));
        diag_label(d, mount_span(fit->mount, "readOnly"), "set here");
        diag_help(d, "remove `readOnly`");
        return d;
    case FIT_UNPROPAGATED:
        d = lint_report(c->lint, container_span(fit->mount->container),
                        "%.*s mounts the host's `%.*s` without %s propagation", STR_ARG(title),
                        STR_ARG(fit->mount->host), propagation);
        diag_label(d, mount_span(fit->mount, "mountPath"), "mounted here");
        diag_help(d, "set `mountPropagation: %s` on this mount", propagation);
        return d;
    default:
        return report_absent(c, fit);
    }
}

static bool is_unknown(const Node *map, const char *path)
{
    return placeholder_is_marked(node_text_at(map, path));
}

/* Whether a mount may prove to be the needed one, once its placeholders are filled in. */
static bool may_meet(const Case *c, const Mount *mount)
{
    if (is_unknown(mount->node, "mountPath"))
        return true;
    bool has_unknown_source = is_unknown(mount->source, "hostPath.path") ||
                              is_unknown(mount->node, "name") || is_unknown(mount->node, "subPath");
    bool is_in_place = !c->at.len || path_within(host_path_canonical(c->at), mount->at);
    return has_unknown_source && is_in_place;
}

static bool hangs_on_placeholder(const Case *c)
{
    VEC_EACH (mount, &c->mounts->mounts) {
        if (!in_scope(c, mount) || !may_meet(c, mount))
            continue;
        Str what = str_format(c->lint->arena, "whether %.*s mounts the host's `%.*s`",
                              STR_ARG(c->part->component->title), STR_ARG(c->path));
        lint_unchecked(c->lint, what, "a mount has a placeholder, or comes from a template's data");
        return true;
    }
    return false;
}

/* `--path.procfs=/host/proc` says where. A value that is no known path could be anywhere. */
static void find_where_it_looks(Case *c)
{
    const MountNeed *need = c->need;
    const Program *program = c->part->program;
    Str told = need->at_flag.len ? program_flag(program, need->at_flag) : S("");
    c->is_told = told.len || (need->at_env.len && map_has(&program->env, need->at_env));
    told = str_or(told, node_text(map_get(&program->env, need->at_env)));
    if (!c->is_told)
        c->at = str_is(need->at, "same") ? c->path : path_is_absolute(need->at) ? need->at : S("");
    else if (path_is_absolute(told) && !placeholder_is_marked(told))
        c->at = path_clean(c->lint->arena, told);
}

static void check_need(Case *c, Map *reported)
{
    const MountNeed *need = c->need;
    StrVec paths = spellings(c, need->path);
    if (!paths.len || !program_meets(c->part->program, &need->condition))
        return;
    c->path = paths.items[0];
    find_where_it_looks(c);
    Fit fit = judge(c);
    bool is_mounted = fit.closeness >= FIT_READ_ONLY;
    if (fit.closeness == FIT_GOOD || (need->level == MOUNT_IF_MOUNTED && !is_mounted) ||
        (need->level != MOUNT_REQUIRED && fit.closeness == FIT_IN_PART))
        return;
    if (hangs_on_placeholder(c))
        return;
    /* The program that completes an asset may add the mount. */
    Severity most = c->workload->object->is_asset ? SEVERITY_WARNING : SEVERITY_ERROR;
    Severity severity = MIN(grade(c, &fit), most);
    Str note = {0};
    if ((need->level == MOUNT_IF_ON_HOST && !grade_by_hosts(c, &severity, &note)) ||
        !map_add(c->lint->arena, reported, c->path))
        return;
    Diag *d = report_fit(c, &fit);
    d->severity = severity;
    diag_note(d, "%.*s", STR_ARG(need->why));
    if (note.len)
        diag_note(d, "%.*s", STR_ARG(note));
}

/* A file that the program names to others by its host path has to lie in a hostPath. */
static void check_flag(Lint *lint, const PodMounts *mounts, const Part *part,
                       const HostPathFlag *flag)
{
    const Container *container = part->program->container;
    Str outside = flag_path(lint->arena, part->program, flag->flag);
    Str inside = flag_path(lint->arena, part->program, flag->same_file_as);
    const Mount *mount = mount_holding(mounts, container, inside);
    if (!outside.len || !inside.len || (mount && !node_pair(mount->source, S("emptyDir"))))
        return;
    VEC_EACH (other, &mounts->mounts)
        if (other->container == container && is_unknown(other->node, "mountPath"))
            return;
    Diag *d = lint_report(lint, container_span(container),
                          "%.*s does not mount the host's `%.*s`, where `--%.*s` says `%.*s` is",
                          STR_ARG(part->component->title), STR_ARG(path_dir(outside)),
                          STR_ARG(flag->flag), STR_ARG(inside));
    if (mount)
        diag_label(d, mount_span(mount, "mountPath"), "this volume is not a hostPath");
    diag_note(d, "%.*s", STR_ARG(flag->why));
    diag_help(d, "add a volume with `hostPath: {path: %.*s}` and mount it at `%.*s`",
              STR_ARG(path_dir(outside)), STR_ARG(path_dir(inside)));
}

/* Then `misplaced-key` has named the cause. */
static bool has_stray_mounts(const Pod *pod)
{
    bool stray = node_get(pod->spec, "volumeMounts");
    VEC_EACH (container, &pod->containers) {
        NODE_EACH_PAIR (pair, container->node)
            stray = stray || node_get(&pair->value, "volumeMounts");
    }
    NODE_EACH_PAIR (pair, pod->spec)
        stray = stray || node_get(&pair->value, "volumeMounts");
    return stray;
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        if (workload->windows || !workload->parts.len || has_stray_mounts(workload->pod))
            continue;
        PodMounts mounts = pod_mounts(lint->arena, workload->pod);
        Map reported = {0};
        lint_focus(lint, workload->object);
        VEC_EACH (part, &workload->parts) {
            VEC_EACH (need, &part->component->mounts) {
                Case c = {.lint = lint,
                          .workload = workload,
                          .part = part,
                          .need = need,
                          .mounts = &mounts};
                check_need(&c, &reported);
            }
            VEC_EACH (flag, &part->component->host_path_flags)
                check_flag(lint, &mounts, part, flag);
        }
    }
}

const Check check_missing_host_mount = {
    .id = "missing-host-mount",
    .severity = SEVERITY_ERROR,
    .summary = "a known component lacks a host path that it needs",
    .why = "Device plugins, CSI drivers and other node agents reach the kubelet and their drivers "
           "through hostPath mounts. The rule packs say which paths each needs, where in the "
           "container, and whether writable or propagated; a mounted parent folder counts. It is "
           "an error when the component cannot do its job without the path, and a warning when "
           "it loses only a part of it.",
    .bad = "containers:\n- image: ascend-k8sdeviceplugin:v6.0.0\n"
           "  volumeMounts: [{name: sockets, mountPath: /var/lib/kubelet/device-plugins}]",
    .good = "containers:\n- image: ascend-k8sdeviceplugin:v6.0.0\n  volumeMounts:\n"
            "  - {name: sockets, mountPath: /var/lib/kubelet/device-plugins}\n"
            "  - {name: driver, mountPath: /usr/local/Ascend/driver, readOnly: true}",
    .on_environment = visit,
};
