/* Checks a schema's own form, compiles its patterns and resolves its references. */
#include <math.h>

#include "base/core/buf.h"
#include "base/os/path.h"
#include "helm/schema/rule.h"
#include "template/marshal/codec.h"

typedef struct {
    Arena *arena;
    JsonSchema *schema;
    Map resources; /* by URI, and by URI#anchor */
    Map patterns;
    Map dynamic_anchors; /* by URI, to a Map */
    StrVec path;         /* to the keyword being read */
    Str *why;
} Compiler;

static bool refuse(Compiler *c, const char *problem, Str detail)
{
    Str path = str_join(c->arena, c->path.items, c->path.len, S("/"));
    *c->why = str_format(c->arena, "`#/%.*s` %s%.*s", STR_ARG(path), problem, STR_ARG(detail));
    return false;
}

static Str string_at(Value map, const char *key)
{
    const Value *found = map.kind == VALUE_MAP ? value_map_get(map.as.map, str_from(key)) : NULL;
    return found && found->kind == VALUE_STRING ? value_str(*found) : (Str){0};
}

static Str identity(const Value *map)
{
    return (Str){(const char *)&map->as.map, sizeof(ValueMap *)};
}

static int draft_of(Value source, int inherited)
{
    static const struct {
        const char *mark;
        int draft;
    } drafts[] = {{"draft-04", DRAFT_4},
                  {"draft-06", DRAFT_6},
                  {"draft-07", DRAFT_7},
                  {"2019-09", DRAFT_2019},
                  {"2020-12", DRAFT_2020}};
    Str uri = string_at(source, "$schema");
    for (size_t i = 0; uri.len && i < COUNT(drafts); i++)
        if (str_contains(uri, str_from(drafts[i].mark)))
            return drafts[i].draft;
    return inherited;
}

static bool has_scheme(Str uri)
{
    return str_find_char(uri, ':') < str_find_char(uri, '/');
}

/* `reference` has no fragment. */
static Str resolve_uri(Arena *a, Str base, Str reference)
{
    if (reference.len == 0 || has_scheme(reference))
        return reference.len ? reference : base;
    size_t host = str_find(base, S("://"));
    size_t slash = host == STR_NONE ? STR_NONE : str_find_char(str_drop(base, host + 3), '/');
    size_t start = slash == STR_NONE ? base.len : host + 3 + slash;
    Str folder = start < base.len ? path_dir(str_drop(base, start)) : S("/");
    return str_concat(a, str_slice(base, 0, start), path_resolve(a, folder, reference));
}

static void add_anchor(Compiler *c, Rule *rule, Str anchor)
{
    if (anchor.len)
        map_put(c->arena, &c->resources,
                str_format(c->arena, "%.*s#%.*s", STR_ARG(rule->base), STR_ARG(anchor)), rule);
}

static void register_dynamic_anchor(Compiler *c, Rule *rule)
{
    Map *anchors = MAP_ENSURE(c->arena, &c->dynamic_anchors, rule->base, Map);
    const Value *recursive = value_map_get(rule->source.as.map, S("$recursiveAnchor"));
    Str name = string_at(rule->source, "$dynamicAnchor");
    rule->dynamic_anchors = anchors;
    if (rule->draft == DRAFT_2020 && name.len)
        map_put(c->arena, anchors, name, rule);
    if (rule->draft == DRAFT_2019 && recursive && value_truth(*recursive) && !anchors->len)
        map_put(c->arena, anchors, S(""), rule);
}

static void register_names(Compiler *c, Rule *rule)
{
    Str uri, anchor;
    str_cut(string_at(rule->source, rule->draft == DRAFT_4 ? "id" : "$id"), '#', &uri, &anchor);
    if (uri.len && (rule->draft >= DRAFT_2019 || !string_at(rule->source, "$ref").len)) {
        rule->draft = draft_of(rule->source, rule->draft);
        rule->base = resolve_uri(c->arena, rule->base, uri);
        if (!map_has(&c->resources, rule->base))
            map_put(c->arena, &c->resources, rule->base, rule);
    }
    add_anchor(c, rule, anchor);
    add_anchor(c, rule, string_at(rule->source, "$anchor"));
    add_anchor(c, rule, string_at(rule->source, "$dynamicAnchor"));
    register_dynamic_anchor(c, rule);
}

static const SchemaKeyword *find_keyword(Str name, int draft)
{
    size_t at =
        COUNT_WHILE(i, json_keyword_count, str_cmp(str_from(json_keywords[i].name), name) < 0);
    for (; at < json_keyword_count && str_is(name, json_keywords[at].name); at++)
        if (json_keywords[at].first_draft <= draft && draft <= json_keywords[at].last_draft)
            return &json_keywords[at];
    return NULL;
}

static const Regex *compile_pattern(Compiler *c, Str pattern)
{
    const Regex *regex = map_get(&c->patterns, pattern);
    Str error;
    if (regex)
        return regex;
    regex = regex_compile(c->arena, pattern, &error);
    if (regex)
        map_put(c->arena, &c->patterns, pattern, regex);
    else
        refuse(c, "has a pattern that Go rejects: ", error);
    return regex;
}

static bool set_pattern(Compiler *c, Clause *clause, Str pattern)
{
    clause->patterns = NEW(c->arena, const Regex *);
    clause->patterns[0] = compile_pattern(c, pattern);
    return clause->patterns[0] != NULL;
}

static bool is_name_set(Compiler *c, Value list)
{
    Map seen = {0};
    if (list.kind != VALUE_LIST)
        return false;
    for (size_t i = 0; i < list.len; i++)
        if (list.as.items[i].kind != VALUE_STRING ||
            (list.len > 1 && !map_add(c->arena, &seen, value_str(list.as.items[i]))))
            return false;
    return true;
}

static bool read_types(Compiler *c, Clause *clause)
{
    Value names = clause->operand;
    if (names.kind == VALUE_STRING)
        names = value_list(&go_list, &clause->operand, 1);
    if (!is_name_set(c, names) || names.len == 0)
        return refuse(c, "must name a type, or list distinct ones", S(""));
    for (size_t i = 0; i < names.len; i++) {
        unsigned bit = json_type_bit(value_str(names.as.items[i]));
        if (!bit)
            return refuse(c, "names no JSON type: ", value_str(names.as.items[i]));
        clause->types |= bit;
    }
    return true;
}

static Rule *compile_rule(Compiler *c, Value source, Str base, int draft);

static bool add_rule(Compiler *c, const Rule *outer, Clause *clause, size_t index, Value source)
{
    bool takes_bool = outer->draft > DRAFT_4 || clause->keyword->shape == OPERAND_SCHEMA_OR_BOOL;
    if (source.kind != VALUE_MAP && !(source.kind == VALUE_BOOL && takes_bool))
        return refuse(c, "must be a schema", S(""));
    clause->rules[index] = compile_rule(c, source, outer->base, outer->draft);
    return clause->rules[index] != NULL;
}

static void make_room(Compiler *c, Clause *clause, size_t count)
{
    clause->count = count;
    clause->rules = NEW_ARRAY(c->arena, Rule *, count);
}

static bool read_schema_list(Compiler *c, const Rule *rule, Clause *clause)
{
    if (clause->operand.kind != VALUE_LIST || clause->operand.len == 0)
        return refuse(c, "must be a list of one or more schemas", S(""));
    make_room(c, clause, clause->operand.len);
    for (size_t i = 0; i < clause->count; i++) {
        VEC_PUSH(c->arena, &c->path, str_format(c->arena, "%zu", i));
        if (!add_rule(c, rule, clause, i, clause->operand.as.items[i]))
            return false;
        c->path.len--;
    }
    return true;
}

static bool read_schema_map(Compiler *c, const Rule *rule, Clause *clause)
{
    OperandShape shape = clause->keyword->shape;
    if (clause->operand.kind != VALUE_MAP)
        return refuse(c, "must be an object", S(""));
    make_room(c, clause, clause->operand.as.map->len);
    if (shape == OPERAND_PATTERN_MAP)
        clause->patterns = NEW_ARRAY(c->arena, const Regex *, clause->count);
    for (size_t i = 0; i < clause->count; i++) {
        const ValueEntry *entry = &clause->operand.as.map->entries[i];
        VEC_PUSH(c->arena, &c->path, entry->key);
        if (clause->patterns && !(clause->patterns[i] = compile_pattern(c, entry->key)))
            return false;
        if (!(shape == OPERAND_DEPENDENCIES && is_name_set(c, entry->value)) &&
            !add_rule(c, rule, clause, i, entry->value))
            return false;
        c->path.len--;
    }
    return true;
}

static bool require(Compiler *c, bool holds, const char *problem)
{
    return holds || refuse(c, problem, S(""));
}

static bool read_operand(Compiler *c, const Rule *rule, Clause *clause)
{
    Value v = clause->operand;
    bool is_string = v.kind == VALUE_STRING, is_number = v.kind == VALUE_FLOAT;
    switch (clause->keyword->shape) {
    case OPERAND_ANY:
        return true;
    case OPERAND_BOOL:
        return require(c, v.kind == VALUE_BOOL, "must be true or false");
    case OPERAND_STRING:
    case OPERAND_REFERENCE:
        return require(c, is_string, "must be a string");
    case OPERAND_NUMBER:
        return require(c, is_number, "must be a number");
    case OPERAND_POSITIVE:
        return require(c, is_number && v.as.f > 0, "must be a number above 0");
    case OPERAND_COUNT:
        return require(c, is_number && v.as.f >= 0 && v.as.f == floor(v.as.f),
                       "must be a whole number from 0");
    case OPERAND_LIST:
        return require(c, v.kind == VALUE_LIST, "must be a list");
    case OPERAND_NAMES:
        return require(c, is_name_set(c, v), "must be a list of distinct names");
    case OPERAND_TYPES:
        return read_types(c, clause);
    case OPERAND_PATTERN:
        return require(c, is_string, "must be a string") && set_pattern(c, clause, value_str(v));
    case OPERAND_FORMAT:
        return require(c, is_string, "must be a string");
    case OPERAND_SCHEMA:
    case OPERAND_SCHEMA_OR_BOOL:
    case OPERAND_SCHEMA_OR_LIST:
        if (v.kind == VALUE_LIST && clause->keyword->shape == OPERAND_SCHEMA_OR_LIST)
            return read_schema_list(c, rule, clause);
        make_room(c, clause, 1);
        return add_rule(c, rule, clause, 0, v);
    case OPERAND_SCHEMA_LIST:
        return read_schema_list(c, rule, clause);
    default:
        return read_schema_map(c, rule, clause);
    }
}

static Rule *compile_rule(Compiler *c, Value source, Str base, int draft)
{
    Rule *rule = source.kind == VALUE_MAP ? map_get(&c->schema->rules, identity(&source)) : NULL;
    if (rule)
        return rule;
    rule = NEW(c->arena, Rule);
    *rule = (Rule){.source = source, .base = base, .draft = draft};
    if (source.kind != VALUE_MAP)
        return rule;
    map_put(c->arena, &c->schema->rules, identity(&rule->source), rule);
    register_names(c, rule);
    rule->clauses.cap = source.as.map->len;
    rule->clauses.items = arena_bytes(c->arena, rule->clauses.cap * sizeof(Clause));
    for (size_t i = 0; i < source.as.map->len; i++) {
        const ValueEntry *entry = &source.as.map->entries[i];
        Clause clause = {.keyword = find_keyword(entry->key, rule->draft), .operand = entry->value};
        if (!clause.keyword)
            continue;
        VEC_PUSH(c->arena, &c->path, entry->key);
        if (!read_operand(c, rule, &clause))
            return NULL;
        c->path.len--;
        c->schema->tracks_evaluation |= str_starts(entry->key, S("unevaluated"));
        VEC_PUSH(c->arena, &rule->clauses, clause);
    }
    return rule;
}

static Str decode_percent(Arena *a, Str text)
{
    Buf out = {.arena = a};
    for (size_t i = 0; i < text.len; i++) {
        int high = text.ptr[i] == '%' && i + 2 < text.len ? char_hex_value(text.ptr[i + 1]) : -1;
        int low = high < 0 ? -1 : char_hex_value(text.ptr[i + 2]);
        buf_add_char(&out, (char)(low < 0 ? text.ptr[i] : high * 16 + low));
        i += low < 0 ? 0 : 2;
    }
    return buf_str(&out);
}

static const Value *follow_pointer(Arena *a, const Value *at, Str pointer)
{
    for (bool more = str_starts(pointer, S("/")); more && at;) {
        Str token, rest;
        uint64_t index;
        more = str_cut(str_drop(pointer, 1), '/', &token, &rest);
        pointer = str_drop(pointer, token.len + 1);
        token = str_replace(a, str_replace(a, token, S("~1"), S("/")), S("~0"), S("~"));
        if (at->kind == VALUE_LIST)
            at = str_to_u64(token, &index) && index < at->len ? &at->as.items[index] : NULL;
        else
            at = at->kind == VALUE_MAP ? value_map_get(at->as.map, token) : NULL;
    }
    return at;
}

/* A reference to another document leaves the clause without a rule. */
static bool resolve_reference(Compiler *c, const Rule *rule, Clause *clause)
{
    Arena *a = c->arena;
    Str reference = value_str(clause->operand), uri, fragment;
    str_cut(reference, '#', &uri, &fragment);
    uri = resolve_uri(a, rule->base, uri);
    fragment = decode_percent(a, fragment);
    const Rule *resource = map_get(&c->resources, uri);
    if (!resource && (has_scheme(reference) || !str_starts(uri, S("file:")))) {
        VEC_PUSH(a, &c->schema->remote, uri);
        return true;
    }
    const Value *target = NULL;
    if (resource && fragment.len && fragment.ptr[0] != '/') {
        resource = map_get(&c->resources,
                           str_format(a, "%.*s#%.*s", STR_ARG(resource->base), STR_ARG(fragment)));
        target = resource ? &resource->source : NULL;
    } else if (resource) {
        target = follow_pointer(a, &resource->source, fragment);
    }
    if (!target || (target->kind != VALUE_MAP && target->kind != VALUE_BOOL)) {
        *c->why = str_format(a, "the reference `%.*s` leads to no schema", STR_ARG(reference));
        return false;
    }
    make_room(c, clause, 1);
    const Rule *found = clause->rules[0] =
        compile_rule(c, *target, resource->base, resource->draft);
    /* It is a plain reference unless what it leads to has that very anchor. */
    clause->is_dynamic = found && found->dynamic_anchors &&
                         strcmp(clause->keyword->name, "$ref") != 0 &&
                         map_get(found->dynamic_anchors, fragment) == found;
    clause->anchor = fragment;
    return found != NULL;
}

/* Like Helm, follows only the references that can be reached from the root. */
static bool link_references(Compiler *c)
{
    VEC(Rule *) pending = {0};
    Map entered = {0};
    VEC_PUSH(c->arena, &pending, c->schema->root);
    while (pending.len) {
        Rule *rule = pending.items[--pending.len];
        if (!rule || rule->linked)
            continue;
        rule->linked = true;
        /* A dynamic reference can lead to an anchor that no other reference reaches. */
        if (rule->dynamic_anchors && map_add(c->arena, &entered, rule->base))
            MAP_EACH (anchor, rule->dynamic_anchors)
                VEC_PUSH(c->arena, &pending, anchor->value);
        VEC_EACH (clause, &rule->clauses) {
            OperandShape shape = clause->keyword->shape;
            if (shape == OPERAND_REFERENCE && !resolve_reference(c, rule, clause))
                return false;
            for (size_t i = 0; shape != OPERAND_DEFINITIONS && i < clause->count; i++)
                VEC_PUSH(c->arena, &pending, clause->rules[i]);
        }
    }
    return true;
}

JsonSchema *json_schema_compile(Arena *a, Str text, Str *why)
{
    Value root;
    if (!codec_from_json(a, text, &root, why)) {
        *why = str_concat(a, S("it is not JSON: "), *why);
        return NULL;
    }
    if (root.kind != VALUE_MAP && root.kind != VALUE_BOOL) {
        *why = S("it must hold one object");
        return NULL;
    }
    Compiler c = {.arena = a, .schema = NEW(a, JsonSchema), .why = why};
    Str base = S("file:///values.schema.json");
    c.schema->root = compile_rule(&c, root, base, draft_of(root, DRAFT_2020));
    if (!c.schema->root)
        return NULL;
    map_put(a, &c.resources, base, c.schema->root);
    return link_references(&c) ? c.schema : NULL;
}

const Clause *rule_clause(const Rule *rule, const char *keyword)
{
    VEC_EACH (clause, &rule->clauses)
        if (strcmp(clause->keyword->name, keyword) == 0)
            return clause;
    return NULL;
}

Value json_schema_root(const JsonSchema *schema)
{
    return schema->root->source;
}

const Rule *rule_of(const JsonSchema *schema, Value subschema)
{
    return subschema.kind == VALUE_MAP ? map_get(&schema->rules, identity(&subschema)) : NULL;
}

Value json_schema_follow(const JsonSchema *schema, Value subschema)
{
    const Rule *rule = rule_of(schema, subschema);
    const Clause *reference = rule ? rule_clause(rule, "$ref") : NULL;
    return reference && reference->count ? reference->rules[0]->source : value_nil();
}

const StrVec *json_schema_remote_refs(const JsonSchema *schema)
{
    return &schema->remote;
}
