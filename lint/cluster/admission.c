/* Every answer is yes, no or unknown: a namespace's labels or a custom kind's plural may not be
 * among the facts. */
#include "lint/cluster/admission.h"

#include "cluster/facts/facts.h"
#include "kube/selector.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"
#include "lint/schema/walk.h"

#define NAME_LABEL "kubernetes.io/metadata.name"

static Truth truth(bool holds)
{
    return holds ? TRUTH_YES : TRUTH_NO;
}

static Truth both(Truth a, Truth b)
{
    if (a == TRUTH_NO || b == TRUTH_NO)
        return TRUTH_NO;
    return a == TRUTH_YES ? b : TRUTH_UNKNOWN;
}

static Truth negated(Truth a)
{
    return a == TRUTH_UNKNOWN ? a : truth(a == TRUTH_NO);
}

static Truth either(Truth a, Truth b)
{
    return negated(both(negated(a), negated(b)));
}

static void *index_namespaces(Lint *lint, Arena *a)
{
    Map *by_name = NEW(a, Map);
    VEC_EACH (object, &lint->release->objects)
        if (object_is(*object, "", "Namespace"))
            map_put(a, by_name, (*object)->name, *object);
    return by_name;
}

static void find_namespace(Lint *lint, Admission *request)
{
    if (request->namespaced == TRUTH_NO)
        return;
    request->namespace = lint_namespace(lint, request->object);
    request->shipped_namespace =
        map_get(lint_shared(lint, "shipped namespaces", index_namespaces), request->namespace);
    request->present_namespace =
        facts_find(lint->context->facts, S(""), S("Namespace"), S(""), request->namespace);
}

static void find_resource(Lint *lint, Admission *request)
{
    KubeApi api;
    if (object_api(request->object, &api)) {
        request->resource = api.plural;
        request->namespaced = truth(api.namespaced);
        return;
    }
    const Object *crd = walk_find_crd(lint, request->object);
    if (crd) {
        request->resource = node_text_at(crd->root, "spec.names.plural");
        request->namespaced = truth(!str_is(node_text_at(crd->root, "spec.scope"), "Cluster"));
    }
}

static Str find_operation(const Lint *lint, const Admission *request)
{
    if (request->replaced)
        return S("UPDATE");
    bool is_known_absent =
        facts_list_complete(lint->context->facts, request->kind, request->namespace);
    bool may_update = lint->release->is_upgrade && !request->object->hooks.len && !is_known_absent;
    return may_update ? S("") : S("CREATE");
}

bool admission_is_asked(const Lint *lint, const Object *object)
{
    bool runs_now = !object->hooks.len || install_sends(lint, object).step != STEP_NEVER;
    return runs_now && !object->partial && !object->live;
}

bool admission_makes_pods(const Object *object)
{
    if (!object->pod || object->partial)
        return false;
    int64_t replicas = 1;
    node_int(node_at(object->root, "spec.replicas"), &replicas);
    bool is_running_pod = object->live && str_is(object->kind, "Pod");
    return !str_is(object->kind, "PodTemplate") && !is_running_pod && replicas != 0;
}

void admission_note_unknown(Lint *lint)
{
    static const char *const kinds[] = {"ResourceQuota", "LimitRange",
                                        "ValidatingWebhookConfiguration",
                                        "MutatingWebhookConfiguration"};
    const Facts *facts = lint->context->facts;
    if (lint->context->options->mode != MODE_CHECK || lint->context->options->cluster.installed)
        return;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        Str kind = str_from(kinds[i]);
        Str namespace = str_contains(kind, S("Webhook")) ? S("") : lint->release->namespace;
        if (facts_list_complete(facts, kind, namespace))
            continue;
        lint_unchecked(lint, S("the cluster's quotas, limit ranges and webhooks"), "%.*s",
                       STR_ARG(facts_why_unknown(lint->arena, facts, kind, namespace)));
        return;
    }
}

Admission admission_of(Lint *lint, const Object *object)
{
    Admission request = {.object = object,
                         .replaced = existing_find(lint, object),
                         .group = object->group,
                         .version = object->version,
                         .kind = object->kind,
                         .name = object->name,
                         .labels = node_at(object->root, "metadata.labels")};
    find_resource(lint, &request);
    find_namespace(lint, &request);
    request.operation = find_operation(lint, &request);
    return request;
}

Admission admission_of_pods(Lint *lint, const Object *workload)
{
    Admission request = {.object = workload,
                         .is_pod_of_object = true,
                         .operation = S("CREATE"),
                         .version = S("v1"),
                         .kind = S("Pod"),
                         .resource = S("pods"),
                         .namespaced = TRUTH_YES,
                         .labels = node_get(workload->pod->metadata, "labels")};
    find_namespace(lint, &request);
    return request;
}

static bool lists(const Node *list, Str wanted)
{
    NODE_EACH_ITEM (item, list)
        if (str_eq(node_text(item), wanted) || str_is(node_text(item), "*"))
            return true;
    return false;
}

static Truth matches_operation(const Admission *request, const Node *operations)
{
    if (request->operation.len)
        return truth(lists(operations, request->operation));
    bool on_create = lists(operations, S("CREATE"));
    return on_create == lists(operations, S("UPDATE")) ? truth(on_create) : TRUTH_UNKNOWN;
}

/* `pods/status` is for a subresource, which no install writes. A star after the slash also stands
 * for none. */
static Truth matches_resource(const Admission *request, const Node *resources)
{
    Truth found = TRUTH_NO;
    NODE_EACH_ITEM (item, resources) {
        Str name = str_strip_suffix(node_text(item), S("/*"));
        if (str_is(name, "*") || str_eq(name, request->resource))
            return TRUTH_YES;
        if (!request->resource.len && !str_has_char(name, '/'))
            found = TRUTH_UNKNOWN;
    }
    return found;
}

static Truth matches_scope(const Admission *request, Str scope)
{
    if (str_is(scope, "Namespaced"))
        return request->namespaced;
    return str_is(scope, "Cluster") ? negated(request->namespaced) : TRUTH_YES;
}

/* Unless the match is exact, a rule for another version applies too, but to the converted object.
 * Only the kinds that have several versions in service can be meant. */
static Truth matches_version(const Admission *request, const Node *versions, bool is_exact)
{
    if (lists(versions, request->version))
        return TRUTH_YES;
    return is_exact || !request->group.len ? TRUTH_NO : TRUTH_UNKNOWN;
}

static Truth matches_rule(const Admission *request, const Node *rule, bool is_exact)
{
    const Node *names = node_get(rule, "resourceNames");
    if (!lists(node_get(rule, "apiGroups"), request->group) ||
        (node_count(names) && !lists(names, request->name)))
        return TRUTH_NO;
    Truth result = matches_operation(request, node_get(rule, "operations"));
    result = both(result, matches_resource(request, node_get(rule, "resources")));
    result = both(result, matches_scope(request, node_text_at(rule, "scope")));
    return both(result, matches_version(request, node_get(rule, "apiVersions"), is_exact));
}

static Truth matches_any_rule(const Admission *request, const Node *match, const char *key)
{
    const Node *rules = node_get(match, key);
    bool is_exact = str_is(node_text_at(match, "matchPolicy"), "Exact");
    Truth result = TRUTH_NO;
    NODE_EACH_ITEM (rule, rules)
        result = either(result, matches_rule(request, rule, is_exact));
    return result;
}

static Node string_node(Str text)
{
    return (Node){.kind = NODE_STRING, .text = text.ptr, .len = (uint32_t)text.len};
}

/* Finds labels that tell the truth about one key of the request's namespace. The server labels
 * each namespace with its name, and the release's labels go over those that it has. */
static bool namespace_labels(const Admission *request, Str key, Pair *storage, Node *labels)
{
    bool is_namespace = object_is(request->object, "", "Namespace");
    const Object *shipped = is_namespace ? request->object : request->shipped_namespace;
    const Object *present = is_namespace ? request->replaced : request->present_namespace;
    *labels = (Node){.kind = NODE_MAP, .pairs = storage};
    if (str_is(key, NAME_LABEL)) {
        Str name = is_namespace ? request->name : request->namespace;
        *storage = (Pair){string_node(key), string_node(name)};
        labels->len = 1;
        return name.len > 0;
    }
    const Pair *label = shipped ? node_pair(node_at(shipped->root, "metadata.labels"), key) : NULL;
    if (!label && present)
        label = node_pair(node_at(present->root, "metadata.labels"), key);
    labels->pairs = label;
    labels->len = label != NULL;
    return shipped || present;
}

static Truth matches_namespace(const Admission *request, const Node *selector)
{
    if (request->namespaced == TRUTH_NO && !object_is(request->object, "", "Namespace"))
        return TRUTH_YES;
    const Node *wanted = node_get(selector, "matchLabels");
    const Node *expressions = node_get(selector, "matchExpressions");
    Truth result = TRUTH_YES;
    Pair storage;
    Node labels;
    NODE_EACH_PAIR (pair, wanted) {
        Node one = {.kind = NODE_MAP, .pairs = pair, .len = 1};
        bool known = namespace_labels(request, node_text(&pair->key), &storage, &labels);
        result =
            both(result, known ? truth(!selector_first_mismatch(&one, &labels)) : TRUTH_UNKNOWN);
    }
    NODE_EACH_ITEM (expression, expressions) {
        bool known = namespace_labels(request, node_text_at(expression, "key"), &storage, &labels);
        result = both(result, known ? truth(selector_expression_matches(expression, &labels))
                                    : TRUTH_UNKNOWN);
    }
    /* The selector does not count for a kind that turns out to have no namespace. */
    return request->namespaced == TRUTH_UNKNOWN && result == TRUTH_NO ? TRUTH_UNKNOWN : result;
}

/* On an update, it is enough that the old object matches. */
static bool matches_object(const Admission *request, const Node *selector)
{
    return selector_matches(selector, request->labels) ||
           (request->replaced &&
            selector_matches(selector, node_at(request->replaced->root, "metadata.labels")));
}

static Truth matches_selectors(const Admission *request, const Node *match)
{
    if (!matches_object(request, node_get(match, "objectSelector")))
        return TRUTH_NO;
    return matches_namespace(request, node_get(match, "namespaceSelector"));
}

/* So that a broken webhook or policy can be removed, none applies to its own sort. */
static bool is_exempt(const Admission *request, Str kind_part)
{
    return str_is(request->group, ADMISSION_GROUP) && str_contains(request->kind, kind_part);
}

Truth admission_matches_webhook(const Admission *request, const Node *webhook)
{
    if (is_exempt(request, S("WebhookConfiguration")))
        return TRUTH_NO;
    return both(matches_any_rule(request, webhook, "rules"), matches_selectors(request, webhook));
}

Truth admission_matches_resources(const Admission *request, const Node *match)
{
    if (is_exempt(request, S("AdmissionPolicy")))
        return TRUTH_NO;
    Truth result = negated(matches_any_rule(request, match, "excludeResourceRules"));
    if (node_count(node_get(match, "resourceRules")))
        result = both(result, matches_any_rule(request, match, "resourceRules"));
    return both(result, matches_selectors(request, match));
}

const Object *admission_find_mutator(const Lint *lint, const Admission *request)
{
    const Facts *facts = lint->context->facts;
    VEC_EACH (configuration,
              facts_objects(facts, S(ADMISSION_GROUP), S("MutatingWebhookConfiguration"))) {
        const Node *webhooks = node_get((*configuration)->root, "webhooks");
        NODE_EACH_ITEM (webhook, webhooks)
            if (admission_matches_webhook(request, webhook) != TRUTH_NO)
                return *configuration;
    }
    return NULL;
}
