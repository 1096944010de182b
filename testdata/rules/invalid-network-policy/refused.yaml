apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: case-1}
spec: {podSelector: {}, ingress: [{from: [{podSelector: null}]}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: case-2}
spec: {podSelector: {}, egress: [{to: [{podSelector: {}, ipBlock: {cidr: 192.0.2.0/24}}]}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: case-3}
spec: {podSelector: {}, ingress: [{ports: [{port: 90, endPort: 80}]}]}
