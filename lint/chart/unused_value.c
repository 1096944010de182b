/* Keys in the user's values that no branch of any template reads. When in doubt, it is silent. */
#include "base/core/suggest.h"
#include "diag/secrets/names.h"
#include "lint/chart/unread_keys.h"

enum { MOST_SUGGESTIONS = 100 }; /* each searches every key that is read */

typedef struct {
    Lint *lint;
    size_t reported;
    Arena *arena;
    const Usage *usage;
    Map switches;
} Search;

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
            return dotted_below(s->arena, next.path, key);
        MAP_EACH (child, &next.slot->children)
            VEC_PUSH(s->arena, &queue,
                     (Pending){child->value, dotted_below(s->arena, next.path, child->key)});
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

static void report(Search *s, const UnreadKey *unread)
{
    const ValueEntry *entry = unread->entry;
    Str parent = unread->parent;
    Diag *d =
        lint_report(s->lint, unread->key, "no template reads `%.*s`, so setting it does nothing",
                    STR_ARG(unread->path));
    if (++s->reported > MOST_SUGGESTIONS)
        return;
    Suggestion nearest = {.wanted = entry->key};
    VEC_EACH (slot, &unread->siblings)
        MAP_EACH (child, &(*slot)->children)
            suggest_offer(&nearest, child->key);
    MAP_EACH (path, &s->switches) {
        Str key = str_drop(path->key, parent.len ? parent.len + 1 : 0);
        if (str_eq(dotted_below(s->arena, parent, key), path->key))
            suggest_offer(&nearest, key);
    }
    Str better = nearest.best.len ? dotted_below(s->arena, parent, nearest.best)
                                  : find_elsewhere(s, entry->key);
    if (better.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(better));
    if (key_holds_secret(nearest.best))
        d->at.source = without_value(s->arena, unread->value);
}

/* The usage has what the root chart's `reads` lack: subcharts, and values that are passed on. */
static void visit(Lint *lint, const struct FieldReads *reads)
{
    (void)reads;
    const HelmEngine *engine = lint->chart->engine;
    Value given = lint->chart->given;
    if (given.as.map->len == 0 || !unread_keys_can_be_told(engine))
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
    UnreadKeys keys = unread_keys(lint, usage, given, engine->units.items[0]->defaults);
    Search s = {.lint = lint, .arena = lint->arena, .usage = usage, .switches = keys.switches};
    VEC_EACH (unread, &keys.list)
        report(&s, unread);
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
