/* From a document's text to its objects, with the faults that show on the way. */
#include "lint/yaml/document.h"

#include "lint/engine.h"

bool document_has_at_top(const YamlDocument *document, const Pair *pair)
{
    uint32_t column = source_position(document->span.source, document->span.start).column;
    return document->root->style != STYLE_FLOW &&
           source_position(pair->key.span.source, pair->key.span.start).column == column;
}

/* A second `kind` and a second `metadata` at the top are a second object. */
bool document_holds_two_objects(const YamlDocument *document)
{
    bool kind = false, metadata = false;
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const Pair *kept = &document->duplicates[i].kept;
        kind |= str_is(node_text(&kept->key), "kind") && document_has_at_top(document, kept);
        metadata |=
            str_is(node_text(&kept->key), "metadata") && document_has_at_top(document, kept);
    }
    return kind && metadata;
}

const Node *document_last_object(Arena *a, const YamlDocument *document)
{
    const Node *root = document->root;
    if (!document_holds_two_objects(document))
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

bool lint_document(Lint *lint, Arena *a, Span text, Objects *out)
{
    return lint_document_with(lint, NULL, a, text, out);
}

bool lint_document_with(Lint *lint, YamlMemo *memo, Arena *a, Span text, Objects *out)
{
    YamlLoad loaded = {text};
    loaded.parses = yaml_memo_load(memo, a, text, &loaded.documents, &loaded.error);
    return lint_loaded_text(lint, a, &loaded, out);
}

bool lint_loaded_text(Lint *lint, Arena *a, const YamlLoad *text, Objects *out)
{
    if (!text->parses) {
        lint_yaml_error(lint, &text->error);
        return false;
    }
    bool ok = true;
    VEC_EACH (document, &text->documents)
        ok &= lint_parsed_document(lint, a, document, out);
    return ok;
}

bool lint_parsed_document(Lint *lint, Arena *a, const YamlDocument *document, Objects *out)
{
    size_t before = out->len;
    bool is_map = node_is_map(document->root);
    if (is_map) {
        YamlDocument last = *document;
        last.root = document_last_object(a, document);
        objects_from_document(a, &last, out);
    }
    lint_whole_document(lint, document, out->len == before + 1 ? out->items[before] : NULL);
    return is_map;
}
