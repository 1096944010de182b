/* Builds and takes apart paths into the values. */
#include "template/analysis/keypath.h"

#include "base/core/buf.h"

enum { INDEX_MARK = '\1' };

KeyPath keypath_key(Arena *a, KeyPath parent, Str key)
{
    KeyPath path = str_concat(a, parent, key);
    path.len++; /* the NUL that follows it ends the step */
    return path;
}

KeyPath keypath_item(Arena *a, KeyPath parent, size_t index)
{
    char step[24], *end = step + sizeof step, *start = end;
    do
        *--start = (char)('0' + index % 10);
    while (index /= 10);
    *--start = INDEX_MARK;
    return keypath_key(a, parent, (Str){start, (size_t)(end - start)});
}

KeyPath keypath_dotted(Arena *a, KeyPath parent, Str keys)
{
    for (Str key; str_next(&keys, '.', &key);)
        parent = keypath_key(a, parent, key);
    return parent;
}

bool keypath_next(KeyPath *rest, PathStep *step)
{
    uint64_t index;
    if (rest->len == 0)
        return false;
    str_cut(*rest, '\0', &step->key, rest);
    bool is_index = step->key.len && step->key.ptr[0] == INDEX_MARK &&
                    str_to_u64(str_drop(step->key, 1), &index) && index <= INT32_MAX;
    step->index = is_index ? (long)index : -1;
    return true;
}

KeyPath keypath_parent(KeyPath path)
{
    size_t end = path.len ? path.len - 1 : 0;
    while (end && path.ptr[end - 1] != '\0')
        end--;
    return str_slice(path, 0, end);
}

Str keypath_name(KeyPath path)
{
    Str name = {0};
    for (PathStep step; keypath_next(&path, &step);)
        if (step.index < 0)
            name = step.key;
    return name;
}

Str keypath_text(Arena *a, KeyPath path)
{
    Buf out = {.arena = a};
    for (PathStep step; keypath_next(&path, &step);) {
        if (step.index >= 0)
            buf_printf(&out, "[%ld]", step.index);
        else
            buf_printf(&out, "%s%.*s", out.len ? "." : "", STR_ARG(step.key));
    }
    return buf_str(&out);
}

const Value *keypath_step(const Value *at, PathStep step)
{
    if (at && at->kind == VALUE_MAP && step.index < 0)
        return value_map_get(at->as.map, step.key);
    if (at && at->kind == VALUE_LIST && step.index >= 0 && step.index < (long)at->len)
        return &at->as.items[step.index];
    return NULL;
}

const Value *keypath_find(const Value *root, KeyPath path)
{
    for (PathStep step; root && keypath_next(&path, &step);)
        root = keypath_step(root, step);
    return root;
}

bool keypath_enters_list(KeyPath path)
{
    for (PathStep step; keypath_next(&path, &step);)
        if (step.index >= 0)
            return true;
    return false;
}

bool keypath_is_item(KeyPath path)
{
    return keypath_enters_list(str_drop(path, keypath_parent(path).len));
}
