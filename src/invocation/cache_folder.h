/* Where a run keeps what later runs can use: the file lists of layers, and charts. */
#ifndef PREFLIGHT_INVOCATION_CACHE_FOLDER_H
#define PREFLIGHT_INVOCATION_CACHE_FOLDER_H

#include "invocation/options.h"

/* Empty if there is to be no cache. */
Str cache_folder(Arena *a, const Options *options);

#endif
