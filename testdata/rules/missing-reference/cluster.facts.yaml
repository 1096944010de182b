apiVersion: preflight/v1
kind: ClusterFacts
complete: [Namespace, ServiceAccount, ConfigMap, Secret, RuntimeClass, PriorityClass, StorageClass]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: app-tls, namespace: other}
