/* Skipping the comments of a values file must give the very tree that the whole text gives. */
#include <stdlib.h>

#include "helm/comments.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Str text;
} Case;

static void require_same_places(const Node *left, const Node *right)
{
    if (left->span.source != right->span.source || left->span.start != right->span.start ||
        (left->kind < NODE_LIST && left->span.end != right->span.end))
        abort();
    for (size_t i = 0; i < node_count(left); i++) {
        if (node_is_list(left)) {
            require_same_places(&left->items[i], &right->items[i]);
        } else {
            require_same_places(&left->pairs[i].key, &right->pairs[i].key);
            require_same_places(&left->pairs[i].value, &right->pairs[i].value);
        }
    }
}

static void run(void *context)
{
    Case *c = context;
    const Source *source = source_new(&c->arena, S("values.yaml"), c->text);
    YamlDocument quick, first;
    YamlDocuments all = {0};
    YamlError error;
    if (!comments_skip_and_parse(&c->arena, source, &quick))
        return;
    if (!yaml_load_first(&c->arena, source_span(source), &first, &error) ||
        !yaml_load_all(&c->arena, source_span(source), &all, &error) || all.len != 1)
        abort();
    /* A NaN differs even from itself. */
    if (node_equal(first.root, quick.root) != node_equal(first.root, all.items[0].root))
        abort();
    require_same_places(first.root, quick.root);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Case c = {.arena.limit = 256 << 20, .text = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(run, &c, &failure);
    arena_release(&c.arena);
    return 0;
}
