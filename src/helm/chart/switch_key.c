/* A condition or tag is found by its keys, and merging moves a value only between `global` and the
 * names of subcharts. So an entry under any other key cannot matter. */
#include "helm/chart/switch_key.h"

#include "base/core/buf.h"

static void add_dependency_words(Arena *a, Map *words, const ChartDependency *dependency)
{
    Str conditions = str_trim(dependency->condition), path, key;
    VEC_EACH (tag, &dependency->tags)
        map_add(a, words, *tag);
    while (str_next(&conditions, ',', &path))
        while (str_next(&path, '.', &key))
            map_add(a, words, key);
}

static void collect_words(HelmSession *session)
{
    Arena *a = session->arena;
    Map *words = &session->switch_words;
    map_add(a, words, S("global"));
    map_add(a, words, S("tags"));
    map_add(a, words, S("")); /* as in a condition that ends in a dot */
    VEC_EACH (unit, &session->engine->units) {
        const ChartMetadata *metadata = &(*unit)->chart->metadata;
        map_add(a, words, (*unit)->name);
        map_add(a, words, metadata->name);
        VEC_EACH (dependency, &metadata->dependencies)
            add_dependency_words(a, words, dependency);
    }
}

/* Of a value that is neither a map nor a boolean, it only matters whether it is null. */
static void write_value(Buf *out, const Map *words, Value value)
{
    if (value.kind == VALUE_BOOL) {
        buf_add_char(out, value.as.b ? 't' : 'f');
        return;
    }
    if (value.kind != VALUE_MAP) {
        buf_add_char(out, value.kind == VALUE_NIL ? 'n' : 'o');
        return;
    }
    buf_add_char(out, '{');
    for (size_t i = 0; i < value.as.map->len; i++) {
        const ValueEntry *entry = &value.as.map->entries[i];
        if (!map_has(words, entry->key))
            continue;
        buf_printf(out, "%zu:", entry->key.len);
        buf_add(out, entry->key);
        write_value(out, words, entry->value);
    }
    buf_add_char(out, '}');
}

Str switch_key(HelmSession *session, Arena *a, Value given)
{
    Buf out = {.arena = a};
    if (!session->switch_words.len)
        collect_words(session);
    write_value(&out, &session->switch_words, given);
    return buf_str(&out);
}
