/* Layer indexes on disk, by digest. The cache only saves time: a file that is damaged, of another
 * version or cannot be written is a miss. Files are replaced in one step, so runs may share it. */
#ifndef PREFLIGHT_IMAGE_OCI_LAYER_CACHE_H
#define PREFLIGHT_IMAGE_OCI_LAYER_CACHE_H

#include "image/oci/layer.h"

/* Raise it whenever layer_read would index the same layer differently. */
enum { LAYER_CACHE_VERSION = 1 };

/* `stamp` identifies the local file that was found to have this digest, and is empty for a
 * download. `digest` must be valid. */
bool layer_cache_load(Arena *a, Str folder, Str digest, Layer *layer, Str *stamp);
void layer_cache_save(Arena *a, Str folder, Str digest, const Layer *layer, Str stamp);

/* The file's contents. A decoded layer points into `bytes`. */
Str layer_encode(Arena *a, const Layer *layer, Str stamp);
bool layer_decode(Arena *a, Str bytes, Layer *layer, Str *stamp);

#endif
