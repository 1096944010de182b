/* Where Kustomize reads an object's YAML otherwise than kubectl and our parser do. */
#ifndef PREFLIGHT_KUBE_KUSTOMIZE_RETYPE_H
#define PREFLIGHT_KUBE_KUSTOMIZE_RETYPE_H

#include "kube/kustomize/kustomize.h"

#define MIDNIGHT "T00:00:00Z" /* what it adds to a date that has no quotes */

/* The spans must still be those of the text that was parsed. A second call changes nothing. */
void retype_object(Arena *a, Node *root);

/* Kustomize refuses a key that is written twice, except in an object's own annotations. Two maps of
 * those become one. This joins them, and fills in the rest of `read` from its `parsed`. */
void retype_duplicates(Arena *a, KustomizeDocument *read);

#endif
