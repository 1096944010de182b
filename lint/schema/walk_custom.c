/* Walks a custom resource as the API server treats it: unknown fields are refused, nulls that are
 * not `nullable` are dropped, defaults are filled in, and then the JSON schema is applied. */
#include <math.h>

#include "base/core/buf.h"
#include "base/core/utf8.h"
#include "lint/schema/ratchet.h"
#include "lint/schema/walk.h"
#include "syntax/regex/regex.h"

enum { STEPS_PER_TRIAL = 50 };

typedef struct {
    Walk *walk;
    bool keep_unknown; /* the whole CRD predates pruning */
    bool drops_status;
    bool met_unknown_format; /* on a trial: the server may refuse what passed */
} Custom;

/* `rules` is at->schema's own JSON, or a branch of an allOf, anyOf, oneOf or not within it. A
 * branch only adds conditions: types and defaults always come from at->schema. */
static void check_rules(Custom *c, const Frame *at, const Node *rules);

static bool has_default(Schema schema)
{
    return !node_is_null(node_get(schema.json, "default"));
}

/* Whether the server drops or replaces this null before it validates. */
static bool is_dropped(const Node *value, Schema schema)
{
    return node_is_null(value) && !node_is_true(node_get(schema.json, "nullable"));
}

static void check_required(Custom *c, const Frame *at, const Node *names)
{
    if (!node_is_map(at->node))
        return;
    NODE_EACH_ITEM (entry, names) {
        Str name = node_text(entry);
        const Node *value = node_find(at->node, name);
        walk_count_steps(c->walk, at->node->len);
        if (!node_is_null(value))
            continue;
        Schema field = schema_child(at->schema, name);
        if ((!value || is_dropped(value, field)) && !has_default(field))
            walk_missing(c->walk, at, name);
    }
}

static void check_enum(Custom *c, const Frame *at, const Node *rules, const Node *choices)
{
    walk_count_steps(c->walk, node_count(choices));
    NODE_EACH_ITEM (choice, choices)
        if (node_equal(choice, at->node))
            return;
    Frame shown = *at;
    shown.schema = schema_from_json(rules, NULL);
    if (node_count(choices))
        walk_bad_choice(c->walk, &shown, true);
}

static void *new_regex_cache(Lint *lint, Arena *a)
{
    (void)lint;
    return regex_cache_new(a);
}

static void check_pattern(Custom *c, const Frame *at, Str pattern)
{
    if (!node_is_string(at->node))
        return;
    Lint *lint = c->walk->lint;
    Str error;
    const Regex *regex =
        regex_cache_get(lint_shared(lint, "schema patterns", new_regex_cache), pattern, &error);
    size_t steps = 0;
    bool fails =
        regex && regex_match_counting(regex, node_text(at->node), &steps) == REGEX_NO_MATCH;
    walk_count_steps(c->walk, steps);
    if (fails) {
        Str shown = c->walk->on_trial ? pattern : str_excerpt(lint->arena, pattern, 120);
        walk_bad_value(c->walk, at, &check_invalid_value, "must match `%.*s`", STR_ARG(shown));
    }
}

static void check_format(Custom *c, const Frame *at, const Node *rules)
{
    Format format = schema_format(schema_from_json(rules, NULL));
    Str text = node_text(at->node);
    Str name = node_text(node_get(rules, "format"));
    if (!node_is_string(at->node))
        return;
    c->met_unknown_format |= format == FORMAT_NONE;
    const char *fault = format_fault(format, text);
    if (!fault && str_is(name, "ipv4") && !str_has_char(text, '.'))
        fault = "must be an IPv4 address";
    if (!fault && str_is(name, "ipv6") && !str_has_char(text, ':'))
        fault = "must be an IPv6 address";
    if (fault)
        walk_bad_value(c->walk, at, &check_invalid_value, "%s", fault);
}

static void check_bound(Custom *c, const Frame *at, const Node *rules, const Pair *rule)
{
    double value, bound;
    if (!node_float(at->node, &value) || !node_float(&rule->value, &bound))
        return;
    Str word = node_text(&rule->key), shown = node_text(&rule->value);
    const char *wanted = NULL;
    if (str_is(word, "multipleOf")) {
        if (bound > 0 && fabs(value / bound - round(value / bound)) > 1e-6)
            wanted = "a multiple of";
    } else if (str_is(word, "minimum")) {
        bool strict = node_is_true(node_get(rules, "exclusiveMinimum"));
        if (strict ? value <= bound : value < bound)
            wanted = strict ? "more than" : "at least";
    } else {
        bool strict = node_is_true(node_get(rules, "exclusiveMaximum"));
        if (strict ? value >= bound : value > bound)
            wanted = strict ? "less than" : "at most";
    }
    if (wanted)
        walk_bad_value(c->walk, at, &check_invalid_value, "must be %s %.*s", wanted,
                       STR_ARG(shown));
}

/* After nulls are dropped and defaults are added. */
static size_t count_properties(const Frame *at)
{
    size_t count = 0;
    NODE_EACH_PAIR (pair, at->node)
        count += !is_dropped(&pair->value, schema_child(at->schema, node_text(&pair->key)));
    for (size_t i = 0; i < schema_field_count(at->schema); i++) {
        SchemaField field = schema_field_at(at->schema, i);
        count += has_default(field.schema) && node_is_null(node_find(at->node, field.name));
    }
    return count;
}

/* minLength, maxLength, minItems, maxItems, minProperties and maxProperties. */
static void check_size(Custom *c, const Frame *at, Str word, const Node *limit)
{
    Str measure = str_drop(word, 3);
    const char *unit;
    int64_t size, bound;
    if (str_is(measure, "Length") && node_is_string(at->node)) {
        unit = "character";
        size = (int64_t)utf8_length(node_text(at->node));
    } else if (str_is(measure, "Items") && node_is_list(at->node)) {
        unit = "item";
        size = at->node->len;
    } else if (str_is(measure, "Properties") && node_is_map(at->node)) {
        unit = "key";
        size = (int64_t)count_properties(at);
    } else {
        return;
    }
    bool is_least = str_starts(word, S("min"));
    if (node_int(limit, &bound) &&
        (is_least ? size < bound && !c->walk->object->partial : size > bound))
        walk_bad_value(c->walk, at, &check_invalid_value, "must have at %s %lld %s%s",
                       is_least ? "least" : "most", (long long)bound, unit, bound == 1 ? "" : "s");
}

/* What makes an item of a set or of a keyed list the same as another; empty if it is no scalar. */
static Str item_identity(Arena *a, const Frame *list, const Node *item)
{
    const Node *keys = node_get(list->schema.json, "x-kubernetes-list-map-keys");
    if (!keys)
        return node_text(item);
    Buf identity = {.arena = a};
    NODE_EACH_ITEM (key, keys) {
        const Node *value = node_find(item, node_text(key));
        if (node_is_null(value))
            value = node_get(schema_child(schema_element(list->schema), node_text(key)).json,
                             "default");
        if (!node_is_scalar(value))
            return S("");
        buf_printf(&identity, "%s%.*s", identity.len ? ", " : "", STR_ARG(node_text(value)));
    }
    return buf_str(&identity);
}

static void check_repeats(Custom *c, const Frame *at)
{
    Lint *lint = c->walk->lint;
    Names seen = {0};
    if (c->walk->on_trial)
        return;
    NODE_EACH_ITEM (item, at->node) {
        Str identity = item_identity(lint->arena, at, item);
        const Node *earlier = identity.len ? names_add(lint->arena, &seen, identity, item) : NULL;
        if (!earlier)
            continue;
        Str name = walk_name(c->walk, at), shown = str_excerpt(lint->arena, identity, 60);
        Diag *d =
            with_help(lint_report_as(lint, &check_repeated_name, field_span(item),
                                     "%.*s lists `%.*s` twice", STR_ARG(name), STR_ARG(shown)),
                      "remove one of the two");
        diag_label(d, field_span(earlier), "first listed here");
    }
}

/* A branch with a format that we do not check, such as `hostname`, only possibly passes. */
typedef struct {
    size_t possibly, surely;
} Passing;

static Passing count_passing(Custom *c, const Frame *at, const Node *branches, size_t count)
{
    Passing passing = {0};
    for (size_t i = 0; i < count; i++) {
        Walk trial = *c->walk;
        trial.on_trial = true;
        trial.failed = false;
        walk_count_steps(&trial, STEPS_PER_TRIAL);
        Custom branch = {.walk = &trial};
        check_rules(&branch, at, &branches[i]);
        c->walk->steps = trial.steps;
        c->met_unknown_format |= branch.met_unknown_format;
        passing.possibly += !trial.failed;
        passing.surely += !trial.failed && !branch.met_unknown_format;
    }
    return passing;
}

/* The usual oneOf and anyOf only choose between fields, and then those can be named. */
static const char *required_by_branches(Arena *a, const Node *branches)
{
    Buf names = {.arena = a};
    NODE_EACH_ITEM (branch, branches) {
        const Node *required = node_get(branch, "required");
        if (node_count(required) != 1)
            return "the forms that its schema allows";
        buf_printf(&names, "%s`%.*s`", names.len ? ", " : "",
                   STR_ARG(node_text(node_item(required, 0))));
    }
    return buf_cstr(&names);
}

static void check_branches(Custom *c, const Frame *at, Str word, const Node *branches)
{
    Walk *w = c->walk;
    if (str_is(word, "allOf")) {
        NODE_EACH_ITEM (branch, branches)
            check_rules(c, at, branch);
    } else if (w->object->partial) {
        return;
    } else if (str_is(word, "not")) {
        if (node_is_map(branches) && count_passing(c, at, branches, 1).surely)
            walk_bad_value(w, at, &check_invalid_value, "has a form that its schema rules out");
    } else if (node_item(branches, 0) && schema_type(at->schema) != SCHEMA_INT_OR_STRING) {
        Passing passing = count_passing(c, at, branches->items, branches->len);
        if (!passing.possibly || (passing.surely > 1 && str_is(word, "oneOf")))
            walk_bad_value(w, at, passing.surely ? &check_conflicting_fields : &check_invalid_value,
                           "must have %s one of %s", passing.surely ? "only" : "at least",
                           required_by_branches(w->lint->arena, branches));
    }
}

/* The conditions that a branch puts on the node's children. */
static void check_children(Custom *c, const Frame *at, const Node *branch)
{
    const Node *properties = node_get(branch, "properties"), *items = node_get(branch, "items");
    NODE_EACH_PAIR (property, properties) {
        const Pair *pair = node_pair(at->node, node_text(&property->key));
        Schema field = schema_child(at->schema, node_text(&property->key));
        const Node *value =
            pair && !node_is_null(&pair->value) ? &pair->value : node_get(field.json, "default");
        if (value)
            check_rules(c, &(Frame){at, pair ? pair : property, value, field}, &property->value);
    }
    if (items)
        NODE_EACH_ITEM (item, at->node)
            check_rules(c, &(Frame){at, NULL, item, schema_element(at->schema)}, items);
}

static void check_rules(Custom *c, const Frame *at, const Node *rules)
{
    walk_count_steps(c->walk, node_count(rules));
    NODE_EACH_PAIR (rule, rules) {
        Str word = node_text(&rule->key);
        if (str_is(word, "type") || str_is(word, "description") || str_is(word, "properties"))
            continue;
        if (str_is(word, "required"))
            check_required(c, at, &rule->value);
        else if (str_is(word, "enum"))
            check_enum(c, at, rules, &rule->value);
        else if (str_is(word, "pattern"))
            check_pattern(c, at, node_text(&rule->value));
        else if (str_is(word, "format"))
            check_format(c, at, rules);
        else if (str_is(word, "minimum") || str_is(word, "maximum") || str_is(word, "multipleOf"))
            check_bound(c, at, rules, rule);
        else if (str_starts(word, S("min")) || str_starts(word, S("max")))
            check_size(c, at, word, &rule->value);
        else if (str_is(word, "x-kubernetes-list-type") &&
                 !str_is(node_text(&rule->value), "atomic"))
            check_repeats(c, at);
        else if (STR_IN(word, "allOf", "anyOf", "oneOf", "not"))
            check_branches(c, at, word, &rule->value);
    }
    if (rules != at->schema.json)
        check_children(c, at, rules);
}

static void walk_value(Custom *c, const Frame *at, bool keep_unknown);

/* apiVersion, kind and metadata need no mention in the schema of a resource. */
static bool walk_implied_field(Custom *c, const Frame *at, const Pair *pair)
{
    Str key = node_text(&pair->key);
    if (at->parent && !node_is_true(node_get(at->schema.json, "x-kubernetes-embedded-resource")))
        return false;
    if (str_is(key, "metadata")) {
        Frame frame = frame_of_pair(at, pair, schema_of_metadata());
        bool outer = c->walk->decode_only;
        c->walk->decode_only &= at->parent != NULL;
        walk_builtin(c->walk, &frame);
        c->walk->decode_only = outer;
    }
    return STR_IN(key, "apiVersion", "kind", "metadata");
}

static void walk_properties(Custom *c, const Frame *at, bool keep_unknown)
{
    Walk *w = c->walk;
    const Node *properties = node_get(at->schema.json, "properties");
    const Node *others = node_get(at->schema.json, "additionalProperties");
    /* In an OpenAPI document, an object without properties holds anything. */
    keep_unknown |= c->keep_unknown || (at->schema.definitions && !properties);
    walk_count_steps(w, node_count(at->node) * (1 + node_count(properties) / 16));
    NODE_EACH_PAIR (pair, at->node) {
        if (walk_implied_field(c, at, pair))
            continue;
        const Node *json = node_find(properties, node_text(&pair->key));
        if (!json && (!others || field_is_false(others))) {
            if (!keep_unknown)
                walk_unknown_key(w, at, pair);
            continue;
        }
        Frame frame =
            frame_of_pair(at, pair, schema_from_json(json ? json : others, at->schema.definitions));
        bool outer = w->decode_only;
        w->decode_only |= c->drops_status && !at->parent && str_is(node_text(&pair->key), "status");
        if (!node_is_null(frame.node))
            walk_value(c, &frame, false);
        w->decode_only = outer;
    }
}

static void walk_items(Custom *c, const Frame *at, bool keep_unknown)
{
    Frame frame = {.parent = at, .schema = schema_element(at->schema)};
    NODE_EACH_ITEM (item, at->node) {
        frame.node = item;
        if (!node_is_null(item))
            walk_value(c, &frame, keep_unknown);
        else if (is_dropped(item, frame.schema) && !has_default(frame.schema) &&
                 schema_type(frame.schema) != SCHEMA_ANY && !c->walk->decode_only)
            walk_wrong_type(c->walk, &frame);
    }
}

/* `key: [1, 255]` for a string of `format: byte`. The server lets a list pass there, and a
 * controller in Go reads it as those bytes. */
static bool is_list_of_bytes(const Frame *at)
{
    if (!node_is_list(at->node) || schema_format(at->schema) != FORMAT_BASE64)
        return false;
    NODE_EACH_ITEM (item, at->node) {
        int64_t number;
        if (!node_int(item, &number) || number < 0 || number > UINT8_MAX)
            return false;
    }
    return true;
}

static void walk_value(Custom *c, const Frame *at, bool keep_unknown)
{
    const Node *json = at->schema.json;
    if (!json || is_list_of_bytes(at))
        return;
    SchemaType type = schema_type(at->schema);
    if (!schema_type_fits(type, at->node)) {
        /* A dropped status is pruned, but never validated. */
        if (!c->walk->decode_only || at->schema.definitions)
            walk_wrong_type(c->walk, at);
        return;
    }
    if (node_count(at->node)) {
        keep_unknown |= type == SCHEMA_ANY ||
                        node_is_true(node_get(json, "x-kubernetes-preserve-unknown-fields"));
        if (node_is_map(at->node))
            walk_properties(c, at, keep_unknown);
        else
            walk_items(c, at, keep_unknown);
    }
    if (c->walk->decode_only)
        return;
    size_t first = c->walk->lint->diags->list.len;
    check_rules(c, at, json);
    ratchet_excuse(c->walk, at, first);
}

void walk_custom(Walk *w, const Frame *at, bool keep_unknown, bool drops_status)
{
    walk_value(&(Custom){w, keep_unknown, drops_status}, at, false);
}
