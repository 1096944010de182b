/* Which cluster to talk to and as whom, found as kubectl finds it. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_KUBECONFIG_H
#define PREFLIGHT_CLUSTER_CLIENT_KUBECONFIG_H

#include "base/net/http.h"
#include "invocation/options.h"
#include "syntax/yaml/node.h"

typedef struct {
    Str context; /* its name, for messages */
    Str server;  /* with a scheme and no final slash */
    Str namespace;
    HttpOptions http;
    Str authorization;
    HttpHeaders impersonation;
    const Node *exec;    /* the user's credential plugin, or NULL */
    Str exec_folder;     /* of the file that names it */
    const Node *cluster; /* the kubeconfig's entry, or NULL */
} Connection;

/* From --in-cluster, --kubeconfig, KUBECONFIG or ~/.kube/config. Nothing is contacted or run.
 * On false, `*why` names the file and the cause, and never holds a credential. */
bool kubeconfig_connect(Arena *a, const ClusterOptions *options, Connection *out, Str *why);

/* The same for files that are already read. Where they disagree, the first wins. */
bool kubeconfig_resolve(Arena *a, const Source *const *files, size_t count, Str context,
                        Connection *out, Str *why);

#endif
