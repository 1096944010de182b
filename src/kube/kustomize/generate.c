/* `configMapGenerator` and `secretGenerator`. */
#include "base/core/encoding.h"
#include "base/core/utf8.h"
#include "base/os/path.h"
#include "kube/kustomize/builder.h"

typedef struct {
    Layer *layer;
    bool is_secret;
    Span name;
    Node data, binary_data;
    Map keys;
} Generator;

/* Kustomize breaks it into lines, and the hash covers them. */
static Str wrapped_base64(Arena *a, Str bytes)
{
    enum { LINE = 70 };
    Str encoded = base64_encode(a, bytes);
    Buf out = {.arena = a};
    if (encoded.len < LINE)
        return encoded;
    for (; encoded.len; encoded = str_drop(encoded, LINE))
        buf_printf(&out, "%.*s\n", STR_ARG(str_slice(encoded, 0, LINE)));
    return buf_str(&out);
}

static bool add_value(Generator *g, Str key, Str value, Span at)
{
    Arena *a = g->layer->arena;
    if (!map_add(a, &g->keys, key))
        return refuse(g->layer, at, "this generator has the key `%.*s` twice",
                      STR_ARG(str_excerpt(a, key, 60)));
    bool is_binary = !g->is_secret && utf8_find_invalid(value) != STR_NONE;
    Str text = g->is_secret || is_binary ? wrapped_base64(a, value) : value;
    tree_add(a, is_binary ? &g->binary_data : &g->data,
             (Pair){tree_string(key, at), tree_string(text, at)});
    return true;
}

static bool add_env_file(Generator *g, const Node *name)
{
    Str text;
    if (!load_bytes(g->layer, node_text(name), name->span, &text))
        return false;
    if (utf8_find_invalid(text) != STR_NONE)
        return refuse(g->layer, name->span, "this file is not UTF-8, which Kustomize refuses");
    text = str_strip_prefix(text, S("\xEF\xBB\xBF"));
    for (Str line, key, value; str_next_line(&text, &line);) {
        str_cut(str_trim_left(line), '=', &key, &value);
        if (key.len && key.ptr[0] != '#' && !add_value(g, key, value, name->span))
            return false;
    }
    return true;
}

/* A secret's literal is shown by its generator's name, so that no finding quotes its line. */
static bool add_literal(Generator *g, const Node *literal)
{
    Span at = g->is_secret ? g->name : literal->span;
    Str key, value;
    if (!str_cut(node_text(literal), '=', &key, &value) || !key.len)
        return refuse(g->layer, at, "each of the `literals` must read key=value");
    Str quote = str_slice(value, 0, 1);
    if (value.len > 1 && STR_IN(quote, "\"", "'") && str_ends(value, quote))
        value = str_slice(value, 1, value.len - 1);
    return add_value(g, key, value, at);
}

static bool add_file(Generator *g, const Node *source)
{
    Str key, path, bytes;
    if (!str_cut(node_text(source), '=', &key, &path)) {
        path = key;
        key = path_base(path_clean(g->layer->arena, path));
    }
    if (!key.len || !path.len || str_has_char(path, '='))
        return refuse(g->layer, source->span, "each of the `files` must read path or key=path");
    return load_bytes(g->layer, path, source->span, &bytes) &&
           add_value(g, key, bytes, source->span);
}

static bool add_sources(Generator *g, const Node *entry)
{
    const Node *envs = node_get(entry, "envs"), *env = node_get(entry, "env");
    const Node *literals = node_get(entry, "literals"), *files = node_get(entry, "files");
    bool ok = true;
    NODE_EACH_ITEM (name, envs)
        ok &= add_env_file(g, name);
    if (node_text(env).len)
        ok &= add_env_file(g, env);
    NODE_EACH_ITEM (literal, literals)
        ok &= add_literal(g, literal);
    NODE_EACH_ITEM (file, files)
        ok &= add_file(g, file);
    return ok;
}

/* Adds, as strings, the pairs of `from`'s map `key` that `into`'s lacks. */
static void inherit(Arena *a, Node *into, const Node *from, const char *key)
{
    const Node *pairs = node_get(from, key);
    if (!node_pair_at(pairs, 0))
        return;
    Node *map = tree_ensure(a, into, str_from(key), NODE_MAP, pairs->span);
    Map own = {0};
    NODE_EACH_PAIR (pair, map)
        map_add(a, &own, node_text(&pair->key));
    NODE_EACH_PAIR (pair, pairs)
        if (!map_has(&own, node_text(&pair->key)))
            tree_add(a, map,
                     (Pair){pair->key, tree_string(node_text(&pair->value), pair->value.span)});
}

static bool has_option(const Node *own, const Node *shared, const char *key)
{
    return node_is_true(node_get(own, key)) || node_is_true(node_get(shared, key));
}

static Resource *make_object(Generator *g, const Node *entry, const Node *shared_options)
{
    Arena *a = g->layer->arena;
    const Node *options = node_get(entry, "options"), *type = node_get(entry, "type");
    Node root = tree_empty(NODE_MAP, g->name), metadata = root;
    tree_set(a, &metadata, S("name"), *node_get(entry, "name"));
    if (node_text_at(entry, "namespace").len)
        tree_set(a, &metadata, S("namespace"), *node_get(entry, "namespace"));
    inherit(a, &metadata, options, "labels");
    inherit(a, &metadata, shared_options, "labels");
    inherit(a, &metadata, options, "annotations");
    inherit(a, &metadata, shared_options, "annotations");

    tree_set(a, &root, S("apiVersion"), tree_string(S("v1"), g->name));
    tree_set(a, &root, S("kind"),
             tree_string(g->is_secret ? S("Secret") : S("ConfigMap"), g->name));
    tree_set(a, &root, S("metadata"), metadata);
    if (g->is_secret)
        tree_set(a, &root, S("type"),
                 node_text(type).len ? *type : tree_string(S("Opaque"), g->name));
    if (g->data.len || g->is_secret)
        tree_set(a, &root, S("data"), g->data);
    if (g->binary_data.len)
        tree_set(a, &root, S("binaryData"), g->binary_data);
    if (has_option(options, shared_options, "immutable"))
        tree_set(a, &root, S("immutable"), tree_plain(S("true"), g->name));

    Resource *r = resource_new(a, root);
    r->is_generated = true;
    r->needs_hash = !has_option(options, shared_options, "disableNameSuffixHash");
    return r;
}

/* The new object takes the old one's place, names and history. */
static void succeed(Arena *a, Resource *old, Resource *new, bool merges)
{
    Node *metadata = resource_metadata(a, new);
    const Node *before = resource_metadata(a, old);
    inherit(a, metadata, before, "labels");
    inherit(a, metadata, before, "annotations");
    tree_set(a, metadata, S("name"), tree_string(old->id.name, resource_span(old)));
    tree_remove(metadata, S("namespace"));
    if (old->id.namespace.len)
        tree_set(a, metadata, S("namespace"), *node_get(before, "namespace"));
    if (merges) {
        inherit(a, &new->root, &old->root, "data");
        inherit(a, &new->root, &old->root, "binaryData");
        if (!node_count(node_get(&new->root, "data")))
            tree_remove(&new->root, S("data"));
    }
    old->root = new->root;
    if (!merges) {
        old->document = new->document;
        old->is_generated = true;
    }
    old->needs_hash &= new->needs_hash;
    old->is_open = new->is_open || (merges && old->is_open);
}

static bool absorb(Layer *l, Resource *new, const Node *entry)
{
    const Node *behavior = node_get(entry, "behavior");
    bool merges = str_is(node_text(behavior), "merge");
    bool follows = merges || str_is(node_text(behavior), "replace");
    Resources found = pile_find(l, &new->id);
    Str title = resource_title(l->arena, new);
    if (found.len == 1 && follows) {
        succeed(l->arena, found.items[0], new, merges);
        return true;
    }
    if (found.len > 1)
        return refuse(l, new->document, "the build has several of %.*s", STR_ARG(title));
    if (found.len)
        return refuse(l, new->document,
                      "the build has %.*s already; set `behavior` to merge or replace",
                      STR_ARG(title));
    if (follows && !l->pile->is_incomplete)
        return refuse(l, behavior->span, "the build has no %.*s to %.*s, in this namespace",
                      STR_ARG(title), STR_ARG(node_text(behavior)));
    new->is_open |= merges;
    return pile_add(l, new, new->document);
}

bool generate_data(Layer *l, const Node *entry, const Node *shared_options, bool is_secret)
{
    const Node *name = node_get(entry, "name");
    if (!node_text(name).len)
        return refuse(l, entry->span, "this generator needs a `name`");
    Node empty = tree_empty(NODE_MAP, name->span);
    Generator g = {l, is_secret, name->span, empty, empty};
    bool is_whole = add_sources(&g, entry);
    Resource *r = make_object(&g, entry, shared_options);
    r->is_open = !is_whole;
    return absorb(l, r, entry);
}
