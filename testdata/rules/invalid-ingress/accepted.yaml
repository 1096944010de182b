apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-1}
spec:
  rules:
    - host: "*.example.com"
      http:
        paths:
          - {pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: case-2}
spec: {rules: [{host: ""}]}
