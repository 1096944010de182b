/* Plain files that look like objects, and are only parts of one. */
#ifndef PREFLIGHT_INPUT_DRIVERS_FRAGMENTS_H
#define PREFLIGHT_INPUT_DRIVERS_FRAGMENTS_H

#include "lint/check.h"

/* Whether the file is made of such parts, as a strategic merge with `$patch` is.
 * What they say is checked, and nothing is required of them. */
bool fragments_fill_file(const Source *file);

/* Whether kubeadm would merge this into a Pod of the control plane. Nothing is required of it. */
bool fragments_is_kubeadm_patch(const Object *object);

/* Scaffolds ship patches that their kustomization names only in a comment. An object beside a
 * kustomization that does not use it, and that lacks required fields, is taken for one. Such
 * objects are listed, as are those that only show which fields there are. */
void fragments_drop(Arena *a, const Context *context, Release *release, Report *report);

#endif
