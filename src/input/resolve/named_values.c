/* `lint web/values-prod.yaml` and `lint web prod.yaml` both mean `lint web -f ...`. */
#include "base/core/map.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/classify.h"
#include "input/discover/discover.h"
#include "input/resolve/named.h"

static const Node *load(Arena *a, Str path)
{
    Str why;
    YamlError error;
    const Source *source = file_load(a, path, &why);
    return source ? yaml_load(a, source, &error) : NULL;
}

static const Node *load_from_chart(Arena *a, const Input *chart, Str name)
{
    Str path = path_join(a, chart->path, name);
    return file_is_inside(a, path, chart->tree) ? load(a, path) : NULL;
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

typedef struct {
    Arena *arena;
    const Input *chart;
    Str path;
    bool holds_values;
} Question;

/* A chart's folder also holds dashboards, test suites and examples. A file that does not parse, or
 * has only mistyped keys, can show what it is by its name alone. */
static void answer(void *question)
{
    Question *q = question;
    Arena *a = q->arena;
    const Node *root = load(a, q->path);
    if (node_get(root, "apiVersion") && node_get(root, "kind"))
        return;
    q->holds_values = str_contains(str_lower(a, path_base(q->path)), S("values")) ||
                      sets_a_value(a, q->chart, root);
}

static bool is_values_file(const Input *chart, Str path)
{
    if (!classify_is_data_file(path) || file_info(path).kind != FILE_REGULAR)
        return false;
    Scratch scratch;
    GuardFailure failure;
    Question question = {scratch_open(&scratch), chart, path};
    /* A file that is past a limit is applied, which reports the limit. */
    if (!discover_helm_reads(question.arena, chart->path, path) &&
        !guard_run(answer, &question, &failure))
        question.holds_values = true;
    scratch_close(&scratch);
    return question.holds_values;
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
                     Inputs *out)
{
    StrVec values = {0};
    bool wants_defaults = false; /* as in `lint web/values.yaml web/values-prod.yaml` */
    VEC_EACH (path, &chart.named_paths) {
        if (is_values_file(&chart, *path))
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

Inputs named_apply_values(Arena *a, const Options *options, const Inputs *inputs)
{
    const Input *owner = only_named_chart(inputs);
    StrVec beside = {0};
    Inputs rest = {0}, out = {0};
    VEC_EACH (input, inputs) {
        bool is_named_file = input->kind == INPUT_MANIFESTS && input->named;
        if (owner && is_named_file && is_values_file(owner, input->path))
            VEC_PUSH(a, &beside, input->path);
        else
            VEC_PUSH(a, &rest, *input);
    }
    VEC_EACH (input, &rest) {
        if (input->kind == INPUT_CHART && input->named)
            add_runs(a, options, *input, &beside, &out);
        else
            VEC_PUSH(a, &out, *input);
    }
    return out;
}
