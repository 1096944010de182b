/* Functions on lists, and on lists as sets. */
#include "syntax/cel/tree.h"

static CelList *copy_of(Arena *a, const CelValue *items, size_t count)
{
    CelList *list = NEW(a, CelList);
    list->items = NEW_ARRAY(a, CelValue, count);
    for (list->cap = count; list->len < count; list->len++)
        list->items[list->len] = items[list->len];
    return list;
}

/* Whether two items of a list of the type `set` or `map` stand for the same one. */
static CelValue is_same_item(CelRun *run, const CelList *list, CelValue a, CelValue b)
{
    if (!list->merge_keys)
        return cel_equal(run, a, b);
    CelValue same = cel_bool(true);
    NODE_EACH_ITEM (name, list->merge_keys) {
        CelValue key = cel_string(node_text(name));
        same = cel_logic(false, same,
                         cel_equal(run, cel_access(run, a, key, CEL_GET_OPTIONAL),
                                   cel_access(run, b, key, CEL_GET_OPTIONAL)));
    }
    return same;
}

/* Puts `item` in the place of the one that it stands for, else at the end. Null, or a fault. */
static CelValue merge_item(CelRun *run, CelList *list, CelValue item)
{
    VEC_EACH (known, list) {
        CelValue same = is_same_item(run, list, *known, item);
        if (cel_is_false(same))
            continue;
        if (list->merge_keys)
            *known = item;
        return cel_is_fault(same) ? same : cel_null();
    }
    VEC_PUSH(run->arena, list, item);
    return cel_null();
}

static CelValue merge_all(CelRun *run, CelList *list, const CelList *more)
{
    VEC_EACH (item, more) {
        CelValue fault = merge_item(run, list, *item);
        if (cel_is_fault(fault))
            return fault;
    }
    return cel_list(list);
}

static CelValue concatenate(const CelCall *call)
{
    const CelList *left = call->args[0].list, *right = call->args[1].list;
    if (!cel_spend(call->run, left->len + right->len))
        return cel_over_budget();
    CelList *list = copy_of(call->arena, left->items, left->len);
    list->why_open = str_or(left->why_open, right->why_open);
    list->is_unordered = left->is_unordered;
    list->merge_keys = left->merge_keys;
    if (list->is_unordered)
        return merge_all(call->run, list, right);
    VEC_APPEND(call->arena, list, right);
    return cel_list(list);
}

static CelValue distinct(const CelCall *call)
{
    return merge_all(call->run, NEW(call->arena, CelList), call->args[0].list);
}

static CelValue order_of(CelRun *run, CelValue a, CelValue b)
{
    CelValue order = cel_order(run, a, b);
    return order.kind == CEL_NULL ? cel_unknown(S("the order of NaN")) : order;
}

static CelValue is_sorted(const CelCall *call)
{
    const CelList *list = call->args[0].list;
    for (size_t i = 1; i < list->len; i++) {
        CelValue order = order_of(call->run, list->items[i - 1], list->items[i]);
        if (cel_is_fault(order))
            return order;
        if (order.integer > 0)
            return cel_bool(false);
    }
    return cel_bool(true);
}

/* The variant is -1 for the least and 1 for the greatest. */
static CelValue extreme(const CelCall *call)
{
    const CelList *list = call->args[0].list;
    if (!list->len)
        return cel_error(S("an empty list has no least or greatest item"));
    CelValue best = list->items[0];
    VEC_EACH (item, list) {
        CelValue order = order_of(call->run, *item, best);
        if (cel_is_fault(order))
            return order;
        if (order.integer == call->variant)
            best = *item;
    }
    return best;
}

static CelValue sum(const CelCall *call)
{
    const CelList *list = call->args[0].list;
    /* The server knows from its type whether an empty list sums to 0, 0.0 or `0s`. */
    call->run->guessed_a_type |= !list->len;
    CelValue total = list->len ? list->items[0] : cel_int(0);
    for (size_t i = 1; i < list->len; i++)
        total = cel_add_numbers(total, list->items[i]);
    return total;
}

/* The variant says whether to search from the end. */
static CelValue index_of(const CelCall *call)
{
    const CelList *list = call->args[0].list;
    for (size_t i = 0; i < list->len; i++) {
        size_t index = call->variant ? list->len - 1 - i : i;
        CelValue same = cel_equal(call->run, list->items[index], call->args[1]);
        if (!cel_is_false(same))
            return cel_is_fault(same) ? same : cel_int((int64_t)index);
    }
    return cel_int(-1);
}

static CelValue slice(const CelCall *call)
{
    const CelList *list = call->args[0].list;
    int64_t start = call->args[1].integer, end = call->args[2].integer;
    if (start < 0 || start > end || (uint64_t)end > list->len)
        return cel_error(S("the slice is out of range"));
    return cel_list(
        copy_of(call->arena, start ? list->items + start : list->items, (size_t)(end - start)));
}

static CelValue reverse(const CelCall *call)
{
    const CelList *list = call->args[0].list;
    CelList *reversed = copy_of(call->arena, list->items, list->len);
    for (size_t i = 0; i < list->len; i++)
        reversed->items[i] = list->items[list->len - 1 - i];
    return cel_list(reversed);
}

static CelValue flatten(const CelCall *call)
{
    int64_t depth = call->count == 2 ? call->args[1].integer : 1;
    const CelList *list = call->args[0].list;
    if (depth < 0)
        return cel_error(S("the depth must not be negative"));
    for (bool had_lists = true; had_lists && depth > 0; depth--) {
        CelList *flat = NEW(call->arena, CelList);
        had_lists = false;
        VEC_EACH (item, list) {
            bool is_list = item->kind == CEL_LIST;
            if (!cel_spend(call->run, 1 + (is_list ? item->list->len : 0)))
                return cel_over_budget();
            if (item->kind == CEL_UNKNOWN || (is_list && item->list->why_open.len))
                return is_list ? cel_unknown(item->list->why_open) : *item;
            if (is_list)
                VEC_APPEND(call->arena, flat, item->list);
            else
                VEC_PUSH(call->arena, flat, *item);
            had_lists |= is_list;
        }
        list = flat;
    }
    return cel_list(list);
}

static CelValue range(const CelCall *call)
{
    CelList *list = NEW(call->arena, CelList);
    for (int64_t i = 0; i < call->args[0].integer && cel_spend(call->run, 2); i++)
        VEC_PUSH(call->arena, list, cel_int(i));
    return cel_list(list);
}

typedef struct {
    CelRun *run;
    const CelValue *key;
} Ranked;

static int compare_ranked(const void *a, const void *b)
{
    const Ranked *left = a, *right = b;
    int order =
        cel_spend(left->run, 1) ? (int)cel_order(left->run, *left->key, *right->key).integer : 0;
    return order ? order : (left->key > right->key) - (left->key < right->key);
}

CelValue cel_sort(CelRun *run, const CelList *items, const CelList *keys)
{
    Ranked *ranks = NEW_ARRAY(run->arena, Ranked, keys->len);
    for (size_t i = 0; i < keys->len; i++) {
        CelValue order = order_of(run, keys->items[i], keys->items[0]);
        if (cel_is_fault(order) || keys->items[i].kind != keys->items[0].kind)
            return cel_is_fault(order) ? order : cel_no_overload();
        ranks[i] = (Ranked){run, &keys->items[i]};
    }
    sort_items(ranks, keys->len, sizeof *ranks, compare_ranked);
    CelList *sorted = copy_of(run->arena, items->items, items->len);
    for (size_t i = 0; i < keys->len; i++)
        sorted->items[i] = items->items[ranks[i].key - keys->items];
    return cel_list(sorted);
}

static CelValue sort(const CelCall *call)
{
    return cel_sort(call->run, call->args[0].list, call->args[0].list);
}

/* Whether `list` has some of `wanted`, or all of them. */
static CelValue has_items(CelRun *run, const CelList *list, const CelList *wanted, bool some)
{
    CelValue result = cel_bool(!some);
    for (size_t i = 0; i < wanted->len && !cel_is_decided(some, result); i++)
        result = cel_logic(some, result, cel_list_contains(run, list, wanted->items[i]));
    return result;
}

static CelValue set_has(const CelCall *call)
{
    return has_items(call->run, call->args[0].list, call->args[1].list, call->variant);
}

static CelValue sets_equivalent(const CelCall *call)
{
    const CelList *a = call->args[0].list, *b = call->args[1].list;
    return cel_logic(false, has_items(call->run, a, b, false), has_items(call->run, b, a, false));
}

const CelFunction cel_lists[] = {
    {"+", "kk", concatenate},
    {"distinct", "l.", distinct},
    {"isSorted", "l.", is_sorted},
    {"min", "l.", extreme, -1},
    {"max", "l.", extreme, 1},
    {"sum", "l.", sum},
    {"indexOf", "l.*", index_of, false},
    {"lastIndexOf", "l.*", index_of, true},
    {"slice", "l.ii", slice},
    {"reverse", "l.", reverse},
    {"flatten", "l.", flatten},
    {"flatten", "l.i", flatten},
    {"sort", "l.", sort},
    {"lists.range", "i", range},
    {"sets.contains", "ll", set_has, false},
    {"sets.intersects", "ll", set_has, true},
    {"sets.equivalent", "ll", sets_equivalent},
    {0},
};
