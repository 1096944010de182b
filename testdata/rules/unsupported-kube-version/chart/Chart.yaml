apiVersion: v2
name: agent
version: 1.0.0
kubeVersion: ">=1.25.0 <1.32.0"
