/* Walks the values, beside the templates' use of them. */
#include "search/joints/moves.h"

#include "search/branches/judge/cure.h"

enum { PORT_STEP = 11, HIGHEST_MOVED_PORT = 60000, DEPTH_LIMIT = 12 };

typedef struct Mover Mover;

struct Mover {
    Arena *arena;
    /* The new value of a scalar that the templates read, or nil. `value` is NULL if it is absent.
     */
    Value (*move)(Mover *mover, KeyPath path, const Value *value);
    Map known; /* texts that `move` asks about */
    VEC(Choice) choices;
};

static void add(Mover *mover, KeyPath path, Value value)
{
    VEC_PUSH(mover->arena, &mover->choices, (Choice){path, value, BASIS_LIKELY});
}

static void visit(Mover *mover, const Slot *slot, Value map, KeyPath path, int depth)
{
    MAP_EACH (child, &slot->children) {
        const Value *value = value_map_get(map.as.map, child->key);
        /* A subchart's `global` is a copy of its parent's. */
        if (depth == DEPTH_LIMIT || (depth && str_is(child->key, "global")))
            continue;
        KeyPath inner = keypath_key(mover->arena, path, child->key);
        if (value && value->kind == VALUE_MAP) {
            visit(mover, child->value, *value, inner, depth + 1);
        } else {
            Value moved = mover->move(mover, inner, value);
            if (moved.kind != VALUE_NIL)
                add(mover, inner, moved);
        }
    }
}

static bool key_ends(KeyPath path, const char *end)
{
    Str key = keypath_name(path);
    return key.len >= strlen(end) &&
           str_eq_nocase(str_drop(key, key.len - strlen(end)), str_from(end));
}

static bool is_blank(const Value *value)
{
    return value->kind == VALUE_NIL || (value->kind == VALUE_STRING && !value->len);
}

static Str number_text(Arena *a, Value value)
{
    return str_format(a, "%.0f", value.kind == VALUE_INT ? (double)value.as.i : value.as.f);
}

static bool is_number(Value value)
{
    return value.kind == VALUE_INT || value.kind == VALUE_FLOAT;
}

static bool suggests_port(KeyPath path)
{
    return key_ends(path, "port") || key_ends(keypath_parent(path), "ports");
}

/* Numbers that a trial cannot move with the others: those in lists, in texts and under other keys.
 */
static void note_fixed_numbers(Mover *mover, Value value, KeyPath path, bool is_in_list, int depth)
{
    Arena *a = mover->arena;
    if (is_number(value) && (is_in_list || !suggests_port(path)))
        map_add(a, &mover->known, number_text(a, value));
    for (Str rest = value.kind == VALUE_STRING ? value_str(value) : S(""); rest.len;) {
        size_t digits = str_leading_digits(rest);
        if (digits)
            map_add(a, &mover->known, str_slice(rest, 0, digits));
        rest = str_drop(rest, digits + 1);
    }
    if (depth == DEPTH_LIMIT)
        return;
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.len; i++)
        note_fixed_numbers(mover, value.as.items[i], path, true, depth + 1);
    for (size_t i = 0; value.kind == VALUE_MAP && i < value.as.map->len; i++) {
        const ValueEntry *entry = &value.as.map->entries[i];
        note_fixed_numbers(mover, entry->value, keypath_key(a, path, entry->key), is_in_list,
                           depth + 1);
    }
}

static Value move_port(Mover *mover, Value value)
{
    double port = value.kind == VALUE_INT ? (double)value.as.i : value.as.f;
    if (port < 1 || port > HIGHEST_MOVED_PORT ||
        map_has(&mover->known, number_text(mover->arena, value)))
        return value_nil();
    return value_float(port + PORT_STEP);
}

static Value move_place(Mover *mover, KeyPath path, const Value *value)
{
    if (value && is_number(*value) && suggests_port(path))
        return move_port(mover, *value);
    bool is_text = value && (is_blank(value) || value->kind == VALUE_STRING);
    bool is_override = key_ends(path, "namespaceOverride") && (!value || is_text);
    if (is_override || (is_text && key_ends(path, "namespace")))
        return value_string(S("other"));
    return value_nil();
}

static Scenario moves_by(Mover *mover, const Subject *subject)
{
    visit(mover, &subject->usage->root, subject->values, (KeyPath){0}, 0);
    return (Scenario){mover->choices.items, mover->choices.len};
}

Scenario moves_of_places(Arena *a, const Subject *subject)
{
    Mover mover = {a, move_place};
    note_fixed_numbers(&mover, subject->values, (KeyPath){0}, false, 0);
    if (!subject->context->options->namespace.len)
        add(&mover, KEYPATH_NAMESPACE, value_string(S("elsewhere")));
    return moves_by(&mover, subject);
}

static Value move_name(Mover *mover, KeyPath path, const Value *value)
{
    Arena *a = mover->arena;
    if (value && value->kind == VALUE_STRING && map_has(&mover->known, value_str(*value)) &&
        key_ends(path, "name"))
        return value_string(str_concat(a, value_str(*value), S("-renamed")));
    bool is_override = key_ends(path, "nameOverride") &&
                       (!value || value->kind == VALUE_STRING || is_blank(value));
    if (is_override || (value && is_blank(value) && str_is(keypath_name(path), "name")))
        return value_string(str_format(a, "renamed%zu", mover->choices.len));
    return value_nil();
}

Scenario moves_of_names(Arena *a, const Subject *subject, const Release *release)
{
    Mover mover = {a, move_name};
    VEC_EACH (object, &release->objects)
        if ((*object)->name.len)
            map_add(a, &mover.known, (*object)->name);
    /* The usual helper for a full name leaves the chart's name out if the release has it. */
    if (!subject->context->options->release.len)
        add(&mover, KEYPATH_RELEASE,
            value_string(subject->chart->engine->units.items[0]->chart->metadata.name));
    return moves_by(&mover, subject);
}

static bool is_map_of_strings(Value value)
{
    for (size_t i = 0; value.kind == VALUE_MAP && i < value.as.map->len; i++)
        if (value.as.map->entries[i].value.kind != VALUE_STRING)
            return false;
    return value.kind == VALUE_MAP && value.as.map->len;
}

static void move_map(Mover *mover, const Subject *subject, const Choice *filled)
{
    Arena *a = mover->arena;
    Value preset = subject_default(subject, filled->path);
    const Slot *slot = usage_find(subject->usage, filled->path);
    bool is_free_map =
        preset.kind == VALUE_MAP && !preset.as.map->len && slot && !slot->children.len;
    if (!is_free_map || !is_map_of_strings(filled->value) ||
        !map_add(a, &mover->known, filled->path))
        return;
    ValueMap *map = value_map_new(a, 1);
    value_map_put(a, map, str_format(a, "key%zu", mover->choices.len), value_string(S("example")));
    add(mover, filled->path, value_map(&go_map, map));
}

Scenario moves_of_maps(Arena *a, const Subject *subject, const Scenario *fullest)
{
    Mover mover = {a};
    for (size_t page = 0; page < subject->pages.len; page++)
        for (size_t i = 0; i < fullest[page].len; i++)
            move_map(&mover, subject, &fullest[page].items[i]);
    return (Scenario){mover.choices.items, mover.choices.len};
}

static bool fills_a_blank(const Subject *subject, const Choice *choice)
{
    if (keypath_is_flag(choice->path))
        return false;
    /* It stays only if its list does. */
    if (keypath_enters_list(choice->path))
        return true;
    /* Names have a trial of their own. */
    if (key_ends(choice->path, "name"))
        return false;
    bool is_text_or_list = choice->value.kind == VALUE_STRING || choice->value.kind == VALUE_LIST;
    return is_text_or_list && choice_is_made_up(choice) &&
           value_is_blank(subject_default(subject, choice->path));
}

Scenario moves_of_blanks(Arena *a, const Subject *subject, const Scenario *fullest)
{
    Mover mover = {a};
    for (size_t page = 0; page < subject->pages.len; page++) {
        bool *keep = NEW_ARRAY(a, bool, fullest[page].len);
        for (size_t i = 0; i < fullest[page].len; i++) {
            const Choice *choice = &fullest[page].items[i];
            keep[i] = fills_a_blank(subject, choice) && map_add(a, &mover.known, choice->path);
        }
        Scenario own = scenario_subset(a, fullest[page], keep);
        VEC_APPEND(a, &mover.choices, &own);
    }
    return (Scenario){mover.choices.items, mover.choices.len};
}
