/* "May this account do that?", answered as the API server's RBAC authorizer would once the release
 * is installed. tests/oracle/test_access.py holds it against a real server. */
#ifndef PREFLIGHT_CLUSTER_ACCESS_ACCESS_H
#define PREFLIGHT_CLUSTER_ACCESS_ACCESS_H

#include "cluster/facts/facts.h"

#define RBAC_API_GROUP "rbac.authorization.k8s.io"

/* A ServiceAccount. An empty namespace is one that is not known, and meets any. */
typedef struct {
    Str namespace, name;
} Account;

typedef struct {
    Str verb, group;
    Str resource;           /* "pods", or "pods/log" */
    Str name;               /* of one object; empty for all */
    Str namespace;          /* empty: in the whole cluster */
    bool of_some_name;      /* a right to any one object will do */
    bool in_some_namespace; /* a right in any one namespace will do */
} Action;

typedef struct Access Access;

/* `namespace` is for the objects that name none. With `facts` the cluster's roles and bindings
 * count, and what the facts lack makes an answer unknown. With NULL the question is what the
 * release grants by itself, through its own roles and those built into Kubernetes. For one thread.
 */
Access *access_new(Arena *a, const Objects *release, Str namespace, const Facts *facts);

Truth access_allows(Access *access, Account account, Action action);

/* Whether some binding names the account itself, and not just a group that it is in. */
bool access_binds(Access *access, Account account);

/* The account that a pod runs as. `namespace` is for a pod that names none. */
Account pod_account(const Pod *pod, Str namespace);

#endif
