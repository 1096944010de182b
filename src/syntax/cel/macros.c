/* The macros that bind variables: `all`, `map`, `transformMap`, `optMap` and their like. */
#include "syntax/cel/tree.h"

static const struct {
    const char *name;
    CelMacro macro;
    size_t variables;
    bool takes_filter;
} macros[] = {
    {"all", CEL_ALL, 1},
    {"all", CEL_ALL, 2},
    {"exists", CEL_EXISTS, 1},
    {"exists", CEL_EXISTS, 2},
    {"exists_one", CEL_EXISTS_ONE, 1},
    {"exists_one", CEL_EXISTS_ONE, 2},
    {"existsOne", CEL_EXISTS_ONE, 1},
    {"existsOne", CEL_EXISTS_ONE, 2},
    {"filter", CEL_FILTER, 1},
    {"map", CEL_TO_LIST, 1, true},
    {"transformList", CEL_TO_LIST, 2, true},
    {"transformMap", CEL_TO_MAP, 2, true},
    {"transformMapEntry", CEL_TO_ENTRIES, 2, true},
    {"sortBy", CEL_SORT_BY, 1},
    {"optMap", CEL_OPTIONAL_MAP, 1},
    {"optFlatMap", CEL_OPTIONAL_FLAT_MAP, 1},
};

bool cel_expand_macro(CelExpr *call, Str name)
{
    CelExpr **operands = call->operands.items;
    for (size_t i = 0; i < COUNT(macros); i++) {
        size_t variables = macros[i].variables, least = variables + 2, count = call->operands.len;
        if (!str_is(name, macros[i].name) || count < least ||
            count > least + macros[i].takes_filter)
            continue;
        if (operands[1]->kind != CEL_EXPR_NAME || operands[variables]->kind != CEL_EXPR_NAME)
            return false;
        call->kind = CEL_EXPR_MACRO;
        call->macro = macros[i].macro;
        call->first = operands[1]->name;
        call->second = variables == 2 ? operands[2]->name : (Str){0};
        operands[variables] = operands[0];
        call->operands.items += variables;
        call->operands.len -= variables;
        return true;
    }
    return false;
}

/* A walk over a list or a map. One variable is the item or the key; two are the index or the key,
 * and the value. */
typedef struct {
    CelRun *run;
    const CelExpr *expr;
    CelValue range;
    size_t next;
    CelScope first, second;
} Loop;

static bool loop_next(Loop *loop)
{
    bool is_list = loop->range.kind == CEL_LIST;
    size_t count = is_list ? loop->range.list->len : loop->range.map->entries.len;
    while (loop->next < count && cel_spend(loop->run, 1)) {
        size_t index = loop->next++;
        if (is_list) {
            Str why_open = loop->range.list->why_open;
            CelValue position = why_open.len ? cel_unknown(why_open) : cel_int((int64_t)index);
            loop->second.value = loop->range.list->items[index];
            loop->first.value = loop->second.name.len ? position : loop->second.value;
            return true;
        }
        const CelEntry *entry = cel_map_entry(loop->range.map, index);
        loop->first.value = entry->key;
        loop->second.value = entry->value;
        if (!entry->may_be_absent)
            return true;
    }
    return false;
}

static CelValue loop_body(Loop *loop)
{
    const CelExprs *operands = &loop->expr->operands;
    return cel_eval(loop->run, operands->items[operands->len - 1], &loop->second);
}

static CelValue as_condition(CelValue v)
{
    return v.kind == CEL_BOOL || cel_is_fault(v) ? v : cel_no_overload();
}

/* Whether an item that the range may have, besides those that we know, could decide. */
static bool may_hide_decider(Loop *loop, bool decisive)
{
    const CelValue *item = loop->range.kind == CEL_LIST ? loop->range.list->further_item : NULL;
    if (!item || loop->second.name.len)
        return cel_why_uncounted(loop->range).len > 0;
    loop->first.value = *item;
    return !cel_is_decided(!decisive, loop_body(loop));
}

/* One item decides, even if others are unknown. If none does, the whole range has. */
static CelValue quantify(Loop *loop, bool decisive)
{
    CelValue result = cel_bool(!decisive);
    if (may_hide_decider(loop, decisive))
        result = cel_unknown(cel_why_uncounted(loop->range));
    while (!cel_is_decided(decisive, result) && loop_next(loop))
        result = cel_logic(decisive, result, loop_body(loop));
    if (cel_is_decided(!decisive, result))
        cel_touch(loop->run, loop->range);
    return result;
}

static CelValue exists_one(Loop *loop)
{
    size_t count = 0;
    while (loop_next(loop)) {
        CelValue holds = as_condition(loop_body(loop));
        if (cel_is_fault(holds))
            return holds;
        count += holds.truth;
    }
    cel_touch(loop->run, loop->range);
    return cel_bool(count == 1);
}

static CelValue passes_filter(Loop *loop)
{
    const CelExpr *expr = loop->expr;
    if (expr->macro != CEL_FILTER && expr->operands.len == 2)
        return cel_bool(true);
    return as_condition(cel_eval(loop->run, expr->operands.items[1], &loop->second));
}

static CelValue collect_list(Loop *loop)
{
    CelList *list = NEW(loop->run->arena, CelList);
    list->why_open = cel_why_uncounted(loop->range);
    while (loop_next(loop)) {
        CelValue item = passes_filter(loop);
        if (cel_is_false(item))
            continue;
        if (!cel_is_fault(item))
            item = loop->expr->macro == CEL_FILTER ? loop->first.value : loop_body(loop);
        if (cel_is_fault(item))
            return item;
        VEC_PUSH(loop->run->arena, list, item);
    }
    return cel_list(list);
}

/* Null, or a fault. */
static CelValue add_entries(CelRun *run, CelMap *map, CelValue entries)
{
    if (entries.kind != CEL_MAP)
        return cel_no_overload();
    if (cel_why_uncounted(entries).len)
        return cel_unknown(cel_why_uncounted(entries));
    cel_spend(run, entries.map->entries.len);
    MAP_EACH (slot, &entries.map->entries) {
        if (map_has(&map->entries, slot->key))
            return cel_error(S("insert failed: a key already exists"));
        map_put(run->arena, &map->entries, slot->key, slot->value);
    }
    return cel_null();
}

static CelValue collect_map(Loop *loop)
{
    CelRun *run = loop->run;
    CelMap *map = NEW(run->arena, CelMap);
    cel_spend(run, CEL_STEPS_PER_MAP);
    while (loop_next(loop)) {
        CelValue value = passes_filter(loop);
        if (cel_is_false(value))
            continue;
        if (!cel_is_fault(value))
            value = loop_body(loop);
        if (!cel_is_fault(value) && loop->expr->macro == CEL_TO_ENTRIES)
            value = add_entries(run, map, value);
        if (cel_is_fault(value))
            return value;
        if (loop->expr->macro == CEL_TO_MAP)
            cel_map_put(run->arena, map, loop->first.value, value);
    }
    return cel_map(map);
}

static CelValue sort_by(Loop *loop)
{
    CelValue keys = loop->range.kind == CEL_LIST ? collect_list(loop) : cel_no_overload();
    if (!cel_spend(loop->run, 0))
        return cel_over_budget();
    return cel_is_fault(keys) ? keys : cel_sort(loop->run, loop->range.list, keys.list);
}

static CelValue map_optional(Loop *loop)
{
    if (loop->range.kind != CEL_OPTIONAL)
        return cel_no_overload();
    if (!loop->range.content)
        return cel_none();
    loop->first.value = *loop->range.content;
    CelValue result = loop_body(loop);
    if (cel_is_fault(result) || loop->expr->macro == CEL_OPTIONAL_FLAT_MAP)
        return result;
    return cel_some(loop->run->arena, result);
}

CelValue cel_eval_macro(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    Loop loop = {run, expr, cel_eval(run, expr->operands.items[0], scope)};
    loop.first = (CelScope){scope, expr->first};
    loop.second = (CelScope){&loop.first, expr->second};
    if (cel_is_fault(loop.range))
        return loop.range;
    if (expr->macro == CEL_OPTIONAL_MAP || expr->macro == CEL_OPTIONAL_FLAT_MAP)
        return map_optional(&loop);
    if (loop.range.kind != CEL_LIST && loop.range.kind != CEL_MAP)
        return cel_no_overload();
    if (expr->macro == CEL_ALL || expr->macro == CEL_EXISTS)
        return quantify(&loop, expr->macro == CEL_EXISTS);
    if (expr->macro == CEL_FILTER || expr->macro == CEL_TO_LIST)
        return collect_list(&loop);
    /* The rest need every item. */
    if (cel_why_uncounted(loop.range).len)
        return cel_unknown(cel_why_uncounted(loop.range));
    if (expr->macro == CEL_EXISTS_ONE)
        return exists_one(&loop);
    return expr->macro == CEL_SORT_BY ? sort_by(&loop) : collect_map(&loop);
}
