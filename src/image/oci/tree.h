/* The file system that an image's layers add up to. */
#ifndef PREFLIGHT_IMAGE_OCI_TREE_H
#define PREFLIGHT_IMAGE_OCI_TREE_H

#include "image/oci/layer.h"

enum { LINK_HOP_LIMIT = 40 }; /* as in Linux */

typedef struct FileTree FileTree;

FileTree *file_tree_new(Arena *a);
/* Puts a layer on top: its whiteouts remove what lower layers hold, then its entries are added.
 * Links never lead out of the image. Borrows `layer`. */
bool file_tree_apply(FileTree *tree, const Layer *layer, Str *why);

/* What is at a clean, absolute path, following no link; NULL if nothing is. A hard link gives the
 * entry of its target. */
const LayerEntry *file_tree_entry(const FileTree *tree, Str path);
/* The same, following links. */
const LayerEntry *file_tree_follow(const FileTree *tree, Str path);
/* The names in a folder, sorted. Follows links. */
StrVec file_tree_list(const FileTree *tree, Arena *a, Str folder);

#endif
