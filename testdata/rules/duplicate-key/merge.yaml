apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  labels: &common {mode: fast}
data:
  <<: *common
  mode: slow
