/* Looks in the release, then in the live cluster or the facts. */
#include "lint/cel/policy_params.h"

#include "base/core/effort.h"
#include "cluster/client/live.h"
#include "cluster/facts/facts.h"
#include "kube/selector.h"
#include "lint/release/joints.h"

typedef struct {
    Lint *lint;
    LiveQuery query;
    Str group;
    const Node *selector;
    Map names;
    PolicyParams found;
} Search;

/* An object that names no namespace is of a kind that has none, or is meant for any. */
static bool offer(Search *search, Object *object)
{
    const LiveQuery *query = &search->query;
    effort_spend(4, "looking for the parameters of policies");
    if (!str_eq(object->kind, query->kind) || !str_eq(object->group, search->group))
        return false;
    bool is_elsewhere = object->namespace.len && !str_eq(object->namespace, query->namespace);
    bool is_meant = query->name.len ? str_eq(object->name, query->name)
                                    : selector_matches(search->selector,
                                                       node_at(object->root, "metadata.labels"));
    if (is_elsewhere || !is_meant || !map_add(search->lint->arena, &search->names, object->name))
        return false;
    VEC_PUSH(search->lint->arena, &search->found.objects, object);
    return true;
}

/* Says why there may be others. */
static Str search_cluster(Search *search)
{
    const Context *context = search->lint->context;
    const LiveQuery *query = &search->query;
    const LiveAnswer *answer = context->live ? live_read(context->live, *query) : NULL;
    bool is_live = answer && answer->is_known;
    const Objects *candidates =
        is_live ? &answer->objects : facts_objects(context->facts, search->group, query->kind);
    VEC_EACH (object, candidates)
        offer(search, *object);
    if (is_live || search->found.objects.len ||
        facts_list_complete(context->facts, query->kind, query->namespace))
        return S("");
    return answer ? answer->why
                  : facts_why_unknown(search->lint->arena, context->facts, query->kind,
                                      query->namespace);
}

PolicyParams policy_params_find(Lint *lint, const Admission *request, const Node *kind,
                                const Node *reference)
{
    Search search = {lint,
                     {node_text_at(kind, "apiVersion"), node_text_at(kind, "kind"),
                      str_or(node_text_at(reference, "namespace"), request->namespace),
                      node_text_at(reference, "name")},
                     .selector = node_get(reference, "selector")};
    Str version;
    if (!str_cut(search.query.api_version, '/', &search.group, &version))
        search.group = S("");
    Objects shipped = joints_of_kind(lint_joints(lint), str_cstr(lint->arena, search.query.kind));
    VEC_EACH (object, &shipped)
        search.found.some_are_shipped |= !(*object)->partial && offer(&search, *object);
    search.found.why_unknown = search_cluster(&search);
    return search.found;
}
