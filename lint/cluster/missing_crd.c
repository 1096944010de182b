/* Custom resources that the release renders, or that its components use once they run, against
 * the CRDs that the cluster has and those that the release brings in time. */
#include "lint/cluster/survey.h"

#include "cluster/placement/rbac.h"
#include "invocation/surroundings.h"
#include "kube/apis.h"
#include "kube/crd.h"
#include "kube/gitops.h"
#include "kube/placeholder.h"
#include "lint/install/steps.h"

/* A resource that is wanted, and what is known of it. */
typedef struct {
    Str group, version, name; /* `name` is a kind or a plural; `version` may be empty */
    Truth served;             /* by the cluster, before this release */
    const Object *shipped;    /* the release's CRD for it */
    const Object *installed;  /* the cluster's, which may lack the version */
    const KnownApi *api;
} Want;

typedef struct {
    Lint *lint;
    Survey *survey;
    Map shipped, promised; /* "name.group" to CRDs: the release's, and those of --crds */
    Map reported;
    Map doubted_groups; /* to the Diag */
    bool piped_without_crds;
} Scan;

static Str qualified(Arena *a, Str name, Str group)
{
    return str_format(a, "%.*s.%.*s", STR_ARG(name), STR_ARG(group));
}

static void index_crds(Arena *a, const Objects *crds, Map *index)
{
    VEC_EACH (crd, crds) {
        const Node *spec = node_get((*crd)->root, "spec");
        Str group = node_text_at(spec, "group");
        map_put(a, index, qualified(a, node_text_at(spec, "names.kind"), group), *crd);
        map_put(a, index, (*crd)->name, *crd);
    }
}

static bool named_in_flags(const Scan *scan, const Want *want)
{
    VEC_EACH (api, &scan->lint->context->options->api_versions) {
        Str group, rest, version, kind;
        str_cut(*api, '/', &group, &rest);
        str_cut(rest, '/', &version, &kind);
        if (str_eq(group, want->group) && (!want->version.len || str_eq(version, want->version)) &&
            (!kind.len || str_eq(kind, want->name)))
            return true;
    }
    return false;
}

static bool cluster_is(Survey *survey, Str distribution)
{
    for (size_t i = 0; survey->facts->given && i < survey_distributions(survey)->len; i++)
        if (str_eq(survey_distributions(survey)->items[i]->id, distribution))
            return true;
    return false;
}

static Want look_up(Scan *scan, Str group, Str version, Str name)
{
    Arena *a = scan->lint->arena;
    const Facts *facts = scan->survey->facts;
    Str key = qualified(a, name, group);
    const Object *promised = map_get(&scan->promised, key);
    Want want = {
        .group = group,
        .version = version,
        .name = name,
        .served = facts_serves(facts, group, version, name),
        .shipped = map_get(&scan->shipped, key),
        .installed = facts_find_crd(facts, group, name),
    };
    if ((promised && crd_serves_version(promised, version)) ||
        (want.served == TRUTH_UNKNOWN && named_in_flags(scan, &want)))
        want.served = TRUTH_YES;
    if (want.served == TRUTH_YES || want.shipped)
        return want;
    want.installed = want.installed ? want.installed : promised;
    want.api = packs_api(a, scan->survey->packs, group);
    bool unlisted = want.served == TRUTH_UNKNOWN ||
                    (want.api && want.api->aggregated && !facts_discovery(facts));
    if (want.api && unlisted && cluster_is(scan->survey, want.api->built_into))
        want.served = TRUTH_YES;
    return want;
}

/* Why the release's CRD is not in the cluster at that moment, or NULL. */
static const char *why_absent(const Scan *scan, const Want *want, Moment by)
{
    const Object *crd = want->shipped;
    Timing timing = install_provides(scan->lint, crd, by);
    if (timing == TOO_LATE && by.step == STEP_RESOLVE)
        return "Helm looks up every kind before it creates anything, CRDs among the templates "
               "included";
    if (timing == TOO_LATE)
        return "this hook runs before the CRD is created";
    if (timing != IN_TIME)
        return install_why_absent(scan->lint, crd, timing);
    if (want->installed && install_keeps_present_crd(scan->lint, crd))
        return "Helm 3 leaves a CRD in `crds/` alone if the cluster has an older one";
    return NULL;
}

static Str served_versions(Arena *a, const Object *crd)
{
    StrVec names = {0};
    const Node *versions = node_at(crd->root, "spec.versions");
    NODE_EACH_ITEM (version, versions) {
        if (crd_serves_version(crd, node_text_at(version, "name")))
            VEC_PUSH(a, &names, node_text_at(version, "name"));
    }
    return names.len ? strvec_list(a, &names) : S("none");
}

static void grade(const Scan *scan, Diag *d, const Want *want)
{
    if (want->served != TRUTH_NO || scan->lint->release->incomplete)
        d->severity = SEVERITY_WARNING;
}

static Str file_in_repository(const Scan *scan, const Want *want)
{
    Repository *repository = scan->lint->context->repository;
    return repository ? repository->crd_file(repository, want->group, want->name) : (Str){0};
}

/* The parts of a catalogue count on each other, and on operators that OLM or a remote base
 * installs. A kind that is absent from one of the repository's own groups is still news. */
static bool is_left_to_other_installs(const Scan *scan, const Want *want)
{
    Repository *repository = scan->lint->context->repository;
    return repository && repository->has_many_installs(repository) &&
           !repository->crd_file(repository, want->group, S("")).len;
}

/* With the cluster unknown, the repository's own CRDs are taken to be installed first. */
static bool comes_from_repository(const Scan *scan, const Want *want)
{
    return want->served == TRUTH_UNKNOWN &&
           (scan->lint->context->is_deployed || file_in_repository(scan, want).len ||
            is_left_to_other_installs(scan, want));
}

static void list_as_unknown(const Scan *scan, Str name)
{
    Arena *a = scan->lint->arena;
    Str why = facts_why_unknown(a, scan->survey->facts, S("CustomResourceDefinition"), S(""));
    lint_unchecked(scan->lint, str_format(a, "whether the CRD `%.*s` is installed", STR_ARG(name)),
                   "%.*s", STR_ARG(why));
}

static void advise_install(const Scan *scan, Diag *d, const Want *want)
{
    Arena *a = scan->lint->arena;
    Str source = want->api ? str_concat(a, S(" first; it comes with "), want->api->installed_by)
                           : S(" first");
    diag_help(d, "install the CRD%.*s%s", STR_ARG(source),
              want->served == TRUTH_NO ? ""
                                       : ". If it will be there, say so with --facts or --crds");
    Str file = file_in_repository(scan, want);
    if (file.len)
        diag_note(d, "the repository has it in %.*s", STR_ARG(file));
    if (scan->piped_without_crds)
        diag_note(d, "`helm template` leaves out a chart's `crds/` unless given --include-crds");
}

static bool made_at_run_time(const Scan *scan, const Want *want)
{
    Str name = qualified(scan->lint->arena, want->name, want->group);
    VEC_EACH (component, &scan->survey->arriving) {
        if (pattern_match_any(&(*component)->provides->crds, name))
            return true;
    }
    for (size_t i = 0; want->api && want->api->defined_by.len && i < scan->survey->objects->len;
         i++) {
        const Object *object = scan->survey->objects->items[i];
        if (str_eq(object->kind, want->api->defined_by) && str_eq_nocase(object->name, want->name))
            return true;
    }
    return false;
}

static void report_version(Scan *scan, const Object *object, const Want *want, const Object *crd)
{
    Arena *a = scan->lint->arena;
    const Node *api_version = node_get(object->root, "apiVersion");
    Diag *d = lint_report(scan->lint, api_version->span, "%s CRD does not serve %.*s at `%.*s`",
                          crd == want->shipped ? "the release's" : "the cluster's",
                          STR_ARG(object->kind), STR_ARG(object->api_version));
    diag_help(d, "use a version that it serves (%.*s), or upgrade the CRD first",
              STR_ARG(served_versions(a, crd)));
    if (want->served == TRUTH_UNKNOWN && (crd != want->shipped || install_in_crds_folder(crd)))
        d->severity = SEVERITY_WARNING;
}

static void report_untimely(Scan *scan, const Object *object, const Want *want, const char *why)
{
    Diag *d = lint_report(scan->lint, object_span(object),
                          "the CRD for %.*s (`%.*s`) is not there in time: %s",
                          STR_ARG(object->kind), STR_ARG(object->api_version), why);
    grade(scan, d, want);
    diag_label(d, object_span(want->shipped), "the CRD");
    if (install_in_crds_folder(want->shipped))
        diag_help(d, "apply it first: `helm show crds CHART | kubectl apply --server-side -f -`");
    else
        diag_help(d, "move the CRD to `crds/`, or make this object a post-install hook and install "
                     "with --wait");
}

/* A chart that writes a ServiceMonitor counts on another product, and its author has nothing to
 * mend. It is otherwise if the chart can bring that CRD itself, or brings others of its group. */
static bool is_prerequisite(const Scan *scan, const Want *want)
{
    const Release *release = scan->lint->release;
    if (!release->is_chart || want->served != TRUTH_UNKNOWN)
        return false;
    VEC_EACH (crd, &release->crds)
        if (str_eq(node_text_at((*crd)->root, "spec.group"), want->group))
            return false;
    return !crd_find(&release->optional_crds, want->group, want->name);
}

/* A folder may keep several releases of a CRD, or only an old one for a test of upgrades. Then the
 * one in another file is not known to be the one that the object meets. */
static bool may_meet_another_crd(const Scan *scan, const Object *object, const Object *crd)
{
    const Release *release = scan->lint->release;
    if (!release->loose_files)
        return false;
    size_t index = 0;
    for (const Object *copy;
         (copy = crd_next(&release->crds, object->group, object->kind, &index));)
        if (crd_serves_version(copy, object->version))
            return true;
    Repository *repository = scan->lint->context->repository;
    return repository && crd->document.source != object->document.source &&
           repository->crd_file(repository, object->group, object->kind).len &&
           !repository->crd(repository, object->group, object->version, object->kind);
}

/* True if it reported the kind, or listed it. */
static bool check_rendered(Scan *scan, const Object *object)
{
    Want want = look_up(scan, object->group, object->version, object->kind);
    const Object *crd = want.shipped;
    Moment needed = install_needs_kind(scan->lint, object);
    /* A test or a delete hook runs when all of the release is there. */
    if (needed.step == STEP_NEVER)
        needed = (Moment){STEP_AFTERWARDS};
    if (want.served == TRUTH_YES || (want.api && want.api->local))
        return false;
    if (crd && !crd_serves_version(crd, object->version) &&
        may_meet_another_crd(scan, object, crd)) {
        list_as_unknown(scan, qualified(scan->lint->arena, object->kind, object->group));
        return true;
    }
    if (crd ? !crd_serves_version(crd, object->version) : want.installed != NULL) {
        report_version(scan, object, &want, crd ? crd : want.installed);
        return true;
    }
    if (crd) {
        const char *why = why_absent(scan, &want, needed);
        if (why)
            report_untimely(scan, object, &want, why);
        return why != NULL;
    }
    bool comes_later = made_at_run_time(scan, &want);
    if (comes_later && needed.step >= STEP_APPLY)
        return false;
    const Release *release = scan->lint->release;
    if (want.served == TRUTH_UNKNOWN && release->is_chart && release->incomplete) {
        lint_unchecked(
            scan->lint,
            str_format(scan->lint->arena, "whether there is a CRD for %.*s", STR_ARG(object->kind)),
            "a part of the chart that is not there, or did not render, may bring it");
        return true;
    }
    /* Whoever keeps Flux's objects in a repository has Flux. */
    bool is_deployers = !release->is_chart && gitops_kind(object) != GITOPS_NONE;
    if (is_deployers && want.served == TRUTH_UNKNOWN)
        return false;
    if (comes_from_repository(scan, &want)) {
        list_as_unknown(scan, qualified(scan->lint->arena, object->kind, object->group));
        return true;
    }
    /* With the cluster unknown, the kinds of one group are one doubt. */
    Diag *d = want.served == TRUTH_NO ? NULL : map_get(&scan->doubted_groups, object->group);
    if (d) {
        diag_label(d, object_span(object), "so does %.*s", STR_ARG(object->kind));
        return true;
    }
    d = lint_report(scan->lint, object_span(object),
                    want.served == TRUTH_NO
                        ? "the cluster has no CRD for %.*s (`%.*s`), and the release brings none"
                        : "%.*s (`%.*s`) needs a CRD that the release does not bring",
                    STR_ARG(object->kind), STR_ARG(object->api_version));
    grade(scan, d, &want);
    if (is_prerequisite(scan, &want) && !comes_later)
        d->severity = SEVERITY_NOTE;
    advise_install(scan, d, &want);
    map_put(scan->lint->arena, &scan->doubted_groups, object->group, d);
    if (comes_later)
        diag_note(d, "it is created at run time, and Helm looks up every kind before that");
    return true;
}

static void check_objects(Scan *scan)
{
    Arena *a = scan->lint->arena;
    VEC_EACH (each, scan->survey->objects) {
        const Object *object = *each;
        if (object->partial || object->live || !object->kind.len ||
            !str_contains(object->group, S(".")) || kube_group_is_builtin(object->group))
            continue;
        Str key = qualified(a, object->kind, object->group);
        if (map_has(&scan->reported, key) || placeholder_is_marked(key))
            continue;
        lint_focus(scan->lint, object);
        if (check_rendered(scan, object))
            map_add(a, &scan->reported, key);
    }
}

/* Operators' charts bring `crds/` up to date with a hook that applies them. */
static bool hook_applies_crds(const Scan *scan)
{
    VEC_EACH (workload, &scan->survey->workloads) {
        if (install_sends(scan->lint, (*workload)->object).step == STEP_PRE_HOOKS &&
            rbac_allows(scan->survey, *workload, "create", S("apiextensions.k8s.io"),
                        S("customresourcedefinitions")))
            return true;
    }
    return false;
}

static const char *who_lacks(const Workload *workload, Truth served)
{
    if (workload->installed)
        return served == TRUTH_NO ? "the cluster does not have" : "the cluster may not have";
    return served == TRUTH_NO ? "neither the cluster nor the release provides"
                              : "the release does not install";
}

static bool has_alternative(Scan *scan, const CrdNeed *need)
{
    VEC_EACH (name, &need->alternatives) {
        Str plural, group;
        str_cut(*name, '.', &plural, &group);
        Want want = look_up(scan, group, S(""), plural);
        if (want.served == TRUTH_YES || want.shipped)
            return true;
    }
    return false;
}

static void check_need(Scan *scan, const Workload *workload, const Part *part, const CrdNeed *need)
{
    Arena *a = scan->lint->arena;
    Str plural, group;
    str_cut(need->name, '.', &plural, &group);
    Want want = look_up(scan, group, S(""), plural);
    const char *skipped = want.shipped ? why_absent(scan, &want, (Moment){STEP_AFTERWARDS}) : NULL;
    if (want.served == TRUTH_YES || made_at_run_time(scan, &want) || has_alternative(scan, need) ||
        (want.shipped && (!skipped || hook_applies_crds(scan))))
        return;
    bool minor = need->degrades || need->unconfirmed;
    bool is_no_worry = minor || workload_is_ready(workload) || comes_from_repository(scan, &want);
    if (want.served == TRUTH_UNKNOWN && is_no_worry) {
        list_as_unknown(scan, need->name);
        return;
    }
    if (!map_add(a, &scan->reported, qualified(a, need->kind, group)))
        return;
    Diag *d =
        lint_report(scan->lint, container_span(part->program->container),
                    "%.*s needs the CRD `%.*s` (%.*s), which %s", STR_ARG(part->component->title),
                    STR_ARG(need->name), STR_ARG(need->kind), who_lacks(workload, want.served));
    grade(scan, d, &want);
    if (minor || hook_applies_crds(scan))
        d->severity = SEVERITY_WARNING;
    diag_note(d, "%.*s", STR_ARG(need->why));
    if (skipped)
        diag_note(d, "the chart has it, but %s", skipped);
    advise_install(scan, d, &want);
}

static void check_components(Scan *scan)
{
    VEC_EACH (workload, &scan->survey->workloads) {
        lint_focus(scan->lint, (*workload)->object);
        VEC_EACH (part, &(*workload)->parts) {
            VEC_EACH (need, &part->component->crds) {
                if (!(*workload)->dormant && program_meets(part->program, &need->condition))
                    check_need(scan, *workload, part, need);
            }
        }
    }
}

/* RBAC alone proves nothing, but a right to create what the chart can define is a strong hint. */
static void check_optional(Scan *scan, const Object *crd)
{
    Arena *a = scan->lint->arena;
    Str plural, group, kind = node_text_at(crd->root, "spec.names.kind");
    str_cut(crd->name, '.', &plural, &group);
    Want want = look_up(scan, group, S(""), plural);
    if (want.served == TRUTH_YES || want.shipped || made_at_run_time(scan, &want))
        return;
    VEC_EACH (role, scan->survey->objects) {
        const Node *named = rbac_role_names(*role, "create", group, plural);
        if (!named || !map_add(a, &scan->reported, qualified(a, kind, group)) ||
            !map_add(a, &scan->reported, group))
            continue;
        lint_focus(scan->lint, *role);
        Diag *d = lint_report(
            scan->lint, named->span,
            "the release may create `%.*s`, whose CRD the chart ships only under other values",
            STR_ARG(crd->name));
        d->severity = SEVERITY_WARNING;
        diag_help(d, "switch the chart's CRDs on, or install them first");
        return;
    }
}

/* `widgets/status` in a role marks the controller of widgets. If the release defines other kinds
 * of that group, the group is its own, and so this CRD should be there too. */
static void check_own_kind(Scan *scan, const Object *role, Str group, const Node *resource)
{
    Arena *a = scan->lint->arena;
    Str plural = str_strip_suffix(node_text(resource), S("/status"));
    if (plural.len == node_text(resource).len || !rbac_role_names(role, "watch", group, plural))
        return;
    Want want = look_up(scan, group, S(""), plural);
    if (want.served == TRUTH_YES || want.shipped || made_at_run_time(scan, &want) ||
        crd_find(&scan->lint->release->optional_crds, group, plural) ||
        map_has(&scan->reported, group) ||
        !map_add(a, &scan->reported, qualified(a, plural, group)))
        return;
    lint_focus(scan->lint, role);
    Diag *d = lint_report(scan->lint, resource->span,
                          "the release brings CRDs of `%.*s`, but none for `%.*s`, which this role "
                          "watches and sets the status of",
                          STR_ARG(group), STR_ARG(plural));
    d->severity = SEVERITY_WARNING;
    diag_note(d, "a controller that watches a kind with no CRD usually exits at start");
    Str file = file_in_repository(scan, &want);
    if (file.len)
        diag_note(d, "the repository has it in %.*s", STR_ARG(file));
    diag_help(d, "add the CRD to the release, or drop the rule if the operator no longer uses it");
}

static void check_own_kinds(Scan *scan, const Object *role, const Map *own_groups)
{
    const Node *rules = node_get(role->root, "rules");
    NODE_EACH_ITEM (rule, rules) {
        const Node *groups = node_get(rule, "apiGroups"), *resources = node_get(rule, "resources");
        /* Of several groups, a resource belongs to only one. */
        Str group = node_count(groups) == 1 ? node_text(node_item(groups, 0)) : S("");
        if (!map_has(own_groups, group))
            continue;
        NODE_EACH_ITEM (resource, resources)
            check_own_kind(scan, role, group, resource);
    }
}

static void check_operators(Scan *scan)
{
    const Release *release = scan->lint->release;
    Map own_groups = {0};
    if (release->incomplete || !release->crds.len)
        return;
    VEC_EACH (crd, &release->crds)
        map_add(scan->lint->arena, &own_groups, node_text_at((*crd)->root, "spec.group"));
    VEC_EACH (workload, &scan->survey->workloads) {
        /* It may register the rest itself. */
        if (rbac_allows(scan->survey, *workload, "create", S("apiextensions.k8s.io"),
                        S("customresourcedefinitions")))
            return;
    }
    /* Without a workload there is no controller to fail. */
    for (size_t i = 0; scan->survey->workloads.len && i < release->objects.len; i++) {
        const Object *role = release->objects.items[i];
        if (STR_IN(role->kind, "Role", "ClusterRole") && !role->live)
            check_own_kinds(scan, role, &own_groups);
    }
}

static void visit(Lint *lint, const Release *release)
{
    Scan scan = {.lint = lint, .survey = lint_survey(lint)};
    index_crds(lint->arena, &release->crds, &scan.shipped);
    index_crds(lint->arena, &lint->context->crds, &scan.promised);
    scan.piped_without_crds =
        !release->is_chart && release->objects.len && release->objects.items[0]->helm_source.len;
    VEC_EACH (crd, &release->crds)
        scan.piped_without_crds = scan.piped_without_crds && !install_in_crds_folder(*crd);
    check_objects(&scan);
    check_components(&scan);
    VEC_EACH (crd, &release->optional_crds)
        check_optional(&scan, *crd);
    check_operators(&scan);
}

const Check check_missing_crd = {
    .id = "missing-crd",
    .severity = SEVERITY_ERROR,
    .remedy = REMEDY_CRD,
    .summary = "a custom resource whose CRD is not served, or not in time",
    .why = "An object of an unknown kind fails the install, and a component that uses one at run "
           "time crashes later. The CRD has to serve that version, and be there in time: Helm "
           "looks up every kind before it creates any template, installs `crds/` only on a first "
           "install, and before Helm 4 never replaces a CRD from there. It is an error when the "
           "cluster is "
           "known to lack it, and a warning when the cluster is unknown and the "
           "repository does not hold the CRD either; then it is only a note if a chart uses a "
           "kind of a group for which it has no CRDs. An operator whose role watches a kind of its "
           "own group and sets its status gets a warning if the release lacks that CRD.",
    .bad = "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor",
    .good = "{{- if .Capabilities.APIVersions.Has \"monitoring.coreos.com/v1\" }}\n"
            "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor\n{{- end }}",
    .on_environment = visit,
};
