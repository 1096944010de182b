/* A HelmRelease, as Flux's helm-controller and source-controller read it. */
#include "base/core/encoding.h"
#include "base/crypto/digest.h"
#include "base/os/path.h"
#include "input/gitops/install.h"
#include "kube/kustomize/tree.h"

enum { RELEASE_NAME_LIMIT = 53, NAME_HASH_LENGTH = 12 };

static Str release_name(Arena *a, const Object *release)
{
    Str target = node_text_at(release->root, "spec.targetNamespace");
    Str name = target.len ? str_join(a, (Str[]){target, release->name}, 2, S("-")) : release->name;
    name = str_or(node_text_at(release->root, "spec.releaseName"), name);
    if (name.len <= RELEASE_NAME_LIMIT)
        return name;
    return str_format(a, "%.*s-%.*s", RELEASE_NAME_LIMIT - NAME_HASH_LENGTH - 1, name.ptr,
                      NAME_HASH_LENGTH, digest_hex(a, DIGEST_SHA256, name).ptr);
}

static void read_settings(Install *install)
{
    const Object *release = install->owner;
    const Node *spec = node_get(release->root, "spec"), *first = node_get(spec, "install");
    Options *options = &install->options;
    options->release = release_name(install->scope->arena, release);
    options->namespace = str_or(node_text_at(spec, "targetNamespace"), release->namespace);
    options->create_namespace = node_is_true(node_get(first, "createNamespace"));
    options->no_hooks = node_is_true(node_get(first, "disableHooks"));
    options->skip_tests = !node_is_true(node_at(spec, "test.enable"));
    options->skip_schema_validation = node_is_true(node_get(first, "disableSchemaValidation"));
    options->skip_crds =
        node_is_true(node_get(first, "skipCRDs")) || str_is(node_text_at(first, "crds"), "Skip");
    options->take_ownership = !node_is_true(node_get(first, "disableTakeOwnership"));
    options->install.or_install = options->install.reset_values = true;
    options->install.wait = !node_is_true(node_get(first, "disableWait"));
    install->post_renderers = node_get(spec, "postRenderers");
}

static const Object *find_source(Install *install, const Object *owner, const Node *node)
{
    Reference reference = reference_in(owner, node, "");
    const Object *source = scope_find(install->scope, &reference);
    if (!source)
        install->why_not = str_format(install->scope->arena,
                                      "the repository does not say which %.*s `%.*s` is meant",
                                      STR_ARG(reference.kind), STR_ARG(reference.name));
    return source;
}

static void read_registry(Install *install, const Node *spec)
{
    Str url = str_strip_suffix(node_text_at(spec, "url"), S("/"));
    const Node *ref = node_get(spec, "ref");
    ChartRequest *request = &install->request;
    request->name = path_base(url);
    request->repository = str_slice(url, 0, str_find_last_char(url, '/'));
    request->version = node_text_at(ref, "semver");
    request->tag = node_text_at(ref, "digest");
    if (!request->tag.len && !request->version.len)
        request->tag = str_or(node_text_at(ref, "tag"), S("latest"));
}

/* `spec` is a HelmChart's, or the template for one in a HelmRelease. */
static void read_chart(Install *install, const Object *owner, const Node *spec)
{
    const Node *name = node_get(spec, "chart"), *reference = node_get(spec, "sourceRef");
    install->source = spec;
    if (!node_text(name).len)
        return;
    if (owner == install->owner)
        install->at = name->span;
    if (str_is(node_text_at(reference, "kind"), "HelmRepository")) {
        const Object *source = find_source(install, owner, reference);
        if (source)
            install->request = (ChartRequest){node_text(name), node_text_at(spec, "version"),
                                              node_text_at(source->root, "spec.url")};
        return;
    }
    install->upstream = scope_upstream(install->scope, owner, reference);
    Str path;
    PathState state = scope_locate(
        install->scope, &(SourcePath){owner, name, install->upstream, node_text(name)}, &path);
    if (state == PATH_FOUND)
        install->path = path;
    else if (state == PATH_UNKNOWN)
        install->why_not = S(WHY_ELSEWHERE);
}

void flux_read_release(Install *install)
{
    const Node *spec = node_get(install->owner->root, "spec"), *ref = node_get(spec, "chartRef");
    read_settings(install);
    if (!node_get(ref, "name")) {
        read_chart(install, install->owner, node_at(spec, "chart.spec"));
        return;
    }
    install->at = node_get(ref, "name")->span;
    const Object *source = find_source(install, install->owner, ref);
    if (source && str_is(source->kind, "HelmChart"))
        read_chart(install, source, node_get(source->root, "spec"));
    else if (source && str_is(source->kind, "OCIRepository"))
        read_registry(install, node_get(source->root, "spec"));
    else if (source)
        install->why_not = S(WHY_ELSEWHERE);
}

/* These files take the place of the chart's values.yaml. Usually that is the first of them, and
 * then it can stay where it is. */
static void add_values_files(Install *install)
{
    Arena *a = install->scope->arena;
    const Node *files = node_get(install->source, "valuesFiles");
    bool is_optional = node_is_true(node_get(install->source, "ignoreMissingValuesFiles"));
    bool is_published = install->request.name.len > 0;
    Str folder = is_published ? S("") : node_text_at(install->source, "chart");
    Str own = path_join(a, path_join(a, S("/"), folder), S("values.yaml"));
    bool keeps_own = str_eq(path_join(a, S("/"), node_text(node_item(files, 0))), own);
    if (!is_published && !install->path.len)
        return;
    if (install->chart && node_count(files) && !keeps_own)
        install->chart->values.len = 0;
    for (size_t i = keeps_own; node_item(files, i); i++) {
        const Node *name = node_item(files, i);
        if (is_published)
            install_add_chart_file(install, name, is_optional);
        else
            install_add_file(install, &(SourcePath){install->owner, name, install->upstream,
                                                    node_text(name), is_optional});
    }
}

static void keep_secret(Install *install, const Node *node)
{
    if (node_is_string(node))
        VEC_PUSH(install->scope->arena, &install->secrets, node_text(node));
    NODE_EACH_ITEM (item, node)
        keep_secret(install, item);
    NODE_EACH_PAIR (pair, node)
        keep_secret(install, &pair->value);
}

static void report_missing_key(Install *install, const Node *item, const Object *holder, Str key)
{
    const Node *at = node_get(item, node_get(item, "valuesKey") ? "valuesKey" : "name");
    GitopsFault *fault =
        scope_fault(install->scope, GITOPS_MISSING_REFERENCE, install->owner, at->span,
                    "the %.*s `%.*s` has no key `%.*s`, so Flux installs nothing",
                    STR_ARG(holder->kind), STR_ARG(holder->name), STR_ARG(key));
    fault->help = S("name one of its keys with `valuesKey`");
    fault->is_proved = !holder->partial;
}

typedef enum { ENTRY_READ, ENTRY_ABSENT, ENTRY_HIDDEN } EntryState;

static EntryState read_entry(Install *install, const Node *item, Node *out)
{
    Reference reference = reference_in(install->owner, item, "");
    const Object *holder = reference.name.len ? scope_find(install->scope, &reference) : NULL;
    const Node *root = holder ? holder->root : NULL;
    const Node *data = node_get(root, "data"), *plain = node_get(root, "stringData");
    /* An empty one is there for a controller to fill. */
    if (!node_count(data) && !node_count(plain))
        return ENTRY_HIDDEN;
    Str key = str_or(node_text_at(item, "valuesKey"), S("values.yaml")), bytes;
    const Node *entry = node_find(node_find(plain, key) ? plain : data, key);
    if (!entry && !node_is_true(node_get(item, "optional")) && !text_is_open(key)) {
        report_missing_key(install, item, holder, key);
        return ENTRY_HIDDEN;
    }
    if (!entry)
        return ENTRY_ABSENT;
    if (node_get(root, "sops"))
        return ENTRY_HIDDEN;
    *out = *entry;
    if (str_is(holder->kind, "Secret") && !node_find(plain, key)) {
        if (!base64_decode(install->scope->arena, node_text(entry), &bytes, NULL))
            return ENTRY_HIDDEN;
        *out = tree_string(bytes, entry->span);
    }
    /* A file that was encrypted before a generator put it into a Secret. */
    return str_contains(node_text(out), S("ENC[AES256_GCM")) ? ENTRY_HIDDEN : ENTRY_READ;
}

/* Flux hands `path=value` to the parser of --set, and to that of --set-string if it has quotes. */
static void set_target(Install *install, const Node *item, const Node *entry)
{
    Str text = node_text(entry);
    SetKind kind = node_is_true(node_get(item, "literal")) ? SET_LITERAL : SET_TYPED;
    bool is_quoted =
        text.len > 1 && strchr("'\"", text.ptr[0]) && text.ptr[text.len - 1] == text.ptr[0];
    if (kind == SET_TYPED && is_quoted) {
        kind = SET_STRING;
        text = str_slice(text, 1, text.len - 1);
    }
    install_set(install, kind, node_get(item, "targetPath"), text, entry->span);
}

static void add_values_from(Install *install, const Node *item)
{
    Node entry = tree_string(UNKNOWN_VALUE, item->span);
    EntryState state = read_entry(install, item, &entry);
    bool is_secret = str_is(node_text_at(item, "kind"), "Secret");
    if (state == ENTRY_ABSENT)
        return;
    if (node_text_at(item, "targetPath").len) {
        /* One value of a Secret is a password as a rule, and no check needs to see it. */
        if (state == ENTRY_HIDDEN || is_secret)
            entry = tree_string(UNKNOWN_VALUE, item->span);
        set_target(install, item, &entry);
    } else if (state == ENTRY_HIDDEN) {
        install->unknown_values =
            str_format(install->scope->arena, "the %.*s `%.*s`",
                       STR_ARG(node_text_at(item, "kind")), STR_ARG(node_text_at(item, "name")));
    } else {
        const Node *values = install_add_text(install, &entry);
        if (is_secret)
            keep_secret(install, values);
    }
}

/* `values` win over `valuesFrom`, except where that has a `targetPath`. */
void flux_gather_values(Install *install)
{
    const Node *spec = node_get(install->owner->root, "spec"), *list = node_get(spec, "valuesFrom");
    add_values_files(install);
    NODE_EACH_ITEM (item, list)
        if (!node_text_at(item, "targetPath").len)
            add_values_from(install, item);
    install_add_values(install, node_get(spec, "values"));
    NODE_EACH_ITEM (item, list)
        if (node_text_at(item, "targetPath").len)
            add_values_from(install, item);
}
