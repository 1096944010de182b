/* What Helm does with rendered text: split it, tell hooks from the rest, order it by kind. */
#ifndef PREFLIGHT_HELM_MANIFEST_H
#define PREFLIGHT_HELM_MANIFEST_H

#include "helm/error.h"

/* Takes the next document off `*rest`, which starts as the whole output of one file. Helm cuts
 * at every line that starts with `---`, whatever follows it, and trims the pieces. */
bool manifest_next(Span *rest, int helm_version, Span *document);

typedef enum {
    MANIFEST_PLAIN,
    MANIFEST_HOOK,
    MANIFEST_TEST,    /* a hook that `helm test` runs */
    MANIFEST_DROPPED, /* a hook of an unknown type: Helm leaves it out */
} ManifestRole;

/* From the text of the helm.sh/hook annotation; NULL when there is none. */
ManifestRole manifest_role(const Node *root);

/* Helm reads apiVersion, kind, name and annotations into strings. False if it cannot. */
bool manifest_head_is_valid(Arena *a, const Node *root, HelmError *error);

/* Install order: negative when kind `left` goes first. Equal kinds go by template name. */
int manifest_compare_kinds(Str left, Str right, int helm_version);

#endif
