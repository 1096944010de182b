/* Finds patches, and the objects that are only complete once Kustomize has built them. */
#include "input/resolve/kustomize.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/discover.h"

static Str title(Arena *a, Str kind, Str name)
{
    return str_join(a, (Str[]){kind, name}, 2, S("/"));
}

static void note_target(Arena *a, Kustomizations *k, Str kind, Str name)
{
    if (kind.len)
        map_add(a, &k->patched_kinds, title(a, kind, name));
}

/* A patch that is written out in the kustomization names its own target. */
static void note_inline_patch(Arena *a, Kustomizations *k, Str text)
{
    YamlDocuments documents = {0};
    YamlError error;
    yaml_load_all(a, source_span(source_new(a, S("patch"), text)), &documents, &error);
    VEC_EACH (document, &documents)
        note_target(a, k, node_text_at(document->root, "kind"),
                    node_text_at(document->root, "metadata.name"));
}

static void note_replacement(Arena *a, Kustomizations *k, const Node *entry)
{
    const Node *targets = node_get(entry, "targets");
    NODE_EACH_ITEM (target, targets)
        note_target(a, k, node_text_at(target, "select.kind"), node_text_at(target, "select.name"));
}

static void note_patch(Arena *a, Kustomizations *k, Str dir, const Node *entry)
{
    Str path = node_is_map(entry) ? node_text(node_get(entry, "path")) : node_text(entry), real;
    if (path.len && file_real_path(a, path_resolve(a, dir, path), &real))
        map_add(a, &k->patch_files, real);
    note_target(a, k, node_text_at(entry, "target.kind"), node_text_at(entry, "target.name"));
    note_inline_patch(a, k, node_is_map(entry) ? node_text_at(entry, "patch") : path);
}

static void note_kustomization(Arena *a, Kustomizations *k, Str dir, const Node *root)
{
    map_add(a, &k->folders, dir);
    /* Kustomize gives the namespace to the subjects of bindings and to webhooks' services too. */
    const char *const completed[] = {"ClusterRoleBinding/", "MutatingWebhookConfiguration/",
                                     "ValidatingWebhookConfiguration/"};
    for (size_t i = 0; i < COUNT(completed) && node_get(root, "namespace"); i++)
        map_add(a, &k->patched_kinds, str_from(completed[i]));
    NODE_EACH_PAIR (pair, root) {
        Str key = node_text(&pair->key);
        k->adds_labels |= STR_IN(key, "commonLabels", "labels");
        k->adds_objects |=
            STR_IN(key, "configMapGenerator", "secretGenerator", "generators", "helmCharts",
                   "components", "namePrefix", "nameSuffix", "namespace");
        NODE_EACH_ITEM (entry, &pair->value) {
            if (str_starts(key, S("patches")))
                note_patch(a, k, dir, entry);
            else if (str_is(key, "replacements"))
                note_replacement(a, k, entry);
            else if (STR_IN(key, "resources", "bases"))
                k->adds_objects |=
                    str_starts(node_text(entry), S("..")) ||
                    file_info(path_resolve(a, dir, node_text(entry))).kind == FILE_MISSING;
        }
    }
}

static void read_folder(Arena *a, Kustomizations *k, Str dir, Report *report)
{
    static const char *const names[] = {"kustomization.yaml", "kustomization.yml", "Kustomization"};
    for (size_t i = 0; i < COUNT(names); i++) {
        Str path = path_join(a, dir, str_from(names[i])), why;
        YamlError error;
        const Source *source =
            file_link_info(path).kind == FILE_REGULAR ? file_load(a, path, &why) : NULL;
        if (!source)
            continue;
        const Node *root = yaml_load(a, source, &error);
        note_kustomization(a, k, dir, root);
        if (!root)
            report_unchecked(
                report, path_relative(a, dir_current(a), path),
                "its patches are taken for whole objects, since line %u does not parse: %.*s",
                source_position(source, error.at.start).line, STR_ARG(yaml_error_cause(&error)));
    }
}

Kustomizations kustomize_survey(Arena *a, const StrVec *files, Str tree, Report *report)
{
    Kustomizations k = {0};
    Map given = {0}, visited = {0};
    VEC_EACH (file, files) {
        Str dir = path_dir(*file);
        if (str_is(*file, "-") || !map_add(a, &given, dir) || !file_real_path(a, dir, &dir))
            continue;
        /* Files that are named together may lie in different trees. */
        if (!path_within(dir, tree))
            tree = run_tree_for(a, dir);
        bool is_repository = file_link_info(path_join(a, tree, S(".git"))).kind != FILE_MISSING;
        /* Outside a repository the tree is the folder itself; patches/ is often just below. */
        for (int outside = 0; outside < (is_repository ? 1 : 2) && map_add(a, &visited, dir);
             dir = path_dir(dir)) {
            read_folder(a, &k, dir, report);
            outside += dir.len <= tree.len;
        }
    }
    return k;
}

/* KUTTL and Chainsaw match such files against a cluster: 00-assert.yaml, 01-errors.yaml. */
static bool is_assertion(Str name)
{
    Str number, rest;
    uint64_t step;
    return str_cut(name, '-', &number, &rest) && str_to_u64(number, &step) &&
           (str_starts(rest, S("assert")) || str_starts(rest, S("errors")));
}

bool kustomize_is_patch(Arena *a, const Kustomizations *k, const Source *file)
{
    Str real;
    if (str_contains(file->text, S("$patch:")))
        return true;
    /* Scaffolds ship patches that the kustomization names only in a comment, and `kubectl patch`
     * takes such files too. */
    Str name = str_lower(a, path_base(file->path));
    size_t at = str_find(name, S("patch"));
    if ((at != STR_NONE && (at == 0 || !char_is_alpha(name.ptr[at - 1]))) || is_assertion(name))
        return true;
    if (k->folders.len == 0 || !file_real_path(a, file->path, &real))
        return false;
    return map_has(&k->patch_files, real) || str_is(path_base(path_dir(real)), "patches");
}

void kustomize_mark_bases(Arena *a, Kustomizations *k, Release *release)
{
    if (k->folders.len == 0)
        return;
    release->incomplete |= k->adds_objects;
    VEC_EACH (object, &release->objects)
        if ((*object)->partial)
            map_add(a, &k->patched_kinds, title(a, (*object)->kind, (*object)->name));
    VEC_EACH (object, &release->objects) {
        Object *o = *object;
        bool lacks_labels =
            o->pod && (!node_at(o->root, "spec.selector") || !node_get(o->pod->metadata, "labels"));
        o->partial |= (k->adds_labels && lacks_labels) ||
                      map_has(&k->patched_kinds, title(a, o->kind, o->name)) ||
                      map_has(&k->patched_kinds, title(a, o->kind, S("")));
        release->has_patches |= o->partial;
    }
}
