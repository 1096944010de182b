/* Skipping the comments of a values file must give the very tree that the whole text gives. */
#include "helm/chart/comments.h"
#include "tests/fuzz/harness.h"

static void require_same_places(const Node *left, const Node *right)
{
    require(left->span.source == right->span.source && left->span.start == right->span.start);
    require(left->kind >= NODE_LIST || left->span.end == right->span.end);
    for (size_t i = 0; i < node_count(left); i++) {
        if (node_is_list(left)) {
            require_same_places(&left->items[i], &right->items[i]);
        } else {
            require_same_places(&left->pairs[i].key, &right->pairs[i].key);
            require_same_places(&left->pairs[i].value, &right->pairs[i].value);
        }
    }
}

static void fuzz(Arena *a, Str input)
{
    const Source *source = source_new(a, S("values.yaml"), input);
    YamlDocument quick, first;
    YamlDocuments all = {0};
    YamlError error;
    if (!comments_skip_and_parse(a, source, &quick))
        return;
    require(yaml_load_first(a, source_span(source), &first, &error));
    require(yaml_load_all(a, source_span(source), &all, &error) && all.len == 1);
    /* A NaN differs even from itself. */
    require(node_equal(first.root, quick.root) == node_equal(first.root, all.items[0].root));
    require_same_places(first.root, quick.root);
}
