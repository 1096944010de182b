/* Maps. `set` and `unset` change theirs in place. Where Go's order is random (`keys`, `values`),
 * ours is the order of the keys. */
#include "template/sprig/family.h"

static Value dict(Call *call)
{
    ValueMap *map = value_map_new(call->arena, (call->count + 1) / 2);

    for (size_t i = 0; i < call->count; i += 2)
        value_map_put(call->arena, map, funcs_to_string(call->arena, call->args[i]),
                      i + 1 < call->count ? call->args[i + 1] : value_string(S("")));
    return value_map(&go_map, map);
}

static Value get(Call *call)
{
    Value found, blank = value_string(S(""));

    if (call_map_get(call, call->args[0], arg_str(call, 1), &found))
        return found;
    blank.lineage = found.lineage;
    return blank;
}

static Value has_key(Call *call)
{
    Value found;

    return value_bool(call_map_get(call, call->args[0], arg_str(call, 1), &found));
}

static Value set(Call *call)
{
    if (call->args[0].is_nil)
        return call_fail(call, "assignment to entry in nil map");
    call_map_set(call, call->args[0], arg_str(call, 1), call->args[2]);
    return call->args[0];
}

static Value unset(Call *call)
{
    if (value_map_get(call->args[0].as.map, arg_str(call, 1)))
        call_map_delete(call, call->args[0], arg_str(call, 1));
    return call->args[0];
}

static Value pluck(Call *call)
{
    ListBuilder items = {0};
    Value found;

    for (size_t i = 1; i < call->count; i++)
        if (call_map_get(call, call->args[i], arg_str(call, 0), &found))
            list_push(call->arena, &items, found);
    return list_finish(&go_list, &items);
}

static Value list_entries(Call *call, bool keys)
{
    ListBuilder items = {0};

    for (size_t i = 0; i < call->count; i++) {
        const ValueMap *map = call->args[i].as.map;
        call_spend(call, 2 * map->len);
        const ValueEntry *entries = value_map_sorted(call->arena, map);
        for (size_t j = 0; j < map->len; j++)
            list_push(call->arena, &items, keys ? value_string(entries[j].key) : entries[j].value);
    }
    return list_finish(keys ? &go_string_list : &go_list, &items);
}

static Value keys(Call *call)
{
    return list_entries(call, true);
}

static Value values(Call *call)
{
    return list_entries(call, false);
}

static Value pick(Call *call)
{
    ValueMap *picked = value_map_new(call->arena, call->count - 1);
    Value found;

    for (size_t i = 1; i < call->count; i++)
        if (call_map_get(call, call->args[0], arg_str(call, i), &found))
            value_map_put(call->arena, picked, arg_str(call, i), found);
    return value_map(&go_map, picked);
}

static Value omit(Call *call)
{
    ValueMap *kept = value_map_copy(call->arena, call->args[0].as.map);

    for (size_t i = 1; i < call->count; i++)
        value_map_remove(kept, arg_str(call, i));
    return value_map(&go_map, kept);
}

/* dig KEY... DEFAULT MAP. Every level must be a plain map, which .Values itself is not. */
static Value dig(Call *call)
{
    if (call->count < 3)
        return call_fail(call, "dig needs at least three arguments");
    size_t key_count = call->count - 2;
    Value at = call->args[call->count - 1];

    for (size_t i = 0; i < key_count; i++)
        if (!funcs_assert_type(call, call->args[i], &go_string))
            return value_nil();
    for (size_t i = 0; i < key_count; i++) {
        if (!funcs_assert_type(call, at, &go_map))
            return value_nil();
        if (!call_map_get(call, at, arg_str(call, i), &at))
            return call->args[key_count];
    }
    return at;
}

static const Function functions[] = {
    VARIADIC("dict", dict, &go_any),
    VARIADIC("dig", dig, &go_any),
    FUNCTION("get", get, &go_map, &go_string),
    FUNCTION("hasKey", has_key, &go_map, &go_string),
    VARIADIC("keys", keys, &go_map),
    VARIADIC("omit", omit, &go_map, &go_string),
    VARIADIC("pick", pick, &go_map, &go_string),
    VARIADIC("pluck", pluck, &go_string, &go_map),
    FUNCTION("set", set, &go_map, &go_string, &go_any),
    FUNCTION("unset", unset, &go_map, &go_string),
    FUNCTION("values", values, &go_map),
};

const FunctionTable funcs_dicts = FUNCTION_TABLE(functions);
