apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  mode: fast
apiVersion: v1
kind: ConfigMap
metadata:
  name: other
data:
  mode: slow
