/* Spells an outline out as the JSON schema that a CRD would have. */
#include "cluster/packs/outline.h"

bool outline_is_well_formed(const Node *outline)
{
    NODE_EACH_PAIR (field, outline)
        if (!outline_is_well_formed(&field->value))
            return false;
    if (node_is_list(outline))
        return outline->len == 1 && outline_is_well_formed(&outline->items[0]);
    return node_is_map(outline) || STR_IN(node_text(outline), "string", "integer", "number",
                                          "boolean", "labels", "map", "any");
}

static Node text_node(Str text)
{
    return (Node){.text = text.ptr, .len = (uint32_t)text.len, .kind = NODE_STRING};
}

static Node map_node(Arena *a, const Pair *pairs, size_t count)
{
    return (Node){.pairs = arena_copy(a, pairs, count * sizeof *pairs),
                  .len = (uint32_t)count,
                  .kind = NODE_MAP};
}

/* {type: TYPE}, and `detail` too if its key is not empty. */
static Node typed(Arena *a, Str type, Str key, Node detail)
{
    Pair pairs[] = {{text_node(S("type")), text_node(type)}, {text_node(key), detail}};
    return map_node(a, pairs, key.len ? 2 : 1);
}

static Node spell_out(Arena *a, const Node *outline)
{
    static const Node yes = {.text = "true", .len = 4, .kind = NODE_BOOL};
    Str word = node_text(outline);
    if (node_is_list(outline))
        return typed(a, S("array"), S("items"), spell_out(a, &outline->items[0]));
    if (node_is_map(outline)) {
        Pair *fields = arena_copy(a, outline->pairs, outline->len * sizeof *fields);
        for (size_t i = 0; i < outline->len; i++)
            fields[i].value = spell_out(a, &outline->pairs[i].value);
        return typed(a, S("object"), S("properties"),
                     (Node){.pairs = fields, .len = outline->len, .kind = NODE_MAP});
    }
    if (str_is(word, "labels"))
        return typed(a, S("object"), S("additionalProperties"), typed(a, S("string"), S(""), yes));
    if (str_is(word, "map"))
        return typed(a, S("object"), S("x-kubernetes-preserve-unknown-fields"), yes);
    return str_is(word, "any") ? map_node(a, NULL, 0) : typed(a, word, S(""), yes);
}

Schema outline_schema(Arena *a, const Packs *packs, Str api_version, Str kind)
{
    const Outline *outline = packs_outline(a, packs, api_version, kind);
    if (!outline)
        return (Schema){0};
    Pair fields[] = {{text_node(S("spec")), *outline->spec},
                     {text_node(S("status")), text_node(S("any"))}};
    Node root = map_node(a, fields, COUNT(fields)), schema = spell_out(a, &root);
    return schema_from_json(arena_copy(a, &schema, sizeof schema), NULL);
}
