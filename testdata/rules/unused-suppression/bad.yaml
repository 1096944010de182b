apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    preflight/ignore: duplicate-key
# preflight: ignore wrong-type
data:
  retries: "3" # preflight: ignore wrong-typ
  # preflight: ignore
  mode: fast
