/* Turns what Flux and Argo CD deploy into inputs. */
#ifndef PREFLIGHT_INPUT_GITOPS_PLAN_H
#define PREFLIGHT_INPUT_GITOPS_PLAN_H

#include "invocation/input.h"

/* Gives manifests and kustomizations the catalog of their tree, if it has use for one. A folder
 * that is deployed becomes an input for each object that deploys it, in place of its plain files.
 */
Inputs gitops_plan(Arena *a, const Options *options, const Inputs *found, const Inputs *resolved,
                   Report *report);

#endif
