/* Credential plugins, as EKS, GKE and AKS use them (client.authentication.k8s.io). */
#ifndef PREFLIGHT_CLUSTER_CLIENT_EXEC_PLUGIN_H
#define PREFLIGHT_CLUSTER_CLIENT_EXEC_PLUGIN_H

#include "cluster/client/kubeconfig.h"

/* Runs `connection->exec`, and stores the token or certificate that it prints. */
bool exec_plugin_log_in(Arena *a, Connection *connection, Str *why);

#endif
