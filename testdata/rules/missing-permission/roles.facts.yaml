apiVersion: preflight/v1
kind: ClusterFacts
complete: [ClusterRole, ClusterRoleBinding]
