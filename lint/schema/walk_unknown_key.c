/* Reports a key that its map's schema lacks, with the likeliest thing that was meant. */
#include "lint/schema/walk.h"

#include "base/core/suggest.h"
#include "kube/apis.h"

enum { SMALL_MAP_KEYS = 32 };

/* Helm's `fromYaml` does not fail: it returns a map that holds its complaint. */
static bool report_parser_complaint(Walk *w, const Frame *map, const Pair *key)
{
    if (!str_is(node_text(&key->key), "Error") ||
        !str_starts(node_text(&key->value), S("error converting YAML")))
        return false;
    Str parent = walk_name(w, map);
    Diag *d = lint_report_as(w->lint, &check_unknown_field, key->key.span,
                             "`fromYaml` cannot read this, so %.*s holds its `Error` instead",
                             STR_ARG(parent));
    d->blame = BLAME_TEMPLATE;
    d->is_stray_key = true;
    diag_help(d, "check the indentation and trim markers of this line and of those just above");
    return true;
}

/* A field that is absent, and whose name ends as the key does: `secretName` for `name`. Of
 * several, only a required one will do. */
static Str longer_name(const Frame *map, Str ending)
{
    Str found = S("");
    size_t count = 0;
    for (size_t i = 0; i < schema_field_count(map->schema); i++) {
        SchemaField field = schema_field_at(map->schema, i);
        Str tail = str_drop(field.name, field.name.len - MIN(field.name.len, ending.len));
        bool starts_a_word = tail.len && tail.ptr[0] != char_lower(tail.ptr[0]);
        if (!starts_a_word || !str_eq_nocase(tail, ending) || node_find(map->node, field.name))
            continue;
        if (field.flags & FIELD_REQUIRED)
            return field.name;
        found = field.name;
        count++;
    }
    return count == 1 ? found : S("");
}

/* The absent field that is the key with `Name` after it: `storageClassName` for `storageClass`. */
static Str field_for_name_of(Walk *w, const Frame *map, Str key)
{
    SchemaField field;
    Str name = str_concat(w->lint->arena, key, S("Name"));
    return schema_field(map->schema, name, &field) && !node_find(map->node, name) ? name : S("");
}

/* A newer version has split the key in two: `targetAverageUtilization` is now `averageUtilization`
 * under `target`. That field seems to be missing for the same reason. */
static bool help_with_split_key(Diag *d, const Frame *map, Str key)
{
    for (size_t i = 1; i < key.len; i++) {
        SchemaField outer, inner;
        char first = char_lower(key.ptr[i]);
        if (first == key.ptr[i] || !schema_field(map->schema, str_slice(key, 0, i), &outer))
            continue;
        Str rest = str_format(d->arena, "%c%.*s", first, STR_ARG(str_drop(key, i + 1)));
        if (!schema_field(outer.schema, rest, &inner))
            continue;
        diag_help(d, "in this `apiVersion` it is `%.*s` under `%.*s`", STR_ARG(inner.name),
                  STR_ARG(outer.name));
        d->is_stray_key = (outer.flags & FIELD_REQUIRED) && !node_find(map->node, outer.name);
        return true;
    }
    return false;
}

/* Such keys were written for another version or kind, and go together: `serviceName` and
 * `servicePort`, in each `backend`. */
static bool has_several_strangers(const Frame *map)
{
    size_t strangers = 0;
    SchemaField field;
    if (node_count(map->node) > SMALL_MAP_KEYS)
        return false;
    NODE_EACH_PAIR (pair, map->node)
        strangers += !schema_field(map->schema, node_text(&pair->key), &field);
    return strangers > 1;
}

/* The schema at the same place in another version of the kind. */
static Schema schema_in(Schema root, const Frame *frame)
{
    if (!frame->parent)
        return root;
    Schema outer = schema_in(root, frame->parent);
    return frame->pair ? schema_child(outer, node_text(&frame->pair->key)) : schema_element(outer);
}

/* `metrics` under `autoscaling/v1` is a setting that its writer wants to keep. */
static bool help_with_version(Walk *w, Diag *d, const Frame *map, Str name)
{
    KubeApi own;
    SchemaField field;
    if (!object_api(w->object, &own))
        return false;
    for (size_t i = 0; i < kube_api_count(); i++) {
        KubeApi other = kube_api_at(i);
        bool is_sibling = str_eq(other.kind, own.kind) && str_eq(other.group, own.group);
        if (!is_sibling || !kube_api_is_served(&other, w->lint->context->kube_minor) ||
            !schema_field(schema_in(other.schema, map), name, &field))
            continue;
        diag_help(d, "use `apiVersion: %.*s`, which has this field", STR_ARG(other.api_version));
        return true;
    }
    return false;
}

/* If it knows none of the map's keys, removing them would leave nothing. */
static bool has_known_key(const Frame *map)
{
    for (size_t i = 0; i < schema_field_count(map->schema); i++)
        if (node_find(map->node, schema_field_at(map->schema, i).name))
            return true;
    return false;
}

static void help_to_remove(Diag *d, const Frame *map)
{
    Schema schema = map->schema;
    StrVec names = {0};
    size_t count = schema_field_count(schema);
    for (size_t i = 0; count <= WALK_CHOICES_SHOWN && i < count; i++)
        VEC_PUSH(d->arena, &names, schema_field_at(schema, i).name);
    if (names.len)
        diag_help(d, "%s; the fields here are `%.*s`",
                  has_known_key(map) ? "remove it" : "replace it",
                  STR_ARG(str_join(d->arena, names.items, names.len, S("`, `"))));
    else
        diag_help(d, "remove it");
}

/* `kubectl apply` takes out every key whose value is null. Helm and Flux send it as it is. */
static bool may_be_dropped_unsent(const Walk *w, const Pair *key)
{
    bool is_for_helm = w->lint->release->is_chart || w->object->helm_source.len;
    return node_is_null(&key->value) && !is_for_helm && !w->lint->context->is_deployed;
}

void walk_unknown_key(Walk *w, const Frame *map, const Pair *key)
{
    Str name = node_text(&key->key);
    if (w->object->partial && str_starts(name, S("$")))
        return; /* a directive of a strategic merge patch */
    if (report_parser_complaint(w, map, key))
        return;
    Suggestion nearest = {.wanted = name};
    if (w->searches++ < WALK_SEARCH_LIMIT) {
        for (size_t i = 0; i < schema_field_count(map->schema); i++)
            suggest_offer(&nearest, schema_field_at(map->schema, i).name);
        bool is_typo = nearest.best.len && nearest.distance <= 1;
        if (misplaced_in_struct(w, map, key, is_typo))
            return;
        if (!nearest.best.len && !w->outlined)
            nearest.best = str_or(field_for_name_of(w, map, name), longer_name(map, name));
    }

    if (w->outlined && map->parent && (!nearest.best.len || nearest.distance > 1))
        return;
    Str parent = walk_name(w, map), shown = str_excerpt(w->lint->arena, name, 60);
    Diag *d = lint_report_as(w->lint, &check_unknown_field, key->key.span,
                             "%.*s has no field `%.*s`", STR_ARG(parent), STR_ARG(shown));
    if (str_starts(name, S("\xC2\xA0"))) {
        diag_help(d, "the line is indented with no-break spaces (U+00A0): retype them as spaces");
        d->is_stray_key = true;
    } else if (nearest.best.len) {
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest.best));
        d->is_stray_key = !node_find(map->node, nearest.best);
    } else {
        bool has_help = w->searches <= WALK_SEARCH_LIMIT &&
                        (help_with_version(w, d, map, name) || help_with_split_key(d, map, name));
        if (!has_help)
            help_to_remove(d, map);
        walk_help_with_top_level(w, d, map->node);
        d->cause = has_several_strangers(map) ? parent : S("");
    }
    if (w->uncertain && !str_eq_nocase(name, nearest.best)) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "it may be newer than Kubernetes 1.%d, where preflight's tables end",
                  KUBE_NEWEST_LISTED_MINOR);
    } else if (may_be_dropped_unsent(w, key) && !d->is_stray_key) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "it has no value, so `kubectl apply` drops it; `kubectl create` and "
                     "server-side apply refuse it");
    }
}
