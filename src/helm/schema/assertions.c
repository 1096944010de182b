/* The keywords that look at one value. */
#include <math.h>

#include "base/core/buf.h"
#include "base/core/utf8.h"
#include "helm/schema/visit.h"
#include "template/marshal/codec.h"

enum { QUOTED_OPERAND_BYTES = 160 };

static const struct {
    const char *name, *words;
} types[] = {{"null", "null"},       {"boolean", "a boolean"}, {"integer", "an integer"},
             {"number", "a number"}, {"string", "a string"},   {"array", "a list"},
             {"object", "a map"}};

unsigned json_type_bit(Str name)
{
    for (unsigned i = 0; i < COUNT(types); i++)
        if (str_is(name, types[i].name))
            return 1u << i;
    return 0;
}

static double number_of(Value v)
{
    return v.kind == VALUE_FLOAT ? v.as.f : (double)v.as.i;
}

unsigned json_type_of(Value value)
{
    switch (value.kind) {
    case VALUE_BOOL:
        return TYPE_BOOLEAN;
    case VALUE_INT:
    case VALUE_FLOAT:
        return TYPE_NUMBER | (number_of(value) == floor(number_of(value)) ? TYPE_INTEGER : 0);
    case VALUE_STRING:
        return TYPE_STRING;
    case VALUE_LIST:
        return TYPE_ARRAY;
    case VALUE_MAP:
        return TYPE_OBJECT;
    default:
        return TYPE_NULL;
    }
}

static const char *type_words(Arena *a, unsigned bits)
{
    Buf out = {.arena = a};
    if (bits & TYPE_NUMBER)
        bits &= ~(unsigned)TYPE_INTEGER;
    for (size_t i = COUNT(types); i-- > 0;)
        if (bits & (1u << i))
            buf_printf(&out, "%s%s", out.len ? " or " : "", types[i].words);
    return buf_cstr(&out);
}

bool assert_type(Visit *visit, const Clause *clause)
{
    Arena *a = visit->validation->arena;
    unsigned found = json_type_of(visit->instance);
    return (found & clause->types) ||
           (visit->faults && visit_fault(visit, clause, "must be %s, not %s",
                                         type_words(a, clause->types), type_words(a, found)));
}

static Str to_json(Arena *a, Value value)
{
    Str json = {0}, error;
    codec_to_json(a, value, CODEC_JSON_RAW, &json, &error);
    return json;
}

/* The message continues with the keyword's own value. */
static bool fault_with_operand(Visit *visit, const Clause *clause, const char *before,
                               const char *after)
{
    Arena *a = visit->validation->arena;
    if (!visit->faults)
        return false;
    Str operand = clause->patterns ? value_str(clause->operand) : to_json(a, clause->operand);
    operand = str_excerpt(a, operand, QUOTED_OPERAND_BYTES);
    return visit_fault(visit, clause, "%s%.*s%s", before, STR_ARG(operand), after);
}

/* JSON has one kind of number, and its text is the same for equal lists and maps. */
static bool json_equal(Arena *a, Value left, Value right)
{
    unsigned type = json_type_of(left);
    if (type != json_type_of(right))
        return false;
    if (type & TYPE_NUMBER)
        return number_of(left) == number_of(right);
    if (type & (TYPE_ARRAY | TYPE_OBJECT))
        return str_eq(to_json(a, left), to_json(a, right));
    return value_deep_equal(a, left, right);
}

bool assert_enum(Visit *visit, const Clause *clause)
{
    visit_spend(visit, clause->operand.len / 4);
    for (size_t i = 0; i < clause->operand.len; i++)
        if (json_equal(visit->validation->arena, visit->instance, clause->operand.as.items[i]))
            return true;
    return fault_with_operand(visit, clause, "must be one of ", "");
}

bool assert_const(Visit *visit, const Clause *clause)
{
    return json_equal(visit->validation->arena, visit->instance, clause->operand) ||
           fault_with_operand(visit, clause, "must be ", "");
}

bool assert_bound(Visit *visit, const Clause *clause)
{
    Str name = str_from(clause->keyword->name);
    bool is_lower = str_ends(name, S("inimum")), exclusive = str_starts(name, S("exclusive"));
    if (visit->rule->draft == DRAFT_4) {
        const Clause *flag =
            rule_clause(visit->rule, is_lower ? "exclusiveMinimum" : "exclusiveMaximum");
        exclusive = flag && flag->operand.as.b;
    }
    double value = number_of(visit->instance), bound = clause->operand.as.f;
    if (value == bound ? !exclusive : (value > bound) == is_lower)
        return true;
    const char *words[2][2] = {{"must be at most ", "must be below "},
                               {"must be at least ", "must be above "}};
    return fault_with_operand(visit, clause, words[is_lower][exclusive], "");
}

/* Helm divides decimals exactly, so 0.3 is a multiple of 0.1. */
bool assert_multiple(Visit *visit, const Clause *clause)
{
    double quotient = number_of(visit->instance) / clause->operand.as.f;
    return !(fabs(quotient - round(quotient)) > fabs(quotient) * 1e-15) ||
           fault_with_operand(visit, clause, "must be a multiple of ", "");
}

bool assert_size(Visit *visit, const Clause *clause)
{
    Value v = visit->instance;
    bool is_lower = str_starts(str_from(clause->keyword->name), S("min"));
    size_t size = v.kind == VALUE_STRING ? utf8_length(value_str(v))
                  : v.kind == VALUE_MAP  ? v.as.map->len
                                         : v.len;
    if (is_lower ? (double)size >= clause->operand.as.f : (double)size <= clause->operand.as.f)
        return true;
    const char *what = v.kind == VALUE_STRING ? "character" : v.kind == VALUE_MAP ? "key" : "item";
    return visit_fault(visit, clause, "must have at %s %.0f %s%s", is_lower ? "least" : "most",
                       clause->operand.as.f, what, clause->operand.as.f == 1 ? "" : "s");
}

bool assert_pattern(Visit *visit, const Clause *clause)
{
    RegexResult result = visit_match(visit, clause->patterns[0], value_str(visit->instance));
    visit->validation->unknowns += result == REGEX_OVER_LIMIT;
    return result != REGEX_NO_MATCH || fault_with_operand(visit, clause, "must match `", "`");
}

/* From draft 2019-09 on, a format only describes. */
bool assert_format(Visit *visit, const Clause *clause)
{
    if (visit->rule->draft >= DRAFT_2019)
        return true;
    Str text = value_str(visit->instance);
    visit_spend(visit, 1 + text.len / 16);
    return json_format_fits(visit->validation->arena, value_str(clause->operand), text) ||
           fault_with_operand(visit, clause, "must have the format `", "`");
}

bool assert_unique(Visit *visit, const Clause *clause)
{
    Arena *a = visit->validation->arena;
    Map seen = {0};
    for (size_t i = 0; clause->operand.as.b && i < visit->instance.len; i++)
        if (!map_add(a, &seen, to_json(a, visit->instance.as.items[i])))
            return visit_fault(visit, clause, "may not repeat an item, as it does at index %zu", i);
    return true;
}

bool assert_required(Visit *visit, const Clause *clause)
{
    bool valid = true;
    for (size_t i = 0; i < clause->operand.len; i++) {
        Str key = value_str(clause->operand.as.items[i]);
        if (!value_map_get(visit->instance.as.map, key))
            valid = visit_key_fault(visit, clause, key, "must have the key");
    }
    return valid;
}
