/* What Helm does with rendered text: split it, tell hooks from the rest, order it by kind. */
#ifndef PREFLIGHT_HELM_CHART_MANIFEST_H
#define PREFLIGHT_HELM_CHART_MANIFEST_H

#include "helm/chart/error.h"

/* Takes the next document off `*rest`, which starts as the whole output of one file. Helm cuts
 * at every line that starts with `---`, whatever follows it, and trims the pieces. */
bool manifest_next(Span *rest, int helm_version, Span *document);

typedef enum {
    MANIFEST_PLAIN,
    MANIFEST_HOOK,
    MANIFEST_TEST,    /* a hook that `helm test` runs */
    MANIFEST_DROPPED, /* a hook of an unknown type: Helm leaves it out */
} ManifestRole;

/* NULL-terminated. */
extern const char *const manifest_hook_events[];

/* A document's helm.sh/hook annotation, or NULL. */
const Node *manifest_hook(const Node *root);
bool manifest_find_unknown_event(Str hook, Str *event);

/* Helm reads apiVersion, kind, name and annotations into strings. False if it cannot. */
bool manifest_head_is_valid(Arena *a, const Node *root, HelmError *error);

typedef struct {
    Str template_name;
    Span text;
    Str kind;
    ManifestRole role;
    size_t rank; /* of the kind in the install order */
    void *data;  /* the caller's */
} Manifest;

typedef VEC(Manifest) Manifests;

/* `root` is the parsed `text`; a kind that is a string is borrowed from it. */
Manifest manifest_new(Arena *a, Str template_name, Span text, const Node *root, int helm_version);

/* Negative if Helm installs the first kind before the second. */
int manifest_compare_kinds(Str first, Str second, int helm_version);

/* Helm's order: hooks last, then by kind, by template name and by position. */
void manifests_sort(Manifests *manifests);

#endif
