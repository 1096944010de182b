/* Lists. A panic and an error both fail the render, so each
 * `must` form is the same function as its plain one. */
#include "base/core/map.h"
#include "template/sprig/family.h"

/* `complaint` is Sprig's, up to the argument's kind. */
static bool list_argument(Call *call, size_t index, const char *complaint, Value *list)
{
    Value value = call->args[index];

    if (funcs_as_list(call->arena, value, list))
        return true;
    if (value.kind == VALUE_NIL)
        call_fail(call, "runtime error: invalid memory address or nil pointer dereference");
    else
        call_fail(call, "%s %s", complaint, value_kind_name(value));
    return false;
}

static Value joined(Call *call, const Value *left, size_t left_count, const Value *right,
                    size_t right_count)
{
    size_t count = left_count + right_count;

    funcs_check_items(call, count);
    Value *items = arena_bytes(call->arena, count * sizeof *items);
    if (left_count > 0)
        memcpy(items, left, left_count * sizeof *items);
    if (right_count > 0)
        memcpy(items + left_count, right, right_count * sizeof *items);
    return value_list(&go_list, items, count);
}

static Value list_of(Call *call)
{
    return joined(call, call->args, call->count, NULL, 0);
}

static Value append(Call *call)
{
    Value list;

    if (!list_argument(call, 0, "Cannot push on type", &list))
        return value_nil();
    return joined(call, list.as.items, list.len, &call->args[1], 1);
}

static Value prepend(Call *call)
{
    Value list;

    if (!list_argument(call, 0, "Cannot prepend on type", &list))
        return value_nil();
    return joined(call, &call->args[1], 1, list.as.items, list.len);
}

static Value concat(Call *call)
{
    ListBuilder items = {0};
    Value list;

    for (size_t i = 0; i < call->count; i++) {
        if (!list_argument(call, i, "Cannot concat as a list the type", &list))
            return value_nil();
        funcs_check_items(call, items.len + list.len);
        for (size_t j = 0; j < list.len; j++)
            list_push(call->arena, &items, list.as.items[j]);
    }
    return items.len > 0 ? list_finish(&go_list, &items) : value_zero(call->arena, &go_list);
}

static Value first(Call *call)
{
    Value list;

    if (!list_argument(call, 0, "Cannot find first on type", &list) || list.len == 0)
        return value_nil();
    return list.as.items[0];
}

static Value last(Call *call)
{
    Value list;

    if (!list_argument(call, 0, "Cannot find last on type", &list) || list.len == 0)
        return value_nil();
    return list.as.items[list.len - 1];
}

static Value all_but_one(Call *call, const char *complaint, size_t from)
{
    Value list;

    if (!list_argument(call, 0, complaint, &list) || list.len == 0)
        return value_zero(call->arena, &go_list);
    return value_list(&go_list, list.as.items + from, list.len - 1);
}

static Value rest(Call *call)
{
    return all_but_one(call, "Cannot find rest on type", 1);
}

static Value initial(Call *call)
{
    return all_but_one(call, "Cannot find initial on type", 0);
}

static Value reverse(Call *call)
{
    Value list;

    if (!list_argument(call, 0, "Cannot find reverse on type", &list))
        return value_nil();
    Value *items = arena_bytes(call->arena, list.len * sizeof *items);
    for (size_t i = 0; i < list.len; i++)
        items[i] = list.as.items[list.len - 1 - i];
    return value_list(&go_list, items, list.len);
}

static bool holds(Call *call, const Value *items, size_t count, Value wanted)
{
    call_spend(call, count / 4);
    for (size_t i = 0; i < count; i++)
        if (call_deep_equal(call, items[i], wanted))
            return true;
    return false;
}

static Value has(Call *call)
{
    Value list;

    if (call->args[1].kind == VALUE_NIL ||
        !list_argument(call, 1, "Cannot find has on type", &list))
        return value_bool(false);
    return value_bool(holds(call, list.as.items, list.len, call->args[0]));
}

static Value filter(Call *call, const char *complaint, bool (*keeps)(Call *, Value, void *),
                    void *state)
{
    ListBuilder kept = {0};
    Value list;

    if (!list_argument(call, 0, complaint, &list))
        return value_nil();
    call_spend(call, list.len / 4);
    for (size_t i = 0; i < list.len; i++)
        if (keeps(call, list.as.items[i], state))
            list_push(call->arena, &kept, list.as.items[i]);
    return list_finish(&go_list, &kept);
}

static bool is_not_empty(Call *call, Value item, void *state)
{
    (void)call, (void)state;
    return value_truth(item);
}

static bool is_not_named(Call *call, Value item, void *state)
{
    (void)state;
    return !holds(call, call->args + 1, call->count - 1, item);
}

/* `seen` groups the items so far by how they print, so that only look-alikes are compared. */
static bool is_new(Call *call, Value item, void *seen)
{
    bool is_zero = item.kind == VALUE_FLOAT && item.as.f == 0; /* -0 prints differently */
    Str printed = is_zero || item.kind == VALUE_OBJECT ? S("0") : format_value(call->arena, item);
    MapEntry *group = map_entry(call->arena, seen, printed);

    call_spend(call, 4 + printed.len);
    if (!group->value)
        group->value = NEW(call->arena, ListBuilder);
    ListBuilder *alike = group->value;
    if (holds(call, alike->items, alike->len, item))
        return false;
    list_push(call->arena, alike, item);
    return true;
}

static Value compact(Call *call)
{
    return filter(call, "Cannot compact on type", is_not_empty, NULL);
}

static Value without(Call *call)
{
    return filter(call, "Cannot find without on type", is_not_named, NULL);
}

static Value unique(Call *call)
{
    return filter(call, "Cannot find uniq on type", is_new, &(Map){0});
}

/* It replaces Go's built-in `slice`, and so refuses strings. */
static Value slice(Call *call)
{
    Value list;

    if (!list_argument(call, 0, "list should be type of slice or array but", &list) ||
        list.len == 0)
        return value_nil();
    int64_t start = call->count > 1 ? funcs_to_int(call->args[1]) : 0;
    int64_t end = call->count > 2 ? funcs_to_int(call->args[2]) : list.len;
    if (start < 0 || start > end || end > list.len)
        return call_fail(call, "reflect.Value.Slice: slice index out of bounds");
    if (call->args[0].kind == VALUE_BYTES)
        return value_bytes(str_slice(arg_str(call, 0), (size_t)start, (size_t)end));
    return value_list(list.type, list.as.items + start, (size_t)(end - start));
}

static Value chunk(Call *call)
{
    int64_t size = arg_int(call, 0);
    ListBuilder chunks = {0};
    Value list;

    if (!list_argument(call, 1, "Cannot chunk type", &list))
        return value_nil();
    if (size <= 0)
        return call_fail(call, "runtime error: makeslice: len out of range");
    for (size_t at = 0; at < list.len; at += (size_t)size)
        list_push(call->arena, &chunks,
                  value_list(&go_list, list.as.items + at, MIN((size_t)size, list.len - at)));
    return list_finish(&go_list_list, &chunks);
}

static int compare_strings(const void *a, const void *b)
{
    return str_cmp(value_str(*(const Value *)a), value_str(*(const Value *)b));
}

static Value sort_alpha(Call *call)
{
    Value value = call->args[0].kind == VALUE_NIL ? value_string(S("<nil>")) : call->args[0];
    ListBuilder strings = funcs_to_strings(call->arena, value);

    call_spend(call, 4 * strings.len);
    sort_items(strings.items, strings.len, sizeof *strings.items, compare_strings);
    if (value.type != &go_string_list)
        return list_finish(&go_string_list, &strings);
    /* Sprig sorts a []string where it lies. Deterministic renders share lists between threads, so
     * there the argument keeps its order. */
    if (!call->deterministic && strings.len > 0)
        memcpy((Value *)value.as.items, strings.items, strings.len * sizeof *strings.items);
    return value.is_nil ? value : list_finish(&go_string_list, &strings);
}

static const Function functions[] = {
    FUNCTION("append", append, &go_any, &go_any),
    FUNCTION("chunk", chunk, &go_int, &go_any),
    FUNCTION("compact", compact, &go_any),
    VARIADIC("concat", concat, &go_any),
    FUNCTION("first", first, &go_any),
    FUNCTION("has", has, &go_any, &go_any),
    FUNCTION("initial", initial, &go_any),
    FUNCTION("last", last, &go_any),
    VARIADIC("list", list_of, &go_any),
    FUNCTION("mustAppend", append, &go_any, &go_any),
    FUNCTION("mustChunk", chunk, &go_int, &go_any),
    FUNCTION("mustCompact", compact, &go_any),
    FUNCTION("mustFirst", first, &go_any),
    FUNCTION("mustHas", has, &go_any, &go_any),
    FUNCTION("mustInitial", initial, &go_any),
    FUNCTION("mustLast", last, &go_any),
    FUNCTION("mustPrepend", prepend, &go_any, &go_any),
    FUNCTION("mustPush", append, &go_any, &go_any),
    FUNCTION("mustRest", rest, &go_any),
    FUNCTION("mustReverse", reverse, &go_any),
    VARIADIC("mustSlice", slice, &go_any, &go_any),
    FUNCTION("mustUniq", unique, &go_any),
    VARIADIC("mustWithout", without, &go_any, &go_any),
    FUNCTION("prepend", prepend, &go_any, &go_any),
    FUNCTION("push", append, &go_any, &go_any),
    FUNCTION("rest", rest, &go_any),
    FUNCTION("reverse", reverse, &go_any),
    VARIADIC("slice", slice, &go_any, &go_any),
    FUNCTION("sortAlpha", sort_alpha, &go_any),
    VARIADIC("tuple", list_of, &go_any),
    FUNCTION("uniq", unique, &go_any),
    VARIADIC("without", without, &go_any, &go_any),
};

const FunctionTable funcs_lists = FUNCTION_TABLE(functions);
