/* A custom resource after pruning and defaulting. */
#include "base/core/effort.h"
#include "base/core/encoding.h"
#include "kube/cel/view.h"

typedef struct {
    const Node *schema;
    const Node *live;
    bool keeps_unknown; /* from the list that it is an item of */
    bool is_root, is_metadata;
    bool drops_status;
} Part;

static CelValue convert(const View *view, const Node *node, Part part);

/* The server takes more spellings than these, such as `3 days`. */
static CelValue with_format(Arena *a, Str text, Str format)
{
    Time time;
    int64_t nanos;
    const char *problem;
    Str bytes;
    if (str_is(format, "date-time") &&
        datetime_parse(S(LAYOUT_RFC3339_NANO), text, &zone_utc, &time, NULL))
        return cel_timestamp(time);
    if (str_is(format, "date") && datetime_parse(S("2006-01-02"), text, &zone_utc, &time, NULL))
        return cel_timestamp(time);
    if (str_is(format, "duration") && duration_parse(text, &nanos, &problem))
        return cel_duration(nanos);
    if (str_is(format, "byte") && str_is_alnum_or(text, "=") &&
        base64_decode(a, text, &bytes, NULL))
        return cel_bytes(bytes);
    if (STR_IN(format, "date-time", "date", "duration", "byte"))
        return cel_unknown(str_format(a, "how the server reads this %.*s", STR_ARG(format)));
    return cel_string(text);
}

static CelValue convert_scalar(const View *view, const Node *node, const Node *schema)
{
    CelValue plain = view_scalar(view, node), typed = plain;
    Str type = view->is_typed ? node_text_at(schema, "type") : S("");
    if (plain.kind == CEL_INT && str_is(type, "number"))
        typed = cel_double((double)plain.integer);
    else if (plain.kind == CEL_STRING && str_is(type, "string"))
        typed = with_format(view->arena, plain.text, node_text_at(schema, "format"));
    typed.origin = plain.origin;
    return typed;
}

/* A null is dropped, or gives way to the default, unless the schema allows it. */
static bool counts_as_absent(const Node *node, const Node *schema)
{
    return schema && node_is_null(node) && !node_is_true(node_get(schema, "nullable"));
}

static CelValue default_of(const View *view, const Node *schema)
{
    return convert(&(View){view->arena, .is_typed = view->is_typed}, node_get(schema, "default"),
                   (Part){schema});
}

static bool has_default(const Node *schema)
{
    return !node_is_null(node_get(schema, "default"));
}

static CelValue convert_list(const View *view, const Node *node, Part part)
{
    CelList *list = NEW(view->arena, CelList);
    Part item_part = {node_get(part.schema, "items"), .keeps_unknown = part.keeps_unknown};
    list->items = NEW_ARRAY(view->arena, CelValue, node->len);
    NODE_EACH_ITEM (item, node) {
        bool is_defaulted =
            counts_as_absent(item, item_part.schema) && has_default(item_part.schema);
        list->items[list->len++] =
            is_defaulted ? default_of(view, item_part.schema) : convert(view, item, item_part);
    }
    if (view->is_typed) {
        list->is_unordered =
            STR_IN(node_text_at(part.schema, "x-kubernetes-list-type"), "set", "map");
        list->merge_keys = node_get(part.schema, "x-kubernetes-list-map-keys");
    }
    return (CelValue){CEL_LIST, view->is_written ? node : NULL, .list = list};
}

static void add_defaults(const View *view, CelMap *map, const Node *node, Part part)
{
    const Node *properties = node_get(part.schema, "properties");
    NODE_EACH_PAIR (property, properties) {
        Str name = node_text(&property->key);
        bool is_dropped = part.drops_status && str_is(name, "status");
        if (!has_default(&property->value) || cel_map_field(map, name) || is_dropped)
            continue;
        const Node *live = node_find(part.live, name);
        bool is_allowed_null = node_find(node, name) && !counts_as_absent(NULL, &property->value);
        bool may_keep_another = live && !node_equal(live, node_get(&property->value, "default"));
        if (!is_allowed_null)
            cel_map_set(view->arena, map, name,
                        may_keep_another ? cel_unknown(S(VIEW_KEPT_FIELD))
                                         : default_of(view, &property->value));
    }
}

static CelValue convert_map(const View *view, const Node *node, Part part)
{
    const Node *properties = node_get(part.schema, "properties");
    const Node *others = node_get(part.schema, "additionalProperties");
    bool is_resource =
        part.is_root || node_is_true(node_get(part.schema, "x-kubernetes-embedded-resource"));
    CelMap *map = NEW(view->arena, CelMap);
    map->has_escapes = view->is_typed && properties;
    map->why_open = part.is_metadata ? S("") : view->why_open;
    effort_spend((uint64_t)node->len * (node_count(properties) + node_count(part.live)) / 8,
                 "preparing an object for CEL");
    NODE_EACH_PAIR (pair, node) {
        Str name = node_text(&pair->key);
        if (part.drops_status && str_is(name, "status"))
            continue;
        bool is_implied = is_resource && STR_IN(name, "apiVersion", "kind", "metadata");
        Part field = {node_find(properties, name), node_find(part.live, name)};
        if (!field.schema && node_is_map(others))
            field.schema = others;
        field.is_metadata = part.is_metadata || is_implied;
        if (is_implied)
            field.schema = NULL;
        else if (!field.schema && !part.keeps_unknown && !node_is_true(others))
            continue;
        /* To a rule, a field that is null is absent. The value of a map is not. */
        bool is_hidden_null = map->has_escapes && node_is_null(&pair->value);
        if (!counts_as_absent(&pair->value, field.schema) && !is_hidden_null)
            view_put(view, map, pair, convert(view, &pair->value, field));
        else if (!properties && has_default(others))
            cel_map_set(view->arena, map, name, default_of(view, others));
    }
    add_defaults(view, map, node, part);
    view_doubt_live_fields(view, map, part.live);
    return (CelValue){CEL_MAP, view->is_written && !part.is_root ? node : NULL, .map = map};
}

static CelValue convert(const View *view, const Node *node, Part part)
{
    part.keeps_unknown |=
        !part.schema || node_is_true(node_get(part.schema, "x-kubernetes-preserve-unknown-fields"));
    /* A default may hold a list whose items have defaults, and so on down. */
    effort_spend(4, "preparing an object for CEL");
    if (node_is_map(node))
        return convert_map(view, node, part);
    return node_is_list(node) ? convert_list(view, node, part)
                              : convert_scalar(view, node, part.schema);
}

CelValue view_custom(const View *view, const Node *node, const Node *schema)
{
    return convert(view, node, (Part){schema, .is_root = true});
}

CelValue view_resource(const View *view, const Node *root, const Node *schema, bool drops_status,
                       const Node *live)
{
    return convert(view, root, (Part){schema, live, .is_root = true, .drops_status = drops_status});
}
