/* A release's references, and its objects by name, so that no check compares every pair. */
#ifndef PREFLIGHT_LINT_RELEASE_JOINTS_H
#define PREFLIGHT_LINT_RELEASE_JOINTS_H

#include "cluster/access/access.h"
#include "kube/reference_walk.h"
#include "lint/check.h"

typedef struct Joints {
    Arena *arena;
    const Release *release;
    const Facts *facts;
    Str home;                   /* of objects that name no namespace; empty when that is unknown */
    References references;      /* of all objects but patches, object by object */
    uint32_t *first_references; /* where each object's start, and then their count */
    Map by_identity, by_name, by_kind; /* to Objects; all that hold a pod are of the kind Pod too */
    /* Made on first use. */
    struct Joints *unmoved;
    Access *access;
    Map *used;
    Map *by_label[2]; /* selection.c */
} Joints;

Joints *lint_joints(Lint *lint);
/* Those of release->unmoved; NULL when there is none. */
Joints *joints_unmoved(Joints *joints);
/* Of the release's object with this index. */
References joints_references_from(const Joints *joints, size_t index);
/* What the release grants by itself. */
Access *joints_access(Joints *joints);
/* What the release and the cluster grant together. */
Access *lint_access(Lint *lint);

static inline Str joints_namespace(const Joints *joints, const Object *object)
{
    return str_or(object->namespace, joints->home);
}

/* A namespace that is not known may be any. */
static inline bool namespaces_meet(Str one, Str other)
{
    return !one.len || !other.len || str_eq(one, other);
}

/* There can be several, since a folder may hold alternatives. An empty namespace, here or there,
 * matches any. */
Objects joints_find(Joints *joints, const char *kind, Str namespace, Str name);
/* What a reference names. */
Objects joints_targets(Joints *joints, const Reference *reference);
Objects joints_of_kind(const Joints *joints, const char *kind);

/* Whether a patch or a program may change the object, so that what it holds is not known. */
bool joints_is_patched(Joints *joints, const Object *object);
/* Whether something like `user` names the object. All pods are alike, and so are all bindings. */
bool joints_is_used(Joints *joints, const Object *object, const Object *user);

/* Whether a chart's text comes from a value, which its user can point elsewhere. A value that also
 * names the object itself, as `fullnameOverride` does, is part of the chart's naming instead. */
bool joints_is_users_choice(Joints *joints, const Object *object, const Node *text);
/* Whether one value wrote both texts. */
bool joints_is_same_value(Joints *joints, const Node *one, const Node *other);
/* Whether the chart made the name itself: from the release's name, or as it names `object`. */
bool joints_is_own_name(Joints *joints, const Object *object, const Node *name);

#endif
