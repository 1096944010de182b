apiVersion: preflight/v1
kind: ClusterFacts
version: v1.40.0
---
apiVersion: preflight/v1
kind: ClusterSchemas
schemas:
  core.v1.Seal: {type: object, properties: {until: {type: string}}}
  core.v1.ConfigMap:
    type: object
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: ConfigMap}]
    properties:
      apiVersion: {type: string}
      kind: {type: string}
      metadata: {type: object}
      sealed: {allOf: [{$ref: "#/components/schemas/core.v1.Seal"}]}
  apps.v1.Fleet:
    type: object
    x-kubernetes-group-version-kind: [{group: apps, version: v1, kind: Fleet}]
    properties: {size: {type: integer}}
