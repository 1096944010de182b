/* Whether a memo reads a text as the parser alone does, for the unit test and the fuzzer. */
#ifndef PREFLIGHT_TESTS_SAME_YAML_H
#define PREFLIGHT_TESTS_SAME_YAML_H

#include "syntax/yaml/memo.h"

static inline bool same_node(const Node *a, const Node *b)
{
    bool same = a->kind == b->kind && a->style == b->style && a->len == b->len &&
                a->span.source == b->span.source && a->span.start == b->span.start &&
                a->span.end == b->span.end && str_eq(node_text(a), node_text(b));
    for (size_t i = 0; same && i < node_count(a); i++)
        same = node_is_list(a) ? same_node(&a->items[i], &b->items[i])
                               : same_node(&a->pairs[i].key, &b->pairs[i].key) &&
                                     same_node(&a->pairs[i].value, &b->pairs[i].value);
    return same;
}

static inline bool memo_reads_the_same(YamlMemo *memo, Arena *a, Span text)
{
    YamlDocuments plain = {0}, recalled = {0};
    YamlError expected, error;
    bool parses = yaml_load_all(a, text, &plain, &expected);
    if (yaml_memo_load(memo, a, text, &recalled, &error) != parses || plain.len != recalled.len)
        return false;
    for (size_t i = 0; i < plain.len; i++)
        if (plain.items[i].duplicate_count != recalled.items[i].duplicate_count ||
            !same_node(plain.items[i].root, recalled.items[i].root))
            return false;
    return parses ||
           (str_eq(error.problem, expected.problem) && error.at.start == expected.at.start);
}

#endif
