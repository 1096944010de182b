/* Kustomize writes YAML and JSON with the same libraries as Helm's toYaml and toJson. */
#include "kube/kustomize/output.h"

#include "base/core/buf.h"
#include "base/crypto/digest.h"
#include "kube/kustomize/kustomize.h"
#include "template/marshal/codec.h"

/* Unlike codec_from_node, this keeps integers whole. */
static Value value_of(Arena *a, const Node *node)
{
    int64_t integer;
    double real;
    if (node_is_map(node)) {
        ValueMap *map = value_map_new(a, node->len);
        NODE_EACH_PAIR (pair, node)
            value_map_put(a, map, node_text(&pair->key), value_of(a, &pair->value));
        return value_map(&go_map, map);
    }
    if (node_is_list(node)) {
        ListBuilder list = {0};
        NODE_EACH_ITEM (item, node)
            list_push(a, &list, value_of(a, item));
        return list_finish(&go_list, &list);
    }
    if (node_is_string(node))
        return value_string(node_text(node));
    if (node_int(node, &integer))
        return value_int64(integer);
    if (node_float(node, &real))
        return value_float(real);
    return node_is_null(node) ? value_nil() : value_bool(node_is_true(node));
}

bool kustomize_print(Arena *a, const KustomizeBuild *build, Str *out, Str *error)
{
    Buf all = {.arena = a};
    VEC_EACH (object, &build->objects) {
        Str text;
        if (!codec_to_yaml(a, value_of(a, object->root), &text, error))
            return false;
        if (all.len)
            buf_add(&all, S("---\n"));
        buf_add(&all, text);
    }
    *out = buf_str(&all);
    return true;
}

/* The hash is of the JSON of these fields. The name is among them, but is always empty. */
static Value hashed_fields(Arena *a, const Node *root)
{
    bool is_secret = str_is(node_text_at(root, "kind"), "Secret");
    const char *more = is_secret ? "stringData" : "binaryData";
    const Node *data = node_get(root, "data");
    ValueMap *map = value_map_new(a, 5);
    value_map_put(a, map, S("kind"), value_string(node_text_at(root, "kind")));
    value_map_put(a, map, S("name"), value_string(S("")));
    value_map_put(a, map, S("data"), node_is_map(data) ? value_of(a, data) : value_string(S("")));
    if (is_secret)
        value_map_put(a, map, S("type"), value_string(node_text_at(root, "type")));
    if (node_is_map(node_get(root, more)))
        value_map_put(a, map, str_from(more), value_of(a, node_get(root, more)));
    return value_map(&go_map, map);
}

Str output_name_hash(Arena *a, const Node *root)
{
    enum { LENGTH = 10 };
    /* For the hex digits: no vowels, nor digits that look like them, so that no word comes up. */
    static const char letters[] = "gh2k456789mbcdtf";
    Str json = {0}, error;
    codec_to_json(a, hashed_fields(a, root), CODEC_JSON_COMPACT, &json, &error);
    Str hex = digest_hex(a, DIGEST_SHA256, json);
    char *hash = arena_bytes(a, LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        hash[i] = letters[char_hex_value(hex.ptr[i])];
    return (Str){hash, LENGTH};
}
