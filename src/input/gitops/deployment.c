/* Both tools edit the folder's kustomization before they build it. The fields that they add keep
 * their spans, so a fault in one is reported in the object that set it. */
#include "input/gitops/deployment.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/tree.h"

ApplicationSources application_sources(Arena *a, const Object *application)
{
    ApplicationSources sources = {0};
    const Node *list = node_at(application->root, "spec.sources");
    NODE_EACH_ITEM (source, list)
        VEC_PUSH(a, &sources, source);
    if (!sources.len && node_at(application->root, "spec.source"))
        VEC_PUSH(a, &sources, node_at(application->root, "spec.source"));
    return sources;
}

SourcePath application_file(Arena *a, const Object *application, const Node *source,
                            const Node *written)
{
    Str path = node_text(written), name, rest;
    str_cut(path, '/', &name, &rest);
    if (str_take_prefix(&name, S("$"))) {
        const Node *list = node_at(application->root, "spec.sources");
        NODE_EACH_ITEM (other, list)
            if (str_eq(node_text_at(other, "ref"), name))
                return (SourcePath){application, written, upstream_of_argo(a, other), rest};
    }
    return (SourcePath){application, written, upstream_of_argo(a, source),
                        path_resolve(a, str_or(node_text_at(source, "path"), S(".")), path)};
}

SourcePath application_folder(Arena *a, const Object *application, const Node *source)
{
    Str path = node_text_at(source, "path");
    bool is_folder = path.len && !node_text_at(source, "chart").len;
    return (SourcePath){application, is_folder ? node_get(source, "path") : NULL,
                        upstream_of_argo(a, source), path};
}

SourcePath kustomization_folder(const Scope *s, const Object *kustomization)
{
    const Node *spec = node_get(kustomization->root, "spec"), *path = node_get(spec, "path");
    return (SourcePath){kustomization, path ? path : kustomization->root,
                        scope_upstream(s, kustomization, node_get(spec, "sourceRef")),
                        node_text(path)};
}

SourcePaths deployment_paths(const Scope *s, const Object *object)
{
    Arena *a = s->arena;
    SourcePaths paths = {0};
    const Node *chart =
        node_at(object->root, str_is(object->kind, "HelmChart") ? "spec" : "spec.chart.spec");
    if (gitops_kind(object) == GITOPS_KUSTOMIZATION)
        VEC_PUSH(a, &paths, kustomization_folder(s, object));
    if (chart && !str_is(node_text_at(chart, "sourceRef.kind"), "HelmRepository"))
        VEC_PUSH(a, &paths,
                 (SourcePath){object, chart,
                              scope_upstream(s, object, node_get(chart, "sourceRef")),
                              node_text_at(chart, "chart")});
    if (gitops_kind(object) != GITOPS_APPLICATION)
        return paths;
    ApplicationSources sources = application_sources(a, object);
    VEC_EACH (source, &sources) {
        const Node *files = node_at(*source, "helm.valueFiles");
        bool are_optional = node_is_true(node_at(*source, "helm.ignoreMissingValueFiles"));
        if (application_folder(a, object, *source).written)
            VEC_PUSH(a, &paths, application_folder(a, object, *source));
        NODE_EACH_ITEM (file, files) {
            SourcePath path = application_file(a, object, *source, file);
            if (str_starts(node_text(file), S("$")) && !are_optional)
                VEC_PUSH(a, &paths, path);
        }
    }
    return paths;
}

static void take(Arena *a, Node *extra, const char *key, const Node *value)
{
    if (node_text(value).len || node_count(value))
        tree_set(a, extra, str_from(key), tree_copy(a, value, NULL));
}

static void take_components(Arena *a, Node *extra, const Node *settings, Str dir)
{
    const Node *names = node_get(settings, "components");
    bool may_be_missing = node_is_true(node_get(settings, "ignoreMissingComponents"));
    NODE_EACH_ITEM (name, names) {
        if (!may_be_missing || file_info(path_join(a, dir, node_text(name))).kind != FILE_MISSING)
            tree_append(a, tree_ensure(a, extra, S("components"), NODE_LIST, names->span), *name);
    }
}

static Node shared_fields(Arena *a, const Node *settings, Span at, Str dir)
{
    Node extra = tree_empty(NODE_MAP, at);
    take(a, &extra, "namePrefix", node_get(settings, "namePrefix"));
    take(a, &extra, "nameSuffix", node_get(settings, "nameSuffix"));
    take(a, &extra, "patches", node_get(settings, "patches"));
    take_components(a, &extra, settings, dir);
    return extra;
}

static Node *add_labels(Arena *a, Node *extra, const Node *pairs)
{
    if (!node_count(pairs))
        return NULL;
    Node *list = tree_ensure(a, extra, S("labels"), NODE_LIST, pairs->span);
    Node *entry = tree_append(a, list, tree_empty(NODE_MAP, pairs->span));
    take(a, entry, "pairs", pairs);
    return entry;
}

const Node *deployment_flux_extra(Arena *a, const Object *kustomization, Str dir)
{
    const Node *spec = node_get(kustomization->root, "spec"), *path = node_get(spec, "path");
    Node extra = shared_fields(a, spec, path ? path->span : object_span(kustomization), dir);
    take(a, &extra, "namespace", node_get(spec, "targetNamespace"));
    take(a, &extra, "images", node_get(spec, "images"));
    add_labels(a, &extra, node_at(spec, "commonMetadata.labels"));
    return arena_copy(a, &extra, sizeof extra);
}

/* `web=registry.test/web:2`, `web:2` or `web@sha256:...`, as `kustomize edit set image` takes it.
 */
static Node image_entry(Arena *a, const Node *written)
{
    Node entry = tree_empty(NODE_MAP, written->span);
    Str old, image, digest, tag = {0};
    bool is_renamed = str_cut(node_text(written), '=', &old, &image);
    str_cut(is_renamed ? image : old, '@', &image, &digest);
    size_t colon = str_find_last_char(image, ':');
    if (colon != STR_NONE && !str_has_char(str_drop(image, colon), '/')) {
        tag = str_drop(image, colon + 1);
        image = str_slice(image, 0, colon);
    }
    const char *const keys[] = {"name", "newName", "newTag", "digest"};
    const Str texts[] = {is_renamed ? old : image, is_renamed ? image : S(""), tag, digest};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (texts[i].len)
            tree_set(a, &entry, str_from(keys[i]), tree_string(texts[i], written->span));
    return entry;
}

const Node *deployment_argo_extra(Arena *a, const Node *source, Str dir)
{
    const Node *settings = node_get(source, "kustomize"), *images = node_get(settings, "images");
    const Node *labels = node_get(settings, "commonLabels");
    Node extra = shared_fields(a, settings, node_get(source, "path")->span, dir);
    take(a, &extra, "namespace", node_get(settings, "namespace"));
    take(a, &extra, "commonAnnotations", node_get(settings, "commonAnnotations"));
    take(a, &extra, "replicas", node_get(settings, "replicas"));
    /* Argo CD takes "3" for a count too. */
    TREE_EACH_ITEM (replicas, tree_get(&extra, "replicas")) {
        Node *count = tree_get(replicas, "count");
        if (node_is_string(count))
            *count = tree_plain(node_text(count), count->span);
    }
    if (!node_is_true(node_get(settings, "labelWithoutSelector")))
        take(a, &extra, "commonLabels", labels);
    else if (node_count(labels))
        take(a, add_labels(a, &extra, labels), "includeTemplates",
             node_get(settings, "labelIncludeTemplates"));
    NODE_EACH_ITEM (image, images)
        tree_append(a, tree_ensure(a, &extra, S("images"), NODE_LIST, images->span),
                    image_entry(a, image));
    return arena_copy(a, &extra, sizeof extra);
}
