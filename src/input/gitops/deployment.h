/* From the object that deploys a folder to the settings of its build. */
#ifndef PREFLIGHT_INPUT_GITOPS_DEPLOYMENT_H
#define PREFLIGHT_INPUT_GITOPS_DEPLOYMENT_H

#include "input/gitops/scope.h"

typedef VEC(SourcePath) SourcePaths;
typedef VEC(const Node *) ApplicationSources;

/* `spec.sources`, else `spec.source`. */
ApplicationSources application_sources(Arena *a, const Object *application);
/* Where an Application's source finds a values file: in the source that `$name/` refers to, else
 * from its own folder, or from its top with a leading slash. */
SourcePath application_file(Arena *a, const Object *application, const Node *source,
                            const Node *written);
/* The folder that the source names. Its `written` is NULL if it names none. */
SourcePath application_folder(Arena *a, const Object *application, const Node *source);
SourcePath kustomization_folder(const Scope *s, const Object *kustomization);

/* Every path that the object asks of a source. */
SourcePaths deployment_paths(const Scope *s, const Object *object);

/* What Flux or Argo CD adds to the folder's kustomization, for kustomize_build. */
const Node *deployment_flux_extra(Arena *a, const Object *kustomization, Str dir);
const Node *deployment_argo_extra(Arena *a, const Node *source, Str dir);

#endif
