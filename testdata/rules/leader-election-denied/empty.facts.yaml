apiVersion: preflight/v1
kind: ClusterFacts
complete: [Namespace, Role, RoleBinding, ClusterRole, ClusterRoleBinding]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
