/* The server's quota evaluators: pods, Services, claims, and a count of anything. */
#include "lint/cluster/quota_usage.h"

#include "cluster/placement/constraints.h"

static void put_count(Arena *a, Map *usage, Str name, size_t count, Span at)
{
    Amount amount = {.quantity = quantity_of_whole((int64_t)count), .at = at};
    if (count)
        map_put(a, usage, name, arena_copy(a, &amount, sizeof amount));
}

static void add_service(Arena *a, Map *usage, const Object *service)
{
    const Node *spec = node_get(service->root, "spec"), *ports = node_get(spec, "ports");
    const Node *type = node_get(spec, "type");
    if (!STR_IN(node_text(type), "NodePort", "LoadBalancer"))
        return;
    bool is_balancer = str_is(node_text(type), "LoadBalancer"), allocates = true;
    node_bool(node_get(spec, "allocateLoadBalancerNodePorts"), &allocates);
    size_t node_ports = 0;
    NODE_EACH_ITEM (port, ports)
        node_ports += allocates || !node_is_null(node_get(port, "nodePort"));
    put_count(a, usage, S("services.nodeports"), node_ports, type->span);
    put_count(a, usage, S("services.loadbalancers"), is_balancer, type->span);
}

static void add_claim(Arena *a, Map *usage, const Object *claim)
{
    const Node *storage = node_at(claim->root, "spec.resources.requests.storage");
    Str class = node_text_at(claim->root, "spec.storageClassName");
    Str of_class = str_concat(a, class, S(".storageclass.storage.k8s.io/"));
    Amount *amount = NEW(a, Amount);
    if (!node_quantity(storage, &amount->quantity))
        return;
    amount->at = storage->span;
    map_put(a, usage, S("requests.storage"), amount);
    map_put(a, usage, str_concat(a, of_class, S("requests.storage")), amount);
    put_count(a, usage, str_concat(a, of_class, S("persistentvolumeclaims")), 1, storage->span);
}

Map quota_usage_of_object(Arena *a, const Admission *request)
{
    Map usage = {0};
    Span at = object_span(request->object);
    Str counted = str_concat(a, S("count/"), request->resource);
    if (request->group.len)
        counted = str_join(a, (Str[]){counted, request->group}, 2, S("."));
    else if (!str_is(request->kind, "ServiceAccount")) /* the older names, such as `secrets` */
        put_count(a, &usage, request->resource, 1, at);
    put_count(a, &usage, counted, 1, at);
    if (object_is(request->object, "", "Service"))
        add_service(a, &usage, request->object);
    if (object_is(request->object, "", "PersistentVolumeClaim"))
        add_claim(a, &usage, request->object);
    return usage;
}

Map quota_usage_of_pod(Arena *a, const PodResources *resources)
{
    Map usage = {0};
    put_count(a, &usage, S("pods"), 1, resources->total.at);
    put_count(a, &usage, S("count/pods"), 1, resources->total.at);
    MAP_EACH (entry, &resources->total.requests) {
        map_put(a, &usage, str_concat(a, S("requests."), entry->key), entry->value);
        /* `cpu` means `requests.cpu`, but `nvidia.com/gpu` means nothing. */
        if (!resource_is_extended(entry->key))
            map_put(a, &usage, entry->key, entry->value);
    }
    MAP_EACH (entry, &resources->total.limits)
        if (STR_IN(entry->key, "cpu", "memory", "ephemeral-storage"))
            map_put(a, &usage, str_concat(a, S("limits."), entry->key), entry->value);
    return usage;
}

static bool asks_for(const Map *amounts, const char *name)
{
    const Amount *amount = map_get(amounts, str_from(name));
    return amount && quantity_sign(amount->quantity) > 0;
}

static bool is_best_effort(const Resources *total)
{
    return !asks_for(&total->requests, "cpu") && !asks_for(&total->requests, "memory") &&
           !asks_for(&total->limits, "cpu") && !asks_for(&total->limits, "memory");
}

/* A pod that names no class may get the cluster's default one, so nothing is sure of it. */
static bool has_priority_class(const Pod *pod, const Node *expression)
{
    Str class = node_text_at(pod->spec, "priorityClassName");
    Str op = expression ? node_text_at(expression, "operator") : S("Exists");
    const Node *values = node_get(expression, "values");
    bool is_listed = false;
    NODE_EACH_ITEM (value, values)
        is_listed |= str_eq(node_text(value), class);
    return class.len && (str_is(op, "Exists") || str_is(op, is_listed ? "In" : "NotIn"));
}

static bool is_in_scope(Str scope, const Node *expression, const Pod *pod, const Resources *total)
{
    if (STR_IN(scope, "Terminating", "NotTerminating")) {
        bool has_deadline = !node_is_null(node_get(pod->spec, "activeDeadlineSeconds"));
        return has_deadline == str_is(scope, "Terminating");
    }
    if (STR_IN(scope, "BestEffort", "NotBestEffort"))
        return is_best_effort(total) == str_is(scope, "BestEffort");
    return str_is(scope, "PriorityClass") && has_priority_class(pod, expression);
}

bool quota_covers_pod(const Object *quota, const Pod *pod, const PodResources *resources)
{
    const Node *scopes = node_at(quota->root, "spec.scopes");
    const Node *expressions = node_at(quota->root, "spec.scopeSelector.matchExpressions");
    NODE_EACH_ITEM (scope, scopes)
        if (!is_in_scope(node_text(scope), NULL, pod, &resources->total))
            return false;
    NODE_EACH_ITEM (expression, expressions)
        if (!is_in_scope(node_text_at(expression, "scopeName"), expression, pod, &resources->total))
            return false;
    return true;
}

bool quota_has_scopes(const Object *quota)
{
    return node_count(node_at(quota->root, "spec.scopes")) ||
           node_count(node_at(quota->root, "spec.scopeSelector.matchExpressions"));
}
