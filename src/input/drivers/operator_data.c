/* The operator's Go types make every comparison in its templates work, so ours must too. */
#include "input/drivers/operator_data.h"

#include "search/branches/values/shape.h"
#include "template/engine/evaluator.h"

static bool is_number(Value v)
{
    return v.kind == VALUE_INT || v.kind == VALUE_UINT || v.kind == VALUE_FLOAT;
}

/* Whether it is compared with several words, as a mode is. Beside just one, as in
 * `eq .Level "debug"`, there must be other values that the template does not name. */
static bool is_choice(const Slot *slot)
{
    size_t words = 0;
    VEC_EACH (literal, &slot->literals)
        words += literal->kind == VALUE_STRING && literal->len;
    return words > 1;
}

static Value typed_scalar(const Slot *slot, Value made_up)
{
    Value constant = slot->literals.items[0];
    if (is_number(constant))
        return is_number(made_up) ? made_up : value_float(2);
    if (constant.kind == VALUE_BOOL)
        return value_bool(false);
    VEC_EACH (literal, &slot->literals)
        if (is_choice(slot) && literal->kind == VALUE_STRING && literal->len)
            return value_string(value_str(*literal));
    return made_up.kind == VALUE_STRING ? made_up : value_string(S("example"));
}

static Value typed(Arena *a, const Slot *slot, Value made_up)
{
    if (!slot || made_up.kind == VALUE_LIST)
        return made_up;
    if (made_up.kind != VALUE_MAP)
        return slot->literals.len ? typed_scalar(slot, made_up) : made_up;
    ValueMap *map = value_map_copy(a, made_up.as.map);
    for (size_t i = 0; i < map->len; i++) {
        ValueEntry *entry = &map->entries[i];
        entry->value = typed(a, slot_child(slot, entry->key), entry->value);
    }
    return value_map(&go_map, map);
}

void operator_make_data(Arena *a, Subject *subject)
{
    Shaper shaper = {.subject = subject, .arena = a};
    Span made_up = span_of(&subject->marker, UINT32_MAX, UINT32_MAX);
    Value data = typed(a, &subject->usage->root, shape_least_map(&shaper, (KeyPath){0}));
    subject->root = lineage_key(a, NULL, (Str){0}, (Span){0}, (Span){0});
    subject->values = scenario_adopt(a, data, subject->root, made_up);
}

/* Beside a number, a field that is absent or of another type stands for Go's zero value. */
static Value as_number(Value v)
{
    if (v.kind == VALUE_FLOAT)
        return v;
    return value_float(is_number(v) ? (double)v.as.i : 0);
}

static Value compare(Call *call)
{
    Value *args = arena_copy(call->arena, call->args, call->count * sizeof(Value));
    bool has_number = false;
    for (size_t i = 0; i < call->count; i++)
        has_number |= is_number(args[i]);
    for (size_t i = 0; has_number && i < call->count; i++)
        args[i] = as_number(args[i]);
    const Value *given = call->args;
    FunctionTable of_go = comparison_functions();
    size_t same = 0;
    while (strcmp(of_go.functions[same].name, call->function->name) != 0)
        same++;
    call->args = args;
    Value result = of_go.functions[same].run(call);
    call->args = given;
    return result;
}

FunctionTable operator_comparisons(void)
{
    static const Function functions[] = {
        VARIADIC("eq", compare, &go_any, &go_any), FUNCTION("ne", compare, &go_any, &go_any),
        FUNCTION("lt", compare, &go_any, &go_any), FUNCTION("le", compare, &go_any, &go_any),
        FUNCTION("gt", compare, &go_any, &go_any), FUNCTION("ge", compare, &go_any, &go_any),
    };
    return (FunctionTable)FUNCTION_TABLE(functions);
}
