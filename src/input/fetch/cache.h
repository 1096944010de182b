/* The charts that were downloaded. With an empty `folder`, nothing is read or written. */
#ifndef PREFLIGHT_INPUT_FETCH_CACHE_H
#define PREFLIGHT_INPUT_FETCH_CACHE_H

#include "input/fetch/remote.h"

/* Where the versions of one chart of one repository are kept, below the cache's `root`. */
Str chart_cache_folder(Arena *a, Str root, Str url, Str name);

/* False if there is no such version, or its file is damaged. */
bool chart_cache_read(Arena *a, Str folder, const ChartRequest *request, Download *out);
bool chart_cache_write(Arena *a, Str folder, const Download *chart, Str *why);

#endif
