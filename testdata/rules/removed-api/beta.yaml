apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata: {name: x}
spec: {}
