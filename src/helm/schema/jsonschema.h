/* JSON Schema, drafts 4 to 2020-12, as Helm applies it to values. */
#ifndef PREFLIGHT_HELM_SCHEMA_JSONSCHEMA_H
#define PREFLIGHT_HELM_SCHEMA_JSONSCHEMA_H

#include "template/engine/value.h"

/* Past these, validation unwinds through guard_fail. */
enum {
    JSON_SCHEMA_DEPTH_LIMIT = 2000,    /* schemas applied inside each other */
    JSON_SCHEMA_STEP_LIMIT = 20000000, /* schemas applied in one validation */
};

/* Read-only once compiled, so threads share it. */
typedef struct JsonSchema JsonSchema;

/* NULL, with `*why`, if the text is no JSON or no valid schema. */
JsonSchema *json_schema_compile(Arena *a, Str text, Str *why);

/* The whole document. */
Value json_schema_root(const JsonSchema *schema);
/* What the `$ref` of a subschema leads to; nil when it has none, or one to another document. */
Value json_schema_follow(const JsonSchema *schema, Value subschema);
/* References to other documents. They are never fetched: anything passes there. */
const StrVec *json_schema_remote_refs(const JsonSchema *schema);

typedef struct {
    StrVec path;         /* keys, and list indexes in decimal, down to `instance` */
    Value instance;      /* the value at fault; for a missing or unwanted key, its map */
    Str key;             /* that key */
    const char *keyword; /* "type", "required", "enum"... */
    Value schema;        /* the subschema that holds the keyword */
    Str message;         /* continues the value's name: "must be a string, not a number" */
} JsonFault;

typedef VEC(JsonFault) JsonFaults;

/* Appends the faults, in a fixed order. Messages never quote the instance. */
bool json_schema_validate(const JsonSchema *schema, Arena *a, Value instance, JsonFaults *faults);

/* Whether a value has the types, enums and keys that a subschema allows. It may yet lack a key that
 * is required, or miss a pattern or a bound. True when `subschema` is nil. */
bool json_schema_fits_shape(const JsonSchema *schema, Arena *a, Value subschema, Value instance);

#endif
