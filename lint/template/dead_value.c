/* Keys that values.yaml offers and no branch of any template reads. When in doubt, it is silent. */
#include "lint/chart/schema_keys.h"
#include "lint/chart/unread_keys.h"
#include "lint/template/key_comment.h"
#include "lint/template/static.h"

extern const Check check_undefined_value;

enum { MOST_HINTS = 20 }; /* each looks at every read */
enum { RIVAL_WEIGHT = 5, MOST_APART = 4, MOST_NAMED = 40 };

/* What the templates' text names, beyond what the analysis of their use has followed. */
typedef struct {
    Map words;     /* in text that may be run, though we do not see how */
    Map whole;     /* dotted paths that such text reads, perhaps with all that is below them */
    Map paths;     /* every dotted path that is written out, to its FieldRead */
    Map last_keys; /* of those paths */
} Mentions;

static bool is_in_path(char c)
{
    return char_is_alnum(c) || c == '_' || c == '.';
}

/* Adds `a.b` for each `.Values.a.b`. */
static void add_paths(Arena *a, Map *paths, Str text)
{
    for (size_t at; (at = str_find(text, S(".Values."))) != STR_NONE;) {
        text = str_drop(text, at + strlen(".Values."));
        size_t end = 0;
        while (end < text.len && is_in_path(text.ptr[end]))
            end++;
        map_add(a, paths, str_slice(text, 0, end));
    }
}

/* A helper whose name is computed, and text that a template gives to `tpl`, may read anything that
 * they name. */
static void add_unfollowed(Lint *lint, const Usage *usage, const FieldReads *reads, Mentions *out)
{
    Arena *a = lint->arena;
    bool computes_names = false;
    Map listed = {0}; /* `include "library.init" (list . "app.settings")` hands a helper over */
    VEC_EACH (call, &reads->calls) {
        bool is_include = str_is((*call)->as.call.name, "include");
        for (size_t i = 0; i < (*call)->arg_count; i++) {
            const Expr *arg = (*call)->args[i];
            if (arg->kind != EXPR_CONSTANT || arg->as.constant.kind != VALUE_STRING)
                continue;
            unread_keys_add_words(a, &out->words, value_str(arg->as.constant));
            if (!is_include || i > 0)
                map_add(a, &listed, value_str(arg->as.constant));
        }
        if (is_include && (*call)->arg_count)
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
            is_followed &= !computes_names && !is_named && !map_has(&listed, helper->name.name);
        }
        if (!is_followed && !file->unit->repeat) {
            unread_keys_add_words(a, &out->words, file->source->text);
            add_paths(a, &out->whole, file->source->text);
        }
    }
}

static Mentions mentions_of(Lint *lint, const Usage *usage, const FieldReads *reads)
{
    Arena *a = lint->arena;
    Mentions mentions = {0};
    add_unfollowed(lint, usage, reads, &mentions);
    VEC_EACH (read, &reads->list) {
        if (!read->is_value || !read->keys.len)
            continue;
        map_put(a, &mentions.paths, str_join(a, read->keys.items, read->keys.len, S(".")), read);
        map_add(a, &mentions.last_keys, read->keys.items[read->keys.len - 1]);
    }
    return mentions;
}

static bool may_be_read(const Mentions *mentions, const UnreadKey *unread)
{
    Str path = unread->path;
    for (size_t dot; (dot = str_find_last_char(path, '.')) != STR_NONE;) {
        path = str_slice(path, 0, dot);
        if (map_has(&mentions->whole, path))
            return true;
    }
    return map_has(&mentions->words, unread->entry->key);
}

/* `# image: {{ .Values.extras.image }}` offers `extras` for the user's own text for `tpl`. */
static Map paths_in_examples(Arena *a, const Source *values)
{
    Map written = {0}, paths = {0};
    add_paths(a, &written, values->text);
    MAP_EACH (each, &written) {
        Str path = each->key;
        while (path.len && map_add(a, &paths, path)) {
            size_t dot = str_find_last_char(path, '.');
            path = str_slice(path, 0, dot == STR_NONE ? 0 : dot);
        }
    }
    return paths;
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

static bool is_section(const UnreadKey *unread)
{
    return unread->entry->value.kind == VALUE_MAP && unread->entry->value.as.map->len;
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

/* `scaffold_version: 0.2` or `team: web`, at the top and like no key that a template reads. A
 * switch, a blank and a key of the README are there to be set. */
static bool may_be_for_a_tool(const Mentions *mentions, const UnreadKey *unread)
{
    Value value = unread->entry->value;
    bool is_constant = value.kind == VALUE_INT || value.kind == VALUE_FLOAT ||
                       (value.kind == VALUE_STRING && value.len);
    return is_constant && !unread->parent.len && !key_is_in_readme(unread->key) &&
           !map_has(&mentions->last_keys, unread->entry->key);
}

static void weigh(Diag *d, const Mentions *mentions, const UnreadKey *unread)
{
    const FieldRead *in_helper = map_get(&mentions->paths, unread->path);
    if (in_helper) {
        d->severity = SEVERITY_NOTE;
        diag_label(d, in_helper->expr->span, "this chart never gets here, though a parent may");
    } else if (may_be_for_a_tool(mentions, unread)) {
        d->severity = SEVERITY_NOTE;
        diag_note(d, "it may be there for another tool");
    }
}

static void report(Lint *lint, const Mentions *mentions, const UnreadKey *unread,
                   const FieldRead *stand_in)
{
    Diag *d =
        lint_report(lint, unread->key, "no template reads %s`%.*s`, so setting it does nothing",
                    is_section(unread) ? "anything of " : "", STR_ARG(unread->path));
    if (!stand_in) {
        weigh(d, mentions, unread);
        return;
    }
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

static void report_all(Lint *lint, const FieldReads *reads, const Mentions *mentions,
                       const Map *by_parent)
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
            report(lint, mentions, *unread,
                   hints++ < MOST_HINTS ? find_stand_in(lint->arena, reads, *unread) : NULL);
    }
}

/* The items of a list repeat one key, and an alias gives one line several paths. */
static Str cause_of(Arena *a, const UnreadKey *unread)
{
    Str list, rest;
    if (str_cut(unread->path, '[', &list, &rest))
        return dotted_below(a, list, unread->entry->key);
    return str_format(a, "%u", unread->key.start);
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
    Mentions mentions = mentions_of(lint, usage, reads);
    Map examples = paths_in_examples(lint->arena, root->chart->values_source), causes = {0};
    Diags undefined = static_diags_of(lint, &check_undefined_value, reads);
    Map by_parent = {0};
    VEC_EACH (unread, &keys.list) {
        if (may_be_read(&mentions, unread) || map_has(&usage->loose, unread->entry->key) ||
            map_has(&examples, unread->path) || is_for_another_chart(root, unread))
            continue;
        if (schema_keys_added(unread->key)) {
            unread->key =
                schema_keys_place(lint_shared(lint, "values schema", load_schema), unread->path);
            if (!unread->key.source)
                continue;
        } else if (key_is_said_to_be_dead(lint->arena, unread->key, is_section(unread)) ||
                   is_explained(&undefined, unread) ||
                   !map_add(lint->arena, &causes, cause_of(lint->arena, unread))) {
            continue;
        }
        Siblings *siblings = MAP_ENSURE(lint->arena, &by_parent, unread->parent, Siblings);
        VEC_PUSH(lint->arena, siblings, unread);
    }
    report_all(lint, reads, &mentions, &by_parent);
}

const Check check_dead_value = {
    .id = "dead-value",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "values.yaml or its schema offers a key that no template reads",
    .why = "Users set it, Helm takes it, and nothing changes. Often a template reads another "
           "component's key of the same name. It is silent for maps that are passed on whole, keys "
           "of subcharts, anchors, names in text for `tpl`, and keys whose comment says that they "
           "are deprecated, unused or only documentation. It is a note for a key that only a "
           "helper for other charts reads, and for a lone constant at the top, which may be there "
           "for another tool.",
    .bad = "# values.yaml has worker.extraArgs\nargs: {{ toJson .Values.gc.extraArgs }}",
    .good = "args: {{ toJson .Values.worker.extraArgs }}",
    .help = "use it in a template, or remove it",
    .on_reads = visit,
};
