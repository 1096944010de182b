/* The end of a build: hashes, references, variables and the order of the output. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/builder.h"
#include "kube/kustomize/output.h"

static void hash_names(Layer *l)
{
    VEC_EACH (each, &l->pile->resources) {
        Resource *r = *each;
        if (!r->needs_hash)
            continue;
        Str name = str_join(l->arena, (Str[]){r->id.name, output_name_hash(l->arena, &r->root)}, 2,
                            S("-"));
        resource_remember(l->arena, r);
        tree_set(l->arena, resource_metadata(l->arena, r), S("name"),
                 tree_string(name, resource_span(r)));
        resource_refresh(r);
    }
}

static bool is_for_tools_only(const Resource *r)
{
    const Node *mark =
        node_get(node_at(&r->root, "metadata.annotations"), "config.kubernetes.io/local-config");
    return mark && !str_is(node_text(mark), "false");
}

typedef struct {
    Resource *resource;
    long rank;
    Str type, place;
} Sorted;

static int compare(const void *left, const void *right)
{
    const Sorted *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    int order = str_cmp(a->type, b->type);
    return order ? order : str_cmp(a->place, b->place);
}

static StrVec kinds_of(Arena *a, const Node *options, const char *key, const char *defaults)
{
    StrVec kinds = {0};
    const Node *list = node_get(options, key);
    NODE_EACH_ITEM (kind, list)
        VEC_PUSH(a, &kinds, node_text(kind));
    for (Str rest = str_from(defaults), kind; !node_is_map(options) && str_next_word(&rest, &kind);)
        VEC_PUSH(a, &kinds, kind);
    return kinds;
}

static long rank_of(Str kind, const StrVec *first, const StrVec *last)
{
    tree_spend(first->len + last->len);
    for (size_t i = last->len; i > 0; i--)
        if (str_eq(last->items[i - 1], kind))
            return (long)i;
    for (size_t i = first->len; i > 0; i--)
        if (str_eq(first->items[i - 1], kind))
            return (long)i - 1 - (long)first->len;
    return 0;
}

/* The stand-ins for empty parts are Kustomize's, and put those last. */
static void sort_by_kind(Arena *a, Resources *resources, const Node *options)
{
    StrVec first = kinds_of(
        a, options, "orderFirst",
        "Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount "
        "PodSecurityPolicy Role ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret "
        "Endpoints Service LimitRange PriorityClass PersistentVolume PersistentVolumeClaim "
        "Deployment StatefulSet CronJob PodDisruptionBudget");
    StrVec last = kinds_of(a, options, "orderLast",
                           "MutatingWebhookConfiguration ValidatingWebhookConfiguration");
    Sorted *sorted = NEW_ARRAY(a, Sorted, resources->len);
    for (size_t i = 0; i < resources->len; i++) {
        const ResourceId *id = &resources->items[i]->id;
        Str no_group = str_is(id->kind, "Namespace") ? S("!") : S("~G");
        Str type[] = {str_or(id->group, no_group), str_or(id->version, S("~V")), id->kind};
        Str place[] = {str_or(id->namespace, S("~X")), id->name};
        sorted[i] = (Sorted){resources->items[i], rank_of(id->kind, &first, &last),
                             str_join(a, type, COUNT(type), S("_")),
                             str_join(a, place, COUNT(place), S("|"))};
    }
    sort_items(sorted, resources->len, sizeof *sorted, compare);
    for (size_t i = 0; i < resources->len; i++)
        resources->items[i] = sorted[i].resource;
}

static void put_in_order(Layer *l)
{
    const Node *options = node_get(l->settings, "sortOptions");
    Str order = node_is_map(options) ? node_text_at(options, "order") : S("legacy");
    if (str_is(order, "legacy"))
        sort_by_kind(l->arena, &l->pile->resources, node_get(options, "legacySortOptions"));
    else if (!str_is(order, "fifo"))
        refuse(l, options->span, "the `order` must be fifo or legacy");
}

static void hand_over(Layer *l, Resource *r, bool is_open)
{
    bool has_name = r->id.name.len || str_ends(r->id.kind, S("List"));
    if (!has_name || !r->id.kind.len) {
        refuse(l, r->document, "a patch leaves this object without its `kind` or `metadata.name`");
        return;
    }
    if (is_for_tools_only(r))
        return;
    resource_spell_out(l->arena, r, "annotations");
    VEC_PUSH(l->arena, &l->builder->result->objects,
             (KustomizeObject){&r->root, r->document, resource_first_id(r)->name, is_open});
}

static void set_metadata(Arena *a, Resource *r, const char *map, const char *key, Node value)
{
    Node *pairs = tree_ensure(a, resource_metadata(a, r), str_from(map), NODE_MAP, value.span);
    if (node_is_map(pairs))
        tree_set(a, pairs, str_from(key), value);
}

static Str origin_of(Layer *l, const Resource *r)
{
    Arena *a = l->arena;
    Str here = dir_current(a);
    Str path = path_relative(a, path_resolve(a, here, l->dir),
                             path_resolve(a, here, r->document.source->path));
    if (!r->is_generated)
        return str_format(a, "path: %.*s\n", STR_ARG(path));
    return str_format(
        a, "configuredIn: %.*s\nconfiguredBy:\n  apiVersion: builtin\n  kind: %.*sGenerator\n",
        STR_ARG(path), STR_ARG(r->id.kind));
}

/* The origins of what a chart or a plugin makes, and the list of transformers, are not kept. */
static void add_build_metadata(Layer *l, const Node *option)
{
    bool wants_origin = str_is(node_text(option), "originAnnotations");
    bool is_whole = !str_is(node_text(option), "transformerAnnotations");
    VEC_EACH (each, &l->pile->resources) {
        Resource *r = *each;
        const Source *source = r->document.source;
        bool has_origin =
            r->is_generated ? kustomize_is_file_name(path_base(source->path)) : !source->trace;
        is_whole &= has_origin || !wants_origin;
        if (wants_origin && has_origin)
            set_metadata(l->arena, r, "annotations", "config.kubernetes.io/origin",
                         tree_string(origin_of(l, r), option->span));
        if (str_is(node_text(option), "managedByLabel"))
            set_metadata(l->arena, r, "labels", "app.kubernetes.io/managed-by",
                         tree_string(S("kustomize-v5.7.1"), option->span));
    }
    if (!is_whole)
        l->builder->result->build_metadata = option->span;
}

void finish_build(Layer *l)
{
    KustomizeBuild *result = l->builder->result;
    const Node *metadata = node_get(l->settings, "buildMetadata");
    hash_names(l);
    if (!rename_references(l) || !vars_expand(l))
        pile_open(l->pile);
    pile_refuse_twins(l, NULL);
    put_in_order(l);
    NODE_EACH_ITEM (option, metadata)
        add_build_metadata(l, option);
    VEC_EACH (r, &l->pile->resources)
        hand_over(l, *r, (*r)->is_open);
    VEC_EACH (r, &l->builder->strays)
        hand_over(l, *r, true);
    result->is_incomplete = l->pile->is_incomplete;
}
