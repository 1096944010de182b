apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
    - name: app
      image: app:1
      ports:
        - {name: metrics, containerPort: 9000}
        - {name: web, containerPort: 80}
    - name: proxy
      image: proxy:1
      ports:
        - {name: metrics, containerPort: 9001}
        - {name: web, containerPort: 80}
