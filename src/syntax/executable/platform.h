/* Operating systems and architectures, named as OCI and Kubernetes name them. */
#ifndef PREFLIGHT_SYNTAX_EXECUTABLE_PLATFORM_H
#define PREFLIGHT_SYNTAX_EXECUTABLE_PLATFORM_H

#include "base/core/str.h"

/* An empty part is unknown, or left open. */
typedef struct {
    Str os, arch, variant;
} Platform;

typedef VEC(Platform) PlatformList;

/* "linux/arm/v7", or "arm64" alone. False if a part is empty or there are too many. */
bool platform_parse(Str text, Platform *out);
Str platform_text(Arena *a, Platform platform);
/* "linux/amd64, linux/arm64". */
Str platform_list_text(Arena *a, const PlatformList *platforms);

/* "amd64" for "x86_64", and so on; other names are given back. */
Str platform_arch(Str name);
/* Whether a processor runs code of that architecture: its own, or its 32-bit forerunner's. */
bool platform_arch_runs(Str processor, Str code);
/* How well an image suits a node: 0 if it would not run, and more is better. */
int platform_fit(Platform node, Platform image);

#endif
