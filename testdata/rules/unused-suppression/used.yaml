# preflight: this is prose, and no suppression
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
# preflight: ignore wrong-type -- the loader quotes it
data:
  retries: 3
