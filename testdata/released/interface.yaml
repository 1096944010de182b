# The names that scripts and stored files may hold. Add to these lists; never take from them.
rules: [admission-policy, already-exists, binary-wrong-architecture, cluster-resource-in-role,
  cluster-too-old, command-not-executable, command-not-found, conflicting-fields, constant-guard,
  copy-from-unknown-stage, copy-source-missing, crd-rule, daemonset-misses-hardware,
  daemonset-zero-pods, dangling-key, dangling-mount, dangling-name, dangling-port,
  dangling-selector, dead-value, dependency-cycle, deprecated-api, deprecated-node-label,
  dockerfile-syntax, dropped-zero, duplicate-key, duplicate-object, embedded-config, field-conflict,
  folded-item, foreign-object, generated-name, glibc-too-old, glued-line, helm-lint,
  host-path-mismatch, host-port-taken, ignored-resource-name, image-lacks-file, image-not-found,
  image-wrong-platform, immutable-field, invalid-autoscaler, invalid-chart, invalid-claim,
  invalid-container, invalid-crd, invalid-data, invalid-enum, invalid-expression, invalid-finalizer,
  invalid-image, invalid-ingress, invalid-kustomization, invalid-label, invalid-name,
  invalid-network-policy, invalid-pod, invalid-port, invalid-quantity, invalid-rbac,
  invalid-resources, invalid-schedule, invalid-scheduling, invalid-service, invalid-value,
  invalid-workload, known-symptom, leader-election-denied, leftover-field, mismatched-guard,
  misplaced-key, missing-braces, missing-crd, missing-dependency, missing-field,
  missing-filesystem-tool, missing-host-mount, missing-host-program, missing-interpreter,
  missing-path, missing-permission, missing-priority-quota, missing-privilege, missing-reference,
  missing-runtime-class, missing-source, missing-to-yaml, namespace-mismatch, network-misses-node,
  no-security-constraint, not-running, one-sided-value, outside-limit-range, pasted-punctuation,
  pod-network-mismatch, pod-security, port-opened-twice, prerelease-guard, quota-exceeded,
  release-state, release-time, release-too-large, removed-api, repeated-name,
  replicas-with-autoscaler, retired-registry, run-as-non-root-conflict, selector-mismatch,
  server-side-apply, service-conflict, shadowed-variable, stray-dash, template-error,
  too-large-to-apply, undefined-value, undefined-variable, uneven-indent, unformatted-value,
  unknown-field, unknown-hook, unknown-image-user, unknown-kind, unknown-resource, unmatched-target,
  unplaced-operand, unreachable-webhook, unschedulable-pod, unsorted-keys, unsupported-kube-version,
  unused-rights, unused-suppression, unused-value, values-schema, vm-image-lacks-systemd, wrong-dot,
  wrong-parent, wrong-type, yaml-not-strict, yaml-syntax]
flags:
  lint: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, --release, -n,
    --namespace, --kube-version, -a, --api-versions, --helm-version, --is-upgrade, --include-crds,
    --skip-crds, --no-hooks, --skip-tests, --skip-schema-validation, --create-namespace,
    --take-ownership, --facts, --crds, --assume, --kubeconfig, --kube-context, --image, --pull,
    --platform, --registry-ca, --plain-http, --cache-dir, --no-cache, --max-layer-size, --target,
    --build-arg, --build-context, --rules, --enable, --disable, --no-explore, --operator-function,
    --fix, --diff, --fail-on, --baseline, --write-baseline, --no-baseline, --changed-since,
    --changed-files, --shard, --config, --no-config, --format, -o, --output, --coverage, -v,
    --verbose, --color, -j, --jobs, -h, --help, --version, --fetch-charts, --load-restrictor,
    --wait, --atomic, --server-side, --schemas]
  check: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, --release, -n,
    --namespace, --kube-version, -a, --api-versions, --helm-version, --is-upgrade, --include-crds,
    --skip-crds, --no-hooks, --skip-tests, --skip-schema-validation, --create-namespace,
    --take-ownership, --facts, --crds, --assume, --kubeconfig, --kube-context, --in-cluster,
    --installed, -A, --all-namespaces, --image, --pull, --platform, --registry-ca, --plain-http,
    --cache-dir, --no-cache, --max-layer-size, --target, --build-arg, --build-context, --rules,
    --enable, --disable, --no-explore, --operator-function, --fix, --diff, --fail-on, --baseline,
    --write-baseline, --no-baseline, --changed-since, --changed-files, --shard, --config,
    --no-config, --format, -o, --output, --coverage, -v, --verbose, --color, -j, --jobs, -h, --help,
    --version, --fetch-charts, --load-restrictor, --install, --reuse-values,
    --reset-then-reuse-values, --reset-values, --replace, --wait, --atomic, --server-side,
    --force-conflicts, --force-replace, --force, --schemas, --logs]
  render: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, --release, -n,
    --namespace, --kube-version, -a, --api-versions, --helm-version, --is-upgrade, --include-crds,
    --skip-crds, --no-hooks, --skip-tests, --skip-schema-validation, --create-namespace, -s,
    --show-only, --kubeconfig, --kube-context, --color, -j, --jobs, -h, --help, --version,
    --fetch-charts, --load-restrictor, --registry-ca, --plain-http, --cache-dir, --no-cache]
  facts: [-f, --values, --set, --set-string, --set-json, --set-file, --set-literal, -n, --namespace,
    --kubeconfig, --kube-context, --in-cluster, -A, --all-namespaces, --host, --root, --node,
    --path, --collector, --collector-image, --rules, -h, --help, --version]
  rules: [--format, --color, -h, --help, --version]
  explain: [--color, -h, --help, --version]
  completion: [-h, --help, --version]
  man: [--format, -h, --help, --version]
  diagnose: [--rules, --fail-on, --config, --no-config, --format, -o, --output, -v, --verbose,
    --color, -h, --help, --version]
choices:
  lint --format: [text, short, json, sarif, github, gitlab, junit]
  lint --fail-on: [error, warning, note, never]
  lint --assume: [vm, bare-metal]
  lint --helm-version: [3, 4]
  lint --color: [auto, always, never]
  lint --load-restrictor: [LoadRestrictionsRootOnly, LoadRestrictionsNone]
  diagnose --format: [text, short, json, sarif, github, gitlab, junit]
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
