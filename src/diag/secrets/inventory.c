/* A value is a secret by its name, or because it feeds a Secret: a render shows that for the given
 * values, and the templates' text for other branches and for a render that is broken. */
#include "diag/secrets/inventory.h"

#include "base/core/buf.h"
#include "base/core/effort.h"
#include "base/core/encoding.h"
#include "diag/secrets/actions.h"
#include "diag/secrets/names.h"
#include "diag/secrets/scan.h"
#include "diag/secrets/shape.h"
#include "syntax/yaml/line.h"

enum { SHORTEST_PART = 6 }; /* a shorter value would be found in a Secret's entry by chance */

static void add_all(Arena *a, Map *set, const StrVec *items)
{
    VEC_EACH (item, items)
        map_add(a, set, *item);
}

static void read_template(Inventory *inventory, const TemplateSecrets *found)
{
    VEC_EACH (literal, &found->literals)
        known_add_unless_harmless(&inventory->known, *literal);
    VEC_EACH (field, &found->secret_fields) {
        size_t values = str_find(*field, S(".Values."));
        if (values != STR_NONE)
            map_add(inventory->arena, &inventory->fields,
                    str_drop(*field, values + strlen(".Values")));
    }
    add_all(inventory->arena, &inventory->helpers, &found->secret_helpers);
}

/* The lines with no action, of each helper that is included where a secret stands. */
static void read_helpers(Inventory *inventory, const Source *template, const TemplateSecrets *found)
{
    Arena *a = inventory->arena;
    VEC_EACH (helper, &found->helpers) {
        Str rest = map_has(&inventory->helpers, helper->name) ? helper->body : S("");
        for (Str line; str_next_line(&rest, &line);) {
            if (!str_contains(line, S("{{")) && !str_contains(line, S("}}")))
                map_add(a, MAP_ENSURE(a, &inventory->helper_lines, template->path, Map),
                        str_trim(line));
        }
    }
}

Inventory inventory_new(Arena *a, TemplateSources templates, const Map *shown)
{
    Inventory inventory = {.arena = a, .known.arena = a, .templates = templates};
    TemplateSecrets *found = NEW_ARRAY(a, TemplateSecrets, templates.len);
    for (size_t i = 0; i < templates.len; i++) {
        const Source *template = templates.items[i];
        if (map_has(shown, template->path) || str_contains(template->text, S("kind: Secret")))
            found[i] = actions_scan(a, template->text);
        read_template(&inventory, &found[i]);
    }
    for (size_t i = 0; i < templates.len; i++)
        read_helpers(&inventory, templates.items[i], &found[i]);
    return inventory;
}

void inventory_list_entries(Arena *a, const Node *secret, StrVec *entries)
{
    Str bytes;
    NODE_EACH_PAIR (pair, node_get(secret, "stringData"))
        VEC_PUSH(a, entries, str_copy(a, node_text(&pair->value)));
    NODE_EACH_PAIR (pair, node_get(secret, "data")) {
        VEC_PUSH(a, entries, str_copy(a, node_text(&pair->value)));
        if (base64_decode(a, node_text(&pair->value), &bytes, NULL))
            VEC_PUSH(a, entries, bytes);
    }
}

void inventory_add_entries(Inventory *inventory, const StrVec *entries)
{
    add_all(inventory->arena, &inventory->entries, entries);
}

/* A subchart's `.Values.db.login` is `.sub.db.login` in its parent's values. */
static bool is_printed_in_secret(const Inventory *inventory, Str path)
{
    for (; inventory->fields.len && path.len; path = str_drop(path, 1))
        if (path.ptr[0] == '.' && map_has(&inventory->fields, path))
            return true;
    return false;
}

static Str setting_text(Arena *a, Str key, Str value)
{
    return str_join(a, (Str[]){key, value}, 2, S(": "));
}

static bool has_setting(const Inventory *inventory, Str key, Str value)
{
    return map_has(&inventory->settings, setting_text(inventory->arena, key, value));
}

typedef struct {
    Inventory *inventory;
    bool are_defaults;
    Buf path; /* ".db.login" */
} ValuesWalk;

/* `name` is what the value goes by, and `key` what stands before it in the file. */
static void add_string(const ValuesWalk *walk, Str name, Str key, Str text, bool is_fed)
{
    Inventory *inventory = walk->inventory;
    Arena *a = inventory->arena;
    map_add(a, &inventory->written, text);
    bool is_named = key_holds_secret(name);
    bool is_entry = text.len >= SHORTEST_PART && map_has(&inventory->entries, text);
    bool feeds_secret = !key_holds_name(key) && (is_fed || is_entry);
    if (shape_is_empty_or_switch(text) || !(is_named || feeds_secret))
        return;
    map_add(a, &inventory->settings, setting_text(a, key, text));
    /* A chart's defaults are public, and `tlsSecret` may well name a Secret. */
    bool may_be_name = walk->are_defaults || !is_named || str_ends(str_lower(a, name), S("secret"));
    (may_be_name ? known_add_unless_harmless : known_add)(&inventory->known, text);
}

static void add_value(ValuesWalk *walk, Str name, Str key, Value value, bool is_fed, int depth)
{
    if (value.kind == VALUE_STRING)
        add_string(walk, name, key, value_str(value), is_fed);
    for (size_t i = 0; depth && value.kind == VALUE_LIST && i < value.len; i++)
        add_value(walk, name, S(""), value.as.items[i], is_fed, depth - 1);
    if (!depth || value.kind != VALUE_MAP)
        return;
    /* The `value` of `{name: DB_PASSWORD, value: x}` goes by that name. */
    const Value *variable = value_map_get(value.as.map, S("name"));
    size_t path_length = walk->path.len;
    for (size_t i = 0; i < value.as.map->len; i++) {
        const ValueEntry *entry = &value.as.map->entries[i];
        bool is_variable =
            str_is(entry->key, "value") && variable && variable->kind == VALUE_STRING;
        buf_add_char(&walk->path, '.');
        buf_add(&walk->path, entry->key);
        bool is_grouped = entry->value.kind == VALUE_STRING && key_groups_secrets(key);
        add_value(walk, is_variable ? value_str(*variable) : entry->key, entry->key, entry->value,
                  is_fed || is_grouped ||
                      is_printed_in_secret(walk->inventory, buf_str(&walk->path)),
                  depth - 1);
        walk->path.len = path_length;
    }
}

void inventory_add_values(Inventory *inventory, Value values, bool are_defaults)
{
    ValuesWalk walk = {inventory, are_defaults, {.arena = inventory->arena}};
    add_value(&walk, S(""), S(""), values, false, VALUE_MAX_DEPTH);
}

void inventory_add_choices(Inventory *inventory, Str schema)
{
    for (size_t at; (at = str_find(schema, S("\"enum\""))) != STR_NONE;) {
        Str list, between, choice;
        str_cut(str_drop(schema, at + strlen("\"enum\"")), ']', &list, &schema);
        while (str_cut(list, '"', &between, &list) && str_cut(list, '"', &choice, &list))
            map_add(inventory->arena, &inventory->compared, choice);
    }
}

/* Few runs need this, so the templates are read when the first one asks. */
static bool is_compared(Inventory *inventory, Str text)
{
    for (size_t i = 0; !inventory->has_compared && i < inventory->templates.len; i++) {
        StrVec constants =
            actions_scan(inventory->arena, inventory->templates.items[i]->text).compared;
        add_all(inventory->arena, &inventory->compared, &constants);
    }
    inventory->has_compared = true;
    return map_has(&inventory->compared, text);
}

/* `letmein` in the entry `user=app;password=letmein`. */
static bool is_part_of_entry(const Inventory *inventory, Str key, Str text)
{
    if (text.len < SHORTEST_PART || key_holds_name(key))
        return false;
    MAP_EACH (entry, &inventory->entries) {
        effort_spend(1 + entry->key.len / 64, "masking secrets");
        if (str_contains(entry->key, text))
            return true;
    }
    return false;
}

Marks inventory_judge(Inventory *inventory, Str key, Str text)
{
    Marks marks = scan_value(inventory->arena, key, text);
    /* `30s` may be a secret under one key and not under another. An item of a list has no key. */
    bool is_listed = has_setting(inventory, key, text) || has_setting(inventory, S(""), text);
    if (is_listed || is_part_of_entry(inventory, key, text))
        marks_set(&marks, text, true);
    if (marks_any(&marks, text) && is_compared(inventory, text))
        marks_set(&marks, text, false);
    return marks;
}

bool inventory_is_written(const Inventory *inventory, Str text)
{
    return map_has(&inventory->written, text);
}

static bool sets_secret(const Inventory *inventory, Str entry)
{
    YamlLine yaml = yaml_line_read(entry);
    return has_setting(inventory, yaml.key, scan_bare_value(&yaml));
}

/* `login: letmein` in `db: {host: a, login: letmein}`. */
static bool sets_secret_in_braces(const Inventory *inventory, Str line)
{
    for (Str opened; str_cut(line, '{', &opened, &line);) {
        Str entries = str_slice(line, 0, str_find_char(line, '{'));
        for (Str entry; str_next(&entries, ',', &entry);) {
            entry = str_trim(str_slice(entry, 0, str_find_char(entry, '}')));
            if (str_has_char(entry, ':') && sets_secret(inventory, entry))
                return true;
        }
    }
    return false;
}

bool inventory_has_line(const Inventory *inventory, Str file, Str line)
{
    const Map *lines = map_get(&inventory->helper_lines, file);
    if (lines && map_has(lines, str_trim(line)))
        return true;
    return sets_secret(inventory, line) || sets_secret_in_braces(inventory, line);
}
