/* Keys that values.yaml offers and no branch of any template reads. When in doubt, it is silent. */
#include "lint/chart/schema_keys.h"
#include "lint/chart/unread_keys.h"
#include "lint/template/static.h"

extern const Check check_undefined_value;

enum { MOST_HINTS = 20 }; /* each looks at every read */
enum { RIVAL_WEIGHT = 5, MOST_APART = 4, MOST_NAMED = 40 };

/* A helper whose name is computed, and text that a template gives to `tpl`, may read anything that
 * they name. */
static Map unfollowed_words(Lint *lint, const Usage *usage, const FieldReads *reads)
{
    Arena *a = lint->arena;
    Map words = {0};
    bool computes_names = false;
    VEC_EACH (call, &reads->calls) {
        for (size_t i = 0; i < (*call)->arg_count; i++) {
            const Expr *arg = (*call)->args[i];
            if (arg->kind == EXPR_CONSTANT && arg->as.constant.kind == VALUE_STRING)
                unread_keys_add_words(a, &words, value_str(arg->as.constant));
        }
        if (str_is((*call)->as.call.name, "include") && (*call)->arg_count)
            computes_names |= (*call)->args[0]->kind != EXPR_CONSTANT;
    }
    VEC_EACH (file, &lint->chart->engine->templates) {
        bool is_followed = file->role != HELM_PARTIAL || file->parsed->root->is_empty;
        for (size_t i = 0; i < file->parsed->define_count; i++) {
            const Template *helper = file->parsed->defines[i];
            if (usage_reaches(usage, helper))
                continue;
            /* Text in the values can call one too. */
            bool is_named = str_contains(
                lint->chart->engine->units.items[0]->chart->values_source->text, helper->name.name);
            is_followed &= !computes_names && !is_named;
        }
        if (!is_followed && !file->unit->repeat)
            unread_keys_add_words(a, &words, file->source->text);
    }
    return words;
}

/* `global` and `exports` are for other charts, and `enabled` for a parent's `condition`. */
static bool is_for_another_chart(const HelmUnit *root, const UnreadKey *unread)
{
    Str top, rest;
    str_cut(unread->path, '.', &top, &rest);
    VEC_EACH (dependency, &root->chart->metadata.dependencies)
        if (str_eq(dependency->name, top) || str_eq(dependency->alias, top))
            return true;
    VEC_EACH (child, &root->children)
        if (str_eq((*child)->name, top))
            return true;
    return STR_IN(top, "global", "exports", "tags", "enabled");
}

/* Where the comment lines begin that stand right above the line at `start`. */
static uint32_t comments_above(const Source *source, uint32_t start)
{
    while (start) {
        Span above = source_line_at(source, start - 1);
        if (!str_starts(str_trim_left(span_text(above)), S("#")))
            break;
        start = above.start;
    }
    return start;
}

/* The comment lines above a key, and its own line. */
static Str comment_of(Span key)
{
    Span line = source_line_at(key.source, key.start);
    return str_slice(key.source->text, comments_above(key.source, line.start), line.end);
}

/* A section's heading may stand one blank line above it, and its first line often speaks for all of
 * it: `enabled: false  # documentation only`. */
static Str heading_of_section(Span key)
{
    const Source *source = key.source;
    Span line = source_line_at(source, key.start);
    Span above = source_line_at(source, line.start ? line.start - 1 : 0);
    uint32_t start = str_trim(span_text(above)).len ? line.start : above.start;
    size_t line_break = str_find_char(str_drop(source->text, line.start), '\n');
    if (line_break != STR_NONE)
        line = source_line_at(source, line.start + (uint32_t)line_break + 1);
    return str_slice(source->text, comments_above(source, start), line.end);
}

static bool says_any(Arena *a, Str comment, const char *const *phrases, size_t count)
{
    Str lower = str_lower(a, comment);
    for (size_t i = 0; i < count; i++)
        if (str_contains(lower, str_from(phrases[i])))
            return true;
    return false;
}

static bool is_section(const UnreadKey *unread)
{
    return unread->entry->value.kind == VALUE_MAP && unread->entry->value.as.map->len;
}

/* The author knows that no template reads it. A bare "documentation" is mostly a link to some. */
static bool is_said_to_be_dead(Arena *a, const UnreadKey *unread)
{
    static const char *const retired[] = {"deprecated", "unused",  "not used",        "no longer",
                                          "no effect",  "ignored", "not implemented", "@ignore"};
    static const char *const for_readers[] = {"documentation only",     "only documentation",
                                              "only for documentation", "documentation purpose",
                                              "section documents",      "informational only",
                                              "information only",       "reference only"};
    static const char *const for_others[] = {"not actually used",    "not read by",
                                             "used by the parent",   "read by the parent",
                                             "used by the umbrella", "read by the umbrella"};
    Str own = comment_of(unread->key);
    Str wider = is_section(unread) ? heading_of_section(unread->key) : own;
    return says_any(a, own, retired, COUNT(retired)) ||
           says_any(a, own, for_others, COUNT(for_others)) ||
           says_any(a, wider, for_readers, COUNT(for_readers));
}

static bool lies_below(const FieldRead *read, Str parent)
{
    Str key;
    for (size_t i = 0; str_next(&parent, '.', &key); i++)
        if (i == read->keys.len || !str_eq(read->keys.items[i], key))
            return false;
    return true;
}

/* Above zero if many more of a file's reads lie below `parent` than beside `read`. */
static long affinity(Arena *a, const FieldReads *reads, const FieldRead *read, Str parent)
{
    Str rival = str_join(a, read->keys.items, read->keys.len - 1, S("."));
    long lead = 0;
    VEC_EACH (other, &reads->list) {
        if (!other->is_value || other->expr->span.source != read->expr->span.source)
            continue;
        if (lies_below(other, parent))
            lead++;
        else if (other->keys.len == read->keys.len && lies_below(other, rival) && rival.len)
            lead -= RIVAL_WEIGHT;
    }
    return lead;
}

/* `gc.extraArgs`, in the file that is otherwise about `worker`. */
static const FieldRead *find_stand_in(Arena *a, const FieldReads *reads, const UnreadKey *unread)
{
    const FieldRead *best = NULL;
    long best_lead = 0;
    size_t tried = 0;
    VEC_EACH (read, &reads->list) {
        if (!read->is_value || !read->keys.len || !unread->parent.len)
            continue;
        if (!str_eq(read->keys.items[read->keys.len - 1], unread->entry->key) ||
            lies_below(read, unread->parent))
            continue;
        long lead = tried++ < MOST_HINTS ? affinity(a, reads, read, unread->parent) : 0;
        if (lead > best_lead) {
            best = read;
            best_lead = lead;
        }
    }
    return best;
}

/* Where undefined-value points at a key, it knows which name the template has for it. */
static bool is_explained(const Diags *undefined, const UnreadKey *unread)
{
    VEC_EACH (d, &undefined->list)
        VEC_EACH (label, &(*d)->labels)
            if (label->at.start >= unread->key.start &&
                label->at.start < MAX(unread->key.end, unread->value.end))
                return true;
    return false;
}

static void report(Lint *lint, const UnreadKey *unread, const FieldRead *stand_in)
{
    Diag *d =
        lint_report(lint, unread->key, "no template reads %s`%.*s`, so setting it does nothing",
                    is_section(unread) ? "anything of " : "", STR_ARG(unread->path));
    if (!stand_in)
        return;
    Str other = str_join(lint->arena, stand_in->keys.items, stand_in->keys.len, S("."));
    diag_label(d, stand_in->expr->span, "`%.*s` is read here instead", STR_ARG(other));
    diag_help(d, "read `%.*s` there, or remove it", STR_ARG(unread->path));
}

typedef VEC(const UnreadKey *) Siblings;

static int by_place(const void *left, const void *right)
{
    uint32_t a = (*(const UnreadKey *const *)left)->key.start,
             b = (*(const UnreadKey *const *)right)->key.start;
    return (a > b) - (a < b);
}

/* So many in one map have one cause, such as a template that is gone. */
static void report_together(Lint *lint, const Siblings *siblings)
{
    const UnreadKey *first = siblings->items[0];
    StrVec others = {0};
    for (size_t i = 1; i < siblings->len; i++)
        VEC_PUSH(lint->arena, &others, siblings->items[i]->entry->key);
    Diag *d = lint_report(
        lint, first->key,
        "no template reads `%.*s`, nor %zu keys beside it, so setting them does nothing",
        STR_ARG(first->path), others.len);
    diag_note(d, "the others are %.*s",
              STR_ARG(strvec_list_some(lint->arena, &others, MOST_NAMED)));
    diag_help(d, "use them in a template, or remove them");
}

static void report_all(Lint *lint, const FieldReads *reads, const Map *by_parent)
{
    size_t hints = 0;
    MAP_EACH (parent, by_parent) {
        Siblings *siblings = parent->value;
        sort_items(siblings->items, siblings->len, sizeof(const UnreadKey *), by_place);
        if (siblings->len > MOST_APART) {
            report_together(lint, siblings);
            continue;
        }
        VEC_EACH (unread, siblings)
            report(lint, *unread,
                   hints++ < MOST_HINTS ? find_stand_in(lint->arena, reads, *unread) : NULL);
    }
}

static void *load_schema(Lint *lint, Arena *a)
{
    return (void *)schema_keys_load(a, lint->chart->engine->units.items[0]);
}

static void visit(Lint *lint, const FieldReads *reads)
{
    const HelmEngine *engine = lint->chart->engine;
    const HelmUnit *root = engine->units.items[0];
    /* A chart that reads no value at all keeps its values.yaml for some other tool. */
    if (!root->chart->values_source || !reads->list.len || !unread_keys_can_be_told(engine))
        return;
    const Usage *usage = lint_chart_usage(lint);
    if (!usage || !usage->complete || usage->lacks_helper || usage->root.is_rewritten)
        return;
    UnreadKeys keys = unread_keys(lint, usage, schema_keys_add(lint->arena, root), value_nil());
    if (!keys.list.len)
        return;
    Map words = unfollowed_words(lint, usage, reads), places = {0};
    Diags undefined = static_diags_of(lint, &check_undefined_value, reads);
    Map by_parent = {0};
    VEC_EACH (unread, &keys.list) {
        Str key = unread->entry->key, place = {(const char *)&unread->key.start, sizeof(uint32_t)};
        if (map_has(&words, key) || map_has(&usage->loose, key) ||
            is_for_another_chart(root, unread))
            continue;
        if (schema_keys_added(unread->key)) {
            unread->key =
                schema_keys_place(lint_shared(lint, "values schema", load_schema), unread->path);
            if (!unread->key.source)
                continue;
        } else if (is_said_to_be_dead(lint->arena, unread) || is_explained(&undefined, unread) ||
                   !map_add(lint->arena, &places, place)) {
            continue; /* `places`: an alias gives one line several paths */
        }
        Siblings *siblings = MAP_ENSURE(lint->arena, &by_parent, unread->parent, Siblings);
        VEC_PUSH(lint->arena, siblings, unread);
    }
    report_all(lint, reads, &by_parent);
}

const Check check_dead_value = {
    .id = "dead-value",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "values.yaml or its schema offers a key that no template reads",
    .why = "Users set it, Helm takes it, and nothing changes. Often a template reads another "
           "component's key of the same name. It is silent for maps that are passed on whole, keys "
           "of subcharts, anchors, names in text for `tpl`, and keys whose comment says that they "
           "are deprecated, unused or only documentation.",
    .bad = "# values.yaml has worker.extraArgs\nargs: {{ toJson .Values.gc.extraArgs }}",
    .good = "args: {{ toJson .Values.worker.extraArgs }}",
    .help = "use it in a template, or remove it",
    .on_reads = visit,
};
