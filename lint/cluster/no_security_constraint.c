/* Where SecurityContextConstraints rule, a pod reaches the host only under one that allows all it
 * asks for, and that its account may use. The packs say where, and which are built in. */
#include "base/core/buf.h"
#include "cluster/access/access.h"
#include "lint/cluster/admission.h"
#include "lint/cluster/survey.h"

typedef struct {
    const char *allowed_by; /* the constraint's field */
    const char *what;
    Span at;
} Need;

typedef VEC(Need) Needs;

typedef struct {
    Lint *lint;
    const SecurityConstraints *model;
    Map constraints; /* by name, to their fields */
    Access *access;
} Judge;

static void add_need(Arena *a, Needs *needs, const Node *at, const char *field, const char *what)
{
    VEC_EACH (need, needs)
        if (strcmp(need->allowed_by, field) == 0)
            return;
    VEC_PUSH(a, needs, (Need){field, what, at->span});
}

static Needs needs_of(Arena *a, const Pod *pod)
{
    static const char *const switches[][2] = {{"hostNetwork", "allowHostNetwork"},
                                              {"hostPID", "allowHostPID"},
                                              {"hostIPC", "allowHostIPC"}};
    Needs needs = {0};
    VEC_EACH (container, &pod->containers) {
        const Node *privileged = node_at(container->node, "securityContext.privileged");
        if (node_is_true(privileged))
            add_need(a, &needs, privileged, "allowPrivilegedContainer", "privileged containers");
    }
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        const Node *path = node_at(volume, "hostPath.path");
        if (path)
            add_need(a, &needs, path, "allowHostDirVolumePlugin", "hostPath volumes");
    }
    for (size_t i = 0; i < COUNT(switches); i++) {
        const Node *setting = node_get(pod->spec, switches[i][0]);
        if (node_is_true(setting))
            add_need(a, &needs, setting, switches[i][1], switches[i][0]);
    }
    return needs;
}

static bool lists(const Node *list, Str wanted)
{
    NODE_EACH_ITEM (item, list)
        if (str_eq(node_text(item), wanted))
            return true;
    return false;
}

static bool allows(const Node *constraint, const Need *need)
{
    if (node_is_true(node_get(constraint, need->allowed_by)))
        return true;
    /* The list of volume types is the newer way to say it. */
    const Node *volumes = node_get(constraint, "volumes");
    return strcmp(need->allowed_by, "allowHostDirVolumePlugin") == 0 &&
           (lists(volumes, S("hostPath")) || lists(volumes, S("*")));
}

static bool allows_all(const Node *constraint, const Needs *needs)
{
    VEC_EACH (need, needs)
        if (!allows(constraint, need))
            return false;
    return true;
}

static Truth may_use(const Judge *judge, Account account, Str name, const Node *constraint)
{
    Arena *a = judge->lint->arena;
    const Node *groups = node_get(constraint, "groups");
    Str user = str_format(a, "system:serviceaccount:%.*s:%.*s", STR_ARG(account.namespace),
                          STR_ARG(account.name));
    if (lists(node_get(constraint, "users"), user) || lists(groups, S("system:authenticated")) ||
        lists(groups, S("system:serviceaccounts")) ||
        lists(groups, str_concat(a, S("system:serviceaccounts:"), account.namespace)))
        return TRUTH_YES;
    return access_allows(judge->access, account,
                         (Action){.verb = S("use"),
                                  .group = judge->model->group,
                                  .resource = judge->model->plural,
                                  .name = name,
                                  .namespace = account.namespace});
}

static bool is_exempt(const Judge *judge, const Admission *request)
{
    const Object *namespaces[] = {request->shipped_namespace, request->present_namespace};
    for (size_t i = 0; i < COUNT(namespaces); i++) {
        const Node *labels = namespaces[i] ? node_at(namespaces[i]->root, "metadata.labels") : NULL;
        if (STR_IN(node_text(node_find(labels, judge->model->exempt_label)), "0", "1"))
            return true;
    }
    return strvec_has(&judge->model->exempt, request->namespace);
}

static void report(const Judge *judge, const Object *object, Account account, const Needs *needs,
                   Str fitting)
{
    Lint *lint = judge->lint;
    Buf wanted = {.arena = lint->arena};
    VEC_EACH (need, needs)
        buf_printf(&wanted, "%s%s", wanted.len ? ", " : "", need->what);
    Diag *d =
        lint_report(lint, needs->items[0].at,
                    "the pods of %.*s are refused: account `%.*s` may use no %.*s that allow %s",
                    STR_ARG(object_title(lint->arena, object)), STR_ARG(account.name),
                    STR_ARG(judge->model->kind), buf_cstr(&wanted));
    if (fitting.len)
        diag_help(d, "bind it to a role that may `use` the %.*s `%.*s` of %.*s",
                  STR_ARG(judge->model->plural), STR_ARG(fitting), STR_ARG(judge->model->group));
    /* One that the facts do not show may name the account among its `users`. */
    if (!facts_list_complete(lint->context->facts, judge->model->kind, S("")) ||
        lint->release->incomplete)
        d->severity = SEVERITY_WARNING;
}

static void check_workload(const Judge *judge, const Object *object)
{
    Lint *lint = judge->lint;
    Needs needs = needs_of(lint->arena, object->pod);
    Admission request = admission_of_pods(lint, object);
    if (!needs.len || is_exempt(judge, &request))
        return;
    Account account = pod_account(object->pod, request.namespace);
    bool is_known = account.namespace.len > 0;
    Str fitting = {0};
    MAP_EACH (entry, &judge->constraints) {
        if (!allows_all(entry->value, &needs))
            continue;
        Truth usable = may_use(judge, account, entry->key, entry->value);
        if (usable == TRUTH_YES)
            return;
        is_known &= usable == TRUTH_NO;
        fitting = str_or(fitting, entry->key);
    }
    lint_focus(lint, object);
    if (is_known)
        report(judge, object, account, &needs, fitting);
    else
        lint_unchecked(lint, str_concat(lint->arena, S("the pods' "), judge->model->kind),
                       "the namespace, or the cluster's roles and bindings, are not known");
}

static void add_constraints(Judge *judge, const Objects *objects)
{
    VEC_EACH (object, objects)
        if (str_eq((*object)->group, judge->model->group) &&
            str_eq((*object)->kind, judge->model->kind))
            map_put(judge->lint->arena, &judge->constraints, (*object)->name, (*object)->root);
}

static void visit(Lint *lint, const Release *release)
{
    const Facts *facts = lint->context->facts;
    Judge judge = {.lint = lint};
    if (!facts->given)
        return;
    VEC_EACH (distribution, survey_distributions(lint_survey(lint)))
        if ((*distribution)->security_constraints)
            judge.model = (*distribution)->security_constraints;
    if (!judge.model)
        return;
    NODE_EACH_PAIR (pair, judge.model->built_in)
        map_put(lint->arena, &judge.constraints, node_text(&pair->key), &pair->value);
    add_constraints(&judge, facts_objects(facts, judge.model->group, judge.model->kind));
    add_constraints(&judge, &release->objects);
    judge.access = access_new(lint->arena, &release->objects, release->namespace, facts);
    /* A bare pod may also use what the person who installs it may. */
    VEC_EACH (object, &release->objects)
        if (admission_is_asked(lint, *object) && admission_makes_pods(*object) &&
            !str_is((*object)->kind, "Pod"))
            check_workload(&judge, *object);
}

const Check check_no_security_constraint = {
    .id = "no-security-constraint",
    .severity = SEVERITY_ERROR,
    .summary = "on OpenShift, a pod's account may use no constraint that allows what it asks for",
    .why = "A privileged container, a hostPath volume and the host's network, PID or IPC namespace "
           "each need SecurityContextConstraints that allow them. Without the right to use one, "
           "the workload is accepted and gets no pods. It is a warning when the facts do not list "
           "the cluster's constraints.",
    .bad = "serviceAccountName: agent  # bound to no role\ncontainers:\n"
           "  - securityContext: {privileged: true}",
    .good = "kind: Role\nrules:\n  - apiGroups: [security.openshift.io]\n"
            "    resources: [securitycontextconstraints]\n    resourceNames: [privileged]\n"
            "    verbs: [use]",
    .help = "add a constraint that allows it, and let the account use that",
    .on_environment = visit,
};
