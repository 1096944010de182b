/* Keys in the user's values that no branch of any template reads. When in doubt, it is silent. */
#include "base/core/suggest.h"
#include "diag/secrets/names.h"
#include "helm/chart/metadata.h"
#include "helm/chart/values.h"
#include "lint/chart/chart_run.h"

enum { USED_WHOLE = USE_DUMPED | USE_RANGED | USE_PASSED_ON | USE_PRINTED };

enum { MOST_SUGGESTIONS = 100 }; /* each searches every key that is read */

typedef VEC(const Slot *) Slots;

typedef struct {
    Lint *lint;
    size_t reported;
    Arena *arena;
    const Usage *usage;
    Map switches; /* dotted paths of conditions and tags, and of the maps above them */
    Map opaque;   /* dotted paths of subcharts that are not there */
    Map words;    /* names in template text that the usage does not cover */
} Search;

static Str below(Arena *a, Str path, Str key)
{
    return path.len ? str_join(a, (Str[]){path, key}, 2, S(".")) : key;
}

static void add_switch(Search *s, Str path)
{
    while (path.len && map_add(s->arena, &s->switches, path)) {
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
            add_switch(s, below(a, prefix, str_trim(path)));
        VEC_EACH (tag, &dependency->tags)
            add_switch(s, below(a, S("tags"), *tag));
        if (dependency->missing)
            map_add(a, &s->opaque, below(a, prefix, dependency_key(dependency)));
    }
}

static bool is_name_char(char c)
{
    return char_is_alnum(c) || c == '_' || c == '-';
}

/* Every word between `{{` and `}}`. */
static void add_words(Search *s, Str text)
{
    for (size_t open; (open = str_find(text, S("{{"))) != STR_NONE;) {
        text = str_drop(text, open + 2);
        Str action = str_slice(text, 0, str_find(text, S("}}")));
        text = str_drop(text, action.len);
        for (size_t i = 0, start = 0; i <= action.len; i++) {
            if (i < action.len && is_name_char(action.ptr[i]))
                continue;
            if (i > start)
                map_add(s->arena, &s->words, str_slice(action, start, i));
            start = i + 1;
        }
    }
}

static void add_words_of_value(Search *s, Value value)
{
    if (value.kind == VALUE_STRING)
        add_words(s, value_str(value));
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.len; i++)
        add_words_of_value(s, value.as.items[i]);
    for (size_t i = 0; value.kind == VALUE_MAP && i < value.as.map->len; i++) {
        add_words(s, value.as.map->entries[i].key);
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
            add_words(s, bytes);
    }
}

/* A key whose value is there to be aliased elsewhere in the file: `common: &common`. */
static bool holds_anchor(Span key, Span value)
{
    Str text = str_slice(key.source->text, key.end, MAX(value.end, key.end + 64));
    Str line = str_slice(text, 0, MAX(str_find_char(text, '\n'), value.end - key.end));
    return str_contains(line, S(": &")) || str_contains(line, S("- &"));
}

/* The shallowest place where a key of this name is read. */
static Str find_elsewhere(Search *s, Str key)
{
    typedef struct {
        const Slot *slot;
        Str path;
    } Pending;
    VEC(Pending) queue = {0};
    VEC_PUSH(s->arena, &queue, (Pending){&s->usage->root, S("")});
    for (size_t i = 0; i < queue.len; i++) {
        Pending next = queue.items[i];
        if (map_has(&next.slot->children, key))
            return below(s->arena, next.path, key);
        MAP_EACH (child, &next.slot->children)
            VEC_PUSH(s->arena, &queue,
                     (Pending){child->value, below(s->arena, next.path, child->key)});
    }
    return (Str){0};
}

/* Excerpts are masked by their key's name, which fails when that is what was mistyped. */
static const Source *without_value(Arena *a, Span value)
{
    Str text = value.source->text;
    char *copy = arena_copy(a, text.ptr, text.len);
    for (size_t i = value.start; i < value.end; i++)
        copy[i] = char_is_space(copy[i]) ? copy[i] : '*';
    return source_new(a, value.source->path, (Str){copy, text.len});
}

static void report(Search *s, const Slots *siblings, Str parent, const ValueEntry *entry)
{
    const Lineage *set = entry->value.lineage ? lineage_path(entry->value.lineage) : NULL;
    if (!set || !set->as.step.key_span.source ||
        holds_anchor(set->as.step.key_span, set->as.step.span))
        return;
    Diag *d = lint_report(s->lint, set->as.step.key_span,
                          "no template reads `%.*s`, so setting it does nothing",
                          STR_ARG(below(s->arena, parent, entry->key)));
    if (++s->reported > MOST_SUGGESTIONS)
        return;
    Suggestion nearest = {.wanted = entry->key};
    VEC_EACH (slot, siblings)
        MAP_EACH (child, &(*slot)->children)
            suggest_offer(&nearest, child->key);
    MAP_EACH (path, &s->switches) {
        Str key = str_drop(path->key, parent.len ? parent.len + 1 : 0);
        if (str_eq(below(s->arena, parent, key), path->key))
            suggest_offer(&nearest, key);
    }
    Str better =
        nearest.best.len ? below(s->arena, parent, nearest.best) : find_elsewhere(s, entry->key);
    if (better.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(better));
    if (key_holds_secret(nearest.best))
        d->at.source = without_value(s->arena, set->as.step.span);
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
        if (slot_has(*slot, USED_WHOLE) || (*slot)->element)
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
        Str inner_path = below(s->arena, path, entry->key);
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
        if (inner.len || subchart || map_has(&s->switches, inner_path))
            search(s, subchart, &inner, inner_path, entry->value, usual);
        else
            report(s, slots, path, entry);
    }
}

static bool all_templates_are_known(const HelmEngine *engine)
{
    VEC_EACH (template, &engine->templates)
        if (template->error)
            return false;
    return engine->units.items[0]->chart->outside.len == 0;
}

/* The usage has what the root chart's `reads` lack: subcharts, and values that are passed on. */
static void visit(Lint *lint, const struct FieldReads *reads)
{
    (void)reads;
    const HelmEngine *engine = lint->chart->engine;
    Value given = lint->chart->given;
    if (given.as.map->len == 0 || !all_templates_are_known(engine))
        return;
    const Usage *usage = lint_chart_usage(lint);
    if (!usage)
        return;
    if (usage->lacks_helper && lint->chart->incomplete) {
        lint_unchecked(lint, S("whether every value that was given is read"),
                       "a dependency that is not in charts/ may read it");
        return;
    }
    if (!usage->complete) {
        lint_unchecked(lint, S("whether every value that was given is read"),
                       "the templates are too large to follow");
        return;
    }
    Search s = {.lint = lint, .arena = lint->arena, .usage = usage};
    add_words_of_value(&s, given);
    VEC_EACH (unit, &engine->units) {
        add_dependencies(&s, *unit);
        add_unfollowed_text(&s, *unit);
    }
    Slots root = {0};
    VEC_PUSH(s.arena, &root, &usage->root);
    search(&s, engine->units.items[0], &root, S(""), given, engine->units.items[0]->defaults);
}

const Check check_unused_value = {
    .id = "unused-value",
    .severity = SEVERITY_WARNING,
    .summary = "a value that was given is read by no template",
    .why = "Helm takes any key without a word, so a mistyped or outdated one leaves the default in "
           "force. This looks at the keys of -f and --set on every branch. It is silent below a "
           "map that a template passes on whole, as with toYaml or range.",
    .bad = "--set replicaCont=3",
    .good = "--set replicaCount=3",
    .on_reads = visit,
};
