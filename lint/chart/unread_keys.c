/* Walks values beside the templates' use of them. When in doubt, a key counts as read. */
#include "lint/chart/unread_keys.h"

#include "helm/chart/metadata.h"
#include "helm/chart/values.h"

enum { USED_WHOLE = USE_DUMPED | USE_RANGED | USE_PASSED_ON | USE_PRINTED };

typedef struct {
    Arena *arena;
    UnreadKeys found;
    Map opaque; /* dotted paths of subcharts that are not there */
    Map words;  /* names in template text that the usage does not cover */
} Search;

Str dotted_below(Arena *a, Str path, Str key)
{
    return path.len ? str_join(a, (Str[]){path, key}, 2, S(".")) : key;
}

static void add_switch(Search *s, Str path)
{
    while (path.len && map_add(s->arena, &s->found.switches, path)) {
        size_t dot = str_find_last_char(path, '.');
        path = str_slice(path, 0, dot == STR_NONE ? 0 : dot);
    }
}

static void add_dependencies(Search *s, const HelmUnit *unit)
{
    Arena *a = s->arena;
    Str prefix = str_join(a, unit->prefix.items, unit->prefix.len, S("."));
    VEC_EACH (dependency, &unit->chart->metadata.dependencies) {
        Str rest = dependency->condition, path;
        while (str_next(&rest, ',', &path))
            add_switch(s, dotted_below(a, prefix, str_trim(path)));
        VEC_EACH (tag, &dependency->tags)
            add_switch(s, dotted_below(a, S("tags"), *tag));
        if (dependency->missing)
            map_add(a, &s->opaque, dotted_below(a, prefix, dependency_key(dependency)));
    }
}

static bool is_name_char(char c)
{
    return char_is_alnum(c) || c == '_' || c == '-';
}

void unread_keys_add_words(Arena *a, Map *words, Str text)
{
    for (size_t open; (open = str_find(text, S("{{"))) != STR_NONE;) {
        text = str_drop(text, open + 2);
        Str action = str_slice(text, 0, str_find(text, S("}}")));
        text = str_drop(text, action.len);
        for (size_t i = 0, start = 0; i <= action.len; i++) {
            if (i < action.len && is_name_char(action.ptr[i]))
                continue;
            if (i > start)
                map_add(a, words, str_slice(action, start, i));
            start = i + 1;
        }
    }
}

static void add_words_of_value(Search *s, Value value)
{
    if (value.kind == VALUE_STRING)
        unread_keys_add_words(s->arena, &s->words, value_str(value));
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.len; i++)
        add_words_of_value(s, value.as.items[i]);
    for (size_t i = 0; value.kind == VALUE_MAP && i < value.as.map->len; i++) {
        unread_keys_add_words(s->arena, &s->words, value.as.map->entries[i].key);
        add_words_of_value(s, value.as.map->entries[i].value);
    }
}

/* Values and the chart's other files may be given to `tpl`. */
static void add_unfollowed_text(Search *s, const HelmUnit *unit)
{
    add_words_of_value(s, unit->defaults);
    VEC_EACH (file, &unit->chart->files) {
        Str bytes;
        HelmError error;
        if (!unit->repeat && !chart_file_is_crd(file) && !str_ends(file->name, S(".md")) &&
            chart_file_read(s->arena, file, &bytes, &error))
            unread_keys_add_words(s->arena, &s->words, bytes);
    }
}

/* A key whose value is there to be aliased elsewhere in the file: `common: &common`. */
static bool holds_anchor(Span key, Span value)
{
    Str text = str_slice(key.source->text, key.end, MAX(value.end, key.end + 64));
    Str line = str_slice(text, 0, MAX(str_find_char(text, '\n'), value.end - key.end));
    return str_contains(line, S(": &")) || str_contains(line, S("- &"));
}

static void note_unread(Search *s, const Slots *siblings, Str parent, const ValueEntry *entry)
{
    const Lineage *set = entry->value.lineage ? lineage_path(entry->value.lineage) : NULL;
    if (!set || !set->as.step.key_span.source ||
        holds_anchor(set->as.step.key_span, set->as.step.span))
        return;
    VEC_PUSH(s->arena, &s->found.list,
             (UnreadKey){dotted_below(s->arena, parent, entry->key), parent, entry, *siblings,
                         set->as.step.key_span, set->as.step.span});
}

/* Globals reach every subchart below the chart that is given them. */
static void add_global_slots(Search *s, const HelmUnit *unit, const Slot *slot, Slots *out)
{
    const Slot *global = slot_child(slot, S("global"));
    if (global || slot_has(slot, USED_WHOLE))
        VEC_PUSH(s->arena, out, slot_has(slot, USED_WHOLE) ? slot : global);
    VEC_EACH (child, &unit->children)
        add_global_slots(s, *child, slot_child(slot, (*child)->name), out);
}

static const HelmUnit *subchart_named(const HelmUnit *unit, Str key)
{
    for (size_t i = 0; unit && i < unit->children.len; i++)
        if (str_eq(unit->children.items[i]->name, key))
            return unit->children.items[i];
    return NULL;
}

static bool is_read_whole(const Slots *slots)
{
    bool by_key = false;
    VEC_EACH (slot, slots) {
        /* `if kindIs "string" .x`: it is printed only when it is no map. */
        unsigned whole = slot_has(*slot, USE_KIND_TESTED) ? USED_WHOLE & ~USE_PRINTED : USED_WHOLE;
        if (slot_has(*slot, whole) || (*slot)->element)
            return true;
        by_key = by_key || (*slot)->children.len;
    }
    return slots->len && !by_key;
}

static void search(Search *s, const HelmUnit *unit, const Slots *slots, Str path, Value map,
                   Value defaults);

/* The items of a list that the templates only loop over and pick apart. */
static void search_items(Search *s, const Slots *slots, Str path, Value list, Value defaults)
{
    Slots items = {0};
    VEC_EACH (slot, slots) {
        if (!(*slot)->element || slot_has(*slot, (USED_WHOLE & ~USE_RANGED) | USE_AS_LIST))
            return;
        VEC_PUSH(s->arena, &items, (*slot)->element);
    }
    for (size_t i = 0; items.len && i < list.len; i++) {
        bool has_default = defaults.kind == VALUE_LIST && i < defaults.len;
        search(s, NULL, &items, str_format(s->arena, "%.*s[%zu]", STR_ARG(path), i),
               list.as.items[i], has_default ? defaults.as.items[i] : value_nil());
    }
}

/* `unit` is the chart whose own values `map` is, else NULL. */
static void search(Search *s, const HelmUnit *unit, const Slots *slots, Str path, Value map,
                   Value defaults)
{
    if (map.kind == VALUE_LIST)
        search_items(s, slots, path, map, defaults);
    if (map.kind != VALUE_MAP || is_read_whole(slots))
        return;
    for (size_t i = 0; i < map.as.map->len; i++) {
        const ValueEntry *entry = &map.as.map->entries[i];
        Str inner_path = dotted_below(s->arena, path, entry->key);
        const HelmUnit *subchart = subchart_named(unit, entry->key);
        bool is_global = unit && str_is(entry->key, "global");
        Slots inner = {0};
        VEC_EACH (slot, slots) {
            if (is_global)
                add_global_slots(s, unit, *slot, &inner);
            else if (map_has(&(*slot)->children, entry->key))
                VEC_PUSH(s->arena, &inner, map_get(&(*slot)->children, entry->key));
        }
        const Value *found =
            defaults.kind == VALUE_MAP ? value_map_get(defaults.as.map, entry->key) : NULL;
        Value usual = found ? *found : value_nil();
        if (subchart)
            usual = found ? values_merge(s->arena, subchart->defaults, usual) : subchart->defaults;
        /* People start from a copy of values.yaml: what they left as it was is not theirs. */
        if (found && value_deep_equal(s->arena, *found, entry->value))
            continue;
        if (map_has(&s->words, entry->key) || map_has(&s->opaque, inner_path) ||
            (is_global && s->opaque.len))
            continue;
        if (inner.len || subchart || map_has(&s->found.switches, inner_path))
            search(s, subchart, &inner, inner_path, entry->value, usual);
        else
            note_unread(s, slots, path, entry);
    }
}

bool unread_keys_can_be_told(const HelmEngine *engine)
{
    VEC_EACH (template, &engine->templates)
        if (template->error)
            return false;
    return engine->units.items[0]->chart->outside.len == 0;
}

UnreadKeys unread_keys(Lint *lint, const Usage *usage, Value values, Value defaults)
{
    const HelmEngine *engine = lint->chart->engine;
    Search s = {.arena = lint->arena};
    add_words_of_value(&s, lint->chart->given);
    VEC_EACH (unit, &engine->units) {
        add_dependencies(&s, *unit);
        add_unfollowed_text(&s, *unit);
    }
    Slots root = {0};
    VEC_PUSH(s.arena, &root, &usage->root);
    search(&s, engine->units.items[0], &root, S(""), values, defaults);
    return s.found;
}
