/* What Flux and Argo CD make of one tree: the folders that they build, and the objects that others
 * refer to. It is made once, before the checks, and then read from many threads. */
#ifndef PREFLIGHT_INPUT_GITOPS_CATALOG_H
#define PREFLIGHT_INPUT_GITOPS_CATALOG_H

#include "base/core/watch.h"
#include "input/gitops/upstream.h"
#include "invocation/input.h"
#include "kube/gitops.h"
#include "kube/kustomize/kustomize.h"

enum { CATALOG_DEPLOYMENT_LIMIT = 20000 };

/* All that is reached from one folder that nothing else deploys. */
typedef struct {
    bool is_bootstrapped;  /* Flux applies that folder too, so the tree is all that it was given */
    bool has_gaps;         /* something that is applied could not be built in full here */
    bool has_foreign_part; /* a whole Kustomization could not, as with another repository's */
} Cluster;

/* A folder as one of Flux's Kustomizations, or an Application, builds it. */
typedef struct Deployment {
    const Object *owner; /* as it was itself built */
    const struct Deployment *parent;
    Cluster *cluster;
    Str dir;
    const Node *extra; /* see kustomize_build */
    StrVec files;      /* the real paths of the YAML files that the build reads */
} Deployment;

typedef struct {
    const Object *object;
    const Cluster *cluster;
} Listing;

typedef VEC(Listing) Listings;

/* Objects of the kinds that Flux's objects refer to. */
typedef struct {
    Map by_name; /* "Kind/name" to Listings */
    Map by_kind;
    Map made_secrets; /* the names of those that an ExternalSecret or its like will make */
} Register;

void register_add(Arena *a, Register *r, const Object *object, const Cluster *cluster);

typedef struct {
    Access access;
    Str path;
} Sight;

typedef struct Catalog {
    Str tree;
    Upstreams upstreams;
    Register objects; /* as they are deployed */
    Register written; /* as their own folders build them; for the time before that is known */
    VEC(Deployment *) deployments;
    bool has_hierarchy;    /* some Kustomization is deployed by another */
    bool has_flux_patches; /* one patches the folder that it deploys */
    bool is_for_flux;  /* one deploys a part of the tree, or an artifact that may be made from it */
    bool is_deployed;  /* that, or Argo CD or a generator does */
    VEC(Sight) sights; /* all that was looked at to make it */
} Catalog;

/* `inputs` are the manifests and the root kustomizations of the whole tree. */
const Catalog *catalog_new(Arena *a, Str tree, const Inputs *inputs, Report *report);

/* Those that the build could not finish are `partial`. */
Objects catalog_objects_of(Arena *a, const KustomizeBuild *build);

#endif
