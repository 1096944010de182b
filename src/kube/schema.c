/* Each accessor answers from the tables, or from a JSON schema read in place. */
#include "kube/schema.h"

#include "base/core/bytes.h"
#include "kube/apis.h"
#include "kube/tables.h"

static const TableShape *shape_of(Schema s)
{
    return &table_shapes[s.shape];
}

/* Kubernetes wraps a reference in allOf, so as to put a description beside it. */
Schema schema_from_json(const Node *json, const Node *definitions)
{
    if (definitions) {
        const Node *wrapped = node_item(node_get(json, "allOf"), 0);
        Str reference = node_text_at(wrapped ? wrapped : json, "$ref");
        if (reference.len)
            json = node_find(definitions, str_strip_prefix(reference, S("#/components/schemas/")));
    }
    return node_is_map(json) ? (Schema){.json = json, .definitions = definitions} : (Schema){0};
}

Schema schema_from_definitions(const Node *definitions, Str group, Str version, Str kind)
{
    NODE_EACH_PAIR (definition, definitions) {
        if (!str_ends(node_text(&definition->key), kind))
            continue;
        const Node *kinds = node_get(&definition->value, "x-kubernetes-group-version-kind");
        NODE_EACH_ITEM (entry, kinds)
            if (str_eq(node_text_at(entry, "kind"), kind) &&
                str_eq(node_text_at(entry, "group"), group) &&
                str_eq(node_text_at(entry, "version"), version))
                return schema_from_json(&definition->value, definitions);
    }
    return (Schema){0};
}

Schema schema_of_metadata(void)
{
    KubeApi pod = {0};
    kube_api_find(S("v1"), S("Pod"), &pod);
    return schema_child(pod.schema, S("metadata"));
}

static SchemaType json_type(const Node *json)
{
    const Node *types = node_get(json, "type");
    /* Schemas that were converted for kubeconform say ["string", "null"]. */
    bool is_nullable = node_count(types) == 2 && str_is(node_text(node_item(types, 1)), "null");
    Str type = node_text(is_nullable ? node_item(types, 0) : types);
    if (node_is_true(node_get(json, "x-kubernetes-int-or-string")) ||
        str_is(node_text(node_get(json, "format")), "int-or-string"))
        return SCHEMA_INT_OR_STRING;
    if (str_is(type, "string"))
        return SCHEMA_STRING;
    if (str_is(type, "object"))
        return node_count(node_get(json, "properties")) ? SCHEMA_STRUCT : SCHEMA_MAP;
    if (str_is(type, "array"))
        return SCHEMA_LIST;
    if (str_is(type, "integer"))
        return SCHEMA_INTEGER;
    if (str_is(type, "boolean"))
        return SCHEMA_BOOLEAN;
    return str_is(type, "number") ? SCHEMA_NUMBER : SCHEMA_ANY;
}

SchemaType schema_type(Schema s)
{
    return s.json ? json_type(s.json) : (SchemaType)shape_of(s)->type;
}

bool schema_type_fits(SchemaType type, const Node *node)
{
    int64_t whole;
    switch (node ? (NodeKind)node->kind : NODE_NULL) {
    case NODE_NULL:
        return true;
    case NODE_BOOL:
        return type == SCHEMA_BOOLEAN || type == SCHEMA_ANY;
    case NODE_INT:
    case NODE_FLOAT:
        if (type == SCHEMA_INTEGER || type == SCHEMA_INT_OR_STRING)
            return node_int(node, &whole);
        return type == SCHEMA_NUMBER || type == SCHEMA_QUANTITY || type == SCHEMA_ANY;
    case NODE_STRING:
        return type == SCHEMA_STRING || type == SCHEMA_INT_OR_STRING || type == SCHEMA_QUANTITY ||
               type == SCHEMA_ANY;
    case NODE_LIST:
        return type == SCHEMA_LIST || type == SCHEMA_ANY;
    case NODE_MAP:
        return type == SCHEMA_STRUCT || type == SCHEMA_MAP || type == SCHEMA_ANY;
    }
    return false;
}

const char *schema_type_name(SchemaType type)
{
    static const char names[][32] = {
        [SCHEMA_ANY] = "anything",
        [SCHEMA_BOOLEAN] = "true or false",
        [SCHEMA_INTEGER] = "a whole number",
        [SCHEMA_NUMBER] = "a number",
        [SCHEMA_STRING] = "a string",
        [SCHEMA_INT_OR_STRING] = "a whole number or a string",
        [SCHEMA_QUANTITY] = "a quantity",
        [SCHEMA_LIST] = "a list",
        [SCHEMA_MAP] = "a map",
        [SCHEMA_STRUCT] = "a map",
    };
    return names[type];
}

Str schema_name(Schema s)
{
    return table_str(shape_of(s)->type == SCHEMA_STRUCT ? shape_of(s)->name : 0);
}

size_t schema_field_count(Schema s)
{
    if (s.json)
        return node_count(node_get(s.json, "properties"));
    return shape_of(s)->type == SCHEMA_STRUCT ? shape_of(s)->count : 0;
}

/* Field by field: a copy of a struct that was just written stalls the processor. */
static void read_row(const TableField *row, SchemaField *out)
{
    out->name = (Str){table_text + row->name, row->name_len};
    out->schema.json = out->schema.definitions = NULL;
    out->schema.shape = row->shape;
    out->flags = row->flags;
    out->since = row->since;
    out->until = row->until;
}

static SchemaField json_field(Schema parent, const Pair *property)
{
    SchemaField field = {.until = KUBE_NEVER};
    if (!property)
        return field;
    field.name = node_text(&property->key);
    field.schema = schema_from_json(&property->value, parent.definitions);
    const Node *required = node_get(parent.json, "required");
    NODE_EACH_ITEM (name, required)
        if (str_eq(node_text(name), field.name))
            field.flags = FIELD_REQUIRED;
    return field;
}

SchemaField schema_field_at(Schema s, size_t index)
{
    if (s.json)
        return json_field(s, node_pair_at(node_get(s.json, "properties"), index));
    SchemaField field;
    read_row(&table_fields[shape_of(s)->first + index], &field);
    return field;
}

static const TableField *find_row(Schema s, Str name)
{
    const TableField *row = &table_fields[shape_of(s)->first];
    const TableField *end = row + schema_field_count(s);
    while (row < end && row->name_len < name.len)
        row++;
    for (; row < end && row->name_len == name.len; row++)
        if (bytes_equal(table_text + row->name, name.ptr, name.len))
            return row;
    return NULL;
}

bool schema_field(Schema s, Str name, SchemaField *out)
{
    if (s.json) {
        const Pair *property = node_pair(node_get(s.json, "properties"), name);
        if (property)
            *out = json_field(s, property);
        return property != NULL;
    }
    const TableField *row = find_row(s, name);
    if (row)
        read_row(row, out);
    return row != NULL;
}

size_t schema_required_count(Schema s)
{
    return shape_of(s)->required;
}

bool schema_needs_one_of(Schema s)
{
    return shape_of(s)->one_of;
}

Schema schema_element(Schema s)
{
    if (!s.json)
        return (Schema){.shape = shape_of(s)->element};
    const Node *items = node_get(s.json, "items");
    return schema_from_json(items ? items : node_get(s.json, "additionalProperties"),
                            s.definitions);
}

Schema schema_child(Schema s, Str key)
{
    SchemaField field;
    if (schema_field(s, key, &field))
        return field.schema;
    return schema_type(s) == SCHEMA_MAP ? schema_element(s) : (Schema){0};
}

Schema schema_at(Schema s, Str path)
{
    for (Str step; str_next(&path, '.', &step);) {
        Str key = str_slice(step, 0, str_find_char(step, '['));
        if (key.len)
            s = schema_child(s, key);
        for (size_t lists = str_count_char(step, '['); lists > 0; lists--)
            s = schema_element(s);
    }
    return s;
}

size_t schema_choice_count(Schema s)
{
    if (s.json)
        return node_count(node_get(s.json, "enum"));
    return shape_of(s)->type == SCHEMA_STRING ? shape_of(s)->count : 0;
}

Str schema_choice_at(Schema s, size_t index)
{
    if (s.json)
        return node_text(node_item(node_get(s.json, "enum"), index));
    return table_str(table_choices[shape_of(s)->first + index]);
}

Format schema_format(Schema s)
{
    if (!s.json)
        return (Format)shape_of(s)->format;
    Str name = node_text(node_get(s.json, "format"));
    if (STR_IN(name, "ipv4", "ipv6"))
        return FORMAT_IP;
    if (str_is(name, "cidr"))
        return FORMAT_CIDR;
    if (str_is(name, "byte"))
        return FORMAT_BASE64;
    return str_is(name, "date-time") ? FORMAT_DATE_TIME : FORMAT_NONE;
}

static TableBounds format_bounds(Format format)
{
    switch (format) {
    case FORMAT_INT32:
        return (TableBounds){INT32_MIN, INT32_MAX};
    case FORMAT_FILE_MODE:
        return (TableBounds){0, 0777};
    case FORMAT_PORT:
        return (TableBounds){1, UINT16_MAX};
    case FORMAT_OPTIONAL_PORT:
        return (TableBounds){0, UINT16_MAX};
    case FORMAT_COUNT_OR_PERCENT:
        return (TableBounds){0, INT32_MAX};
    default:
        return (TableBounds){INT64_MIN, INT64_MAX};
    }
}

void schema_bounds(Schema s, int64_t *least, int64_t *most)
{
    TableBounds bounds = format_bounds(schema_format(s));
    if (s.json) {
        node_int(node_get(s.json, "minimum"), &bounds.least);
        node_int(node_get(s.json, "maximum"), &bounds.most);
    } else if (shape_of(s)->bounds) {
        bounds.least = MAX(bounds.least, table_bounds[shape_of(s)->bounds].least);
        bounds.most = MIN(bounds.most, table_bounds[shape_of(s)->bounds].most);
    }
    *least = bounds.least;
    *most = bounds.most;
}

Str schema_unique_field(Schema s)
{
    return table_str(shape_of(s)->type == SCHEMA_LIST ? shape_of(s)->name : 0);
}
