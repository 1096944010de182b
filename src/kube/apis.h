/* The built-in kinds: which Kubernetes versions serve them, and under which names. */
#ifndef PREFLIGHT_KUBE_APIS_H
#define PREFLIGHT_KUBE_APIS_H

#include "kube/schema.h"

/* One kind at one apiVersion. The strings are static. Versions are minors, or KUBE_NEVER. */
typedef struct {
    Str api_version, group, kind, plural;
    Schema schema;
    bool namespaced;
    int since;         /* where the tables cannot tell, the earliest that is possible */
    int default_since; /* most alpha and beta APIs are served only when switched on */
    int deprecated, removed;
} KubeApi;

size_t kube_api_count(void);
KubeApi kube_api_at(size_t index);

/* Finds it whichever versions serve it. */
bool kube_api_find(Str api_version, Str kind, KubeApi *out);
/* The same as an index; kube_api_count() when there is none. */
size_t kube_api_index(Str api_version, Str kind);
/* The kind at its best apiVersion: one that `minor` serves if there is one, then the latest. */
bool kube_api_find_kind(Str kind, int minor, KubeApi *out);

/* Whether a cluster of that version serves it without being told to. */
static inline bool kube_api_is_served(const KubeApi *api, int minor)
{
    return api->default_since <= minor && minor < api->removed;
}

/* Whether the group is, or once was, Kubernetes' own, so that no CRD provides its kinds. */
bool kube_group_is_builtin(Str group);

/* Appends what Helm's .Capabilities.APIVersions holds in a plain cluster of that version:
 * each "apps/v1" and each "apps/v1/Deployment". */
void kube_api_versions(Arena *a, int minor, StrVec *out);

#endif
