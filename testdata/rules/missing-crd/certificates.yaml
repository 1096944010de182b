apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: one}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: one}
