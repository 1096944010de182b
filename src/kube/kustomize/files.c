/* Finds a folder's kustomization, and the paths that one names, without building it. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/builder.h"

static const char *const file_names[] = {"kustomization.yaml", "kustomization.yml", "Kustomization",
                                         NULL};

bool kustomize_is_file_name(Str name)
{
    return str_in(name, file_names);
}

StrVec files_of_kustomizations(Arena *a, Str dir)
{
    StrVec found = {0};
    for (const char *const *name = file_names; *name; name++) {
        Str path = path_join(a, dir, str_from(*name));
        if (file_info(path).kind == FILE_REGULAR)
            VEC_PUSH(a, &found, path);
    }
    return found;
}

Str kustomize_file_in(Arena *a, Str dir)
{
    StrVec found = files_of_kustomizations(a, dir);
    return found.len ? found.items[0] : (Str){0};
}

typedef struct {
    Arena *arena;
    Str dir;
    StrVec paths;
} Collector;

static void add(Collector *c, const Node *name)
{
    if (!load_is_inline(name))
        VEC_PUSH(c->arena, &c->paths, path_resolve(c->arena, c->dir, node_text(name)));
}

static bool holds_paths(Arena *a, Str key)
{
    return STR_IN(str_lower(a, key), "resources", "bases", "components", "configurations",
                  "generators", "transformers", "validators", "patchesstrategicmerge", "path",
                  "valuesfile", "additionalvaluesfiles");
}

/* Paths stand in the kustomization itself, and in the entries of its lists. */
static void add_from_map(Collector *c, const Node *map, bool is_top)
{
    NODE_EACH_PAIR (pair, map) {
        const Node *value = &pair->value;
        bool has_paths = holds_paths(c->arena, node_text(&pair->key));
        if (has_paths)
            add(c, value);
        NODE_EACH_ITEM (item, value) {
            if (has_paths)
                add(c, item);
            if (is_top)
                add_from_map(c, item, false);
        }
    }
}

StrVec kustomize_paths_named(Arena *a, Str dir, const Node *root)
{
    Collector collector = {a, dir};
    add_from_map(&collector, root, true);
    return collector.paths;
}

static bool names_a_kind(Arena *a, Str path)
{
    Str text, why;
    return file_read(a, path, FILE_SIZE_LIMIT, &text, &why) &&
           str_contains(text, S("apiVersion")) && str_contains(text, S("kind"));
}

void files_scan(Layer *l, Str below, Node *list, size_t depth)
{
    Arena *a = l->arena;
    DirEntries entries = {0};
    Str why;
    if (depth > KUSTOMIZE_DEPTH_LIMIT)
        guard_fail("its folders nest more than %d deep", KUSTOMIZE_DEPTH_LIMIT);
    dir_list(a, path_join(a, l->dir, below), &entries, &why);
    VEC_EACH (entry, &entries) {
        Str name = path_join(a, below, entry->name), path = path_join(a, l->dir, name);
        bool is_folder = entry->kind == FILE_DIRECTORY && !str_is(entry->name, ".git");
        bool is_yaml = entry->kind == FILE_REGULAR && STR_IN(path_extension(name), ".yaml", ".yml");
        if (is_folder ? kustomize_file_in(a, path).len : is_yaml && names_a_kind(a, path))
            tree_append(a, list, tree_string(name, list->span));
        else if (is_folder)
            files_scan(l, name, list, depth + 1);
    }
}
