/* Of two equal keys in one map, Helm and kubectl keep the last. */
#include "lint/yaml/syntax.h"

extern const Check check_duplicate_key;

static bool at_top(const YamlDocument *document, const Pair *pair)
{
    uint32_t column = source_position(document->span.source, document->span.start).column;
    return document->root->style != STYLE_FLOW &&
           source_position(pair->key.span.source, pair->key.span.start).column == column;
}

/* A second `kind` and a second `metadata` at the top are a second object. */
static bool holds_two_objects(const YamlDocument *document)
{
    bool kind = false, metadata = false;
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const Pair *kept = &document->duplicates[i].kept;
        kind |= str_is(node_text(&kept->key), "kind") && at_top(document, kept);
        metadata |= str_is(node_text(&kept->key), "metadata") && at_top(document, kept);
    }
    return kind && metadata;
}

static void report_second_object(Lint *lint, const YamlDuplicate *first)
{
    Diag *d = lint_report_as(lint, &check_duplicate_key, first->kept.key.span,
                             "a second object starts here with no `---` before it, so the first "
                             "is overwritten and never created");
    d->blame = BLAME_TEMPLATE;
    diag_label(d, first->lost.key.span, "the first object starts here");
    diag_help(d, first->kept.key.span.source->trace
                     ? "put `---` on a line of its own before each object, inside the `range` if "
                       "there is one, and let no trim marker remove the line breaks around it"
                     : "put `---` on a line of its own between the two");
}

static void report_duplicate(Lint *lint, const YamlDuplicate *duplicate)
{
    const Node *lost = &duplicate->lost.value;
    bool same = node_equal(lost, &duplicate->kept.value), loses = node_count(lost) && !same;
    Str key = str_excerpt(lint->arena, node_text(&duplicate->kept.key), 60);
    const char *effect = !loses               ? ""
                         : node_is_list(lost) ? ", and the first list is lost"
                                              : ", and the first map is lost";
    Diag *d = lint_report_as(lint, &check_duplicate_key, duplicate->kept.key.span,
                             "`%.*s` is set twice in one map%s", STR_ARG(key), effect);
    d->blame = BLAME_TEMPLATE;
    d->severity = loses ? SEVERITY_ERROR : SEVERITY_WARNING;
    diag_label(d, duplicate->lost.key.span, same ? "first set here" : "this one is dropped");
    diag_help(d, loses ? "merge the two under one key"
                       : "remove one: Helm and kubectl keep the last, but Kustomize, Flux and "
                         "post-renderers refuse the file");
}

const Node *syntax_last_object(Arena *a, const YamlDocument *document)
{
    const Node *root = document->root;
    if (!holds_two_objects(document))
        return root;
    uint32_t start = UINT32_MAX;
    VEC(Pair) own = {0};
    NODE_EACH_PAIR (pair, root)
        if (STR_IN(node_text(&pair->key), "apiVersion", "kind", "metadata"))
            start = MIN(start, pair->key.span.start);
    NODE_EACH_PAIR (pair, root)
        if (pair->key.span.start >= start)
            VEC_PUSH(a, &own, *pair);
    Node last = {.kind = root->kind, .style = root->style, .span = root->span};
    last.pairs = own.items;
    last.len = (uint32_t)own.len;
    return arena_copy(a, &last, sizeof last);
}

void syntax_report_duplicates(Lint *lint, const YamlDocument *document)
{
    bool two_objects = holds_two_objects(document), said = false;
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const YamlDuplicate *duplicate = &document->duplicates[i];
        if (!two_objects || !at_top(document, &duplicate->kept)) {
            report_duplicate(lint, duplicate);
        } else if (!said) {
            report_second_object(lint, duplicate);
            said = true;
        }
    }
}

const Check check_duplicate_key = {
    .id = "duplicate-key",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_REPEATED_KEY,
    .fix = FIX_UNGLUING,
    .summary = "a map has the same key twice",
    .why = "Helm and kubectl silently keep the last value. It is an error when that loses a map or "
           "list with other contents, or a whole object whose `---` is missing. Otherwise it is a "
           "warning, because stricter tools refuse the file.",
    .bad = "env: [{name: A, value: a}]\nenv: [{name: B, value: b}]",
    .good = "env: [{name: A, value: a}, {name: B, value: b}]",
};
