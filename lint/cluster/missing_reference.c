/* Names that neither the release nor the cluster provides, or that a Helm hook needs too early. */
#include "lint/cluster/survey.h"
#include "lint/install/steps.h"
#include "lint/release/absence.h"
#include "lint/release/makers.h"

#include "base/core/suggest.h"
#include "kube/apis.h"

/* Each search for a similar name goes through every object. */
enum { SEARCH_LIMIT = 100 };

typedef struct {
    Lint *lint;
    Survey *survey;
    Map reported;
    size_t searches; /* for similar names */
} Scan;

static bool is_provided(const Survey *survey, Str title)
{
    VEC_EACH (component, &survey->arriving) {
        if (pattern_match_any(&(*component)->provides->objects, title))
            return true;
    }
    return false;
}

/* A claim also binds to a volume that an administrator made with that class name. */
static bool has_volume_of_class(const Objects *objects, Str name)
{
    VEC_EACH (object, objects) {
        if (object_is(*object, "", "PersistentVolume") &&
            str_eq(node_text_at((*object)->root, "spec.storageClassName"), name))
            return true;
    }
    return false;
}

static bool has_static_volume(const Scan *scan, Str class)
{
    return has_volume_of_class(scan->survey->objects, class) ||
           has_volume_of_class(facts_objects(scan->survey->facts, S(""), S("PersistentVolume")),
                               class);
}

static bool is_new(Scan *scan, const char *kind, Str namespace, Str name)
{
    Arena *a = scan->lint->arena;
    return map_add(a, &scan->reported,
                   str_format(a, "%s %.*s %.*s", kind, STR_ARG(namespace), STR_ARG(name)));
}

static void list_unknown(Scan *scan, const char *kind, Str namespace)
{
    Arena *a = scan->lint->arena;
    const Facts *facts = scan->survey->facts;
    Str what = facts->given ? str_format(a, "whether each %s that is named exists", kind)
                            : S("whether the objects that are named exist");
    lint_unchecked(scan->lint, what, "%.*s",
                   STR_ARG(facts_why_unknown(a, facts, str_from(kind), namespace)));
}

static void suggest_name(Scan *scan, Diag *d, const Reference *ref, Str namespace)
{
    Suggestion nearest = {.wanted = node_text(ref->value)};
    const Object *elsewhere = NULL, *with_handler = NULL;
    const Objects *lists[] = {scan->survey->objects,
                              facts_objects(scan->survey->facts, str_from(ref->row->to.group),
                                            str_from(ref->row->to.kind))};
    size_t count = scan->searches++ < SEARCH_LIMIT ? COUNT(lists) : 0;
    for (size_t i = 0; i < count; i++) {
        VEC_EACH (object, lists[i]) {
            if (!str_is((*object)->kind, ref->row->to.kind))
                continue;
            if (str_eq(node_text_at((*object)->root, "handler"), nearest.wanted))
                with_handler = *object;
            if (str_eq((*object)->name, nearest.wanted))
                elsewhere = *object;
            else if (!(*object)->namespace.len || str_eq((*object)->namespace, namespace))
                suggest_offer(&nearest, (*object)->name);
        }
    }
    if (elsewhere)
        diag_help(d, "there is one in namespace `%.*s`, but it has to be in `%.*s`",
                  STR_ARG(elsewhere->namespace), STR_ARG(namespace));
    else if (with_handler)
        diag_help(d, "that is the name of a handler: write `%.*s`, the RuntimeClass that has it",
                  STR_ARG(with_handler->name));
    else if (nearest.best.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest.best));
    else
        diag_help(d, "create it first, or add it to the release");
}

/* The server refuses a pod without its account or class. For the rest, the pod waits. */
static Moment when_needed(const Lint *lint, const Object *user, const Reference *ref)
{
    bool is_asked_at_once =
        str_is(user->kind, "Pod") &&
        STR_IN(str_from(ref->row->to.kind), "ServiceAccount", "PriorityClass", "RuntimeClass");
    return is_asked_at_once ? install_sends(lint, user) : install_would_wait(lint, user);
}

/* A hook and a plain object may share the name, and either will do. */
static Timing best_timing(Lint *lint, const Object *user, const Reference *ref, Moment by)
{
    bool outlives_its_use = user->hooks.len && by.step == STEP_AFTERWARDS;
    if (!user->pod || ref->row->is_harmless || by.step == STEP_NEVER || outlives_its_use)
        return IN_TIME;
    Timing best = IN_TIME;
    Objects providers = joints_targets(lint_joints(lint), ref);
    VEC_EACH (provider, &providers) {
        best = install_provides(lint, *provider, by);
        if (best == IN_TIME)
            break;
    }
    return best;
}

/* Without --wait, Helm goes on to the later hooks, and the pods start once those have run. */
static void grade_wait(const Lint *lint, Diag *d)
{
    diag_note(d, "with --wait, Helm runs that hook only once the pods are ready, and times out");
    if (!lint->context->options->install.wait)
        d->severity = SEVERITY_WARNING;
}

static void report_untimely(Scan *scan, const Reference *ref, const Object *provider, Moment by,
                            Truth exists)
{
    Lint *lint = scan->lint;
    const Object *user = lint->object;
    Timing timing = install_provides(lint, provider, by);
    const char *why = timing == DELETED_BY_THEN ? "has deleted by then"
                      : timing == NOT_SENT      ? "does not create this time"
                      : by.step == STEP_WAIT    ? "creates only in a later hook"
                      : user->hooks.len         ? "creates only after the hook has finished"
                                                : "creates only after it";
    Diag *d =
        lint_report(lint, ref->value->span, "%s%.*s needs the %s `%.*s`, which Helm %s",
                    user->hooks.len ? "the hook " : "", STR_ARG(object_title(lint->arena, user)),
                    ref->row->to.kind, STR_ARG(provider->name), why);
    if (exists == TRUTH_UNKNOWN)
        d->severity = SEVERITY_WARNING;
    if (timing == TOO_LATE && by.step == STEP_WAIT)
        grade_wait(lint, d);
    diag_label(d, object_span(provider), "%s", install_why_absent(lint, provider, timing));
    if (timing == DELETED_BY_THEN)
        diag_help(d, "take `hook-succeeded` out of its `helm.sh/hook-delete-policy`");
    else if (user->hooks.len)
        diag_help(d, "give it the same `helm.sh/hook`, and a lower `helm.sh/hook-weight`");
    else
        diag_help(d, "make it a `pre-install,pre-upgrade` hook");
}

static void report_missing(Scan *scan, const Object *user, const Reference *ref, Str namespace)
{
    Arena *a = scan->lint->arena;
    Making making = making_of(scan->lint, ref);
    const Object *creator = making.creator;
    Str title = str_format(a, "%s/%.*s", ref->row->to.kind, STR_ARG(node_text(ref->value)));
    bool waits_for_later_hook = creator && user->pod &&
                                install_would_wait(scan->lint, user).step == STEP_WAIT &&
                                install_sends(scan->lint, creator).step == STEP_POST_HOOKS;
    if ((making.is_asked_for && !waits_for_later_hook) || is_provided(scan->survey, title))
        return;
    Str scope = namespace.len ? str_format(a, " in namespace `%.*s`", STR_ARG(namespace)) : S("");
    Diag *d = lint_report(scan->lint, ref->value->span,
                          "%.*s names the %s `%.*s`, which does not exist%.*s, so %s",
                          STR_ARG(object_title(a, user)), ref->row->to.kind,
                          STR_ARG(node_text(ref->value)), STR_ARG(scope), ref->row->outcome);
    if (creator)
        diag_note(d, "%.*s may create it once it runs", STR_ARG(object_title(a, creator)));
    if (waits_for_later_hook)
        grade_wait(scan->lint, d);
    if ((creator && !waits_for_later_hook) || ref->row->is_harmless ||
        scan->lint->release->incomplete || install_sends(scan->lint, user).step == STEP_NEVER)
        d->severity = SEVERITY_WARNING;
    suggest_name(scan, d, ref, namespace);
}

static void check_reference(Scan *scan, const Object *user, const Reference *ref)
{
    Str kind = str_from(ref->row->to.kind), name = node_text(ref->value);
    Str namespace = reference_namespace(ref, scan->lint->release->namespace);
    const Object *provider = survey_find(scan->survey, kind, namespace, name);
    Truth exists =
        reference_is_namespaced(ref) && !namespace.len
            ? TRUTH_UNKNOWN
            : facts_has(scan->survey->facts, str_from(ref->row->to.group), kind, namespace, name);
    Moment by = when_needed(scan->lint, user, ref);
    if (exists == TRUTH_YES || reference_is_built_in(ref, namespace) ||
        (provider && best_timing(scan->lint, user, ref, by) == IN_TIME) ||
        (str_is(kind, "StorageClass") && has_static_volume(scan, name)) ||
        !is_new(scan, ref->row->to.kind, namespace, name))
        return;
    if (provider && (exists == TRUTH_NO || !scan->lint->release->is_upgrade))
        report_untimely(scan, ref, provider, by, exists);
    else if (exists == TRUTH_UNKNOWN)
        list_unknown(scan, ref->row->to.kind, namespace);
    else
        report_missing(scan, user, ref, namespace);
}

static bool has_default_class(const Objects *objects)
{
    VEC_EACH (object, objects) {
        const Node *annotations = node_at((*object)->root, "metadata.annotations");
        NODE_EACH_PAIR (pair, annotations) {
            if (str_ends(node_text(&pair->key), S("/is-default-class")) &&
                str_is(node_text(&pair->value), "true") && str_is((*object)->kind, "StorageClass"))
                return true;
        }
    }
    return false;
}

static void check_default_class(Scan *scan, const Object *object)
{
    const Facts *facts = scan->survey->facts;
    if (object->live || !facts_list_complete(facts, S("StorageClass"), S("")))
        return;
    ClaimSpecs specs = claim_specs_of(scan->lint->arena, object);
    VEC_EACH (spec, &specs) {
        if (!node_is_null(node_get(*spec, "storageClassName")) ||
            node_text_at(*spec, "volumeName").len || has_default_class(scan->survey->objects) ||
            has_default_class(facts_objects(facts, S("storage.k8s.io"), S("StorageClass"))) ||
            has_static_volume(scan, S("")))
            continue;
        Diag *d =
            lint_report(scan->lint, (*spec)->span,
                        "a claim of %.*s names no StorageClass, and the cluster has no default one",
                        STR_ARG(object_title(scan->lint->arena, object)));
        d->severity = SEVERITY_WARNING;
        diag_help(d, "set `storageClassName`; otherwise it stays Pending until someone creates a "
                     "volume for it");
    }
}

static void check_terminating(Scan *scan, const Object *object, Str name)
{
    const Object *held = facts_find(scan->survey->facts, S(""), S("Namespace"), S(""), name);
    if (held && str_is(node_text_at(held->root, "status.phase"), "Terminating") &&
        is_new(scan, "Namespace", S(""), name))
        diag_help(lint_report(scan->lint, object_span(object),
                              "the namespace `%.*s` is being deleted, and takes no new objects",
                              STR_ARG(name)),
                  "wait until it is gone, and create it again");
}

static void check_namespace(Scan *scan, const Object *object, Str name, Moment by)
{
    const Release *release = scan->lint->release;
    bool is_releases = str_eq(name, release->namespace);
    if (!name.len || object->live || by.step == STEP_NEVER)
        return;
    check_terminating(scan, object, name);
    const Object *provider = survey_find(scan->survey, S("Namespace"), S(""), name);
    Timing timing = provider ? install_provides(scan->lint, provider, by) : NOT_SENT;
    if (timing == IN_TIME || (is_releases && scan->lint->context->options->create_namespace) ||
        STR_IN(name, "default", "kube-system", "kube-public", "kube-node-lease"))
        return;
    Truth exists = facts_has(scan->survey->facts, S(""), S("Namespace"), S(""), name);
    if (exists == TRUTH_UNKNOWN && scan->survey->facts->given &&
        is_new(scan, "Namespace", S(""), name))
        list_unknown(scan, "Namespace", S(""));
    if (exists != TRUTH_NO || !is_new(scan, "Namespace", S(""), name))
        return;
    const Node *written = node_at(object->root, "metadata.namespace");
    Diag *d = lint_report(scan->lint,
                          str_eq(object->namespace, name) ? written->span : object_span(object),
                          "the namespace `%.*s` does not exist", STR_ARG(name));
    if (provider)
        diag_label(d, object_span(provider), "%s",
                   by.step == STEP_RECORD ? "Helm stores the release there before it creates this"
                                          : install_why_absent(scan->lint, provider, timing));
    diag_help(d, "run `kubectl create namespace %.*s`%s", STR_ARG(name),
              is_releases && release->is_chart ? ", or pass --create-namespace here and to Helm"
                                               : "");
    if (release->incomplete)
        d->severity = SEVERITY_WARNING;
}

static void check_namespaces(Scan *scan, const Object *object)
{
    Lint *lint = scan->lint;
    KubeApi api;
    bool namespaced = object_api(object, &api) ? api.namespaced : object->namespace.len > 0;
    if (lint->release->is_chart && !lint->context->options->install.is_template_only &&
        !install_in_crds_folder(object))
        check_namespace(scan, object, lint->release->namespace, (Moment){STEP_RECORD});
    if (namespaced)
        check_namespace(scan, object, lint_namespace(lint, object), install_sends(lint, object));
}

/* The release's object with this index. */
static void check_user(Scan *scan, size_t index)
{
    const Object *object = scan->lint->release->objects.items[index];
    References references = joints_references_from(lint_joints(scan->lint), index);
    if (object->partial)
        references_of(scan->lint->arena, object, &references);
    lint_focus(scan->lint, object);
    VEC_EACH (ref, &references)
        if (ref->row->by == REFERS_BY_NAME && ref->row->outcome && !ref->is_optional)
            check_reference(scan, object, ref);
    check_default_class(scan, object);
}

static void visit(Lint *lint, const Release *release)
{
    Scan scan = {.lint = lint, .survey = lint_survey(lint)};
    VEC_EACH (object, &release->objects) {
        if ((*object)->partial)
            continue;
        lint_focus(lint, *object);
        check_namespaces(&scan, *object);
        /* A cluster's own bindings and routes often outlive what they name. */
        bool is_claim = object_is(*object, "", "PersistentVolumeClaim");
        if (is_claim || (!(*object)->pod && !(*object)->live))
            check_user(&scan, (size_t)(object - release->objects.items));
    }
    /* The workloads are some of the objects, in the same order. */
    for (size_t i = 0, index = 0; i < scan.survey->workloads.len; i++) {
        const Workload *workload = scan.survey->workloads.items[i];
        while (release->objects.items[index] != workload->object)
            index++;
        bool has_no_pods = workload->installed && workload->constraints->daemon &&
                           facts_know_nodes(scan.survey->facts) && !workload->fit.nodes.len;
        if (!has_no_pods && !workload->dormant)
            check_user(&scan, index);
    }
}

const Check check_missing_reference = {
    .id = "missing-reference",
    .severity = SEVERITY_ERROR,
    .summary = "a name that neither the release nor the cluster provides",
    .why =
        "A missing namespace fails the install. A missing ServiceAccount, RuntimeClass or "
        "PriorityClass has the pods refused, and a missing ConfigMap, Secret, claim or "
        "StorageClass keeps them from starting. A binding, a route, a webhook or an autoscaler "
        "does nothing without what it names. A hook cannot use what Helm creates after it or has "
        "deleted, and a pod that needs what a post-install hook makes is an error with "
        "`--wait`. What a custom resource or a job in the release asks for is taken to come "
        "later, and what a workload in it has the right to create is only a warning.",
    .bad = "runtimeClassName: nvidia  # no such RuntimeClass",
    .good = "runtimeClassName: nvidia\n---\napiVersion: node.k8s.io/v1\nkind: RuntimeClass\n"
            "metadata: {name: nvidia}\nhandler: nvidia",
    .on_environment = visit,
};
