apiVersion: v1
kind: ConfigMap
metadata: {name: config, namespace: shop}
