/* `lint web/values-prod.yaml` and `lint web prod.yaml` both mean `lint web -f ...`. */
#include "base/core/map.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/classify.h"
#include "input/discover/discover.h"
#include "input/resolve/named.h"

static const Node *load_from_chart(Arena *a, const Input *chart, Str name)
{
    Str path = path_join(a, chart->path, name), why;
    YamlError error;
    const Source *source = file_is_inside(a, path, chart->tree) ? file_load(a, path, &why) : NULL;
    return source ? yaml_load(a, source, &error) : NULL;
}

/* Whether the file has a key of the chart's values.yaml, or one for a dependency. */
static bool sets_a_value(Arena *a, const Input *chart, const Node *file)
{
    const Node *defaults = load_from_chart(a, chart, S("values.yaml"));
    NODE_EACH_PAIR (pair, defaults)
        if (node_find(file, node_text(&pair->key)))
            return true;
    const Node *dependencies = node_get(load_from_chart(a, chart, S("Chart.yaml")), "dependencies");
    NODE_EACH_ITEM (dependency, dependencies)
        if (node_find(file,
                      str_or(node_text_at(dependency, "alias"), node_text_at(dependency, "name"))))
            return true;
    return node_get(file, "global");
}

typedef enum {
    ROLE_OTHER,   /* a manifest, a template, or one of the chart's own files */
    ROLE_UNCLEAR, /* a dashboard, a test suite, or values whose keys are all mistyped */
    ROLE_VALUES,
} FileRole;

typedef struct {
    Arena *arena;
    const Input *chart;
    Str path;
    FileRole role;
} Question;

static FileRole role_of_text(const Question *q, const Source *source)
{
    Arena *a = q->arena;
    YamlError error;
    const Node *root = yaml_load(a, source, &error);
    bool is_object = root ? node_get(root, "apiVersion") && node_get(root, "kind")
                          : classify_mentions_object(source->text);
    if (is_object)
        return ROLE_OTHER;
    if (str_contains(str_lower(a, path_base(q->path)), S("values")))
        return ROLE_VALUES;
    if (!root)
        return classify_is_template(source->text, &error.at) ? ROLE_OTHER : ROLE_VALUES;
    return sets_a_value(a, q->chart, root) ? ROLE_VALUES : ROLE_UNCLEAR;
}

static void answer(void *question)
{
    Question *q = question;
    Str why;
    const Source *source = file_load(q->arena, q->path, &why);
    if (source)
        q->role = role_of_text(q, source);
}

/* A file that cannot be read is taken for values: applying it then reports the cause. */
static FileRole role_of(const Input *chart, Str path)
{
    if (!classify_is_data_file(path) || file_info(path).kind != FILE_REGULAR)
        return ROLE_OTHER;
    Scratch scratch;
    GuardFailure failure;
    Question question = {scratch_open(&scratch), chart, path, ROLE_VALUES};
    if (discover_helm_reads(question.arena, chart->path, path))
        question.role = ROLE_OTHER;
    else
        guard_run(answer, &question, &failure);
    scratch_close(&scratch);
    return question.role;
}

/* NULL if none is named, or several: then a file outside them is not clearly for one. */
static const Input *only_named_chart(const Inputs *inputs)
{
    const Input *found = NULL;
    VEC_EACH (input, inputs) {
        if (input->kind != INPUT_CHART || !input->named)
            continue;
        if (found)
            return NULL;
        found = input;
    }
    return found;
}

static void add_runs(Arena *a, const Options *options, Input chart, const StrVec *beside,
                     Inputs *out, Report *report)
{
    StrVec values = {0};
    bool wants_defaults = false; /* as in `lint web/values.yaml web/values-prod.yaml` */
    VEC_EACH (path, &chart.named_paths) {
        FileRole role = role_of(&chart, *path);
        if (role == ROLE_UNCLEAR)
            report_unchecked(
                report, *path,
                "it sets none of the chart's values; to apply it anyway, pass it with -f");
        if (role == ROLE_VALUES)
            VEC_PUSH(a, &values, *path);
        else
            wants_defaults |= !str_eq(*path, chart.path);
    }
    VEC_APPEND(a, &values, beside);
    if (options->mode == MODE_CHECK || values.len == 0) {
        chart.values = values;
        VEC_PUSH(a, out, chart);
        return;
    }
    if (wants_defaults)
        VEC_PUSH(a, out, chart);
    VEC_EACH (path, &values) {
        chart.values = (StrVec){path, 1, 1};
        VEC_PUSH(a, out, chart);
    }
}

Inputs named_apply_values(Arena *a, const Options *options, const Inputs *inputs, Report *report)
{
    const Input *owner = only_named_chart(inputs);
    StrVec beside = {0};
    Inputs rest = {0}, out = {0};
    VEC_EACH (input, inputs) {
        bool is_named_file = input->kind == INPUT_MANIFESTS && input->named;
        if (owner && is_named_file && role_of(owner, input->path) == ROLE_VALUES)
            VEC_PUSH(a, &beside, input->path);
        else
            VEC_PUSH(a, &rest, *input);
    }
    VEC_EACH (input, &rest) {
        if (input->kind == INPUT_CHART && input->named)
            add_runs(a, options, *input, &beside, &out, report);
        else
            VEC_PUSH(a, &out, *input);
    }
    return out;
}
