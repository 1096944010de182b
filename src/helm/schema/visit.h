/* One subschema applied to one value: what each keyword's check works with. */
#ifndef PREFLIGHT_HELM_SCHEMA_VISIT_H
#define PREFLIGHT_HELM_SCHEMA_VISIT_H

#include "helm/schema/rule.h"

/* The dynamic anchors of each resource on the way to a rule, the innermost first. */
typedef struct DynamicScope {
    const Map *anchors;
    const struct DynamicScope *outer;
} DynamicScope;

typedef struct {
    const JsonSchema *schema;
    Arena *arena;
    bool shape_only; /* see json_schema_fits_shape */
    size_t steps, depth;
    size_t unknowns; /* how often a remote reference or a costly pattern was passed over */
    const DynamicScope *scope;
} Validation;

typedef struct Location {
    const struct Location *parent;
    Str key;
    size_t index; /* STR_NONE in a map */
} Location;

struct Visit {
    Validation *validation;
    const Rule *rule;
    Value instance;
    const Location *location; /* NULL at the root */
    bool *evaluated;          /* by entry or item; NULL when no keyword will ask */
    JsonFaults *faults;       /* NULL when only the verdict counts */
};

/* Applies another rule to the same value. */
bool visit_same(Visit *visit, const Rule *rule, JsonFaults *faults);
/* Applies a rule to an entry or an item, and marks it as evaluated if it passes. */
bool visit_member(Visit *visit, const Rule *rule, size_t index, JsonFaults *faults);
/* Applies a rule to a value that is not part of the instance, for the verdict alone. */
bool visit_other(Visit *visit, const Rule *rule, Value instance);
/* Its work counts against the steps of the validation. */
/* Unwinds past JSON_SCHEMA_STEP_LIMIT. */
void visit_spend(const Visit *visit, size_t steps);
RegexResult visit_match(const Visit *visit, const Regex *regex, Str text);

/* Both record a fault, if faults are wanted, and return false. */
bool visit_fault(Visit *visit, const Clause *clause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool visit_key_fault(Visit *visit, const Clause *clause, Str key, const char *problem);

/* The checks of keywords.c's table. assert_ ones look at the value, apply_ ones run subschemas. */
typedef bool KeywordCheck(Visit *visit, const Clause *clause);
KeywordCheck assert_type, assert_enum, assert_const, assert_bound, assert_multiple, assert_size,
    assert_pattern, assert_format, assert_unique, assert_required;
KeywordCheck apply_reference, apply_all, apply_any, apply_one, apply_not, apply_if,
    apply_properties, apply_patterns, apply_additional, apply_names, apply_dependencies,
    apply_items, apply_more_items, apply_contains;

/* The bits of a value's JSON type. */
unsigned json_type_of(Value value);

#endif
