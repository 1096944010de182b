/* merge and mergeOverwrite, with the rules of the mergo library: the first map is changed in
 * place at every depth, what it takes from the others is shared and not copied, and `merge` counts
 * false, 0 and "" as not set. */
#include "template/sprig/family.h"

static void merge_maps(Call *call, Value into, Value from, bool overwrite, int depth);

static void merge_entry(Call *call, Value into, Value from, ValueEntry entry, bool overwrite,
                        int depth)
{
    const Value *found = value_map_get(into.as.map, entry.key);
    Value old = found ? *found : value_nil(), new = entry.value;

    if (new.kind == VALUE_MAP && old.kind == VALUE_MAP && !old.is_nil) {
        merge_maps(call, old, new, overwrite, depth + 1);
        if (old.as.map->len > 0)
            return;
    }
    if (call->failed || !(overwrite || (new.kind != VALUE_NIL && !value_truth(old))))
        return;
    if (into.type->element != &go_any && into.type->element != from.type->element)
        call_fail(call, "reflect.Value.SetMapIndex: value of type %s is not assignable to type %s",
                  from.type->element->name, into.type->element->name);
    else
        call_map_set(call, into, entry.key, new);
}

static void merge_maps(Call *call, Value into, Value from, bool overwrite, int depth)
{
    const ValueMap *source = from.as.map;

    value_check_depth(depth);
    call_spend(call, source->len);
    for (size_t i = 0; i < source->len && source != into.as.map && !call->failed; i++)
        merge_entry(call, into, from, source->entries[i], overwrite, depth);
}

static Value merge_all(Call *call, bool overwrite)
{
    Value into = call->args[0];

    for (size_t i = 1; i < call->count && !call->failed; i++) {
        if (into.is_nil && !call->args[i].is_nil)
            into = value_map(&go_map, value_map_new(call->arena, 0));
        merge_maps(call, into, call->args[i], overwrite, 0);
    }
    return into;
}

static Value merge(Call *call)
{
    return merge_all(call, false);
}

static Value merge_overwrite(Call *call)
{
    return merge_all(call, true);
}

static const Function functions[] = {
    VARIADIC("merge", merge, &go_map, &go_map),
    VARIADIC("mergeOverwrite", merge_overwrite, &go_map, &go_map),
    VARIADIC("mustMerge", merge, &go_map, &go_map),
    VARIADIC("mustMergeOverwrite", merge_overwrite, &go_map, &go_map),
};

const FunctionTable funcs_merge = FUNCTION_TABLE(functions);
