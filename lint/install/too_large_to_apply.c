/* Client-side `kubectl apply` copies each object, as JSON, into one of its own annotations. */
#include "base/archive/stream.h"
#include "lint/install/steps.h"

enum { ANNOTATIONS_LIMIT = 256 << 10 };

/* Go also escapes `<`, `>` and `&`, with six bytes each. */
static size_t string_size(Str text)
{
    size_t size = text.len + 2;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '"' || c == '\\' || c == '\n' || c == '\t' || c == '\r')
            size += 1;
        else if (c == '<' || c == '>' || c == '&')
            size += 5;
    }
    return size;
}

static size_t json_size(const Node *node)
{
    if (node_is_string(node))
        return string_size(node_text(node));
    if (node_is_null(node))
        return strlen("null");
    if (node_is_scalar(node))
        return node->len;
    size_t size = node_count(node) ? 1 : 2;
    NODE_EACH_ITEM (item, node)
        size += json_size(item) + 1;
    NODE_EACH_PAIR (pair, node)
        size += json_size(&pair->key) + json_size(&pair->value) + 2;
    return size;
}

/* JSON is seldom twice as long as its YAML, unless an alias repeats a part. */
static bool may_be_large(const Object *object)
{
    Str text = span_text(object->document);
    return text.len > ANNOTATIONS_LIMIT / 2 || str_contains(text, S(": &"));
}

static void visit(Lint *lint, const Object *object)
{
    const InstallOptions *flags = &lint->context->options->install;
    bool is_helms = lint->release->is_chart && !flags->is_template_only;
    if (!may_be_large(object) || is_helms || object->live || str_is(flags->server_side, "true"))
        return;
    size_t size = json_size(object->root);
    if (size <= ANNOTATIONS_LIMIT)
        return;
    Diag *d = lint_report(lint, object_span(object),
                          "%.*s is too large for `kubectl apply`, unless it is given --server-side",
                          STR_ARG(object_title(lint->arena, object)));
    diag_note(d, "kubectl copies its %s of JSON into an annotation, and those may take 256 KiB",
              size_text(lint->arena, size).ptr);
    if (!str_is(flags->server_side, "false"))
        d->severity = SEVERITY_NOTE;
}

const Check check_too_large_to_apply = {
    .id = "too-large-to-apply",
    .severity = SEVERITY_ERROR,
    .summary = "an object is too large for client-side `kubectl apply`",
    .why = "`kubectl apply` keeps a copy of the object in an annotation, and the server takes 256 "
           "KiB of those. Helm, `kubectl create` and server-side apply keep none. It is a note, "
           "unless `--server-side false` says that the object is applied on the client.",
    .bad = "# kubectl apply -f large-crd.yaml",
    .good = "# kubectl apply --server-side -f large-crd.yaml",
    .help = "apply it with `kubectl apply --server-side`",
    .on_given_object = visit,
};
