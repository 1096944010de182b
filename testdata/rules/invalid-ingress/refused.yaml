apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-1}
spec: {rules: []}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-2}
spec:
  rules:
    - host: a.example.com
      http:
        paths:
          - {path: api, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-3}
spec:
  rules:
    - host: a.example.com
      http:
        paths:
          - {pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-4}
spec:
  rules:
    - host: a.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: web, number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-5}
spec:
  rules:
    - host: 192.0.2.1
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
