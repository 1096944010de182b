/* Finds the value in the cluster's object that corresponds to a written one. */
#include "lint/schema/ratchet.h"

#include "lint/install/existing.h"

/* `held` may have more fields, which are defaults or a controller's. */
static bool is_within(Walk *w, const Node *written, const Node *held)
{
    walk_count_steps(w, 1 + node_count(written) * node_count(held) / 16);
    if (node_is_map(written) && node_is_map(held)) {
        NODE_EACH_PAIR (pair, written)
            if (!is_within(w, &pair->value, node_find(held, node_text(&pair->key))))
                return false;
        return true;
    }
    if (node_is_list(written) && node_is_list(held) && written->len == held->len) {
        for (size_t i = 0; i < written->len; i++)
            if (!is_within(w, node_item(written, i), node_item(held, i)))
                return false;
        return true;
    }
    return node_is_null(written) ? node_is_null(held) : held && node_equal(written, held);
}

static bool has_same_keys(const Node *keys, const Node *written, const Node *held)
{
    NODE_EACH_ITEM (key, keys) {
        const Node *value = node_find(written, node_text(key));
        if (value && !str_eq(node_text(value), node_text(node_find(held, node_text(key)))))
            return false;
    }
    return true;
}

/* The item of a list without keys has a counterpart only while the whole list stays the same. */
static const Node *counterpart(Walk *w, const Frame *at, const Node *root)
{
    if (!at->parent)
        return root;
    const Node *outer = counterpart(w, at->parent, root);
    if (at->pair)
        return node_find(outer, node_text(&at->pair->key));
    const Node *keys = node_get(at->parent->schema.json, "x-kubernetes-list-map-keys");
    if (!keys)
        return is_within(w, at->parent->node, outer) ? at->node : NULL;
    walk_count_steps(w, node_count(outer));
    NODE_EACH_ITEM (item, outer)
        if (has_same_keys(keys, at->node, item))
            return item;
    return NULL;
}

void ratchet_excuse(Walk *w, const Frame *at, size_t first)
{
    Lint *lint = w->lint;
    if (lint->diags->list.len == first || lint->release->kube_minor < FIRST_WITH_RATCHETING)
        return;
    const Object *old = existing_updated(lint, w->object);
    const Node *held = old ? counterpart(w, at, old->root) : NULL;
    /* A required field that the update takes away is a change. */
    bool may_lose_fields = node_count(held) > node_count(at->node);
    if (!held || may_lose_fields || !is_within(w, at->node, held))
        return;
    for (size_t i = first; i < lint->diags->list.len; i++) {
        Diag *d = lint->diags->list.items[i];
        d->severity = SEVERITY_WARNING;
        diag_note(d, RATCHET_NOTE);
    }
}
