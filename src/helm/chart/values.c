/* Loading and merging values. */
#include "helm/chart/values.h"

#include "base/os/file.h"
#include "helm/chart/set.h"
#include "template/engine/lineage.h"
#include "template/marshal/codec.h"

Value values_empty(Arena *a)
{
    Value values = value_map(&go_map, value_map_new(a, 0));
    values.lineage = lineage_key(a, NULL, S("Values"), (Span){0}, (Span){0});
    return values;
}

Value values_merge(Arena *a, Value base, Value overlay)
{
    if (base.kind != VALUE_MAP || overlay.kind != VALUE_MAP)
        return overlay;
    base.as.map = value_map_copy(a, base.as.map);
    for (size_t i = 0; i < overlay.as.map->len; i++) {
        const ValueEntry *entry = &overlay.as.map->entries[i];
        const Value *old = value_map_get_hashed(base.as.map, entry->key, entry->hash);
        value_map_put(a, base.as.map, entry->key,
                      old ? values_merge(a, *old, entry->value) : entry->value);
    }
    return base;
}

const Value *values_at(Value values, Str path)
{
    const Value *found = NULL;
    for (bool more = true; more; values = *found) {
        Str key;
        more = str_cut(path, '.', &key, &path);
        found = values.kind == VALUE_MAP ? value_map_get(values.as.map, key) : NULL;
        if (!found)
            return NULL;
    }
    return found;
}

Span values_span(Value value)
{
    const Lineage *path = value.lineage ? lineage_path(value.lineage) : NULL;
    return path ? path->as.step.span : (Span){0};
}

static const Lineage *spans_for(Value value, const Lineage *fallback)
{
    return values_span(value).source ? lineage_path(value.lineage) : fallback;
}

Value values_place(Arena *a, Value value, const Lineage *place)
{
    if (!place)
        return value_deep_copy(a, value);
    value.lineage = place;
    if (value.kind == VALUE_MAP) {
        value.as.map = value_map_copy(a, value.as.map);
        for (size_t i = 0; i < value.as.map->len; i++) {
            ValueEntry *entry = &value.as.map->entries[i];
            const Lineage *set = spans_for(entry->value, place);
            entry->value = values_place(
                a, entry->value,
                lineage_key(a, place, entry->key, set->as.step.key_span, set->as.step.span));
        }
    } else if (value.kind == VALUE_LIST) {
        Value *items = NEW_ARRAY(a, Value, value.len);
        for (size_t i = 0; i < value.len; i++) {
            Span span = spans_for(value.as.items[i], place)->as.step.span;
            items[i] = values_place(a, value.as.items[i], lineage_item(a, place, i, span));
        }
        value.as.items = items;
    }
    return value;
}

bool values_parse(Arena *a, const Source *source, bool all, YamlDocuments *out, HelmError *error)
{
    YamlError yaml;
    YamlDocument first;
    if (all)
        return yaml_load_all(a, source_span(source), out, &yaml) || helm_syntax_error(error, &yaml);
    if (!yaml_load_first(a, source_span(source), &first, &yaml))
        return helm_syntax_error(error, &yaml);
    VEC_PUSH(a, out, first);
    return true;
}

bool values_from_documents(Arena *a, const YamlDocuments *documents, const Lineage *place,
                           Value *out, HelmError *error)
{
    Value merged = value_map(&go_map, value_map_new(a, 0));
    merged.lineage = place;
    VEC_EACH (document, documents) {
        const Node *root = document->root, *bad;
        Value next;
        if (node_is_null(root))
            continue;
        if (!node_is_map(root))
            return helm_invalid(a, error, root->span, "values must be a map, and this is %s",
                                node_kind_name(root));
        if (!codec_from_node(a, root, place, &next, &bad))
            return helm_invalid(a, error, bad->span, "JSON has no such number: put it in quotes");
        merged = merged.as.map->len ? values_merge(a, merged, next) : next;
    }
    *out = merged;
    return true;
}

static bool add_file(Arena *a, Str path, int helm_version, GivenValues *given, HelmError *error)
{
    Str why;
    YamlDocuments documents = {0};
    Value next;
    if (str_contains(path, S("://")))
        return helm_unreadable(a, error, path, "values are not fetched: download the file first");
    const Source *source = file_load_argument(a, path, &why);
    if (!source)
        return helm_unreadable(a, error, path, "%.*s", STR_ARG(why));
    if (!values_parse(a, source, helm_version >= 4, &documents, error) ||
        !values_from_documents(a, &documents, given->values.lineage, &next, error))
        return false;
    given->values = values_merge(a, given->values, next);
    VEC_EACH (document, &documents)
        VEC_PUSH(a, &given->documents, *document);
    return true;
}

static bool add_flag(Arena *a, SetKind kind, Str argument, int helm_version, Value *values,
                     HelmError *error)
{
    if (kind == SET_JSON && helm_version >= 4 && str_starts(str_trim(argument), S("{")))
        return set_merge_json(a, argument, values, error);
    return set_apply(a, kind, argument, *values, error);
}

bool values_from_options(Arena *a, const ValuesOptions *options, int helm_version, GivenValues *out,
                         HelmError *error)
{
    const struct {
        SetKind kind;
        const StrVec *arguments;
    } flags[] = {{SET_JSON, &options->set_json},
                 {SET_TYPED, &options->set},
                 {SET_STRING, &options->set_string},
                 {SET_FILE, &options->set_file},
                 {SET_LITERAL, &options->set_literal}};
    *out = (GivenValues){.values = values_empty(a)};
    VEC_EACH (path, &options->files)
        if (!add_file(a, *path, helm_version, out, error))
            return false;
    for (size_t i = 0; i < COUNT(flags); i++)
        VEC_EACH (argument, flags[i].arguments)
            if (!add_flag(a, flags[i].kind, *argument, helm_version, &out->values, error))
                return false;
    return true;
}
