apiVersion: v1
kind: Pod
metadata: {name: proxy, namespace: shop}
spec:
  nodeName: worker
  containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 8080, hostPort: 80}]}]
