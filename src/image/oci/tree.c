/* Applies layers by the rules of the OCI image specification. */
#include "image/oci/tree.h"

#include "base/core/map.h"
#include "base/os/path.h"

#define WHITEOUT S(".wh.")
#define OPAQUE_WHITEOUT S(".wh..wh..opq")

/* Links can make one path cost many steps; all of an image's paths share this many. */
enum { STEP_LIMIT = 100000000, STEPS_PER_PATH = 6, STEPS_PER_IMPLIED_FOLDER = 100 };

typedef struct TreeNode {
    const LayerEntry *entry;
    struct TreeNode *parent;
    Map *children; /* NULL until it has one; a removed child's value is NULL */
} TreeNode;

struct FileTree {
    Arena *arena;
    TreeNode *root;
    size_t steps;
};

static const LayerEntry implied_folder = {.kind = TAR_DIRECTORY, .mode = 0755};

FileTree *file_tree_new(Arena *a)
{
    FileTree *tree = NEW(a, FileTree);
    *tree = (FileTree){.arena = a, .root = NEW(a, TreeNode)};
    *tree->root = (TreeNode){.entry = &implied_folder, .parent = tree->root};
    return tree;
}

static TreeNode *child_of(const TreeNode *folder, Str name)
{
    return folder && folder->children ? map_get(folder->children, name) : NULL;
}

static TreeNode *add_child(Arena *a, TreeNode *folder, Str name, const LayerEntry *entry)
{
    TreeNode *node = NEW(a, TreeNode);
    *node = (TreeNode){.entry = entry, .parent = folder};
    if (!folder->children)
        folder->children = NEW(a, Map);
    map_put(a, folder->children, name, node);
    return node;
}

static void remove_child(Arena *a, TreeNode *folder, Str name)
{
    if (child_of(folder, name))
        map_put(a, folder->children, name, NULL);
}

typedef struct {
    TreeNode *root;
    Arena *create_in; /* if set, missing folders are made */
    size_t hops, steps;
} PathLookup;

static TreeNode *imply_folder(PathLookup *walk, TreeNode *parent, Str name)
{
    walk->steps += STEPS_PER_IMPLIED_FOLDER;
    return add_child(walk->create_in, parent, name, &implied_folder);
}

/* NULL if the path leads nowhere, or through too many links. */
static TreeNode *walk_path(PathLookup *walk, TreeNode *at, Str path)
{
    if (path_is_absolute(path))
        at = walk->root;
    for (Str name; at && str_next(&path, '/', &name); walk->steps++) {
        if (!name.len || str_is(name, "."))
            continue;
        if (str_is(name, "..")) {
            at = at->parent;
            continue;
        }
        TreeNode *child = child_of(at, name);
        if (child && child->entry->kind == TAR_SYMLINK)
            at = ++walk->hops > LINK_HOP_LIMIT ? NULL : walk_path(walk, at, child->entry->text);
        else if (walk->create_in && (!child || child->entry->kind != TAR_DIRECTORY))
            at = imply_folder(walk, at, name);
        else
            at = child;
    }
    return at;
}

static TreeNode *folder_of(FileTree *tree, Str path, bool create)
{
    PathLookup walk = {.root = tree->root, .create_in = create ? tree->arena : NULL};
    TreeNode *folder = walk_path(&walk, tree->root, path_dir(path));
    tree->steps += STEPS_PER_PATH + walk.steps;
    return folder;
}

/* Whiteouts hide lower layers only, wherever they stand in the archive, so they go first. A link
 * that this layer replaces goes too, lest a whiteout below it be taken to its old target. */
static void apply_removal(FileTree *tree, const LayerEntry *entry)
{
    TreeNode *folder = folder_of(tree, entry->path, false);
    if (!folder)
        return;
    Str name = path_base(entry->path);
    const TreeNode *old = child_of(folder, name);
    if (str_eq(name, OPAQUE_WHITEOUT))
        folder->children = NULL;
    else if (str_starts(name, WHITEOUT))
        remove_child(tree->arena, folder, str_drop(name, WHITEOUT.len));
    else if (old && old->entry->kind == TAR_SYMLINK && entry->kind == TAR_DIRECTORY)
        remove_child(tree->arena, folder, name);
}

static bool apply_addition(FileTree *tree, const LayerEntry *entry, Str *why)
{
    Str path = entry->path, name = path_base(path);
    if (str_is(path, "/") || str_contains(path, S("/.wh.")))
        return true;
    if (entry->kind == TAR_HARDLINK) {
        const TreeNode *target =
            child_of(folder_of(tree, entry->text, false), path_base(entry->text));
        if (!target || target->entry->kind == TAR_DIRECTORY) {
            *why = str_format(tree->arena,
                              "`%.*s` is a hard link to `%.*s`, which is not a file in the image",
                              STR_ARG(path), STR_ARG(entry->text));
            return false;
        }
        entry = target->entry;
    }
    TreeNode *folder = folder_of(tree, path, true);
    if (!folder) {
        *why =
            str_format(tree->arena, "`%.*s` lies behind a loop of symbolic links", STR_ARG(path));
        return false;
    }
    TreeNode *old = child_of(folder, name);
    if (old && old->entry->kind == TAR_DIRECTORY && entry->kind == TAR_DIRECTORY)
        old->entry = entry;
    else
        add_child(tree->arena, folder, name, entry);
    return true;
}

bool file_tree_apply(FileTree *tree, const Layer *layer, Str *why)
{
    for (size_t i = 0; i < layer->entries.len && tree->steps <= STEP_LIMIT; i++)
        apply_removal(tree, &layer->entries.items[i]);
    for (size_t i = 0; i < layer->entries.len && tree->steps <= STEP_LIMIT; i++)
        if (!apply_addition(tree, &layer->entries.items[i], why))
            return false;
    *why = S("its paths and links take more steps to resolve than the limit allows");
    return tree->steps <= STEP_LIMIT;
}

const LayerEntry *file_tree_entry(const FileTree *tree, Str path)
{
    const TreeNode *at = tree->root;
    for (Str name; at && str_next(&path, '/', &name);)
        if (name.len)
            at = child_of(at, name);
    return at ? at->entry : NULL;
}

static const TreeNode *follow(const FileTree *tree, Str path)
{
    return walk_path(&(PathLookup){.root = tree->root}, tree->root, path);
}

const LayerEntry *file_tree_follow(const FileTree *tree, Str path)
{
    const TreeNode *node = follow(tree, path);
    return node ? node->entry : NULL;
}

StrVec file_tree_list(const FileTree *tree, Arena *a, Str folder)
{
    StrVec names = {0};
    const TreeNode *node = follow(tree, folder);
    if (!node || !node->children)
        return names;
    MAP_EACH (child, node->children)
        if (child->value)
            VEC_PUSH(a, &names, child->key);
    str_sort(names.items, names.len);
    return names;
}
