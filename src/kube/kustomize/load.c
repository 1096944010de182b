/* Reads the files and the inline texts that a kustomization names, and records faults. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/builder.h"
#include "kube/kustomize/retype.h"

static KustomizeFault *record(Layer *l, KustomizeFaultKind kind, Span at, Str message)
{
    KustomizeBuild *result = l->builder->result;
    VEC_PUSH(l->arena, &result->faults, (KustomizeFault){kind, at, message});
    return &result->faults.items[result->faults.len - 1];
}

KustomizeFault *fault_add(Layer *l, KustomizeFaultKind kind, Span at, const char *format, ...)
{
    return record(l, kind, at, STR_FORMAT_REST(l->arena, format));
}

bool refuse(Layer *l, Span at, const char *format, ...)
{
    record(l, KUSTOMIZE_REFUSED, at, STR_FORMAT_REST(l->arena, format));
    return false;
}

Node layer_copy(Layer *l, const Node *node)
{
    Node copy = tree_copy(l->arena, node, &l->builder->nodes);
    if (l->builder->nodes > KUSTOMIZE_NODE_LIMIT)
        guard_fail("its build grows past %d YAML nodes", KUSTOMIZE_NODE_LIMIT);
    return copy;
}

void note_secrets(Layer *l, const Node *node)
{
    if (node_is_scalar(node))
        VEC_PUSH(l->arena, &l->builder->result->secrets, *node);
    NODE_EACH_ITEM (item, node)
        note_secrets(l, item);
    NODE_EACH_PAIR (pair, node)
        note_secrets(l, &pair->value);
}

/* https://host/x, git@host:org/repo, github.com/org/repo. */
static bool is_remote(Str path)
{
    Str host, rest;
    str_cut(path, '/', &host, &rest);
    bool has_user = str_has_char(host, '@') && rest.len;
    return str_contains(path, S("://")) || has_user || str_starts(path, S("git::")) ||
           str_eq_nocase(host, S("github.com")) || str_starts(host, S("github.com:"));
}

/* With no repository around it, the tree is only the folder that was named, and `../base` lies
 * outside. Kustomize's own rule then holds: any folder, and the files below a kustomization. */
static bool may_read(Layer *l, Str real)
{
    Str tree = l->builder->options->tree;
    if (file_is_inside(l->arena, real, tree))
        return true;
    if (file_link_info(path_join(l->arena, tree, S(".git"))).kind != FILE_MISSING)
        return false;
    if (l->builder->options->outside_file == OUTSIDE_FILE_ALLOWED)
        return true;
    return file_info(real).kind == FILE_DIRECTORY || file_is_inside(l->arena, real, l->real_dir);
}

/* False if the file may not be used. A folder is a base, which may be anywhere. */
static bool passes_restrictor(Layer *l, Str name, Span at, Str real)
{
    OutsideFile rule = l->builder->options->outside_file;
    bool is_refused = rule == OUTSIDE_FILE_REFUSED;
    bool minds = is_refused || (rule == OUTSIDE_FILE_DOUBTED && may_read(l, real));
    if (!minds || path_within(real, l->real_dir) || file_info(real).kind == FILE_DIRECTORY)
        return true;
    KustomizeFault *fault = fault_add(
        l, is_refused ? KUSTOMIZE_REFUSED : KUSTOMIZE_RESTRICTED, at,
        "`%.*s` is outside this kustomization's folder, which kubectl refuses", STR_ARG(name));
    fault->help = S("move it here or into a base, or pass `--load-restrictor LoadRestrictionsNone` "
                    "if Flux or that flag builds this");
    return !is_refused;
}

bool load_locate(Layer *l, Str name, Span at, Str *path, Str *real)
{
    *path = path_resolve(l->arena, l->dir, name);
    if (!file_real_path(l->arena, path_resolve(l->arena, l->real_dir, name), real)) {
        if (is_remote(name)) {
            fault_add(l, KUSTOMIZE_UNKNOWN, at, "a remote base or file is not fetched");
            return false;
        }
        KustomizeFault *fault = fault_add(l, KUSTOMIZE_REFUSED, at, "there is no `%.*s`",
                                          STR_ARG(str_excerpt(l->arena, name, 200)));
        fault->missing_path = path_resolve(l->arena, l->real_dir, name);
        fault->help = S("add it, or mend the path; it is relative to this kustomization");
        return false;
    }
    if (!passes_restrictor(l, name, at, *real))
        return false;
    if (!may_read(l, *real)) {
        fault_add(l, KUSTOMIZE_UNKNOWN, at, "a path that leads out of the tree is not read");
        return false;
    }
    /* `..` after a link leads elsewhere than the text of the path says. */
    Str as_written;
    if (!file_real_path(l->arena, *path, &as_written) || !str_eq(as_written, *real))
        *path = *real;
    return true;
}

static bool locate_file(Layer *l, Str name, Span at, Str *path)
{
    Str real;
    if (!load_locate(l, name, at, path, &real))
        return false;
    if (file_info(real).kind == FILE_DIRECTORY)
        return refuse(l, at, "`%.*s` is a folder, where Kustomize needs a file", STR_ARG(name));
    return true;
}

static bool cannot_read(Layer *l, Span at, Str why)
{
    fault_add(l, KUSTOMIZE_UNREADABLE, at, "this file was not read: %.*s", STR_ARG(why));
    return false;
}

bool load_bytes(Layer *l, Str name, Span at, Str *bytes)
{
    Str path, why;
    if (!locate_file(l, name, at, &path))
        return false;
    return file_read(l->arena, path, FILE_SIZE_LIMIT, bytes, &why) || cannot_read(l, at, why);
}

typedef struct {
    YamlDocuments documents;
    bool is_broken;
} ParsedFile;

static ParsedFile *parse_file(Layer *l, const Source *source, bool are_resources)
{
    KustomizeBuild *result = l->builder->result;
    ParsedFile *file = NEW(l->arena, ParsedFile);
    VEC_PUSH(l->arena, &result->sources, source);
    for (Span rest = source_span(source), text; yaml_next_document(&rest, &text);) {
        YamlError error;
        if (yaml_load_all(l->arena, text, &file->documents, &error))
            continue;
        VEC_PUSH(l->arena, &result->syntax_errors, error);
        file->is_broken = true;
    }
    VEC_EACH (document, &file->documents) {
        KustomizeDocument read = {*document};
        if (are_resources)
            retype_duplicates(l->arena, &read);
        document->root = read.parsed.root;
        VEC_PUSH(l->arena, &result->documents, read);
    }
    return file;
}

static void copy_documents(Layer *l, const YamlDocuments *documents, Trees *out)
{
    VEC_EACH (document, documents)
        if (!node_is_null(document->root))
            VEC_PUSH(l->arena, out, layer_copy(l, document->root));
}

bool load_path(Layer *l, Str path, Span at, bool are_resources, Trees *out)
{
    ParsedFile *file = map_get(&l->builder->files, path);
    if (!file) {
        Str why;
        const Source *source = file_load(l->arena, path, &why);
        if (!source)
            return cannot_read(l, at, why);
        file = parse_file(l, source, are_resources);
        map_put(l->arena, &l->builder->files, path, file);
    }
    copy_documents(l, &file->documents, out);
    return !file->is_broken;
}

bool load_file(Layer *l, const Node *name, bool are_resources, Trees *out)
{
    Str path;
    return locate_file(l, node_text(name), name->span, &path) &&
           load_path(l, path, name->span, are_resources, out);
}

/* Where the lines of an inline text stand in the kustomization. */
typedef struct {
    const Source *text;
    Span scalar;
    VEC(uint32_t) starts; /* by line; empty unless it is a `|` block */
} Inlay;

static Inlay inlay_new(Arena *a, const Node *scalar)
{
    Inlay inlay = {source_new(a, S("patch"), node_text(scalar)), scalar->span};
    Str written = span_text(scalar->span), text = node_text(scalar), outer, inner;
    if (!str_starts(written, S("|")) || !str_next_line(&written, &outer))
        return inlay;
    while (str_next_line(&written, &outer) && str_next_line(&text, &inner)) {
        size_t end = (size_t)(outer.ptr + outer.len - scalar->span.source->text.ptr);
        VEC_PUSH(a, &inlay.starts, (uint32_t)(end - MIN(inner.len, outer.len)));
    }
    return inlay;
}

static uint32_t outer_offset(const Inlay *inlay, uint32_t offset)
{
    size_t line = source_position(inlay->text, offset).line - 1;
    if (line >= inlay->starts.len)
        return inlay->scalar.end;
    uint32_t column = offset - source_line_at(inlay->text, offset).start;
    return MIN(inlay->starts.items[line] + column, inlay->scalar.end);
}

static Span outer_span(const Inlay *inlay, Span inner)
{
    if (!inlay->starts.len)
        return inlay->scalar;
    return (Span){inlay->scalar.source, outer_offset(inlay, inner.start),
                  outer_offset(inlay, inner.end)};
}

static void move_spans(const Inlay *inlay, Node *node)
{
    node->span = outer_span(inlay, node->span);
    TREE_EACH_ITEM (item, node)
        move_spans(inlay, item);
    TREE_EACH_PAIR (pair, node) {
        move_spans(inlay, &pair->key);
        move_spans(inlay, &pair->value);
    }
}

bool load_inline(Layer *l, const Node *text, Trees *out)
{
    Inlay inlay = inlay_new(l->arena, text);
    YamlDocuments documents = {0};
    YamlError error;
    if (!yaml_load_all(l->arena, source_span(inlay.text), &documents, &error))
        return refuse(l, outer_span(&inlay, error.at), "this inline text is no YAML: %.*s",
                      STR_ARG(yaml_error_cause(&error)));
    size_t first = out->len;
    copy_documents(l, &documents, out);
    for (size_t i = first; i < out->len; i++) {
        /* While the spans still show how each key was written. A list is a JSON patch. */
        if (node_is_map(&out->items[i]))
            retype_object(l->arena, &out->items[i]);
        move_spans(&inlay, &out->items[i]);
    }
    return true;
}

bool load_rendered(Layer *l, Span text, Trees *out)
{
    YamlDocuments documents = {0};
    YamlError error;
    bool ok = yaml_load_all(l->arena, text, &documents, &error);
    if (!ok)
        VEC_PUSH(l->arena, &l->builder->result->syntax_errors, error);
    copy_documents(l, &documents, out);
    return ok;
}

static Span first_line_of(const Node *node)
{
    return node_is_map(node) && node->len ? node->pairs[0].key.span : node->span;
}

static bool add_object(Layer *l, Node *root, Resources *out)
{
    if (!node_is_map(root))
        return refuse(l, root->span, "Kustomize needs an object here, and this is %s",
                      node_kind_name(root));
    if (root->len == 0)
        return true;
    Str kind = node_text_at(root, "kind");
    Node *items = tree_get(root, "items");
    if (!kind.len)
        return refuse(l, first_line_of(root), "this has no `kind`, so Kustomize refuses it");
    if (str_ends(kind, S("List")) && items) {
        bool ok = true;
        TREE_EACH_ITEM (item, items)
            ok &= add_object(l, item, out);
        return ok;
    }
    if (!str_ends(kind, S("List")) && !node_text_at(root, "metadata.name").len)
        return refuse(l, node_get(root, "kind")->span,
                      "this %.*s has no `metadata.name`, so Kustomize refuses it", STR_ARG(kind));
    VEC_PUSH(l->arena, out, resource_new(l->arena, *root));
    return true;
}

bool load_objects(Layer *l, Trees *documents, Resources *out)
{
    bool ok = true;
    VEC_EACH (root, documents) {
        retype_object(l->arena, root);
        ok &= add_object(l, root, out);
    }
    return ok;
}

bool load_is_inline(const Node *entry)
{
    Str text = node_text(entry);
    return !text.len || str_has_char(text, '\n') || str_starts(text, S("{"));
}
