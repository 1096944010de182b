/* A built-in object after the server has decoded and defaulted it. What defaults.c does not know
 * is unknown, so that no verdict rests on a field being absent that the server would fill in. */
#include "kube/cel/defaults.h"
#include "kube/cel/derived.h"

static CelValue filled_in(void)
{
    return cel_unknown(S(VIEW_SERVER_DEFAULT));
}

static CelValue convert_scalar(const View *view, const Node *node, Schema schema)
{
    CelValue value = view_scalar(view, node);
    const Node *origin = value.origin;
    if (value.kind == CEL_NULL && schema_type(schema) == SCHEMA_STRING)
        value = cel_string(S(""));
    else if (value.kind != CEL_UNKNOWN && schema_type(schema) == SCHEMA_QUANTITY)
        value = derive_quantity(view->arena, node);
    value.origin = origin;
    return value;
}

static CelValue convert_list(const View *view, const Node *node, Schema schema, const Node *live)
{
    CelList *list = NEW(view->arena, CelList);
    NODE_EACH_ITEM (item, node) {
        const Node *twin = node_item(live, list->len);
        Str name = node_text_at(item, "name");
        bool is_merged = name.len && str_eq(name, node_text_at(twin, "name"));
        VEC_PUSH(view->arena, list,
                 view_builtin(view, item, schema_element(schema), is_merged ? twin : NULL));
    }
    return (CelValue){CEL_LIST, view->is_written ? node : NULL, .list = list};
}

static CelValue convert_map(const View *view, const Node *node, Schema schema, const Node *live)
{
    CelMap *map = NEW(view->arena, CelMap);
    NODE_EACH_PAIR (pair, node)
        view_put(view, map, pair, view_builtin(view, &pair->value, schema_element(schema), NULL));
    view_doubt_live_fields(view, map, live);
    return (CelValue){CEL_MAP, view->is_written ? node : NULL, .map = map};
}

static CelValue default_value(const View *view, Schema schema, Str text)
{
    int64_t number;
    if (schema_type(schema) == SCHEMA_STRUCT)
        return view_builtin(view, NULL, schema, NULL);
    if (schema_type(schema) == SCHEMA_BOOLEAN)
        return cel_bool(str_is(text, "true"));
    return str_to_i64(text, &number) ? cel_int(number) : cel_string(text);
}

/* Go cannot tell these from a field that is not set, unless the field is a pointer. */
static bool is_zero(const Node *node, Schema schema)
{
    int64_t number;
    if (node->kind == NODE_BOOL)
        return !node_is_true(node);
    if (node_int(node, &number))
        return number == 0 && schema_type(schema) != SCHEMA_QUANTITY;
    return node->len == 0 && schema_type(schema) != SCHEMA_STRUCT;
}

typedef enum { WRITTEN_STANDS, WRITTEN_AS_IF_ABSENT, WRITTEN_IN_DOUBT } Written;

static Written weigh_written(const Node *node, Schema schema, Habit habit, bool is_probe)
{
    if (node_is_null(node))
        return WRITTEN_AS_IF_ABSENT;
    if (!is_zero(node, schema) || habit == HABIT_KEEPS_EMPTY)
        return WRITTEN_STANDS;
    if (habit == HABIT_UNKNOWN || habit == HABIT_MAYBE_FILLED || habit == HABIT_FILLED)
        return WRITTEN_IN_DOUBT;
    /* A number or a boolean that has a default is a pointer, but for those of a probe. */
    bool may_be_pointer = node->kind < NODE_STRING && !is_probe;
    return may_be_pointer && habit != HABIT_DROPS_ZERO ? WRITTEN_STANDS : WRITTEN_AS_IF_ABSENT;
}

static void add_field(const View *view, CelMap *map, const Node *node, Schema owner,
                      const StructHabits *habits, SchemaField field, const Node *live)
{
    Arena *a = view->arena;
    Str text = {0};
    Habit habit = defaults_of_field(habits, field.name, view->is_pod, &text);
    const Pair *pair = node_pair(node, field.name);
    const Node *kept = node_find(live, field.name);
    Written written = weigh_written(pair ? &pair->value : NULL, field.schema, habit,
                                    str_is(schema_name(owner), "Probe"));
    if (pair && written == WRITTEN_STANDS) {
        CelValue value = view_builtin(view, &pair->value, field.schema, kept);
        if (habit == HABIT_EXTENDED)
            view_leave_open(value, S(VIEW_SERVER_DEFAULT));
        view_put(view, map, pair, value);
    } else if (habit == HABIT_DEFAULT) {
        bool is_struct = schema_type(field.schema) == SCHEMA_STRUCT;
        if (!kept || (!is_struct && str_eq(node_text(kept), text)))
            cel_map_set(a, map, field.name, default_value(view, field.schema, text));
        else
            cel_map_set(a, map, field.name,
                        is_struct ? view_builtin(view, NULL, field.schema, kept)
                                  : cel_unknown(S(VIEW_KEPT_FIELD)));
    } else if (habit == HABIT_FILLED) {
        cel_map_set(a, map, field.name, filled_in());
    } else if (habit == HABIT_UNKNOWN || habit == HABIT_MAYBE_FILLED || habit == HABIT_EXTENDED) {
        cel_map_put_doubt(a, map, field.name, S(VIEW_SERVER_DEFAULT));
    } else if (kept && !pair) {
        cel_map_put_doubt(a, map, field.name, S(VIEW_KEPT_FIELD));
    }
}

static CelValue convert_struct(const View *view, const Node *node, Schema schema, const Node *live)
{
    CelMap *map = NEW(view->arena, CelMap);
    CelValue value = {CEL_MAP, view->is_written ? node : NULL, .map = map};
    Str name = schema_name(schema);
    const StructHabits *habits = defaults_of_struct(name);
    bool is_secret = str_is(name, "Secret");
    for (size_t i = 0; i < schema_field_count(schema); i++) {
        SchemaField field = schema_field_at(schema, i);
        if (!is_secret || !str_is(field.name, "stringData"))
            add_field(view, map, node, schema, habits, field, live);
    }
    /* A field that is newer than our tables. */
    NODE_EACH_PAIR (pair, node)
        if (!schema_field(schema, node_text(&pair->key), &(SchemaField){0}))
            cel_map_put_doubt(view->arena, map, node_text(&pair->key),
                              S("a field that preflight does not know"));
    derive_fields(view, value, name, node, live);
    return value;
}

CelValue view_builtin(const View *view, const Node *node, Schema schema, const Node *live)
{
    SchemaType type = schema_type(schema);
    if (!schema_type_fits(type, node))
        return cel_unknown(S("a field of the wrong type"));
    if (type == SCHEMA_STRUCT)
        return convert_struct(view, node, schema, live);
    if (type == SCHEMA_LIST)
        return convert_list(view, node, schema, live);
    if (type == SCHEMA_MAP)
        return convert_map(view, node, schema, live);
    return type == SCHEMA_ANY ? view_custom(view, node, NULL) : convert_scalar(view, node, schema);
}
