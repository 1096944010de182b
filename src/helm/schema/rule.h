/* The compiled form of a schema, shared by the compiler and the validator. */
#ifndef PREFLIGHT_HELM_SCHEMA_RULE_H
#define PREFLIGHT_HELM_SCHEMA_RULE_H

#include "base/core/map.h"
#include "helm/schema/jsonschema.h"
#include "syntax/regex/regex.h"

enum { DRAFT_4 = 4, DRAFT_6 = 6, DRAFT_7 = 7, DRAFT_2019 = 2019, DRAFT_2020 = 2020 };

/* What a keyword's value must look like. */
typedef enum {
    OPERAND_ANY,
    OPERAND_BOOL,
    OPERAND_STRING,
    OPERAND_NUMBER,
    OPERAND_POSITIVE,
    OPERAND_COUNT,
    OPERAND_LIST,
    OPERAND_NAMES,
    OPERAND_TYPES,
    OPERAND_PATTERN,
    OPERAND_FORMAT,
    OPERAND_REFERENCE,
    OPERAND_SCHEMA,
    OPERAND_SCHEMA_OR_BOOL, /* also in draft 4, which has no boolean schemas */
    OPERAND_SCHEMA_OR_LIST,
    OPERAND_SCHEMA_LIST,
    OPERAND_SCHEMA_MAP,
    OPERAND_PATTERN_MAP,
    OPERAND_DEFINITIONS,
    OPERAND_DEPENDENCIES, /* a map of names or schemas */
} OperandShape;

/* JSON's types as bits. A whole number has both of its bits. */
enum {
    TYPE_NULL = 1,
    TYPE_BOOLEAN = 2,
    TYPE_INTEGER = 4,
    TYPE_NUMBER = 8,
    TYPE_STRING = 16,
    TYPE_ARRAY = 32,
    TYPE_OBJECT = 64,
    TYPE_ANY = 127,
};

typedef struct Rule Rule;
typedef struct Clause Clause;
typedef struct Visit Visit;

typedef struct {
    const char *name;
    int first_draft, last_draft;
    OperandShape shape;
    unsigned applies_to;
    bool (*check)(Visit *visit, const Clause *clause); /* NULL: read by another, or by nobody */
} SchemaKeyword;

struct Clause {
    const SchemaKeyword *keyword;
    Value operand;
    Rule **rules; /* one for each entry or item of the operand, or one in all; NULL for names */
    const Regex **patterns; /* likewise */
    size_t count;
    unsigned types;
    bool is_dynamic; /* a reference that the outermost `anchor` on the way here may take over */
    Str anchor;
};

struct Rule {
    Value source; /* a map or a boolean */
    VEC(Clause) clauses;
    Str base; /* the URI that its references start from */
    int draft;
    bool linked;
    /* Of its document or the nearest `$id` above it: the rules with a `$dynamicAnchor`, by name,
     * and under "" the root if it has `$recursiveAnchor`. */
    const Map *dynamic_anchors;
};

struct JsonSchema {
    Rule *root;
    Map rules; /* by the address of their ValueMap */
    StrVec remote;
    bool tracks_evaluation; /* unevaluatedProperties or unevaluatedItems occurs */
};

/* Sorted by name; a name may occur once for each range of drafts. */
extern const SchemaKeyword json_keywords[];
extern const size_t json_keyword_count;

/* The bit of a type's name, or 0. */
unsigned json_type_bit(Str name);

/* NULL for anything but a subschema that is a map. */
const Rule *rule_of(const JsonSchema *schema, Value subschema);
const Clause *rule_clause(const Rule *rule, const char *keyword);

/* Any text fits a format that Helm does not know. */
bool json_format_fits(Arena *a, Str format, Str text);

#endif
