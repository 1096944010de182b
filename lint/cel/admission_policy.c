/* Holds each object, and the pods that it will make, to the ValidatingAdmissionPolicies that are
 * bound to it: those of the cluster or the facts, and those that the release brings. */
#include "base/core/effort.h"
#include "cluster/facts/facts.h"
#include "lint/cel/expressions.h"
#include "lint/cel/policy_params.h"
#include "lint/cel/policy_scope.h"
#include "lint/install/steps.h"
#include "lint/schema/fields.h"

#define POLICY "ValidatingAdmissionPolicy"
#define BINDING "ValidatingAdmissionPolicyBinding"

typedef struct {
    const Object *policy, *binding;
    bool is_shipped; /* the release brings one of the two */
} Bound;

typedef VEC(Bound) Bounds;

/* One request before one binding. */
typedef struct {
    Lint *lint;
    Arena *scratch;
    const Admission *request;
    const CelScope *scopes[2]; /* of the request, by whether masked; made when first needed */
    Map *reported;             /* validations that this object or its pods have failed already */
    const Bound *bound;
    Str why_unsure; /* the binding may not apply; may be empty */
    bool has_shipped_params;
} Case;

static const Node *spec_of(const Object *object, const char *key)
{
    return node_get(node_get(object->root, "spec"), key);
}

static void list_unchecked(Lint *lint, const Object *policy, Str why)
{
    lint_unchecked(lint,
                   str_format(lint->arena, "the admission policy %.*s", STR_ARG(policy->name)),
                   "%.*s", STR_ARG(why));
}

static bool fails_closed(const Case *c)
{
    return !str_is(node_text(spec_of(c->bound->policy, "failurePolicy")), "Ignore");
}

static bool has_action(const Object *binding, const char *action)
{
    return field_lists(spec_of(binding, "validationActions"), action);
}

static const CelScope *scope_of(Case *c, const Object *params, bool is_masked)
{
    if (!c->scopes[is_masked])
        c->scopes[is_masked] = policy_scope_of_request(c->lint, c->scratch, c->request, is_masked);
    return policy_scope_of_policy(c->lint, c->scratch, c->scopes[is_masked], c->bound->policy,
                                  params, is_masked);
}

/* Helm 3 and kubectl send nothing for an object that is as the cluster has it. */
static bool may_be_unchanged(const Case *c)
{
    const CelScope *scope = c->scopes[false];
    if (!c->request->replaced || !scope || install_is_server_side(c->lint))
        return false;
    return !cel_is_false(cel_same(c->scratch, scope->value, scope->outer->value));
}

/* An error needs a policy that is in force, and an object that reaches it as we see it. */
static void weigh(const Case *c, Diag *d)
{
    const Object *mutator = admission_find_mutator(c->lint, c->request);
    if (c->bound->is_shipped)
        diag_note(d, "the policy comes with this release: it is not in force yet on the first "
                     "install, and is from then on");
    else if (c->has_shipped_params)
        diag_note(d, "its parameters come with this release, and may not be in force yet");
    else if (may_be_unchanged(c))
        diag_note(d, "the cluster may have the object as it is, and then only a change is refused");
    else if (mutator)
        diag_note(d, "the webhook configuration %.*s may change the object first",
                  STR_ARG(mutator->name));
    else
        return;
    d->severity = SEVERITY_WARNING;
}

/* NULL if it is not reported. `rule` is what failed. */
static Diag *report(Case *c, const Node *rule, const Node *place, bool denies, Str why)
{
    Lint *lint = c->lint;
    const Object *policy = c->bound->policy, *object = c->request->object;
    if (c->why_unsure.len) {
        list_unchecked(lint, policy, c->why_unsure);
        return NULL;
    }
    Str key = str_format(c->scratch, "%.*s %d %.*s", STR_ARG(policy->name), denies,
                         STR_ARG(node_text_at(rule, "expression")));
    if (!map_add(c->scratch, c->reported, key))
        return NULL;
    Diag *d = lint_report(lint, expression_span(lint, place), "the policy %.*s %s %s %.*s: %.*s",
                          STR_ARG(policy->name), denies ? "refuses" : "warns about",
                          c->request->is_pod_of_object ? "the pods of this" : "this",
                          STR_ARG(object->kind), STR_ARG(why));
    if (denies)
        weigh(c, d);
    else
        d->severity = SEVERITY_WARNING;
    return d;
}

static void report_result(Case *c, const Node *rule, const CelResult *result, const Object *params)
{
    const CelScope *masked = node_get(rule, "messageExpression") ? scope_of(c, params, true) : NULL;
    Str why = expression_complaint(c->lint, rule, "expression", result->value, masked);
    Diag *d = report(c, rule, result->place, has_action(c->bound->binding, "Deny"), why);
    if (d) {
        expression_label_reads(d, result);
        expression_note_code(d, rule, "expression");
    }
}

/* One that is false excuses the request, even if another fails. */
static bool meets_conditions(Case *c, const CelScope *scope, const Object *params)
{
    const Node *conditions = spec_of(c->bound->policy, "matchConditions"), *failed = NULL;
    CelResult failure;
    NODE_EACH_ITEM (condition, conditions) {
        CelResult result =
            expression_evaluate(c->lint, c->scratch, node_get(condition, "expression"), scope);
        if (cel_is_false(result.value))
            return false;
        if (result.value.kind == CEL_UNKNOWN) {
            c->why_unsure = expression_why_unknown(c->scratch, result.value);
        } else if (result.value.kind == CEL_ERROR) {
            failed = condition;
            failure = result;
        }
    }
    if (failed && fails_closed(c))
        report_result(c, failed, &failure, params);
    return !failed;
}

static void validate(Case *c, const Object *params)
{
    const CelScope *scope = scope_of(c, params, false);
    const Node *validations = spec_of(c->bound->policy, "validations");
    if (!meets_conditions(c, scope, params))
        return;
    NODE_EACH_ITEM (validation, validations) {
        CelResult result =
            expression_evaluate(c->lint, c->scratch, node_get(validation, "expression"), scope);
        bool is_forgiven = result.value.kind == CEL_ERROR && !fails_closed(c);
        if (result.value.kind == CEL_UNKNOWN)
            list_unchecked(c->lint, c->bound->policy,
                           expression_why_unknown(c->scratch, result.value));
        else if (!cel_is_true(result.value) && !is_forgiven)
            report_result(c, validation, &result, params);
    }
}

static void validate_with_params(Case *c, const Node *kind, const Node *reference)
{
    PolicyParams params = policy_params_find(c->lint, c->request, kind, reference);
    Str why_unsure = c->why_unsure;
    c->has_shipped_params = params.some_are_shipped;
    VEC_EACH (object, &params.objects) {
        validate(c, *object);
        c->why_unsure = why_unsure;
    }
    bool needs_params = str_is(node_text_at(reference, "parameterNotFoundAction"), "Deny");
    if (params.why_unknown.len) {
        list_unchecked(
            c->lint, c->bound->policy,
            str_concat(c->scratch, S("its parameters are not known: "), params.why_unknown));
    } else if (!params.objects.len && needs_params && fails_closed(c)) {
        Str why = str_format(c->scratch, "its binding %.*s finds no %.*s with the parameters",
                             STR_ARG(c->bound->binding->name), STR_ARG(node_text_at(kind, "kind")));
        Diag *d = report(c, NULL, NULL, true, why);
        if (d)
            diag_help(d, "create the object that the binding's `paramRef` names");
    }
}

static void apply(Case *c, const Bound *bound)
{
    effort_spend(50, "matching admission policies");
    Truth by_policy =
        admission_matches_resources(c->request, spec_of(bound->policy, "matchConstraints"));
    Truth by_binding =
        admission_matches_resources(c->request, spec_of(bound->binding, "matchResources"));
    if (by_policy == TRUTH_NO || by_binding == TRUTH_NO)
        return;
    c->bound = bound;
    c->has_shipped_params = false;
    c->why_unsure = S("");
    if (by_policy == TRUTH_UNKNOWN || by_binding == TRUTH_UNKNOWN)
        c->why_unsure =
            str_format(c->scratch,
                       "it would refuse a %.*s, but whether it applies depends on the namespace's "
                       "labels or on what the cluster has; add them with --facts and --namespace",
                       STR_ARG(c->request->kind));
    const Node *kind = spec_of(bound->policy, "paramKind"),
               *reference = spec_of(bound->binding, "paramRef");
    if (node_is_map(kind) && node_is_map(reference))
        validate_with_params(c, kind, reference);
    else
        validate(c, NULL);
}

static void judge(Lint *lint, const Object *object, const Bounds *bounds)
{
    Scratch scratch;
    uint64_t before = effort_spent();
    Arena *a = scratch_open(&scratch);
    Map reported = {0};
    bool makes_pods = admission_makes_pods(object) && !object_is(object, "", "Pod");
    lint_focus(lint, object);
    for (int for_pods = 0; for_pods <= makes_pods; for_pods++) {
        Admission request = for_pods ? admission_of_pods(lint, object) : admission_of(lint, object);
        Case c = {lint, a, &request, .reported = &reported};
        VEC_EACH (bound, bounds)
            apply(&c, bound);
    }
    scratch_close(&scratch);
    effort_earn(MIN(effort_spent() - before, (uint64_t)EXPRESSION_EFFORT_PER_OBJECT));
}

static void add_bound(Lint *lint, Bounds *bounds, Bound bound)
{
    if (bound.policy && (has_action(bound.binding, "Deny") || has_action(bound.binding, "Warn")))
        VEC_PUSH(lint->arena, bounds, bound);
}

/* Those of the cluster come first, so that a fault that both versions find is an error. */
static Bounds find_bounds(Lint *lint)
{
    const Facts *facts = lint->context->facts;
    Objects bindings = {0};
    Map shipped = {0}, bound_names = {0};
    Bounds bounds = {0};
    VEC_APPEND(lint->arena, &bindings, facts_objects(facts, S(ADMISSION_GROUP), S(BINDING)));
    size_t present_bindings = bindings.len;
    VEC_EACH (object, &lint->release->objects) {
        if (object_is(*object, ADMISSION_GROUP, POLICY) && !(*object)->partial)
            map_put(lint->arena, &shipped, (*object)->name, *object);
        else if (object_is(*object, ADMISSION_GROUP, BINDING) && !(*object)->partial)
            VEC_PUSH(lint->arena, &bindings, *object);
    }
    for (size_t i = 0; i < bindings.len; i++) {
        Str name = node_text(spec_of(bindings.items[i], "policyName"));
        const Object *policy = facts_find(facts, S(ADMISSION_GROUP), S(POLICY), S(""), name);
        add_bound(lint, &bounds, (Bound){policy, bindings.items[i], i >= present_bindings});
        map_add(lint->arena, &bound_names, name);
        if (!policy && i < present_bindings && !bindings.items[i]->live && !map_has(&shipped, name))
            lint_unchecked(lint,
                           str_format(lint->arena, "the admission policy %.*s", STR_ARG(name)),
                           "the facts have its binding, but no policy of that name");
    }
    VEC_EACH (binding, &bindings)
        add_bound(
            lint, &bounds,
            (Bound){map_get(&shipped, node_text(spec_of(*binding, "policyName"))), *binding, true});
    /* One that was written by hand is meant to be applied. */
    VEC_EACH (policy, facts_objects(facts, S(ADMISSION_GROUP), S(POLICY)))
        if (!(*policy)->live && !map_has(&bound_names, (*policy)->name))
            list_unchecked(lint, *policy, S("it applies to nothing without a " BINDING));
    return bounds;
}

/* A snapshot from before policies were read has none, and a cluster may refuse to list them. */
static void note_unlisted(Lint *lint)
{
    const Facts *facts = lint->context->facts;
    if (facts_serves(facts, S(ADMISSION_GROUP), S("v1"), S(POLICY)) != TRUTH_YES)
        return;
    Str kind = facts_list_complete(facts, S(POLICY), S("")) ? S(BINDING) : S(POLICY);
    if (!facts_list_complete(facts, kind, S("")))
        lint_unchecked(lint, S("the cluster's admission policies"), "%.*s",
                       STR_ARG(facts_why_unknown(lint->arena, facts, kind, S(""))));
}

static void visit(Lint *lint, const Release *release)
{
    if (lint->context->options->cluster.installed)
        return;
    note_unlisted(lint);
    Bounds bounds = find_bounds(lint);
    for (size_t i = 0; bounds.len && i < release->objects.len; i++) {
        const Object *object = release->objects.items[i];
        if (object->partial)
            lint_unchecked(lint, S("admission policies"),
                           "they judge a whole object, and some of the input is a part of one");
        else if (object->kind.len && install_sends(lint, object).step != STEP_NEVER)
            judge(lint, object, &bounds);
    }
}

const Check check_admission_policy = {
    .id = "admission-policy",
    .severity = SEVERITY_ERROR,
    .summary = "a ValidatingAdmissionPolicy refuses an object or its pods",
    .why = "The API server refuses the object, or the pods of a workload are never created. The "
           "policies are the cluster's, or your own from `--facts`. It is a warning if the "
           "binding only warns, if a mutating webhook may change the object first, or if the "
           "policy comes with the same release and so is not in force yet.",
    .bad = "metadata:\n  name: web",
    .good = "metadata:\n  name: web\n  labels:\n    team: shop",
    .help = "change the object so that the policy holds, or have the policy exempt it",
    .on_environment = visit,
};
