/* The files in which a Linux system describes itself: os-release, passwd, the dpkg and apk
 * databases, and the C library. */
#ifndef PREFLIGHT_IMAGE_OCI_SYSTEM_H
#define PREFLIGHT_IMAGE_OCI_SYSTEM_H

#include "image/oci/image.h"
#include "image/oci/tree.h"

bool system_is_database(Str path);
/* The part of such a file that is kept in the index. Password fields are not. */
Str system_database_digest(Arena *a, Str path, Str contents);
bool system_is_glibc(Str path);

/* Makes `image` answer from the tree, and fills in what its files say of the system. */
void system_attach(Arena *a, Image *image, const FileTree *tree, const Layer *layers,
                   size_t layer_count);

#endif
