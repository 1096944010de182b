/* JSON schemas of custom resources, in the layouts that kubeconform's users keep them in. */
#ifndef PREFLIGHT_INPUT_RESOLVE_SCHEMA_FOLDERS_H
#define PREFLIGHT_INPUT_RESOLVE_SCHEMA_FOLDERS_H

#include "diag/report.h"
#include "invocation/surroundings.h"

/* NULL without folders. One that is not there is a failure in `report`. */
SchemaFolders *schema_folders_new(Arena *a, const StrVec *folders, Str kube_version,
                                  Report *report);

#endif
