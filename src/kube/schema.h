/* One view of three kinds of schema: the compiled-in tables, a CRD's openAPIV3Schema, and a
 * cluster's OpenAPI document. A Schema is a small value that allocates nothing. The zeroed one
 * takes anything, and is what every failed lookup gives, so calls can be chained. */
#ifndef PREFLIGHT_KUBE_SCHEMA_H
#define PREFLIGHT_KUBE_SCHEMA_H

#include "kube/names.h"
#include "kube/version.h"
#include "syntax/yaml/node.h"

typedef struct {
    const Node *json;        /* NULL for the tables */
    const Node *definitions; /* what `$ref` refers to */
    uint16_t shape;          /* a row of the tables */
} Schema;

typedef enum {
    SCHEMA_ANY,
    SCHEMA_BOOLEAN,
    SCHEMA_INTEGER,
    SCHEMA_NUMBER,
    SCHEMA_STRING,
    SCHEMA_INT_OR_STRING,
    SCHEMA_QUANTITY,
    SCHEMA_LIST,
    SCHEMA_MAP,    /* any keys, with values of one schema */
    SCHEMA_STRUCT, /* named fields */
} SchemaType;

typedef enum {
    FIELD_REQUIRED = 1,    /* in the tables, it may not be null or empty either */
    FIELD_NONEMPTY = 2,    /* may be absent, but not "" */
    FIELD_ONE_OF = 4,      /* of a struct's fields with this flag, exactly one is set */
    FIELD_AT_MOST_ONE = 8, /* of those with this flag, no two are */
} FieldFlag;

typedef struct {
    Str name;
    Schema schema;
    unsigned flags;   /* FieldFlag */
    int since, until; /* the first minor that may have it, and the first that is known not to */
} SchemaField;

/* `definitions` is an OpenAPI document's components.schemas, or NULL for a CRD. */
Schema schema_from_json(const Node *json, const Node *definitions);
/* A kind among such definitions. */
Schema schema_from_definitions(const Node *definitions, Str group, Str version, Str kind);
/* The metadata of every object. */
Schema schema_of_metadata(void);

static inline bool schema_is_known(Schema s)
{
    return s.json || s.shape;
}

SchemaType schema_type(Schema s);
/* Whether the node's own type is right, whatever it holds. Null fits everything. */
bool schema_type_fits(SchemaType type, const Node *node);
/* "a string", "a list"... */
const char *schema_type_name(SchemaType type);
/* Of a built-in struct: "Container". Empty otherwise. */
Str schema_name(Schema s);

size_t schema_field_count(Schema s);
SchemaField schema_field_at(Schema s, size_t index);
bool schema_field(Schema s, Str name, SchemaField *out);
/* What a built-in struct's flags add up to, so that a sound one needs no look at absent fields. */
size_t schema_required_count(Schema s);
bool schema_needs_one_of(Schema s);
/* A list's items, or a map's values. */
Schema schema_element(Schema s);
/* What the value of `key` must be, in a struct or a map. */
Schema schema_child(Schema s, Str key);
/* Follows keys joined by dots; `[]` steps into a list: "spec.containers[].ports". */
Schema schema_at(Schema s, Str path);

/* The values of an enum; none when any value will do. */
size_t schema_choice_count(Schema s);
Str schema_choice_at(Schema s, size_t index);
/* Of a scalar, or of a map's keys. */
Format schema_format(Schema s);
/* Inclusive; the ends of int64_t where there is no bound. */
void schema_bounds(Schema s, int64_t *least, int64_t *most);
/* The field that no two items of a built-in list may share; may be empty. */
Str schema_unique_field(Schema s);

#endif
