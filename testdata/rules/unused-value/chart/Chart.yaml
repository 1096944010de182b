apiVersion: v2
name: agent
version: 1.0.0
dependencies:
- name: store
  version: 1.0.0
  condition: store.enabled
