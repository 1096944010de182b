/* Strict reading of our own YAML formats into structs, from a table of their fields. */
#ifndef PREFLIGHT_SYNTAX_YAML_RECORD_H
#define PREFLIGHT_SYNTAX_YAML_RECORD_H

#include "syntax/yaml/node.h"

typedef struct RecordType RecordType;

typedef enum {
    RECORD_TEXT,    /* Str: any scalar, as written */
    RECORD_TEXTS,   /* StrVec: a list of scalars, or one */
    RECORD_FLAG,    /* bool */
    RECORD_CHOICE,  /* an enum: the index of the word in `choices` */
    RECORD_PAIRS,   /* const Node *: a map of scalars, each one of `choices` if those are given */
    RECORD_MAP,     /* const Node *: any map */
    RECORD_ONE,     /* a pointer to one record of type `of` */
    RECORD_SEVERAL, /* a VEC of records of type `of` */
    RECORD_SKIP,    /* allowed, and read by the caller if at all */
} RecordFieldKind;

typedef struct {
    const char *name;
    RecordFieldKind kind;
    size_t offset;
    bool required;
    const RecordType *of;
    const char *const *choices; /* NULL-terminated */
} RecordField;

struct RecordType {
    const char *name; /* for messages: "a mount" */
    size_t size;
    const RecordField *fields; /* up to one with no name */
    /* Optional: what is wrong with a record whose fields are each in order, or NULL. */
    const char *(*verify)(const void *record);
};

#define RECORD_FIELD(Type, key, member, ...)                                 \
    {                                                                        \
        .name = (key), .offset = offsetof(Type, member), .kind = __VA_ARGS__ \
    }

/* The fields that every one of our documents has. */
#define RECORD_ENVELOPE                          \
    {.name = "apiVersion", .kind = RECORD_SKIP}, \
    {                                            \
        .name = "kind", .kind = RECORD_SKIP      \
    }

typedef struct {
    Span at;
    Str message;
} RecordError;

/* Fills `out`, which must be zeroed. False at the first unknown, missing or ill-typed field. */
bool record_read(Arena *a, const RecordType *type, const Node *map, void *out, RecordError *error);

/* Sets `*error` and returns false. */
bool record_fail(Arena *a, RecordError *error, Span at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* False unless the document's apiVersion is preflight/v1. */
bool record_check_version(Arena *a, const Node *root, RecordError *error);
/* "path:line:column". */
Str record_error_place(Arena *a, const RecordError *error);

#endif
