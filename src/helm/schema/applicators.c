/* The keywords that apply subschemas. Where a verdict rests on something that could not be
 * judged (a remote reference), it is never a fault. */
#include "helm/schema/visit.h"

bool apply_reference(Visit *visit, const Clause *clause)
{
    visit->validation->unknowns += clause->count == 0;
    if (clause->count == 0)
        return true;
    const Rule *target = clause->rules[0];
    const DynamicScope *scope = clause->is_dynamic ? visit->validation->scope : NULL;
    for (; scope; scope = scope->outer) {
        const Rule *outer = map_get(scope->anchors, clause->anchor);
        target = outer ? outer : target;
        visit_spend(visit, 1);
    }
    return visit_same(visit, target, visit->faults);
}

bool apply_all(Visit *visit, const Clause *clause)
{
    bool valid = true;
    for (size_t i = 0; i < clause->count; i++)
        valid &= visit_same(visit, clause->rules[i], visit->faults);
    return valid;
}

/* Says what the first few alternatives would need. */
static bool fits_none(Visit *visit, const Clause *clause)
{
    enum { MOST_SHOWN = 3 };
    Arena *a = visit->validation->arena;
    StrVec reasons = {0};
    size_t depth = 0;
    for (const Location *l = visit->location; l; l = l->parent)
        depth++;
    for (size_t i = 0; visit->faults && i < MIN(clause->count, MOST_SHOWN); i++) {
        JsonFaults faults = {0};
        if (visit_same(visit, clause->rules[i], &faults) || faults.len == 0)
            continue;
        const JsonFault *first = &faults.items[0];
        Str inner = str_join(a, first->path.items + depth, first->path.len - depth, S("."));
        Str subject = inner.len ? str_format(a, "`%.*s`", STR_ARG(inner)) : S("it");
        VEC_PUSH(a, &reasons, str_join(a, (Str[]){subject, first->message}, 2, S(" ")));
    }
    Str text = str_excerpt(a, str_join(a, reasons.items, reasons.len, S("; or ")), 300);
    return visit_fault(visit, clause, "fits none of the schema's alternatives: %.*s",
                       STR_ARG(text));
}

static size_t count_matches(Visit *visit, const Clause *clause, size_t enough)
{
    size_t matches = 0;
    for (size_t i = 0; i < clause->count && (matches < enough || visit->evaluated); i++)
        matches += visit_same(visit, clause->rules[i], NULL);
    return matches;
}

bool apply_any(Visit *visit, const Clause *clause)
{
    return count_matches(visit, clause, 1) > 0 || (visit->faults && fits_none(visit, clause));
}

bool apply_one(Visit *visit, const Clause *clause)
{
    size_t unknowns = visit->validation->unknowns, matches = count_matches(visit, clause, 2);
    if (matches == 0)
        return visit->faults && fits_none(visit, clause);
    return matches == 1 || unknowns != visit->validation->unknowns ||
           visit_fault(visit, clause, "fits more than one alternative, where only one may fit");
}

bool apply_not(Visit *visit, const Clause *clause)
{
    size_t unknowns = visit->validation->unknowns;
    return !visit_other(visit, clause->rules[0], visit->instance) ||
           unknowns != visit->validation->unknowns ||
           visit_fault(visit, clause, "is something that the schema rules out");
}

bool apply_if(Visit *visit, const Clause *clause)
{
    size_t unknowns = visit->validation->unknowns;
    bool holds = visit_same(visit, clause->rules[0], NULL);
    const Clause *branch = rule_clause(visit->rule, holds ? "then" : "else");
    return !branch || unknowns != visit->validation->unknowns ||
           visit_same(visit, branch->rules[0], visit->faults);
}

/* The position of `entry`'s key in `map`, or STR_NONE. */
static size_t position_in(const ValueMap *map, const ValueEntry *entry)
{
    const Value *found = value_map_get_hashed(map, entry->key, entry->hash);
    return found ? (size_t)((const char *)found - (const char *)map->entries) / sizeof(ValueEntry)
                 : STR_NONE;
}

bool apply_properties(Visit *visit, const Clause *clause)
{
    const ValueMap *map = visit->instance.as.map;
    bool valid = true;
    for (size_t i = 0; i < map->len; i++) {
        size_t described = position_in(clause->operand.as.map, &map->entries[i]);
        if (described != STR_NONE)
            valid &= visit_member(visit, clause->rules[described], i, visit->faults);
    }
    return valid;
}

bool apply_patterns(Visit *visit, const Clause *clause)
{
    const ValueMap *map = visit->instance.as.map;
    bool valid = true;
    for (size_t i = 0; i < map->len; i++)
        for (size_t p = 0; p < clause->count; p++)
            if (visit_match(visit, clause->patterns[p], map->entries[i].key) == REGEX_MATCH)
                valid &= visit_member(visit, clause->rules[p], i, visit->faults);
    return valid;
}

static bool is_described(const Visit *visit, const ValueEntry *entry, const Clause *properties,
                         const Clause *patterns)
{
    if (properties && position_in(properties->operand.as.map, entry) != STR_NONE)
        return true;
    for (size_t p = 0; patterns && p < patterns->count; p++)
        if (visit_match(visit, patterns->patterns[p], entry->key) != REGEX_NO_MATCH)
            return true;
    return false;
}

bool apply_additional(Visit *visit, const Clause *clause)
{
    const ValueMap *map = visit->instance.as.map;
    const Clause *properties = rule_clause(visit->rule, "properties");
    const Clause *patterns = rule_clause(visit->rule, "patternProperties");
    bool forbidden = clause->operand.kind == VALUE_BOOL && !clause->operand.as.b, valid = true;
    for (size_t i = 0; i < map->len; i++) {
        if (is_described(visit, &map->entries[i], properties, patterns))
            continue;
        if (forbidden)
            valid = visit_key_fault(visit, clause, map->entries[i].key, "may not have the key");
        else
            valid &= visit_member(visit, clause->rules[0], i, visit->faults);
    }
    return valid;
}

bool apply_names(Visit *visit, const Clause *clause)
{
    const ValueMap *map = visit->instance.as.map;
    bool valid = true;
    for (size_t i = 0; i < map->len; i++)
        if (!visit_other(visit, clause->rules[0], value_string(map->entries[i].key)))
            valid = visit_key_fault(visit, clause, map->entries[i].key, "may not have the key");
    return valid;
}

bool apply_dependencies(Visit *visit, const Clause *clause)
{
    bool valid = true;
    for (size_t i = 0; i < clause->count; i++) {
        const ValueEntry *entry = &clause->operand.as.map->entries[i];
        if (position_in(visit->instance.as.map, entry) == STR_NONE)
            continue;
        if (clause->rules[i])
            valid &= visit_same(visit, clause->rules[i], visit->faults);
        else
            valid &= assert_required(
                visit, &(Clause){.keyword = clause->keyword, .operand = entry->value});
    }
    return valid;
}

static bool apply_from(Visit *visit, const Rule *rule, size_t first)
{
    bool valid = true;
    for (size_t i = first; i < visit->instance.len; i++)
        valid &= visit_member(visit, rule, i, visit->faults);
    return valid;
}

/* One schema for all the items, or a list with one for each position. */
bool apply_items(Visit *visit, const Clause *clause)
{
    if (clause->operand.kind != VALUE_LIST) {
        const Clause *prefix = rule_clause(visit->rule, "prefixItems");
        return apply_from(visit, clause->rules[0], prefix ? prefix->count : 0);
    }
    bool valid = true;
    for (size_t i = 0; i < MIN(clause->count, visit->instance.len); i++)
        valid &= visit_member(visit, clause->rules[i], i, visit->faults);
    return valid;
}

bool apply_more_items(Visit *visit, const Clause *clause)
{
    const Clause *items = rule_clause(visit->rule, "items");
    return !items || items->operand.kind != VALUE_LIST ||
           apply_from(visit, clause->rules[0], items->count);
}

bool apply_contains(Visit *visit, const Clause *clause)
{
    const Clause *least = rule_clause(visit->rule, "minContains");
    const Clause *most = rule_clause(visit->rule, "maxContains");
    size_t unknowns = visit->validation->unknowns;
    double matches = 0;
    for (size_t i = 0; i < visit->instance.len; i++)
        matches += visit->rule->draft >= DRAFT_2020
                       ? visit_member(visit, clause->rules[0], i, NULL)
                       : visit_other(visit, clause->rules[0], visit->instance.as.items[i]);
    if (matches < (least ? least->operand.as.f : 1))
        return visit_fault(visit, clause, "has too few items that fit the schema's `contains`");
    return !most || matches <= most->operand.as.f || unknowns != visit->validation->unknowns ||
           visit_fault(visit, clause, "has too many items that fit the schema's `contains`");
}
