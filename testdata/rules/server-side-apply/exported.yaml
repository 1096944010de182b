apiVersion: v1
kind: ConfigMap
metadata: {name: a, finalizers: [example.com/a, example.com/a]}
