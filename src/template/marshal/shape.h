/* How the encoders see a value: structs and maps alike as lists of named members. */
#ifndef PREFLIGHT_TEMPLATE_MARSHAL_SHAPE_H
#define PREFLIGHT_TEMPLATE_MARSHAL_SHAPE_H

#include "base/core/buf.h"
#include "template/engine/value.h"

/* Each Go library has its own way to name a struct's fields. */
typedef enum {
    NAMING_JSON,  /* by its json tag, honouring omitempty; MarshalJSON applies */
    NAMING_LOWER, /* the field's name in lower case */
    NAMING_GO,    /* the field's name */
} Naming;

typedef struct {
    const ValueEntry *items;
    size_t len;
} Members;

/* What stands for `value` in a document: the result of its marshalling method, nil for a nil
 * pointer, or the value itself. */
Value shape_resolve(Arena *a, Value value, Naming naming);

/* A map's entries in byte order of their keys, or a struct's fields in their own order. */
Members shape_members(Arena *a, Value value, Naming naming);

/* For each value: unwinds past VALUE_MAX_DEPTH or CODEC_MAX_BYTES. */
void shape_check_limits(const Buf *out, int depth);

/* False, with Go's message, for what JSON cannot hold: NaN, infinities and complex numbers. */
bool shape_check_json_number(Arena *a, Value value, Str *error);
/* A finite float as encoding/json writes it. */
void shape_append_json_float(Buf *out, double f);

#endif
