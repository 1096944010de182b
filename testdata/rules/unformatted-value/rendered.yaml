# Source: demo/templates/map.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: demo
data:
  image: "demo:%!s(<nil>)"
  type: map[string]int
