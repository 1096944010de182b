/* Strategic merge, as Kustomize does it. That is not quite the API server's: a patch's items come
 * first in a merged list, and `$retainKeys` and `$setElementOrder` mean nothing. */
#include "kube/kustomize/builder.h"
#include "kube/kustomize/merge_keys.h"
#include "kube/kustomize/retype.h"

typedef struct {
    Layer *layer;
    Resource *resource;
    bool failed;
} Merger;

typedef enum { MERGE, REPLACE, DELETE } Directive;

/* Either side may be NULL, and both may be one node: what a patch adds is walked against itself, to
 * drop its nulls and directives. Returns the node that stands, or NULL. */
static Node *merge(Merger *m, Node *target, Node *patch, MergePlace place);

static Directive read_directive(Merger *m, const Node *word)
{
    if (str_is(node_text(word), "delete"))
        return DELETE;
    if (str_is(node_text(word), "replace"))
        return REPLACE;
    if (word && !str_is(node_text(word), "merge") && !m->failed)
        m->failed = !refuse(m->layer, word->span, "`$patch` takes delete, replace or merge");
    return MERGE;
}

/* In a list it is an item of its own: `- $patch: replace`. */
static Directive take_directive(Merger *m, Node *patch)
{
    Directive directive = read_directive(m, node_get(patch, "$patch"));
    tree_remove(patch, S("$patch"));
    TREE_EACH_ITEM (item, patch) {
        if (!node_get(item, "$patch"))
            continue;
        if (item->len == 1) {
            directive = read_directive(m, node_get(item, "$patch"));
            tree_remove_item(patch, (size_t)(item - patch->items));
        }
        break;
    }
    return directive;
}

/* The new value takes over the quotes of the old: `cpu: 2` over `cpu: "1"` is a string. A value
 * that the patch only repeats, such as a name, stays at the line where it was first written. */
static void overwrite(Merger *m, Pair *old, const Pair *patch)
{
    Node value = patch->value;
    if (node_is_scalar(&value) && node_is_scalar(&old->value)) {
        bool is_date = str_ends(node_text(&value), S(MIDNIGHT)) && value.style == STYLE_PLAIN &&
                       !str_contains(span_text(value.span), S(MIDNIGHT));
        value.style = old->value.style;
        value.len -= is_date && value.style != STYLE_PLAIN ? strlen(MIDNIGHT) : 0;
        value.kind = value.style == STYLE_PLAIN ? value.kind : NODE_STRING;
        if (value.kind == old->value.kind && str_eq(node_text(&value), node_text(&old->value)))
            return;
    }
    old->key = patch->key;
    resource_overwrite(m->layer->arena, m->resource, &old->value, value);
}

static void merge_pairs(Merger *m, Node *target, Node *patch, MergePlace place)
{
    Arena *a = m->layer->arena;
    Map changes = {0};
    Pair *pairs = (Pair *)target->pairs;
    size_t kept = 0;
    if (patch != target)
        TREE_EACH_PAIR (pair, patch)
            map_put(a, &changes, node_text(&pair->key), pair);
    TREE_EACH_PAIR (pair, target) {
        Str key = node_text(&pair->key);
        Pair *change = patch == target ? pair : map_get(&changes, key);
        Node *value =
            merge(m, &pair->value, change ? &change->value : NULL, merge_place_of_key(place, key));
        if (change && change != pair)
            map_put(a, &changes, key, NULL);
        if (value && value != &pair->value)
            overwrite(m, pair, change);
        if (value)
            pairs[kept++] = *pair;
    }
    target->len = (uint32_t)kept;
    MAP_EACH (entry, &changes) {
        Pair *added = entry->value;
        if (added && merge(m, NULL, &added->value, merge_place_of_key(place, entry->key)))
            tree_add(a, target, *added);
    }
}

/* What an item is known by: its values for the merge keys, or its own text if there are none. */
typedef struct {
    Str values[MOST_MERGE_KEYS];
} ItemId;

typedef VEC(ItemId) ItemIds;
typedef VEC(Node *) Items;

static ItemId id_of(const Node *item, const MergeKeys *keys)
{
    ItemId id = {{node_text(item)}};
    for (size_t k = 0; k < keys->count; k++)
        id.values[k] = node_text(node_find(item, keys->names[k]));
    return id;
}

/* A part that is empty in `id` matches any value; with `needs_keys`, only one that is written. */
static bool item_is(const Node *item, const MergeKeys *keys, const ItemId *id, bool needs_keys)
{
    for (size_t k = 0; k < keys->count; k++) {
        const Node *value = node_find(item, keys->names[k]);
        bool differs =
            id->values[k].len ? !str_eq(node_text(value), id->values[k]) : needs_keys && !value;
        if (differs)
            return false;
    }
    return keys->count || str_eq(node_text(item), id->values[0]);
}

static Node *find_item(const Items *items, const MergeKeys *keys, const ItemId *id)
{
    tree_spend(items->len);
    if (!id->values[0].len && !id->values[1].len)
        return NULL;
    VEC_EACH (item, items)
        if (item_is(*item, keys, id, false))
            return *item;
    return NULL;
}

/* Puts `item` in the place of each that has the id, or at the end. NULL removes them. */
static void put_item(Arena *a, Items *items, const MergeKeys *keys, const ItemId *id, Node *item)
{
    size_t kept = 0;
    bool found = false;
    tree_spend(items->len);
    VEC_EACH (each, items) {
        bool matches = item_is(*each, keys, id, true);
        found |= matches;
        if (!matches || item)
            items->items[kept++] = matches ? item : *each;
    }
    items->len = kept;
    if (item && !found)
        VEC_PUSH(a, items, item);
}

static Items items_of(Arena *a, Node *list)
{
    Items items = {0};
    TREE_EACH_ITEM (item, list)
        VEC_PUSH(a, &items, item);
    return items;
}

static void add_ids(Arena *a, const Items *items, const MergeKeys *keys, Map *seen, ItemIds *ids)
{
    VEC_EACH (item, items) {
        ItemId id = id_of(*item, keys);
        if (map_add(a, seen, str_join(a, id.values, MOST_MERGE_KEYS, S("\n"))))
            VEC_PUSH(a, ids, id);
    }
}

/* Port 80 with no protocol is taken for port 80 with one. A second key that no item has is dropped.
 */
static void complete_second_keys(ItemIds *ids, MergeKeys *keys)
{
    bool is_used = false;
    VEC_EACH (id, ids) {
        is_used |= id->values[1].len > 0;
        tree_spend(ids->len);
        VEC_EACH (other, ids)
            if (!id->values[1].len && str_eq(id->values[0], other->values[0]))
                id->values[1] = other->values[1];
    }
    keys->count = is_used ? 2 : 1;
}

/* The patch's items stand first, and the target's own follow. With two keys, the target's keep
 * their order instead. */
static void add_rest(Arena *a, Items *merged, const Items *old, const MergeKeys *keys)
{
    VEC_EACH (item, old) {
        ItemId id = id_of(*item, keys);
        MergeKeys written = *keys;
        if (keys->count && !node_find(*item, keys->names[0])) {
            merged->len = 0; /* an item without its key empties the list, in Kustomize */
            VEC_PUSH(a, merged, *item);
            continue;
        }
        if (keys->count > 1) {
            written.count = node_find(*item, keys->names[1]) ? 2 : 1;
            put_item(a, merged, &written, &id, NULL);
        }
        put_item(a, merged, &written, &id, *item);
    }
}

static void merge_items(Merger *m, Node *target, Node *patch, MergeKeys keys, MergePlace place)
{
    Arena *a = m->layer->arena;
    Items old = items_of(a, target), own = items_of(a, patch), merged = {0};
    const Items *changes = patch == target ? &old : &own;
    ItemIds ids = {0};
    Map seen = {0};
    add_ids(a, changes, &keys, &seen, &ids);
    add_ids(a, &old, &keys, &seen, &ids);
    if (keys.count > 1)
        complete_second_keys(&ids, &keys);
    VEC_EACH (id, &ids) {
        Node *item = merge(m, find_item(&old, &keys, id), find_item(changes, &keys, id), place);
        put_item(a, item ? &merged : &old, &keys, id, item);
    }
    add_rest(a, &merged, &old, &keys);
    Node list = tree_empty(NODE_LIST, target->span);
    list.style = target->style;
    VEC_EACH (item, &merged)
        tree_append(a, &list, layer_copy(m->layer, *item));
    *target = list;
}

static Node *merge(Merger *m, Node *target, Node *patch, MergePlace place)
{
    if (patch && node_is_null(patch))
        return NULL;
    /* `key:` goes away in any patched object, and `key: null` stays. */
    if (node_is_null(target) && !patch)
        return target && target->len ? target : NULL;
    const Node *shape = node_is_null(target) ? patch : target;
    if (patch && MAX(patch->kind, NODE_STRING) != MAX(shape->kind, NODE_STRING)) {
        if (!m->failed)
            m->failed = !refuse(m->layer, patch->span, "this is %s, and the object has %s here",
                                node_kind_name(patch), node_kind_name(target));
        return target;
    }
    MergeKeys keys;
    bool is_merged = node_is_map(shape) || (node_is_list(shape) && merge_keys_at(place, &keys));
    if (!is_merged)
        return patch ? patch : target;

    bool is_new_list = node_is_null(target) && node_is_list(patch);
    Directive directive = is_new_list ? MERGE : take_directive(m, patch);
    if (directive == DELETE)
        return NULL;
    if (directive == REPLACE || node_is_null(target))
        target = patch;
    if (node_is_map(target))
        merge_pairs(m, target, patch, place);
    else
        merge_items(m, target, patch, keys, merge_place_of_items(place));
    return target;
}

bool merge_strategic(Layer *l, Resource *target, Node *patch)
{
    Merger m = {l, target};
    Node *root =
        merge(&m, &target->root, patch, merge_place_of(&target->id, l->builder->definitions));
    target->is_deleted = !root;
    if (root)
        target->root = *root;
    return !m.failed;
}
