/* Builds one kustomization, and those that it includes, in Kustomize's order of steps. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/builder.h"

static void build_layer(Layer *l);

typedef bool Step(Layer *l, const Node *entry);

/* A step that fails while gathering leaves objects out. */
static void gather_each(Layer *l, const char *key, Step *step)
{
    const Node *list = node_get(l->settings, key);
    NODE_EACH_ITEM (entry, list)
        if (!step(l, entry))
            l->pile->is_incomplete = true;
}

/* One that fails while changing them may have been meant to complete any. */
static void settle(Layer *l, bool ok)
{
    if (!ok)
        pile_open(l->pile);
}

static void change_each(Layer *l, const char *key, Step *step)
{
    const Node *list = node_get(l->settings, key);
    NODE_EACH_ITEM (entry, list)
        settle(l, step(l, entry));
}

/* Leaves `settings` NULL unless there is something to go on with. */
static bool read_settings(Layer *l, const StrVec *files, Span at)
{
    Str path = files->items[0];
    Trees documents = {0};
    if (!file_is_inside(l->arena, path, l->real_dir) &&
        !file_is_inside(l->arena, path, l->builder->options->tree)) {
        fault_add(l, KUSTOMIZE_UNKNOWN, at, "`%.*s` leads out of the tree", STR_ARG(path));
        return false;
    }
    if (!load_path(l, path, at, false, &documents))
        return false;
    if (!documents.len) {
        Span start = {source_new(l->arena, path, S(""))};
        VEC_PUSH(l->arena, &documents, tree_empty(NODE_MAP, start));
    }
    if (files->len > 1)
        refuse(l, documents.items->span,
               "this folder also has `%.*s`, and Kustomize takes only one",
               STR_ARG(path_base(files->items[1])));
    bool ok = format_kustomization(l, documents.items);
    l->settings = node_is_map(documents.items) ? documents.items : NULL;
    l->is_component = str_is(node_text_at(l->settings, "kind"), "Component");
    return ok;
}

static bool may_enter(Layer *l, const Node *name, Str real)
{
    size_t depth = 0;
    for (const Layer *above = l; above; above = above->parent, depth++)
        if (path_within(above->real_dir, real))
            return refuse(l, name->span,
                          "this makes a cycle: `%.*s` is, or holds, a kustomization "
                          "that leads here",
                          STR_ARG(node_text(name)));
    if (depth >= KUSTOMIZE_DEPTH_LIMIT)
        guard_fail("its kustomizations nest more than %d deep", KUSTOMIZE_DEPTH_LIMIT);
    if (++l->builder->visits > KUSTOMIZE_VISIT_LIMIT)
        guard_fail("its build includes kustomizations more than %d times", KUSTOMIZE_VISIT_LIMIT);
    return true;
}

static bool take_over(Layer *l, const Pile *base, Span at)
{
    bool ok = !base->is_incomplete;
    VEC_EACH (r, &base->resources)
        ok &= pile_add(l, *r, at);
    for (SpecList list = 0; list < SPEC_LIST_COUNT; list++)
        VEC_EACH (spec, &base->configured[list])
            ok &= configure_add(l, &l->pile->configured[list], spec, at);
    MAP_EACH (entry, &base->variables)
        ok &= vars_add(l, entry->value);
    return ok;
}

static bool add_folder(Layer *l, const Node *name, Str path, Str real, bool as_component)
{
    Pile own = {0};
    Layer inner = {l->builder, l->arena, l, path, real, .pile = as_component ? l->pile : &own};
    StrVec files = files_of_kustomizations(l->arena, path);
    if (!files.len) {
        KustomizeFault *fault =
            fault_add(l, KUSTOMIZE_REFUSED, name->span, "`%.*s` has no kustomization.yaml",
                      STR_ARG(node_text(name)));
        fault->help = S("add one there, or name its files one by one");
        fault->missing_path = path_join(l->arena, real, S("kustomization.yaml"));
        return false;
    }
    if (!may_enter(l, name, real))
        return false;
    bool is_sound = read_settings(&inner, &files, name->span);
    if (!inner.settings)
        return false;
    if (is_sound && inner.is_component != as_component)
        return refuse(l, name->span, "`%.*s` is a %s, so it belongs under `%s`",
                      STR_ARG(node_text(name)), as_component ? "Kustomization" : "Component",
                      as_component ? "resources" : "components");
    inner.pile->is_incomplete |= !is_sound;
    build_layer(&inner);
    settle(&inner, is_sound);
    return as_component || take_over(l, &own, name->span);
}

static bool add_objects(Layer *l, Trees *documents, Span at)
{
    Resources resources = {0};
    bool ok = load_objects(l, documents, &resources);
    VEC_EACH (r, &resources)
        ok &= pile_add(l, *r, at);
    return ok;
}

static bool add_resource(Layer *l, const Node *name)
{
    Str path, real;
    Trees documents = {0};
    if (!load_locate(l, node_text(name), name->span, &path, &real))
        return false;
    if (file_info(real).kind == FILE_DIRECTORY)
        return add_folder(l, name, path, real, false);
    bool ok = load_file(l, name, true, &documents);
    return add_objects(l, &documents, name->span) && ok;
}

static bool add_component(Layer *l, const Node *name)
{
    Str path, real;
    return load_locate(l, node_text(name), name->span, &path, &real) &&
           add_folder(l, name, path, real, true);
}

/* Plugins' settings are gathered like objects, from a file, a kustomization or an inline text. */
static bool run_plugins(Layer *l, const Node *entry)
{
    Pile plugins = {0};
    Layer gatherer = *l;
    Trees documents = {0};
    gatherer.pile = &plugins;
    bool ok = load_is_inline(entry) ? load_inline(l, entry, &documents) &&
                                          add_objects(&gatherer, &documents, entry->span)
                                    : add_resource(&gatherer, entry);
    VEC_EACH (plugin, &plugins.resources)
        ok &= plugin_run(l, *plugin, entry->span);
    return ok;
}

static bool note_validator(Layer *l, const Node *entry)
{
    fault_add(l, KUSTOMIZE_UNKNOWN, entry->span, "a validator is not run");
    return true;
}

/* These files matter only where they mark fields as references, selectors or annotations. */
static bool add_crd_file(Layer *l, const Node *name)
{
    Str text;
    if (!load_bytes(l, node_text(name), name->span, &text))
        return false;
    bool marks_fields = str_contains(text, S("x-kubernetes-object-ref")) ||
                        str_contains(text, S("x-kubernetes-label-selector")) ||
                        str_contains(text, S("x-kubernetes-annotation"));
    if (marks_fields)
        fault_add(l, KUSTOMIZE_UNKNOWN, name->span,
                  "the fields that `crds` marks are not followed");
    return !marks_fields;
}

/* The first schema that a build meets holds for all of it. */
static bool read_schema(Layer *l)
{
    const Node *name = node_at(l->settings, "openapi.path");
    Trees documents = {0};
    if (!node_text(name).len || l->builder->definitions)
        return true;
    bool ok = load_file(l, name, false, &documents);
    l->builder->definitions = node_get(documents.items, "definitions");
    return ok;
}

static bool add_config_map(Layer *l, const Node *entry)
{
    return generate_data(l, entry, node_get(l->settings, "generatorOptions"), false);
}

static bool add_secret(Layer *l, const Node *entry)
{
    return generate_data(l, entry, node_get(l->settings, "generatorOptions"), true);
}

static bool add_chart(Layer *l, const Node *entry)
{
    return chart_inflate(l, entry, node_text_at(l->settings, "helmGlobals.chartHome"));
}

static bool add_old_chart(Layer *l, const Node *entry)
{
    Node chart = chart_from_old_fields(l, entry);
    return chart_inflate(l, &chart, node_text_at(entry, "chartHome"));
}

static bool apply_json_patch(Layer *l, const Node *entry)
{
    return patch_json(l, entry, "patch");
}

static bool set_replicas(Layer *l, const Node *entry)
{
    FieldSpecs specs = configure_fields(l, SPECS_REPLICAS);
    return transform_replicas(l, entry, &specs);
}

static bool set_image(Layer *l, const Node *entry)
{
    FieldSpecs specs = configure_fields(l, SPECS_IMAGES);
    return transform_image(l, entry, &specs);
}

static void set_names_and_labels(Layer *l)
{
    const Node *s = l->settings;
    FieldSpecs specs = configure_fields(l, SPECS_NAMESPACE);
    settle(l, transform_namespace(l, node_get(s, "namespace"), &specs, NULL));
    specs = configure_fields(l, SPECS_PREFIX);
    settle(l, transform_affix(l, node_get(s, "namePrefix"), &specs, true));
    specs = configure_fields(l, SPECS_SUFFIX);
    settle(l, transform_affix(l, node_get(s, "nameSuffix"), &specs, false));
    change_each(l, "labels", transform_labels);
    specs = configure_fields(l, SPECS_COMMON_LABELS);
    settle(l, transform_pairs(l, node_get(s, "commonLabels"), &specs));
    specs = configure_fields(l, SPECS_ANNOTATIONS);
    settle(l, transform_pairs(l, node_get(s, "commonAnnotations"), &specs));
}

static void build_layer(Layer *l)
{
    bool has_schema = read_schema(l);
    gather_each(l, "resources", add_resource);
    gather_each(l, "bases", add_resource);
    settle(l, has_schema);
    change_each(l, "configurations", configure_from_file);
    change_each(l, "crds", add_crd_file);
    gather_each(l, "configMapGenerator", add_config_map);
    gather_each(l, "secretGenerator", add_secret);
    gather_each(l, "helmCharts", add_chart);
    gather_each(l, "helmChartInflationGenerator", add_old_chart);
    gather_each(l, "generators", run_plugins);
    change_each(l, "components", add_component);

    change_each(l, "patchesStrategicMerge", patch_strategic);
    change_each(l, "patches", patch_any);
    set_names_and_labels(l);
    change_each(l, "patchesJson6902", apply_json_patch);
    change_each(l, "replicas", set_replicas);
    change_each(l, "images", set_image);
    change_each(l, "imageTags", set_image);
    change_each(l, "replacements", replace_fields);
    change_each(l, "transformers", run_plugins);
    change_each(l, "validators", note_validator);
    change_each(l, "vars", vars_declare);
}

static void lay_over(Arena *a, Node *settings, const Node *extra)
{
    NODE_EACH_PAIR (pair, extra) {
        const Node *value = &pair->value;
        Node *old = tree_find(settings, node_text(&pair->key));
        if (!old || old->kind != value->kind || node_is_scalar(old)) {
            tree_set(a, settings, node_text(&pair->key), *value);
            continue;
        }
        NODE_EACH_ITEM (item, value)
            tree_append(a, old, *item);
        lay_over(a, old, value);
    }
}

static bool read_outermost(Layer *l, const Node *extra)
{
    Arena *a = l->arena;
    StrVec files = files_of_kustomizations(a, l->dir);
    Span at =
        extra ? extra->span : (Span){source_new(a, files.len ? files.items[0] : l->dir, S(""))};
    if (!file_real_path(a, l->dir, &l->real_dir) || !(files.len || extra))
        return refuse(l, at, "there is no kustomization in `%.*s`", STR_ARG(l->dir));
    bool ok = !files.len || read_settings(l, &files, at);
    if (!extra || (files.len && !l->settings))
        return ok;
    if (!files.len) {
        l->settings = NEW(a, Node);
        *l->settings = tree_empty(NODE_MAP, at);
        Node *resources = tree_ensure(a, l->settings, S("resources"), NODE_LIST, at);
        if (!node_get(extra, "resources"))
            files_scan(l, S("."), resources, 0);
    }
    Node more = layer_copy(l, extra);
    lay_over(a, l->settings, &more);
    return ok && format_kustomization(l, l->settings);
}

KustomizeBuild *kustomize_build(Arena *a, const KustomizeOptions *options, Str dir,
                                const Node *extra)
{
    Builder builder = {a, options, NEW(a, KustomizeBuild)};
    Pile pile = {0};
    Layer layer = {&builder, a, .dir = path_clean(a, dir), .pile = &pile};
    bool is_sound = read_outermost(&layer, extra);
    /* A component by itself lacks the objects that it is written for. */
    bool is_whole = is_sound && !(layer.is_component && options->awaits_parent);
    pile.is_incomplete = !is_whole;
    build_layer(&layer);
    settle(&layer, is_whole);
    finish_build(&layer);
    return builder.result;
}

KustomizeBuild *kustomize_transform(Arena *a, const Node *objects, const Node *settings)
{
    Builder builder = {a, &(KustomizeOptions){.tree = S("")}, NEW(a, KustomizeBuild)};
    Pile pile = {0};
    Layer layer = {&builder, a, .pile = &pile};
    Trees documents = {0};
    Node own = layer_copy(&layer, settings);
    layer.settings = &own;
    NODE_EACH_ITEM (object, objects)
        VEC_PUSH(a, &documents, layer_copy(&layer, object));
    bool is_sound = format_kustomization(&layer, &own);
    pile.is_incomplete = !add_objects(&layer, &documents, settings->span);
    change_each(&layer, "patches", patch_any);
    change_each(&layer, "images", set_image);
    settle(&layer, is_sound);
    finish_build(&layer);
    return builder.result;
}
