/* YAML trees to values, typed as they are once Helm has passed them through JSON. */
#include <math.h>

#include "syntax/yaml/load.h"
#include "template/engine/lineage.h"
#include "template/marshal/codec.h"
#include "template/marshal/shape.h"

typedef struct {
    Arena *arena;
    const Node *bad;
} Converter;

static Value convert(Converter *c, const Node *node, const Lineage *lineage, int depth);

static Value convert_list(Converter *c, const Node *list, const Lineage *lineage, int depth)
{
    Value *items = arena_bytes(c->arena, list->len * sizeof *items);

    for (size_t i = 0; i < list->len; i++) {
        const Node *item = &list->items[i];
        const Lineage *own = lineage ? lineage_item(c->arena, lineage, i, item->span) : NULL;
        items[i] = convert(c, item, own, depth + 1);
    }
    return value_list(&go_list, items, list->len);
}

static Value convert_map(Converter *c, const Node *node, const Lineage *lineage, int depth)
{
    ValueMap *map = value_map_new(c->arena, node->len);

    NODE_EACH_PAIR (pair, node) {
        Str key = {pair->key.text, pair->key.len};
        const Lineage *own =
            lineage ? lineage_key(c->arena, lineage, key, pair->key.span, pair->value.span) : NULL;
        value_map_put(c->arena, map, key, convert(c, &pair->value, own, depth + 1));
    }
    return value_map(&go_map, map);
}

static Value convert(Converter *c, const Node *node, const Lineage *lineage, int depth)
{
    Value value = value_nil();
    double number;

    if (node_is_string(node)) {
        value = value_string(node_text(node));
    } else if (node_is_map(node) || node_is_list(node)) {
        value_check_depth(depth);
        value = (node_is_map(node) ? convert_map : convert_list)(c, node, lineage, depth);
    } else if (node_float(node, &number)) {
        value = value_float(number);
        if (!isfinite(number) && !c->bad)
            c->bad = node;
    } else if (!node_is_null(node)) {
        value = value_bool(node_is_true(node));
    }
    value.lineage = lineage;
    return value;
}

bool codec_from_node(Arena *a, const Node *node, const Lineage *root, Value *out, const Node **bad)
{
    Converter c = {.arena = a};
    Value value = convert(&c, node, root, 0);

    if (c.bad)
        *bad = c.bad;
    else
        *out = value;
    return !c.bad;
}

/* go-yaml counts lines from 0 for the parser's faults and from 1 for the scanner's, and gives none
 * for the first line or for faults that it finds later. */
static Str syntax_error_text(Arena *a, const YamlError *error)
{
    Str problem = error->problem;
    bool from_parser =
        str_starts(problem, S("did not find expected")) &&
        STR_IN(str_drop(problem, sizeof "did not find expected"), "key", "node content",
               "'-' indicator", "',' or ']'", "',' or '}'", "<document start>");
    bool is_alias = STR_IN(problem, "anchor value contains itself", "unknown anchor referenced");
    if (is_alias) {
        Str name = str_drop(span_text(error->at), strlen("*"));
        problem =
            str_replace(a, problem, S("anchor"), str_format(a, "anchor '%.*s'", STR_ARG(name)));
    }
    bool has_line = !is_alias && !str_contains(problem, S("UTF-8")) &&
                    !str_starts(problem, S("control characters"));
    Span at = error->at;
    uint32_t line = at.source && has_line ? source_position(at.source, at.start).line - 1 : 0;

    /* The end of the text counts as the start of a new line. */
    if (from_parser && at.source && at.start >= at.source->text.len &&
        !str_ends(at.source->text, S("\n")))
        line++;
    if (line == 0)
        return str_concat(a, S("yaml: "), problem);
    return str_format(a, "yaml: line %u: %.*s", line + !from_parser, STR_ARG(problem));
}

bool codec_from_yaml(Arena *a, Str text, Value *out, Str *error)
{
    return codec_from_yaml_with(NULL, a, text, out, error);
}

bool codec_from_yaml_with(YamlMemo *memo, Arena *a, Str text, Value *out, Str *error)
{
    YamlError syntax;
    const Node *root = yaml_memo_load_first(memo, a, source_new(a, S(""), text), &syntax), *bad;
    double number = 0;

    if (!root) {
        *error = syntax_error_text(a, &syntax);
        return false;
    }
    if (codec_from_node(a, root, NULL, out, &bad))
        return true;
    node_float(bad, &number);
    return shape_check_json_number(a, value_float(number), error);
}
