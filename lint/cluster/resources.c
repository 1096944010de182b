/* Follows the server's order: a limit stands in for its request, then LimitRanges fill the gaps. */
#include "lint/cluster/resources.h"

#include "cluster/placement/survey.h"

static void fill(Arena *a, Map *amounts, const Node *written, const Span *default_at)
{
    NODE_EACH_PAIR (pair, written) {
        Amount amount = {.at = default_at ? *default_at : pair->value.span,
                         .is_default = default_at != NULL};
        Str name = node_text(&pair->key);
        if (!map_has(amounts, name) && node_quantity(&pair->value, &amount.quantity))
            map_put(a, amounts, name, arena_copy(a, &amount, sizeof amount));
    }
}

/* A range has defaults of its own: with only `max: {cpu: 2}`, a container that names no CPU gets
 * 2 as its limit and as its request. */
static void fill_defaults(Arena *a, Resources *resources, const Object *range)
{
    const Node *items = node_at(range->root, "spec.limits");
    NODE_EACH_ITEM (item, items) {
        if (!str_is(node_text_at(item, "type"), "Container"))
            continue;
        static const char *const for_limits[] = {"default", "max"};
        static const char *const for_requests[] = {"defaultRequest", "default", "max", "min"};
        for (size_t i = 0; i < COUNT(for_limits); i++)
            fill(a, &resources->limits, node_get(item, for_limits[i]), &resources->at);
        for (size_t i = 0; i < COUNT(for_requests); i++)
            fill(a, &resources->requests, node_get(item, for_requests[i]), &resources->at);
    }
}

static Resources container_resources(Arena *a, const Container *container, const Objects *ranges)
{
    const Node *limits = node_at(container->node, "resources.limits");
    Resources resources = {.at = container_span(container)};
    fill(a, &resources.limits, limits, NULL);
    fill(a, &resources.requests, node_at(container->node, "resources.requests"), NULL);
    fill(a, &resources.requests, limits, NULL);
    VEC_EACH (range, ranges)
        fill_defaults(a, &resources, *range);
    return resources;
}

typedef struct {
    Quantity running; /* the containers so far that keep running */
    Quantity largest; /* of one container, which is the one to point at */
    Amount peak;
} Tally;

/* An init container runs alone, beside only the sidecars that started before it. */
static void add_container(Arena *a, Map *tallies, const Map *amounts, bool keeps_running)
{
    MAP_EACH (entry, amounts) {
        const Amount *amount = entry->value;
        Tally *tally = MAP_ENSURE(a, tallies, entry->key, Tally);
        Quantity with_it = {tally->running.nanos + amount->quantity.nanos};
        if (keeps_running)
            tally->running = with_it;
        if (quantity_cmp(with_it, tally->peak.quantity) > 0)
            tally->peak.quantity = with_it;
        if (quantity_cmp(amount->quantity, tally->largest) >= 0) {
            tally->largest = amount->quantity;
            tally->peak.at = amount->at;
        }
        tally->peak.is_default |= amount->is_default;
    }
}

/* What the pod's own `resources` say counts in place of its containers' sum. */
static Map pod_total(Arena *a, const Node *of_pod, const Map *tallies)
{
    Map total = {0};
    fill(a, &total, of_pod, NULL);
    MAP_EACH (entry, tallies)
        if (!map_has(&total, entry->key))
            map_put(a, &total, entry->key, &((Tally *)entry->value)->peak);
    return total;
}

PodResources pod_resources(Arena *a, const Pod *pod, const Objects *ranges)
{
    PodResources result = {.total = {.at = object_span(pod->owner)}};
    Map requests = {0}, limits = {0};
    VEC_EACH (container, &pod->containers) {
        Resources resources = container_resources(a, container, ranges);
        bool is_sidecar = str_is(node_text_at(container->node, "restartPolicy"), "Always");
        bool keeps_running = container->role != CONTAINER_INIT || is_sidecar;
        add_container(a, &requests, &resources.requests, keeps_running);
        add_container(a, &limits, &resources.limits, keeps_running);
        VEC_PUSH(a, &result.containers, resources);
    }
    result.total.requests = pod_total(a, node_at(pod->spec, "resources.requests"), &requests);
    result.total.limits = pod_total(a, node_at(pod->spec, "resources.limits"), &limits);
    return result;
}

static Str bound_key(Lint *lint, const Object *bound)
{
    return str_join(lint->arena, (Str[]){lint_namespace(lint, bound), bound->name}, 2, S("/"));
}

const Bounds *bounds_of_kind(Lint *lint, const char *kind)
{
    Arena *a = lint->arena;
    Bounds *bounds = NEW(a, Bounds);
    /* A folder of examples may hold a quota beside the pod that shows how it refuses. */
    if (!lint->release->loose_files)
        VEC_EACH (object, &lint->release->objects) {
            if (!object_is(*object, "", kind) || (*object)->partial)
                continue;
            map_put(a, &bounds->shipped, bound_key(lint, *object), *object);
            objects_file_under(a, &bounds->by_namespace, lint_namespace(lint, *object), *object);
        }
    VEC_EACH (object, facts_objects(lint->context->facts, S(""), str_from(kind)))
        if (!map_has(&bounds->shipped, bound_key(lint, *object)))
            objects_file_under(a, &bounds->by_namespace, (*object)->namespace, *object);
    return bounds;
}

const Objects *bounds_for(Lint *lint, const Bounds *bounds, const Object *object)
{
    return objects_filed_under(&bounds->by_namespace, lint_namespace(lint, object));
}

bool bounds_is_shipped(Lint *lint, const Bounds *bounds, const Object *bound)
{
    return map_has(&bounds->shipped, bound_key(lint, bound));
}

Str amount_text(Arena *a, Str resource, Quantity quantity)
{
    static const char *const units[] = {"", "Ki", "Mi", "Gi", "Ti"};
    long long milli = quantity_milli(quantity), whole = milli / 1000;
    if (milli % 1000)
        return str_format(a, "%lldm", milli);
    bool is_bytes = str_ends(resource, S("memory")) || str_ends(resource, S("storage")) ||
                    str_contains(resource, S("hugepages-"));
    size_t unit = 0;
    for (; is_bytes && whole && whole % 1024 == 0 && unit + 1 < COUNT(units); unit++)
        whole /= 1024;
    return str_format(a, "%lld%s", whole, units[unit]);
}
