apiVersion: v1
kind: ConfigMap
metadata: {generateName: a-}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: case-2}
roleRef: {kind: Role, name: a}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: case-3}
spec: {size: 1, note: null, wall: true}
