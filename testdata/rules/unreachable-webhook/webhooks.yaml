apiVersion: preflight/v1
kind: ClusterFacts
complete: [Namespace, Service, Deployment, DaemonSet, StatefulSet]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: mesh}
webhooks:
  - name: inject.mesh.example
    clientConfig: {service: {name: injector, namespace: mesh}}
    objectSelector: {matchLabels: {app: meshed}}
    rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  - name: advise.mesh.example
    failurePolicy: Ignore
    clientConfig: {service: {name: injector, namespace: mesh}}
    rules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: ["*"]}]
---
apiVersion: v1
kind: Namespace
metadata: {name: team}
