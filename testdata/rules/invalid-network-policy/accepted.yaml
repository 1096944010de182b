apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: case-1}
spec: {podSelector: {}, ingress: [{}, {from: [{podSelector: {}}]}]}
