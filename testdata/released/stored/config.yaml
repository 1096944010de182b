version: 1
exclude: [vendor/]
fail-on: warning
severity: {duplicate-key: note, glued-line: off}
baseline: baseline.json
rules: [packs]
facts: [facts.yaml]
crds: [crds]
assume: vm
images: {"registry.example/tool:1": tool.Dockerfile}
operator-functions: {dump: toYaml}
kube-version: "1.31"
api-versions: [mesh.example/v1]
helm-version: 4
namespace: shop
charts:
  - path: app
    values: [app-values.yaml]
    release: east
    namespace: apps
    kube-versions: ["1.30"]
    api-versions: [dns.example/v1]
    helm-version: 3
