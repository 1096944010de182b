/* Walks a value and its rules together. */
#include "base/core/guard.h"
#include "helm/schema/visit.h"

static size_t member_count(Value v)
{
    return v.kind == VALUE_MAP ? v.as.map->len : v.kind == VALUE_LIST ? v.len : 0;
}

static void push_location(Arena *a, StrVec *path, const Location *location)
{
    if (!location)
        return;
    push_location(a, path, location->parent);
    VEC_PUSH(a, path,
             location->index == STR_NONE ? location->key : str_format(a, "%zu", location->index));
}

static bool record(Visit *visit, const char *keyword, Str key, Str message)
{
    Arena *a = visit->validation->arena;
    JsonFault fault = {.instance = visit->instance,
                       .key = key,
                       .keyword = keyword,
                       .schema = visit->rule->source,
                       .message = message};
    push_location(a, &fault.path, visit->location);
    VEC_PUSH(a, visit->faults, fault);
    return false;
}

bool visit_fault(Visit *visit, const Clause *clause, const char *format, ...)
{
    if (!visit->faults)
        return false;
    va_list args;
    va_start(args, format);
    Str message = str_vformat(visit->validation->arena, format, args);
    va_end(args);
    return record(visit, clause->keyword->name, (Str){0}, message);
}

bool visit_key_fault(Visit *visit, const Clause *clause, Str key, const char *problem)
{
    return visit->faults &&
           record(visit, clause->keyword->name, key,
                  str_format(visit->validation->arena, "%s `%.*s`", problem, STR_ARG(key)));
}

/* Runs after the other keywords, on what none of them has looked at. */
static bool apply_unevaluated(Visit *visit)
{
    bool is_map = visit->instance.kind == VALUE_MAP, valid = true;
    const Clause *clause =
        rule_clause(visit->rule, is_map ? "unevaluatedProperties" : "unevaluatedItems");
    for (size_t i = 0; clause && i < member_count(visit->instance); i++) {
        if (visit->evaluated[i])
            continue;
        if (is_map && clause->operand.kind == VALUE_BOOL && !clause->operand.as.b)
            valid = visit_key_fault(visit, clause, visit->instance.as.map->entries[i].key,
                                    "may not have the key");
        else
            valid &= visit_member(visit, clause->rules[0], i, visit->faults);
    }
    return valid;
}

static bool apply_clause(Visit *visit, const Clause *clause)
{
    KeywordCheck *check = clause->keyword->check;
    if (!visit->validation->shape_only)
        return check(visit, clause);
    /* Alternatives that differ only in what they require all have the shape. */
    if (check == apply_one)
        return apply_any(visit, clause);
    bool is_about_shape = STR_IN(str_from(clause->keyword->name), "$ref", "enum", "anyOf", "items",
                                 "properties", "additionalProperties");
    return !is_about_shape || check(visit, clause);
}

static bool apply_clauses(Visit *visit)
{
    const Rule *rule = visit->rule;
    const Clause *reference = rule->draft < DRAFT_2019 ? rule_clause(rule, "$ref") : NULL;
    if (reference) /* in the older drafts it hides the keywords beside it */
        return apply_reference(visit, reference);
    const Clause *types = rule_clause(rule, "type");
    if (types && !assert_type(visit, types))
        return false;
    unsigned type = json_type_of(visit->instance);
    size_t unknowns = visit->validation->unknowns;
    bool valid = true;
    VEC_EACH (clause, &rule->clauses) {
        if (clause != types && clause->keyword->check && (clause->keyword->applies_to & type))
            valid &= apply_clause(visit, clause);
        if (!valid && !visit->faults)
            return false;
    }
    if (valid && visit->evaluated && unknowns == visit->validation->unknowns)
        return apply_unevaluated(visit);
    return valid;
}

enum { STEPS_PER_MATCH = 8 };

void visit_spend(const Visit *visit, size_t steps)
{
    if ((visit->validation->steps += steps) > JSON_SCHEMA_STEP_LIMIT)
        guard_fail("the values schema takes more than %d steps", JSON_SCHEMA_STEP_LIMIT);
}

RegexResult visit_match(const Visit *visit, const Regex *regex, Str text)
{
    visit_spend(visit, STEPS_PER_MATCH);
    return regex_match_counting(regex, text, &visit->validation->steps);
}

static bool apply_rule(Visit *visit)
{
    Validation *v = visit->validation;
    if (visit->rule->source.kind == VALUE_BOOL)
        return visit->rule->source.as.b ||
               (visit->faults && record(visit, "false", (Str){0}, S("may not be set")));
    visit_spend(visit, 1);
    if (++v->depth > JSON_SCHEMA_DEPTH_LIMIT)
        guard_fail("the values schema nests, or refers to itself, more than %d deep",
                   JSON_SCHEMA_DEPTH_LIMIT);
    if (v->schema->tracks_evaluation && !v->shape_only && member_count(visit->instance))
        visit->evaluated = NEW_ARRAY(v->arena, bool, member_count(visit->instance));
    DynamicScope scope = {visit->rule->dynamic_anchors, v->scope};
    if (scope.anchors->len)
        v->scope = &scope;
    bool valid = apply_clauses(visit);
    v->scope = scope.outer;
    v->depth--;
    return valid;
}

bool visit_same(Visit *visit, const Rule *rule, JsonFaults *faults)
{
    Visit inner = {visit->validation, rule, visit->instance, visit->location, NULL, faults};
    if (!apply_rule(&inner))
        return false;
    for (size_t i = 0; inner.evaluated && i < member_count(visit->instance); i++)
        visit->evaluated[i] |= inner.evaluated[i];
    return true;
}

bool visit_member(Visit *visit, const Rule *rule, size_t index, JsonFaults *faults)
{
    Location location = {.parent = visit->location, .index = index};
    Visit inner = {visit->validation, rule, value_nil(), &location, NULL, faults};
    if (visit->instance.kind == VALUE_MAP) {
        const ValueEntry *entry = &visit->instance.as.map->entries[index];
        location = (Location){visit->location, entry->key, STR_NONE};
        inner.instance = entry->value;
    } else {
        inner.instance = visit->instance.as.items[index];
    }
    bool valid = apply_rule(&inner);
    if (valid && visit->evaluated)
        visit->evaluated[index] = true;
    return valid;
}

bool visit_other(Visit *visit, const Rule *rule, Value instance)
{
    return apply_rule(&(Visit){visit->validation, rule, instance, NULL, NULL, NULL});
}

bool json_schema_validate(const JsonSchema *schema, Arena *a, Value instance, JsonFaults *faults)
{
    Validation validation = {.schema = schema, .arena = a};
    return apply_rule(&(Visit){&validation, schema->root, instance, NULL, NULL, faults});
}

bool json_schema_fits_shape(const JsonSchema *schema, Arena *a, Value subschema, Value instance)
{
    const Rule *rule = rule_of(schema, subschema);
    Validation validation = {.schema = schema, .arena = a, .shape_only = true};
    return !rule || apply_rule(&(Visit){&validation, rule, instance, NULL, NULL, NULL});
}
