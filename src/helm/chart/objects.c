/* .Release, .Template and the methods of .Values. */
#include "helm/chart/objects.h"

#include "helm/chart/values.h"
#include "kube/names.h"
#include "template/marshal/codec.h"

enum { RELEASE_NAME_LIMIT = 53 };

static Value values_as_map(Call *call)
{
    Value plain = call->receiver;
    plain.type = &go_map;
    return plain;
}

static Value values_yaml(Call *call)
{
    Str yaml, why;
    if (!codec_to_yaml(call->arena, call->receiver, &yaml, &why))
        return call_fail(call, "%.*s", STR_ARG(why));
    return value_string(yaml);
}

/* Follows the argument's keys where the tracer sees it. */
static bool follow(Call *call, Value *found)
{
    Str path = value_str(call->args[0]), key;
    *found = call->receiver;
    for (bool more = true; more;) {
        more = str_cut(path, '.', &key, &path);
        if (found->kind != VALUE_MAP || !call_map_get(call, *found, key, found))
            return false;
    }
    return true;
}

static Value values_table(Call *call)
{
    Value table;
    if (!follow(call, &table) || table.kind != VALUE_MAP)
        return call_fail(call, "\"%.*s\" is not a table", STR_ARG(value_str(call->args[0])));
    table.type = call->receiver.type;
    return table;
}

static Value values_path_value(Call *call)
{
    Value value;
    if (!follow(call, &value) || value.kind == VALUE_MAP)
        return call_fail(call, "\"%.*s\" is not a value", STR_ARG(value_str(call->args[0])));
    return value;
}

static const Function values_methods[] = {
    FUNCTION("AsMap", values_as_map, NULL),
    FUNCTION("YAML", values_yaml, NULL),
    FUNCTION("Table", values_table, &go_string),
    FUNCTION("PathValue", values_path_value, &go_string),
};

#define VALUES_TYPE(package)                                                                    \
    {                                                                                           \
        .name = package ".Values", .kind_name = "map", .kind = VALUE_MAP, .element = &go_any,   \
        .underlying = &go_map, .methods = values_methods, .method_count = COUNT(values_methods) \
    }

const GoType *object_values_type(int helm_version)
{
    static const GoType types[] = {VALUES_TYPE("chartutil"), VALUES_TYPE("common")};
    return &types[helm_version >= 4];
}

Value object_struct(Arena *a, const GoType *type, const Value *fields)
{
    GoObject *object = NEW(a, GoObject);
    object->fields = arena_copy(a, fields, type->field_count * sizeof(Value));
    return value_object(type, object);
}

const Lineage *object_place(Arena *a, const Lineage *parent, const char *key)
{
    return lineage_key(a, parent, str_from(key), (Span){0}, (Span){0});
}

static Value named_map(Arena *a, const GoType *type, const char *name)
{
    Value map = value_map(type, value_map_new(a, 6));
    map.lineage = object_place(a, NULL, name);
    return map;
}

static void put(Arena *a, Value map, const char *key, Value value)
{
    value.lineage = object_place(a, map.lineage, key);
    value_map_put(a, map.as.map, str_from(key), value);
}

Value object_template(Arena *a, const HelmTemplate *template, int helm_version)
{
    Value map = named_map(a, object_values_type(helm_version), "Template");
    put(a, map, "BasePath",
        value_string(str_concat(a, template->unit->full_path, S("/templates"))));
    put(a, map, "Name", value_string(template->name));
    return map;
}

bool object_release(Arena *a, const HelmTarget *target, Value *out, HelmError *error)
{
    Str name = target->release.len ? target->release : S("release-name");
    if (name.len > RELEASE_NAME_LIMIT || format_fault(FORMAT_DNS_SUBDOMAIN, name))
        return helm_unreadable(a, error, S("--release"),
                               "a release name has at most %d lower-case letters, digits, `-` and "
                               "`.`, and starts and ends with a letter or a digit",
                               RELEASE_NAME_LIMIT);
    *out = named_map(a, &go_map, "Release");
    put(a, *out, "IsInstall", value_bool(!target->is_upgrade));
    put(a, *out, "IsUpgrade", value_bool(target->is_upgrade));
    put(a, *out, "Name", value_string(name));
    put(a, *out, "Namespace",
        value_string(target->namespace.len ? target->namespace : S("default")));
    put(a, *out, "Revision", value_int(MAX(target->revision, 1)));
    put(a, *out, "Service", value_string(S("Helm")));
    return true;
}
