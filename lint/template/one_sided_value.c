/* A chart keeps one workload in two files, as a Deployment and as a StatefulSet say, and a value
 * was added to only one of them. */
#include "lint/template/static.h"
#include "syntax/yaml/line.h"

enum { MOST_FORMS = 3 };    /* of one workload: there are three kinds */
enum { FEWEST_SHARED = 8 }; /* values, for two files to be copies of each other */
enum { MOST_NAMED = 10 };

/* A file that writes one workload. */
typedef struct {
    Str kind, name; /* as they are written */
    Span pod;       /* the pod template */
    Span kind_line;
    Map paths; /* the values that it reads, to the first FieldRead in the pod, or else NULL */
} Form;

typedef VEC(Form *) Forms;

/* NULL unless the file has one `kind:`, which is a workload's. */
static Form *form_of(Arena *a, const Source *source)
{
    Form form = {0};
    Str rest = source->text, line;
    while (str_next_line(&rest, &line)) {
        uint32_t start = line.ptr - source->text.ptr;
        bool is_in_spec = str_leading(line, ' ') == 2 && line.len > 2 && char_is_alnum(line.ptr[2]);
        if (str_starts(line, S("kind:"))) {
            if (form.kind.len)
                return NULL;
            form.kind = str_trim(yaml_line_read(line).value);
            form.kind_line = span_of(source, start, start + line.len);
        } else if (!form.name.len && str_starts(line, S("  name:"))) {
            form.name = str_trim(line);
        } else if (str_starts(line, S("  template:"))) {
            form.pod = span_of(source, start, source->text.len);
        } else if (is_in_spec && form.pod.source) {
            form.pod.end = MIN(form.pod.end, start);
        }
    }
    bool is_workload = STR_IN(form.kind, "Deployment", "StatefulSet", "DaemonSet");
    return is_workload && form.name.len && form.pod.source ? arena_copy(a, &form, sizeof form)
                                                           : NULL;
}

static Str loose_key(Arena *a, Str key)
{
    return str_concat(a, S("."), key);
}

/* Files each value under the forms that read it. `elsewhere` gets those that other files read,
 * and `.key` for a key that is read from something unknown. */
static void sort_reads(Arena *a, const FieldReads *reads, const Map *by_file, Map *elsewhere)
{
    VEC_EACH (read, &reads->list) {
        if (!read->keys.len) {
            const Expr *e = read->expr;
            if (e->kind == EXPR_FIELD)
                map_add(a, elsewhere, loose_key(a, e->as.field.names[e->as.field.count - 1].name));
            continue;
        }
        Span at = read->expr->span;
        Str path = str_join(a, read->keys.items, read->keys.len, S("."));
        Form *form = map_get(by_file, at.source->path);
        if (!form) {
            map_add(a, elsewhere, path);
            continue;
        }
        MapEntry *entry = map_entry(a, &form->paths, path);
        if (!entry->value && at.start >= form->pod.start && at.start < form->pod.end)
            entry->value = (void *)read;
    }
}

/* The form may reach the value through a map around it, which it hands to a helper. */
static bool may_read(Lint *lint, const Form *form, const Map *elsewhere, const FieldRead *read)
{
    for (StrVec keys = read->keys; keys.len; keys.len--) {
        Str path = str_join(lint->arena, keys.items, keys.len, S("."));
        if (map_has(&form->paths, path) || map_has(elsewhere, path))
            return true;
    }
    return map_has(elsewhere, loose_key(lint->arena, read->keys.items[read->keys.len - 1]));
}

/* `extraEnv: []` invites the user to add to the pod. Switches and names, such as `existingClaim`,
 * often belong to one kind, and so does all below a key such as `statefulSet`. */
static bool is_for_any_kind(Lint *lint, const Form *form, const FieldRead *read, Str path)
{
    const Value *preset = reads_preset(lint, read);
    bool is_collection = preset && (preset->kind == VALUE_LIST || preset->kind == VALUE_MAP);
    return is_collection && !value_truth(*preset) &&
           !str_contains(str_lower(lint->arena, path), str_lower(lint->arena, form->kind));
}

/* `if not .Values.stateful` or `if eq .Values.kind "DaemonSet"` above its `kind:`. Without that on
 * either side, the two run side by side. */
static bool is_an_alternative(const Form *form)
{
    Str above = str_slice(form->pod.source->text, 0, form->kind_line.start), word;
    while (str_next_word(&above, &word))
        if (STR_IN(str_drop(word, str_leading(word, '(')), "not", "eq", "ne"))
            return true;
    return false;
}

static bool are_copies(const Form *one, const Form *other)
{
    size_t shared = 0;
    if (!is_an_alternative(one) && !is_an_alternative(other))
        return false;
    MAP_EACH (path, &one->paths)
        shared += map_has(&other->paths, path->key);
    return !str_eq(one->kind, other->kind) && shared >= FEWEST_SHARED &&
           3 * shared >= 2 * MIN(one->paths.len, other->paths.len);
}

static void compare(Lint *lint, const Form *lacking, const Form *other, const Map *elsewhere)
{
    StrVec lost = {0};
    const FieldRead *first = NULL;
    MAP_EACH (path, &other->paths) {
        const FieldRead *read = path->value;
        if (!read || !is_for_any_kind(lint, other, read, path->key) ||
            may_read(lint, lacking, elsewhere, read))
            continue;
        first = first ? first : read;
        VEC_PUSH(lint->arena, &lost, str_format(lint->arena, "`%.*s`", STR_ARG(path->key)));
    }
    if (!first)
        return;
    Diag *d = lint_report(
        lint, lacking->kind_line, "as a %.*s this workload ignores %.*s, which it takes as a %.*s",
        STR_ARG(lacking->kind), STR_ARG(strvec_list_some(lint->arena, &lost, MOST_NAMED)),
        STR_ARG(other->kind));
    diag_label(d, first->expr->span, "the %.*s reads %.*s here", STR_ARG(other->kind),
               STR_ARG(lost.items[0]));
    diag_help(d, "copy those lines into this file");
}

static void check_forms(Lint *lint, const Forms *forms, const Map *elsewhere)
{
    VEC_EACH (lacking, forms)
        VEC_EACH (other, forms)
            if (are_copies(*lacking, *other))
                compare(lint, *lacking, *other, elsewhere);
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Arena *a = lint->arena;
    Map by_file = {0}, by_name = {0}, elsewhere = {0};
    VEC_EACH (file, &lint->chart->engine->templates) {
        bool is_own = !file->unit->parent && file->parsed && file->role == HELM_MANIFEST;
        Form *form = is_own ? form_of(a, file->parsed->source) : NULL;
        if (!form)
            continue;
        Forms *namesakes = MAP_ENSURE(a, &by_name, form->name, Forms);
        VEC_PUSH(a, namesakes, form);
        map_put(a, &by_file, file->parsed->source->path, form);
    }
    if (by_name.len == by_file.len)
        return;
    sort_reads(a, reads, &by_file, &elsewhere);
    MAP_EACH (name, &by_name) {
        const Forms *forms = name->value;
        if (forms->len <= MOST_FORMS)
            check_forms(lint, forms, &elsewhere);
    }
}

const Check check_one_sided_value = {
    .id = "one-sided-value",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "a value reaches a workload's pods as one kind, and not as the other",
    .why = "The chart can run one workload as a Deployment, StatefulSet or DaemonSet, from files "
           "that are copies of each other. One lacks a value, so it is lost when a user switches "
           "kinds. Only lists and maps that values.yaml leaves empty for the user are judged.",
    .bad = "# deployment.yaml\nenv: {{ toJson .Values.env }}\n# statefulset.yaml has no env",
    .good = "# deployment.yaml and statefulset.yaml\nenv: {{ toJson .Values.env }}",
    .on_reads = visit,
};
