/* A template reads a path that values.yaml lacks, while a near one is there. Healthy charts do
 * that too, so the near one must have no effect, or the missing one must be counted on. */
#include "base/core/suggest.h"
#include "lint/template/static.h"

/* A key of values.yaml. */
typedef struct Key {
    const struct Key *parent;
    struct Key *namesake; /* the next whose name differs only in case, `-` or `_` */
    Str name;
    const Value *value;
} Key;

enum { MOST_CANDIDATES = 200 };

typedef struct {
    Lint *lint;
    Arena *arena;
    const HelmUnit *unit;
    Map by_name;
    Map commented; /* keys that values.yaml shows in a comment */
    Map seen;      /* missing paths */
} Search;

static Str folded(Arena *a, Str name)
{
    char *out = arena_bytes(a, name.len + 1);
    size_t length = 0;
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] != '-' && name.ptr[i] != '_')
            out[length++] = char_lower(name.ptr[i]);
    return (Str){out, length};
}

static void index_keys(Search *s, const Value *map, const Key *parent)
{
    for (size_t i = 0; map->kind == VALUE_MAP && i < map->as.map->len; i++) {
        const ValueEntry *entry = &map->as.map->entries[i];
        MapEntry *slot = map_entry(s->arena, &s->by_name, folded(s->arena, entry->key));
        Key *key = NEW(s->arena, Key);
        *key = (Key){
            .parent = parent, .namesake = slot->value, .name = entry->key, .value = &entry->value};
        slot->value = key;
        index_keys(s, &entry->value, key);
    }
}

static void index_comments(Search *s, Str text)
{
    Str line, key, value;
    while (str_next_line(&text, &line)) {
        line = str_trim_left(line);
        if (!str_starts(line, S("#")))
            continue;
        while (line.len && strchr("#- ", line.ptr[0]))
            line = str_drop(line, 1);
        if (str_cut(line, ':', &key, &value))
            map_add(s->arena, &s->commented, key);
    }
}

static StrVec keys_of(Arena *a, const Key *key)
{
    StrVec keys = key->parent ? keys_of(a, key->parent) : (StrVec){0};
    VEC_PUSH(a, &keys, key->name);
    return keys;
}

/* Whether one path is the other with a single level left out. */
static bool differ_by_a_level(const StrVec *a, const StrVec *b)
{
    const StrVec *longer = a->len > b->len ? a : b, *shorter = a->len > b->len ? b : a;
    size_t matched = 0;
    for (size_t i = 0; i + 1 < longer->len && matched + 1 < shorter->len; i++)
        matched += str_eq(longer->items[i], shorter->items[matched]);
    return longer->len == shorter->len + 1 && matched + 1 == shorter->len;
}

static bool is_container(const Value *value)
{
    return value->kind == VALUE_MAP || value->kind == VALUE_LIST;
}

static void report(Search *s, const FieldRead *read, const StrVec *near, const Value *value,
                   bool is_idle)
{
    Str wanted = str_join(s->arena, read->keys.items, read->keys.len, S("."));
    Str there = str_join(s->arena, near->items, near->len, S("."));
    Diag *d = lint_report(s->lint, read->expr->span,
                          is_idle ? "values.yaml has no `%.*s`, while its `%.*s` is never used"
                                  : "values.yaml has no `%.*s`, but has `%.*s`",
                          STR_ARG(wanted), STR_ARG(there));
    if (value->lineage)
        diag_label(d, value->lineage->as.step.key_span, "users will set this one");
    diag_help(d, "read `%.*s` here, or rename it in values.yaml", STR_ARG(there));
}

/* Written out with no test and no default anywhere, and not in a YAML comment: the chart counts on
 * its being set. */
static bool is_counted_on(Search *s, const FieldRead *read)
{
    Span at = read->expr->span;
    if (str_starts(str_trim_left(span_text(source_line_at(at.source, at.start))), S("#")))
        return false;
    unsigned uses = static_value_uses(s->lint, &read->keys);
    return (uses & (USE_PRINTED | USE_DUMPED)) && !(uses & (USE_TESTED | USE_OPTIONAL));
}

/* `if .accessModes` ... `else` ... `.accessMode`: the chart still takes the key's older name. */
static bool is_fallback_for(const FieldRead *read, Str key)
{
    return read->failed_test && str_contains(span_text(read->failed_test->span), key);
}

/* `cluserRole` for `clusterRole`: a letter inside a long word. `extraEnv` beside `extraEnvs` may be
 * two keys, and a line that reads both knows of the slip. */
static bool is_typing_slip(const FieldRead *read, Str missing, Str key)
{
    enum { SHORTEST_JUDGED = 8, EDGE = 2 };
    Span at = read->expr->span;
    if (missing.len < SHORTEST_JUDGED || missing.len == key.len || edit_distance(missing, key) != 1)
        return false;
    Str longer = missing.len > key.len ? missing : key,
        shorter = missing.len > key.len ? key : missing;
    size_t same = 0;
    while (same < shorter.len && longer.ptr[same] == shorter.ptr[same])
        same++;
    bool is_plural = longer.ptr[same] == 's' &&
                     (same == shorter.len || char_lower(shorter.ptr[same]) != shorter.ptr[same]);
    bool is_small_letter = longer.ptr[same] >= 'a' && longer.ptr[same] <= 'z';
    return same >= EDGE && is_small_letter && !is_plural &&
           !str_contains(span_text(source_line_at(at.source, at.start)), key);
}

/* The missing key, spelled a little otherwise in the same map. */
static bool find_misspelling(Search *s, const FieldRead *read, size_t found, const Value *map)
{
    Str missing = read->keys.items[found];
    for (size_t i = 0; i < MIN(map->as.map->len, MOST_CANDIDATES); i++) {
        const ValueEntry *entry = &map->as.map->entries[i];
        size_t distance = edit_distance(folded(s->arena, missing), folded(s->arena, entry->key));
        if (distance > (missing.len >= 12 ? 2u : missing.len >= 5 || entry->key.len >= 4))
            continue;
        if (is_fallback_for(read, entry->key))
            return true;
        StrVec near = {0};
        for (size_t k = 0; k <= found; k++)
            VEC_PUSH(s->arena, &near, k < found ? read->keys.items[k] : entry->key);
        bool is_idle = static_value_is_idle(s->lint, &near, false);
        if ((is_idle && (missing.len >= 5 || !distance)) || is_counted_on(s, read) ||
            is_typing_slip(read, missing, entry->key)) {
            report(s, read, &near, &entry->value, is_idle);
            return true;
        }
    }
    return false;
}

/* `if .Values.rbac.enabled` where values.yaml has `rbac.create: true`: the block is never rendered.
 * A file that reads both takes the other as the key's older name. */
static bool find_other_switch(Search *s, const FieldRead *read, size_t found, const Value *map)
{
    static const char *const switches[] = {"enabled", "enable", "create", NULL};
    if (found + 1 != read->keys.len || !found || !str_in(read->keys.items[found], switches))
        return false;
    for (size_t i = 0; switches[i]; i++) {
        const Value *value = value_map_get(map->as.map, str_from(switches[i]));
        if (!value || value->kind != VALUE_BOOL)
            continue;
        StrVec near = {0};
        VEC_APPEND(s->arena, &near, &read->keys);
        near.items[found] = str_from(switches[i]);
        if (str_contains(read->expr->span.source->text,
                         str_join(s->arena, near.items + found - 1, 2, S("."))))
            return false;
        report(s, read, &near, value, static_value_is_idle(s->lint, &near, false));
        return true;
    }
    return false;
}

/* The chart's own `nameOverride | default .Chart.Name` needs no key in values.yaml, and a blank
 * `queue.nameOverride` is about the queue. */
static bool belongs_to_another_part(Search *s, const FieldRead *read, const Key *near)
{
    const Slot *slot = static_value_slot(s->lint, &read->keys);
    bool is_optional = read->keys.len == 1 && slot && slot->has_fallback;
    return is_optional && !value_truth(*near->value);
}

/* The same name one level up or down. */
static bool find_misplacement(Search *s, const FieldRead *read)
{
    Str name = read->keys.items[read->keys.len - 1];
    const Key *key = map_get(&s->by_name, folded(s->arena, name));
    for (size_t n = 0; key && n < MOST_CANDIDATES && !str_is(name, "enabled");
         key = key->namesake, n++) {
        StrVec near = keys_of(s->arena, key);
        if (!differ_by_a_level(&near, &read->keys) || belongs_to_another_part(s, read, key))
            continue;
        bool is_idle = static_value_is_idle(s->lint, &near, is_container(key->value));
        /* A chart that asks whether the deeper one is there keeps the other as a fallback. */
        bool lost_a_level =
            near.len > read->keys.len && !(static_value_uses(s->lint, &near) & USE_KIND_TESTED);
        /* Every object has these, so a namesake that is in use belongs to another. */
        bool is_common = STR_IN(name, "annotations", "labels");
        if (is_idle || (lost_a_level && !is_common && is_counted_on(s, read))) {
            report(s, read, &near, key->value, is_idle);
            return true;
        }
    }
    return false;
}

/* `tls.secretName` where values.yaml has `tls.secret.name`. */
static bool find_split_key(Search *s, const FieldRead *read, size_t found, const Value *map)
{
    Str missing = read->keys.items[found];
    for (size_t i = 0; i < MIN(map->as.map->len, MOST_CANDIDATES); i++) {
        const ValueEntry *outer = &map->as.map->entries[i];
        Str rest = missing;
        if (outer->value.kind != VALUE_MAP || !str_take_prefix(&rest, outer->key))
            continue;
        for (size_t n = 0; n < MIN(outer->value.as.map->len, MOST_CANDIDATES); n++) {
            const ValueEntry *inner = &outer->value.as.map->entries[n];
            if (!str_eq_nocase(inner->key, rest) || !is_counted_on(s, read))
                continue;
            StrVec near = {0};
            for (size_t k = 0; k < found; k++)
                VEC_PUSH(s->arena, &near, read->keys.items[k]);
            VEC_PUSH(s->arena, &near, outer->key);
            VEC_PUSH(s->arena, &near, inner->key);
            /* A file that writes both takes one as the key's older name. */
            if (str_contains(read->expr->span.source->text,
                             str_join(s->arena, near.items + found, 2, S("."))))
                return true;
            report(s, read, &near, &inner->value, false);
            return true;
        }
    }
    return false;
}

/* `number: {{ .Values.service.port }}` in an Ingress, after the Service's port got another key.
 * Charts leave hosts and passwords to their users, but know their own ports. */
static void check_backend_port(Search *s, const FieldRead *read, size_t found)
{
    const Slot *slot = static_value_slot(s->lint, &read->keys);
    if (!slot || found + 1 != read->keys.len || slot->landing.kind != LANDING_VALUE ||
        !slot->landing.level || !STR_IN(slot->landing.level->key, "number", "servicePort") ||
        !str_is(slot->landing.object_kind, "Ingress") || !is_counted_on(s, read))
        return;
    Diag *d = lint_report(s->lint, read->expr->span,
                          "values.yaml has no `%.*s`, so the Ingress names no port",
                          STR_ARG(str_join(s->arena, read->keys.items, read->keys.len, S("."))));
    diag_help(d, "read the value that the Service has its port from");
}

static bool is_shared_with_subcharts(const Search *s, Str key)
{
    VEC_EACH (child, &s->unit->children)
        if (str_eq((*child)->name, key))
            return true;
    VEC_EACH (dependency, &s->unit->chart->metadata.dependencies)
        if (str_eq(dependency->name, key) || str_eq(dependency->alias, key))
            return true;
    return str_is(key, "global");
}

/* In a helper that nothing calls, such as one that was copied from a subchart. */
static bool is_never_run(Search *s, const FieldRead *read)
{
    const Usage *usage = lint_chart_usage(s->lint);
    return usage && usage->complete && !usage->lacks_helper &&
           !static_value_slot(s->lint, &read->keys);
}

static void check_read(Search *s, const FieldRead *read)
{
    const Value *at = &s->unit->defaults, *next;
    size_t found = 0;
    for (; found < read->keys.len && at->kind == VALUE_MAP; found++, at = next)
        if (!(next = value_map_get(at->as.map, read->keys.items[found])))
            break;
    if (found == read->keys.len || at->kind != VALUE_MAP ||
        is_shared_with_subcharts(s, read->keys.items[0]) ||
        !map_add(s->arena, &s->seen, str_join(s->arena, read->keys.items, found + 1, S("."))))
        return;
    if (static_value_is_written(s->lint, &read->keys) || is_never_run(s, read))
        return;
    if (!s->by_name.len) {
        index_keys(s, &s->unit->defaults, NULL);
        index_comments(s, s->unit->chart->values_source->text);
    }
    if (map_has(&s->commented, read->keys.items[found]))
        return;
    if (!find_misspelling(s, read, found, at) && !find_other_switch(s, read, found, at) &&
        !find_misplacement(s, read) && !find_split_key(s, read, found, at))
        check_backend_port(s, read, found);
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Search search = {
        .lint = lint, .arena = lint->arena, .unit = lint->chart->engine->units.items[0]};
    if (!search.unit->chart->values_source)
        return;
    VEC_EACH (read, &reads->list)
        if (read->is_value && read->keys.len)
            check_read(&search, read);
}

const Check check_undefined_value = {
    .id = "undefined-value",
    .severity = SEVERITY_WARNING,
    .summary = "a template reads a value under another name than values.yaml gives it",
    .why = "A key that is not set reads as nothing, with no error. When values.yaml has the same "
           "key one level up or down, or spelled a little otherwise, and no template uses that "
           "one, users set it and nothing happens.",
    .bad = "# values.yaml has rollingUpdate.maxSurge\nmaxSurge: {{ .Values.maxSurge }}",
    .good = "maxSurge: {{ .Values.rollingUpdate.maxSurge }}",
    .on_reads = visit,
};
