/* Fields of maps and items of lists, and the record of what an evaluation has looked at. */
#include "syntax/cel/lexer.h"
#include "syntax/cel/run.h"

CelValue cel_touch(CelRun *run, CelValue v)
{
    CelResult *result = &run->result;
    if (!v.origin)
        return v;
    result->place = v.origin;
    if (v.kind == CEL_LIST || v.kind == CEL_MAP)
        return v;
    size_t at = 0;
    while (at < result->read_count && result->reads[at] != v.origin)
        at++;
    if (at == result->read_count && at < CEL_READS_KEPT)
        result->read_count++;
    for (at = MIN(at, (size_t)CEL_READS_KEPT - 1); at > 0; at--)
        result->reads[at] = result->reads[at - 1];
    result->reads[0] = v.origin;
    return v;
}

/* Kubernetes gives a name in CEL to a field that has none: `__namespace__` for a reserved word,
 * `max__dash__age` for `max-age`. */
Str cel_unescape_field(Arena *a, Str name)
{
    static const char *const escapes[][2] = {
        {"__dot__", "."}, {"__dash__", "-"}, {"__slash__", "/"}, {"__underscores__", "__"}};
    if (!str_contains(name, S("__")))
        return name;
    Str inner = str_strip_suffix(str_strip_prefix(name, S("__")), S("__"));
    if (inner.len + 4 == name.len && cel_is_reserved_word(inner))
        return inner;
    for (size_t i = 0; i < COUNT(escapes); i++)
        name = str_replace(a, name, str_from(escapes[i][0]), str_from(escapes[i][1]));
    return name;
}

static CelValue found(CelRun *run, CelValue value, CelAccess access)
{
    cel_touch(run, value);
    /* A default is written nowhere, so what it is compared with is the better place. */
    bool is_default = !value.origin && value.kind != CEL_MAP && value.kind != CEL_LIST;
    if (is_default && access != CEL_TEST && run->result.read_count)
        run->result.place = run->result.reads[0];
    if (access == CEL_TEST)
        return cel_bool(true);
    return access == CEL_GET_OPTIONAL ? cel_some(run->arena, value) : value;
}

static CelValue absent(CelAccess access, Str error)
{
    if (access == CEL_GET)
        return cel_error(error);
    return access == CEL_TEST ? cel_bool(false) : cel_none();
}

static CelValue list_item(CelRun *run, const CelList *list, CelValue key, CelAccess access)
{
    int64_t index;
    if (!cel_whole_number(key, &index))
        return cel_error(S("a list takes a whole number as its index"));
    if (list->why_open.len)
        return cel_unknown(list->why_open);
    if (index < 0 || (uint64_t)index >= list->len)
        return absent(access, S("index out of bounds"));
    return found(run, list->items[index], access);
}

static CelValue map_value(CelRun *run, const CelMap *map, CelValue key, CelAccess access)
{
    if (key.kind == CEL_STRING) {
        cel_spend_on_text(run, key.text.len);
        if (map->has_escapes)
            key.text = cel_unescape_field(run->arena, key.text);
    }
    const CelEntry *entry = cel_map_find(run->arena, map, key);
    if (entry)
        return entry->may_be_absent ? entry->value : found(run, entry->value, access);
    return map->why_open.len ? cel_unknown(map->why_open) : absent(access, S(CEL_NO_SUCH_KEY));
}

CelValue cel_access(CelRun *run, CelValue container, CelValue key, CelAccess access)
{
    /* After `a.?b`, the rest of the chain is optional too. */
    if (container.kind == CEL_OPTIONAL) {
        access = access == CEL_TEST ? access : CEL_GET_OPTIONAL;
        if (!container.content)
            return absent(access, S(""));
        container = *container.content;
    }
    if (cel_is_fault(container) || cel_is_fault(key))
        return cel_is_fault(container) ? container : key;
    cel_touch(run, container);
    if (container.kind == CEL_LIST)
        return list_item(run, container.list, key, access);
    if (container.kind == CEL_MAP)
        return map_value(run, container.map, key, access);
    return absent(access, S(CEL_NO_SUCH_KEY));
}
