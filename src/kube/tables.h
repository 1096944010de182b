/* The rows of the generated tables, for src/kube only: others use schema.h and apis.h.
 * Texts are offsets into table_text, and versions are minor numbers or KUBE_NEVER. */
#ifndef PREFLIGHT_KUBE_TABLES_H
#define PREFLIGHT_KUBE_TABLES_H

#include "kube/schema.h"

typedef struct {
    uint8_t type;     /* SchemaType */
    uint8_t format;   /* Format; of a map, that of its keys */
    uint8_t bounds;   /* into table_bounds; 0 for none */
    uint8_t required; /* how many of a struct's fields are */
    bool one_of;      /* whether some have FIELD_ONE_OF */
    uint16_t name;    /* of a struct, its type; of a list, the field that is unique */
    uint16_t element; /* of a list or a map */
    /* Of a struct, its fields, by length and then by name; of a string, its choices. */
    uint16_t first, count;
} TableShape;

typedef struct {
    uint16_t name, shape;
    uint8_t name_len, flags, since, until;
} TableField;

typedef struct {
    int64_t least, most;
} TableBounds;

/* Sorted by kind, then by apiVersion. */
typedef struct {
    uint16_t api_version, kind, plural, shape;
    uint8_t namespaced, since, default_since, deprecated, removed;
} TableApi;

extern const char table_text[];
extern const TableShape table_shapes[];
extern const TableField table_fields[];
extern const uint16_t table_choices[];
extern const TableBounds table_bounds[];
extern const TableApi table_apis[];
extern const size_t table_api_count;

static inline Str table_str(uint16_t offset)
{
    return str_from(table_text + offset);
}

#endif
