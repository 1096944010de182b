/* Flux substitutes in the text that Kustomize prints, where a string has quotes only if it needs
 * them. So `"${PORT}"` becomes a number, whatever quotes it was written with. */
#include "input/gitops/substitute.h"

#include "base/core/buf.h"
#include "base/core/suggest.h"
#include "kube/kustomize/tree.h"

enum { DEFAULT_NESTING_LIMIT = 8, MOST_SUGGESTIONS = 100 };

typedef struct {
    Scope *scope;
    Map values;   /* by name; NULL for one that is defined with a value that we do not know */
    bool is_open; /* a source is not in the tree, and may define any name */
    const Object *object;
    Span at;              /* of the scalar in hand */
    const Node *last_set; /* the value of the variable that was last filled in */
} Variables;

/* A Secret's values would show in the objects that they land in, so they count as unknown. */
static void read_source(Variables *v, const Object *source)
{
    bool is_readable = str_is(source->kind, "ConfigMap") && !node_get(source->root, "sops");
    const Node *maps[] = {node_get(source->root, "data"), node_get(source->root, "stringData")};
    for (size_t i = 0; i < COUNT(maps); i++)
        NODE_EACH_PAIR (pair, maps[i])
            map_put(v->scope->arena, &v->values, node_text(&pair->key),
                    is_readable ? &pair->value : NULL);
    /* An empty one is there for a controller to fill. */
    v->is_open |= !node_count(maps[0]) && !node_count(maps[1]);
}

static void read_variables(Variables *v, const Object *kustomization, const Node *settings)
{
    const Node *sources = node_get(settings, "substituteFrom");
    const Node *own = node_get(settings, "substitute");
    NODE_EACH_ITEM (item, sources) {
        Reference reference = reference_in(kustomization, item, "");
        const Object *source = scope_find(v->scope, &reference);
        if (source)
            read_source(v, source);
        v->is_open |= !source;
    }
    NODE_EACH_PAIR (pair, own)
        map_put(v->scope->arena, &v->values, node_text(&pair->key), &pair->value);
}

static void report_undefined(Variables *v, Str name)
{
    Scope *s = v->scope;
    GitopsFault *fault =
        scope_fault(s, GITOPS_UNDEFINED_VARIABLE, v->object, v->at,
                    "nothing defines `${%.*s}`, so Flux replaces it with nothing", STR_ARG(name));
    Suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < v->values.len && s->faults.len < MOST_SUGGESTIONS; i++)
        suggest_offer(&nearest, v->values.items[i].key);
    if (nearest.best.len)
        fault->help = str_format(s->arena, "did you mean `${%.*s}`?", STR_ARG(nearest.best));
}

static void expand(Variables *v, Str text, Buf *out, int depth);

/* `inside` is `NAME` or `NAME:=default`. False for what is left alone, such as `NAME/a/b`. */
static bool expand_variable(Variables *v, Str inside, Buf *out, int depth)
{
    size_t length = 0;
    while (length < inside.len && (char_is_alnum(inside.ptr[length]) || inside.ptr[length] == '_'))
        length++;
    Str name = str_slice(inside, 0, length), fallback = str_drop(inside, length);
    bool has_default = str_take_prefix(&fallback, S(":=")) || str_take_prefix(&fallback, S(":-")) ||
                       str_take_prefix(&fallback, S("="));
    const Node *value = map_get(&v->values, name);
    bool is_unknown = !value && (v->is_open || map_has(&v->values, name));
    if (!name.len || is_unknown || (fallback.len && !has_default) || depth > DEFAULT_NESTING_LIMIT)
        return false;
    if (!value && !has_default) {
        report_undefined(v, name);
        return false;
    }
    v->last_set = node_text(value).len ? value : NULL;
    if (v->last_set)
        buf_add(out, str_replace(out->arena, node_text(value), S("\n"), S("")));
    else
        expand(v, fallback, out, depth + 1);
    return true;
}

/* Of the `${` that `text` starts with; the text's length if it is not closed. */
static size_t closing_brace(Str text)
{
    size_t at = 1;
    for (size_t open = 0; at < text.len; at++) {
        open += text.ptr[at] == '{';
        if (text.ptr[at] == '}' && --open == 0)
            break;
    }
    return at;
}

static void expand(Variables *v, Str text, Buf *out, int depth)
{
    for (size_t start; (start = str_find(text, S("${"))) != STR_NONE;) {
        bool is_escaped = start > 0 && text.ptr[start - 1] == '$';
        buf_add(out, str_slice(text, 0, start - is_escaped));
        text = str_drop(text, start);
        size_t end = closing_brace(text);
        if (is_escaped || end == text.len ||
            !expand_variable(v, str_slice(text, 2, end), out, depth))
            buf_add(out, str_slice(text, 0, end + 1));
        text = str_drop(text, end + 1);
    }
    buf_add(out, text);
}

static bool is_printed_bare(Str text)
{
    return !strchr("*&!%@`'\"[]{}|>#, ", text.ptr[0]) && !str_has_char(text, '\n') &&
           !str_contains(text, S(": ")) && !str_contains(text, S(" #"));
}

static void move_to(Node *node, Span at)
{
    node->span = at;
    TREE_EACH_ITEM (item, node)
        move_to(item, at);
    NODE_EACH_PAIR (pair, node) {
        move_to((Node *)&pair->key, at);
        move_to((Node *)&pair->value, at);
    }
}

static void fill_scalar(Variables *v, Node *node, bool is_key)
{
    Arena *a = v->scope->arena;
    Str text = node_text(node);
    Buf out = {.arena = a};
    if (!str_contains(text, S("${")))
        return;
    v->at = node->span;
    v->last_set = NULL;
    expand(v, text, &out, 0);
    Str result = str_copy(a, buf_str(&out));
    /* A field that is all one variable is edited where that variable is set. */
    bool is_one_variable = v->last_set && str_eq(result, node_text(v->last_set));
    Span at = is_one_variable ? v->last_set->span : node->span;
    YamlError error;
    bool takes_a_type = !is_key && is_printed_bare(text) && !text_is_open(result);
    const Node *typed = takes_a_type ? yaml_load(a, source_new(a, S(""), result), &error) : NULL;
    *node = typed ? tree_copy(a, typed, NULL) : tree_string(result, at);
    move_to(node, at);
}

static void fill(Variables *v, Node *node)
{
    node->lacks = 0;
    if (node_is_scalar(node)) {
        fill_scalar(v, node, false);
        return;
    }
    TREE_EACH_ITEM (item, node)
        fill(v, item);
    NODE_EACH_PAIR (pair, node) {
        fill_scalar(v, (Node *)&pair->key, true);
        fill(v, (Node *)&pair->value);
    }
}

/* A CRD's descriptions lose such text too, and nobody misses it. */
static bool is_left_alone(const Object *object)
{
    const char *key = "kustomize.toolkit.fluxcd.io/substitute";
    return str_is(node_text(node_get(node_at(object->root, "metadata.labels"), key)), "disabled") ||
           str_is(node_text(node_get(node_at(object->root, "metadata.annotations"), key)),
                  "disabled") ||
           str_is(object->kind, "CustomResourceDefinition");
}

void substitute_variables(Scope *s, const Object *kustomization, KustomizeBuild *build)
{
    Arena *a = s->arena;
    const Node *settings = node_at(kustomization->root, "spec.postBuild");
    Variables v = {s};
    read_variables(&v, kustomization, settings);
    if (!v.values.len && !str_is(node_text_at(settings, "substituteStrategy"), "Always"))
        return;
    VEC_EACH (built, &build->objects) {
        v.object = object_new(a, built->root, built->document);
        if (is_left_alone(v.object))
            continue;
        Node *copy = NEW(a, Node);
        *copy = tree_copy(a, built->root, NULL);
        fill(&v, copy);
        built->root = copy;
    }
}
