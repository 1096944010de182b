apiVersion: preflight/v1
kind: ClusterFacts
forbidden:
- {kind: CustomResourceDefinition, permission: list customresourcedefinitions}
