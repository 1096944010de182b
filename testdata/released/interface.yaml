# The names that scripts and stored files may hold. Add to these lists; never take from them.
rules: [binary-wrong-architecture, cluster-too-old, command-not-executable, command-not-found,
  conflicting-fields, copy-from-unknown-stage, copy-source-missing, daemonset-misses-hardware,
  daemonset-zero-pods, dangling-key, dangling-mount, dangling-port, deprecated-api,
  deprecated-node-label, dockerfile-syntax, duplicate-key, duplicate-object, folded-item,
  foreign-object, glibc-too-old, glued-line, host-path-mismatch, host-port-taken,
  ignored-resource-name, image-lacks-file, image-not-found, image-wrong-platform, immutable-field,
  invalid-autoscaler, invalid-chart, invalid-claim, invalid-container, invalid-crd, invalid-data,
  invalid-enum, invalid-image, invalid-ingress, invalid-label, invalid-name, invalid-network-policy,
  invalid-pod, invalid-port, invalid-quantity, invalid-rbac, invalid-resources, invalid-schedule,
  invalid-scheduling, invalid-service, invalid-value, invalid-workload, mismatched-guard,
  misplaced-key, missing-crd, missing-field, missing-host-mount, missing-interpreter,
  missing-priority-quota, missing-privilege, missing-reference, missing-runtime-class,
  missing-to-yaml, pod-security, removed-api, repeated-name, run-as-non-root-conflict,
  selector-mismatch, template-error, undefined-value, uneven-indent, unformatted-value,
  unknown-field, unknown-hook, unknown-image-user, unknown-kind, unschedulable-pod,
  unsupported-kube-version, unused-suppression, unused-value, values-schema, vm-image-lacks-systemd,
  wrong-dot, wrong-type, yaml-not-strict, yaml-syntax]
flags:
  lint: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, --release, -n,
    --namespace, --kube-version, -a, --api-versions, --helm-version, --is-upgrade, --include-crds,
    --skip-crds, --no-hooks, --skip-tests, --skip-schema-validation, --create-namespace,
    --take-ownership, --facts, --crds, --assume, --kubeconfig, --kube-context, --image, --pull,
    --platform, --registry-ca, --plain-http, --cache-dir, --no-cache, --max-layer-size, --target,
    --build-arg, --build-context, --rules, --enable, --disable, --no-explore, --operator-function,
    --fix, --diff, --fail-on, --baseline, --write-baseline, --no-baseline, --changed-since,
    --changed-files, --shard, --config, --no-config, --format, -o, --output, --coverage, -v,
    --verbose, --color, -j, --jobs, -h, --help, --version]
  check: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, --release, -n,
    --namespace, --kube-version, -a, --api-versions, --helm-version, --is-upgrade, --include-crds,
    --skip-crds, --no-hooks, --skip-tests, --skip-schema-validation, --create-namespace,
    --take-ownership, --facts, --crds, --assume, --kubeconfig, --kube-context, --in-cluster,
    --installed, -A, --all-namespaces, --image, --pull, --platform, --registry-ca, --plain-http,
    --cache-dir, --no-cache, --max-layer-size, --target, --build-arg, --build-context, --rules,
    --enable, --disable, --no-explore, --operator-function, --fix, --diff, --fail-on, --baseline,
    --write-baseline, --no-baseline, --changed-since, --changed-files, --shard, --config,
    --no-config, --format, -o, --output, --coverage, -v, --verbose, --color, -j, --jobs, -h, --help,
    --version]
  render: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, --release, -n,
    --namespace, --kube-version, -a, --api-versions, --helm-version, --is-upgrade, --include-crds,
    --skip-crds, --no-hooks, --skip-tests, --skip-schema-validation, --create-namespace, -s,
    --show-only, --kubeconfig, --kube-context, --color, -j, --jobs, -h, --help, --version]
  facts: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, -n, --namespace,
    --kubeconfig, --kube-context, --in-cluster, -A, --all-namespaces, --host, --root, --node,
    --path, --collector, --collector-image, --rules, -h, --help, --version]
  rules: [--format, --color, -h, --help, --version]
  explain: [--color, -h, --help, --version]
  completion: [-h, --help, --version]
  man: [--format, -h, --help, --version]
choices:
  lint --format: [text, short, json, sarif, github, gitlab, junit]
  lint --fail-on: [error, warning, note, never]
  lint --assume: [vm, bare-metal]
  lint --helm-version: [3, 4]
  lint --color: [auto, always, never]
  rules --format: [text, json, markdown]
  man --format: [roff, markdown]
json:
  report: [coverage, coverage.arms, coverage.missed, coverage.missed.arm, coverage.missed.column,
    coverage.missed.file, coverage.missed.line, coverage.missed.why, coverage.taken, failures,
    failures.what, failures.why, findings, findings.column, findings.file, findings.fixable,
    findings.help, findings.line, findings.message, findings.notes, findings.object,
    findings.related, findings.related.column, findings.related.file, findings.related.line,
    findings.related.message, findings.remedy, findings.remedy.flags, findings.remedy.values,
    findings.rule, findings.severity, findings.witness, findings.witness.command,
    findings.witness.flags, findings.witness.values, placement, placement.kind, placement.name,
    placement.namespace, placement.nodes, summary, summary.baselined, summary.charts,
    summary.dockerfiles, summary.files, summary.fixed, summary.images, summary.objects,
    summary.operatorTemplates, summary.suppressed, unchecked, unchecked.what, unchecked.why,
    version]
  rules: [rules, rules.bad, rules.good, rules.id, rules.optIn, rules.severity, rules.summary,
    rules.why, version]
hooks: [preflight, preflight-system]
action: [paths, changed-since, shard, fail-on, sarif, args]
