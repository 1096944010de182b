resources: [../base]
patches:
  - patch: |
      apiVersion: v1
      kind: Service
      metadata:
        name: agent
      spec:
        selector: {tier: prod}
