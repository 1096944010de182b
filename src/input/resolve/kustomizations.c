/* Only the kustomization files are read here. They form a graph, whose nodes are real folders. */
#include "input/resolve/kustomizations.h"

#include "base/core/watch.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/discover.h"
#include "kube/kustomize/kustomize.h"

typedef struct Folder {
    Str path, real, tree;
    StrVec uses;   /* real paths: its own file, then the files and folders that it names */
    bool is_asked; /* the user named it, or a folder that holds it */
    bool is_included, is_covered;
    size_t typed_files;             /* that lie in it, and that `check` was given by name */
    const struct Folder *last_root; /* that reached it */
} Folder;

typedef struct {
    Str path;
    bool is_taken, is_typed;
} FoundFile;

typedef struct {
    Arena *arena;
    Map folders; /* by real path; NULL for one with no kustomization */
    Map files;   /* by real path */
    Inputs roots;
} Graph;

/* Flux's Kustomization is an object, and its file is often named kustomization.yaml too. */
static bool is_an_object(const Node *root)
{
    Str version = node_text_at(root, "apiVersion");
    return version.len && !str_starts(version, S("kustomize.config.k8s.io")) &&
           node_get(root, "spec");
}

typedef struct {
    Arena *arena;
    Folder *folder;
    Str file;
} Reading;

static bool is_repository(Arena *a, Str tree)
{
    return file_link_info(path_join(a, tree, S(".git"))).kind != FILE_MISSING;
}

static void read_uses(void *reading)
{
    Reading *r = reading;
    Arena *a = r->arena;
    Scratch scratch;
    Arena *brief = scratch_open(&scratch);
    Str why, real;
    YamlError error;
    /* Only outside a repository may a base lie beyond the tree. */
    Str tree = r->folder->tree;
    bool is_inside =
        file_is_inside(brief, r->file, tree) ||
        (!is_repository(brief, tree) && file_is_inside(brief, r->file, r->folder->real));
    const Source *source = is_inside ? file_load(brief, r->file, &why) : NULL;
    const Node *root = source ? yaml_load(brief, source, &error) : NULL;
    StrVec paths = kustomize_paths_named(brief, r->folder->real, root);
    if (is_an_object(root))
        r->folder->uses.len = 0;
    VEC_EACH (path, &paths)
        if (r->folder->uses.len && file_real_path(a, *path, &real))
            VEC_PUSH(a, &r->folder->uses, real);
    scratch_close(&scratch);
}

/* NULL unless it has a kustomization. One that cannot be read is still a root, whose build says
 * why. */
static Folder *folder_at(Graph *g, Str path, Str real, Str tree)
{
    Arena *a = g->arena;
    if (map_has(&g->folders, real))
        return map_get(&g->folders, real);
    Reading reading = {a, NEW(a, Folder), kustomize_file_in(a, real)};
    GuardFailure failure;
    Str own;
    *reading.folder = (Folder){path, real, tree};
    if (reading.file.len && file_real_path(a, reading.file, &own)) {
        VEC_PUSH(a, &reading.folder->uses, own);
        /* The build looks for these paths again. Here, a deleted one decides nothing. */
        Watch *outer = watch_swap(NULL);
        guard_run(read_uses, &reading, &failure);
        watch_swap(outer);
    }
    map_put(a, &g->folders, real, reading.folder->uses.len ? reading.folder : NULL);
    return map_get(&g->folders, real);
}

/* Outside a repository the tree is the folder itself, and patches/ is often just below. */
static void look_above(Graph *g, const Input *input, Str dir)
{
    Arena *a = g->arena;
    Str real, walked = {0};
    if (!file_real_path(a, dir, &real))
        return;
    Str tree = path_within(real, input->tree) ? input->tree : run_tree_for(a, dir);
    Str top = is_repository(a, tree) ? tree : path_dir(tree), start = real;
    if (!input->named)
        file_real_path(a, input->path, &walked);
    for (bool is_new = true; is_new && path_within(real, top); real = path_dir(real)) {
        is_new = !map_has(&g->folders, real);
        Folder *folder = folder_at(g, path_join(a, dir, path_relative(a, start, real)), real, tree);
        if (folder && walked.len && path_within(real, walked))
            folder->is_asked = true;
    }
}

static void add_files(Graph *g, const Input *input)
{
    Map dirs = {0};
    VEC_EACH (path, &input->files)
        if (!str_is(*path, "-") && map_add(g->arena, &dirs, path_dir(*path)))
            look_above(g, input, path_dir(*path));
}

static bool has_any_folder(const Graph *g)
{
    MAP_EACH (entry, &g->folders)
        if (entry->value)
            return true;
    return false;
}

static FoundFile *found_file(Graph *g, Str path)
{
    Str real = path;
    if (!str_is(path, "-"))
        file_real_path(g->arena, path, &real);
    FoundFile *file = MAP_ENSURE(g->arena, &g->files, real, FoundFile);
    file->path = str_or(file->path, path);
    return file;
}

typedef VEC(Folder *) Folders;

/* The folders that `root` includes at any depth, and itself. */
static Folders reach(Graph *g, Folder *root)
{
    Folders reached = {0};
    VEC_PUSH(g->arena, &reached, root);
    root->last_root = root;
    for (size_t i = 0; i < reached.len; i++) {
        const StrVec *uses = &reached.items[i]->uses;
        VEC_EACH (use, uses) {
            bool is_folder = !map_has(&g->files, *use) &&
                             (map_has(&g->folders, *use) || file_info(*use).kind == FILE_DIRECTORY);
            Folder *next = is_folder ? folder_at(g, *use, *use, root->tree) : NULL;
            if (next && next->last_root != root) {
                next->last_root = root;
                VEC_PUSH(g->arena, &reached, next);
            }
        }
    }
    return reached;
}

static void add_root(Graph *g, Folder *root)
{
    Input input = {INPUT_KUSTOMIZATION, root->path, .tree = root->tree};
    Folders reached = reach(g, root);
    VEC_EACH (folder, &reached) {
        (*folder)->is_covered = true;
        VEC_EACH (use, &(*folder)->uses) {
            FoundFile *file = map_get(&g->files, *use);
            if (!file)
                continue;
            file->is_taken = true;
            VEC_PUSH(g->arena, &input.files, file->path);
        }
    }
    if (!root->is_asked)
        input.named_paths = input.files;
    VEC_PUSH(g->arena, &g->roots, input);
}

static bool uses_a_free_file(const Graph *g, const Folder *folder)
{
    VEC_EACH (use, &folder->uses) {
        const FoundFile *file = map_get(&g->files, *use);
        if (file && !file->is_taken)
            return true;
    }
    return false;
}

static void count_typed_files(Graph *g, const Inputs *inputs)
{
    VEC_EACH (input, inputs) {
        for (size_t i = 0; input->kind == INPUT_MANIFESTS && i < input->named_paths.len; i++)
            found_file(g, input->named_paths.items[i])->is_typed = true;
    }
    MAP_EACH (entry, &g->files) {
        Folder *folder = map_get(&g->folders, path_dir(entry->key));
        if (folder && ((const FoundFile *)entry->value)->is_typed)
            folder->typed_files++;
    }
}

/* `check common.yaml operator.yaml`, beside a kustomization that has common.yaml and another
 * operator: those two are applied as they are, and one provides for the other. */
static bool is_passed_over(const Graph *g, const Folder *folder)
{
    size_t used = 0;
    VEC_EACH (use, &folder->uses) {
        const FoundFile *file = map_get(&g->files, *use);
        used += file && file->is_typed && str_eq(path_dir(*use), folder->real);
    }
    return used < folder->typed_files;
}

static void find_roots(Graph *g)
{
    Folders found = {0};
    MAP_EACH (entry, &g->folders)
        if (entry->value)
            VEC_PUSH(g->arena, &found, entry->value);
    VEC_EACH (each, &found) {
        Folder *folder = *each;
        folder->is_asked |= map_has(&g->files, folder->uses.items[0]);
        VEC_EACH (use, &folder->uses) {
            Folder *base = map_get(&g->folders, *use);
            if (base && folder->is_asked)
                base->is_included = true;
        }
    }
    VEC_EACH (folder, &found)
        if ((*folder)->is_asked && !(*folder)->is_included)
            add_root(g, *folder);
    /* What is left is in a cycle, or lies above what was asked for. */
    VEC_EACH (each, &found) {
        Folder *folder = *each;
        bool is_implied = uses_a_free_file(g, folder) && !is_passed_over(g, folder);
        if (!folder->is_covered && (folder->is_asked || is_implied))
            add_root(g, folder);
    }
}

static StrVec free_files(Graph *g, const StrVec *paths)
{
    StrVec free = {0};
    VEC_EACH (path, paths)
        if (!found_file(g, *path)->is_taken)
            VEC_PUSH(g->arena, &free, *path);
    return free;
}

Inputs kustomizations_find_roots(Arena *a, const Options *options, const Inputs *inputs)
{
    Graph g = {a};
    Inputs out = {0};
    VEC_EACH (input, inputs)
        if (input->kind == INPUT_MANIFESTS)
            add_files(&g, input);
    if (!has_any_folder(&g))
        return *inputs;
    VEC_EACH (input, inputs)
        for (size_t i = 0; input->kind == INPUT_MANIFESTS && i < input->files.len; i++)
            found_file(&g, input->files.items[i]);
    if (options->mode == MODE_CHECK && !options->changed_files)
        count_typed_files(&g, inputs);
    find_roots(&g);
    VEC_EACH (input, inputs) {
        Input rest = *input;
        if (rest.kind == INPUT_MANIFESTS) {
            rest.files = free_files(&g, &input->files);
            rest.named_paths = free_files(&g, &input->named_paths);
        }
        if (rest.kind != INPUT_MANIFESTS || rest.files.len)
            VEC_PUSH(a, &out, rest);
    }
    VEC_APPEND(a, &out, &g.roots);
    return out;
}
