/* `generators` and `transformers`. Those of `apiVersion: builtin` are the kustomization's own
 * settings in a longer form. Any other is a program, which we never run. */
#include "kube/kustomize/builder.h"

/* A generator's name and namespace default to those of its metadata. */
static bool generate(Layer *l, Node *settings, bool is_secret)
{
    static const char *const keys[] = {"name", "namespace"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        const Node *own = node_get(node_get(settings, "metadata"), keys[i]);
        if (own && !node_text_at(settings, keys[i]).len)
            tree_set(l->arena, settings, str_from(keys[i]), *own);
    }
    return generate_data(l, settings, NULL, is_secret);
}

static bool run_each(Layer *l, const Node *list, bool (*run)(Layer *, const Node *))
{
    bool ok = true;
    NODE_EACH_ITEM (entry, list)
        ok &= run(l, entry);
    return ok;
}

bool plugin_run(Layer *l, Resource *plugin, Span at)
{
    Node *s = &plugin->root;
    Str kind = str_is(node_text_at(s, "apiVersion"), "builtin") ? plugin->id.kind : S("");
    format_plugin(l, s);
    FieldSpecs specs = configure_read(l, node_get(s, "fieldSpecs"));
    if (STR_IN(kind, "ConfigMapGenerator", "SecretGenerator"))
        return generate(l, s, str_is(kind, "SecretGenerator"));
    if (str_is(kind, "HelmChartInflationGenerator"))
        return chart_inflate(l, s, node_text_at(s, "chartHome"));
    if (str_is(kind, "NamespaceTransformer"))
        return transform_namespace(l, node_at(s, "metadata.namespace"), &specs, s);
    if (STR_IN(kind, "PrefixTransformer", "SuffixTransformer", "PrefixSuffixTransformer"))
        return transform_affix(l, node_get(s, "prefix"), &specs, true) &&
               transform_affix(l, node_get(s, "suffix"), &specs, false);
    if (str_is(kind, "LabelTransformer"))
        return transform_pairs(l, node_get(s, "labels"), &specs);
    if (str_is(kind, "AnnotationsTransformer"))
        return transform_pairs(l, node_get(s, "annotations"), &specs);
    if (str_is(kind, "ImageTagTransformer"))
        return !node_get(s, "imageTag") || transform_image(l, node_get(s, "imageTag"), &specs);
    if (str_is(kind, "ReplicaCountTransformer"))
        return transform_replicas(l, node_get(s, "replica") ? node_get(s, "replica") : s, &specs);
    if (str_is(kind, "PatchTransformer"))
        return patch_any(l, s);
    if (str_is(kind, "PatchJson6902Transformer"))
        return patch_json(l, s, "jsonOp");
    if (str_is(kind, "PatchStrategicMergeTransformer"))
        return run_each(l, node_get(s, "paths"), patch_strategic) &&
               (!node_get(s, "patches") || patch_strategic(l, node_get(s, "patches")));
    if (str_is(kind, "ReplacementTransformer"))
        return run_each(l, node_get(s, "replacements"), replace_fields);
    fault_add(l, KUSTOMIZE_UNKNOWN, at, "the plugin %.*s is not run", STR_ARG(plugin->id.kind));
    return false;
}
