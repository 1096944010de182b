# Cilium registers its own CRDs when it starts.
apiVersion: preflight/v1
kind: RulePack
name: cilium
keywords: [cilium]

components:
- id: cilium-operator
  title: Cilium's operator
  match:
  - image: ["*cilium/operator*", "*cilium-operator*", "*cilium/tetragon-operator"]
  provides:
    crds: ["*.cilium.io"]
