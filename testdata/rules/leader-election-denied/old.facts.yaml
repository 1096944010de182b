apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: lock, namespace: shop}
roleRef: {kind: Role, name: lock}
