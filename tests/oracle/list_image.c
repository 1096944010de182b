/* Prints the file index of a layout or archive: kind, mode, owner, path and link target. */
#include <stdio.h>

#include "base/os/path.h"
#include "image/oci/load.h"
#include "image/oci/tree.h"

static void list(Arena *a, const FileTree *tree, Str folder)
{
    StrVec names = file_tree_list(tree, a, folder);
    VEC_EACH (name, &names) {
        Str path = path_join(a, folder, *name);
        const LayerEntry *entry = file_tree_entry(tree, path);
        Str link = entry->kind == TAR_SYMLINK ? entry->text : (Str){0};
        printf("%c\t%o\t%u\t%.*s\t%.*s\n", "-dlhp"[entry->kind], entry -> mode, entry -> uid,
               STR_ARG(path), STR_ARG(link));
        if (entry->kind == TAR_DIRECTORY)
            list(a, tree, path);
    }
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Str why = S("usage: list_image PATH");
    Builds builds;
    Repository *repository =
        argc == 2 ? repository_open_local(&arena, str_from(argv[1]), &why) : NULL;
    const Image *image = NULL;
    if (repository && image_builds(&arena, repository, (Str){0}, &builds, &why))
        image = image_load(&arena, repository, &builds.items[0],
                           &(LoadOptions){.layer_size_limit = LAYER_DEFAULT_SIZE_LIMIT}, &why);
    if (image)
        list(&arena, image->tree, S("/"));
    else
        fprintf(stderr, "%.*s\n", STR_ARG(why));
    arena_release(&arena);
    return image == NULL;
}
