"""References in charts: which absences are faults, and the trials with other values."""

import pytest
from support import report, run, write

CHART = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"
HELPERS = """\
{{- define "name" }}{{ .Values.fullnameOverride | default (printf "%s-shop" .Release.Name) }}{{ end }}
{{- define "namespace" }}{{ .Values.namespaceOverride | default .Release.Namespace }}{{ end }}
"""
NAME, NAMESPACE = '{{ include "name" . }}', '{{ include "namespace" . }}'


def manifest(api, kind, body, name=NAME, namespace=NAMESPACE, guard="true"):
    head = f"apiVersion: {api}\nkind: {kind}\nmetadata:\n  name: {name}\n  namespace: {namespace}\n"
    return f"{{{{- if {guard} }}}}\n{head}{body}\n{{{{- end }}}}\n"


def deployment(config=NAME, port="80", spec="", guard="true"):
    body = f"""\
spec:{spec}
  selector: {{matchLabels: {{app: shop}}}}
  template:
    metadata: {{labels: {{app: shop}}}}
    spec:
      containers:
        - name: app
          image: app
          ports:
            - containerPort: {port}
          envFrom:
            - configMapRef:
                name: {config}"""
    return manifest("apps/v1", "Deployment", body, guard=guard)


def config_map(**fields):
    return manifest("v1", "ConfigMap", "data: {mode: fast}", **fields)


def service(port):
    return manifest("v1", "Service", f"spec:\n  selector: {{app: shop}}\n  ports:\n    - port: {port}")


def autoscaler(guard):
    target = f"    apiVersion: apps/v1\n    kind: Deployment\n    name: {NAME}"
    body = f"spec:\n  maxReplicas: 3\n  scaleTargetRef:\n{target}"
    return manifest("autoscaling/v2", "HorizontalPodAutoscaler", body, guard=guard)


def lint(folder, *flags, values="", **templates):
    templates = {"deployment": deployment(), "config": config_map(), **templates}
    files = {f"templates/{name}.yaml": text for name, text in templates.items()}
    values = 'fullnameOverride: ""\nnamespaceOverride: ""\n' + values
    write(folder, {"Chart.yaml": CHART, "values.yaml": values, "templates/_helpers.tpl": HELPERS, **files})
    return report("lint", ".", *flags, cwd=folder)["findings"]


def brief(found):
    return [
        (f["rule"], f["severity"], f["file"].split("/")[-1], f.get("witness", {}).get("values"))
        for f in found
    ]


def test_ends_that_move_together_are_silent(tmp_path):
    templates = {
        "deployment": deployment(port="{{ .Values.port }}"),
        "service": service("{{ .Values.service.port }}"),
    }
    assert lint(tmp_path, values="port: 80\nservice: {port: 80}\n", **templates) == []


def test_the_end_that_ignores_a_namespace_override_is_reported(tmp_path):
    found = lint(tmp_path, config=config_map(namespace="{{ .Release.Namespace }}"))
    assert brief(found) == [("namespace-mismatch", "warning", "config.yaml", {"namespaceOverride": "other"})]


def test_a_fault_that_both_forms_of_a_workload_have_needs_no_switch(tmp_path):
    templates = {
        "config": config_map(namespace="{{ .Release.Namespace }}"),
        "daemons": deployment(guard='eq .Values.mode "node"').replace("Deployment", "DaemonSet"),
        "deployment": deployment(guard='eq .Values.mode "central"'),
    }
    found = lint(tmp_path, values="mode: node\n", **templates)
    assert brief(found) == [("namespace-mismatch", "warning", "config.yaml", {"namespaceOverride": "other"})]


def test_a_fixed_namespace_shows_in_another_unless_the_user_chose_it(tmp_path):
    [found] = lint(tmp_path, config=config_map(namespace="default"))
    assert found["rule"] == "namespace-mismatch"
    fixed = {"config": config_map(namespace="default"), "deployment": deployment().replace(NAMESPACE, "")}
    [found] = lint(tmp_path, **fixed)
    assert found["witness"]["flags"] == ["--namespace", "elsewhere"]
    assert lint(tmp_path, "-n", "default", **fixed) == []


def test_a_name_that_ignores_the_override_is_reported(tmp_path):
    [found] = lint(tmp_path, deployment=deployment(config="{{ .Release.Name }}-shop"))
    assert (found["rule"], list(found["witness"]["values"])) == ("dangling-name", ["fullnameOverride"])


def test_a_port_that_moves_at_one_end_is_reported(tmp_path):
    found = lint(tmp_path, values="port: 80\n", service=service("{{ .Values.port }}"))
    assert [(f["rule"], f["witness"]["values"]) for f in found] == [("dangling-port", {"port": 91})]


@pytest.mark.parametrize("host, rules", [("{{ .Values.db.host }}", []), ("db", ["dangling-port"])])
def test_a_clients_port_moves_alone_only_if_its_host_is_fixed(tmp_path, host, rules):
    args = f'image: app\n          args: ["--db={host}:{{{{ .Values.db.port }}}}"]'
    templates = {
        "deployment": deployment().replace("image: app", args),
        "service": service("5432").replace(NAME, "db"),
    }
    found = lint(tmp_path, values="db: {host: db, port: 5432}\n", **templates)
    assert [f["rule"] for f in found if f["rule"] != "dead-value"] == rules


def test_a_name_that_the_chart_made_must_be_there_and_one_from_values_need_not(tmp_path):
    found = lint(tmp_path, deployment=deployment(config=NAME + "-extra"))
    assert brief(found) == [("dangling-name", "warning", "deployment.yaml", None)]
    own = deployment(config="{{ .Values.existing }}")
    assert lint(tmp_path, values="existing: release-name-shop-extra\n", deployment=own) == []
    assert lint(tmp_path, deployment=deployment(config="company-settings")) == []


@pytest.mark.parametrize("values", ['wanted: ""\n', "wanted: false\n"])
def test_an_object_that_waits_for_its_user_is_a_note(tmp_path, values):
    found = lint(tmp_path, values=values, config=config_map(guard=".Values.wanted"))
    assert brief(found) == [("dangling-name", "note", "deployment.yaml", None)]


def test_switching_the_other_end_off_is_no_fault(tmp_path):
    assert lint(tmp_path, values="create: true\n", config=config_map(guard=".Values.create")) == []


def test_a_fault_behind_a_constant_and_a_switch_is_found(tmp_path):
    templates = {
        "deployment": deployment(spec="\n  replicas: 2", guard='eq .Values.kind "Deployment"'),
        "autoscaler": autoscaler('and (eq .Values.kind "Deployment") .Values.scale'),
    }
    found = lint(tmp_path, values="kind: DaemonSet\nscale: false\n", **templates)
    witness = {"kind": "Deployment", "scale": True}
    assert brief(found) == [("replicas-with-autoscaler", "warning", "deployment.yaml", witness)]


def test_a_file_that_does_not_render_proves_no_absence(tmp_path):
    found = lint(tmp_path, config="{{ .Values.absent.key }}\n" + config_map())
    assert [f["rule"] for f in found] == ["template-error"]


@pytest.mark.parametrize("kind", ["ConfigMap", "Secret"])
def test_keys_that_the_facts_do_not_show_are_listed_and_a_secrets_are_not_read(tmp_path, kind):
    source = "configMapKeyRef" if kind == "ConfigMap" else "secretKeyRef"
    variable = f"{{name: A, valueFrom: {{{source}: {{name: db, key: pass}}}}}}"
    pod = f"apiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec: {{containers: [{{name: a, image: a, env: [{variable}]}}]}}\n"
    data = "data: {passw: bWFyemlwYW4=}\n" if kind == "Secret" else ""
    facts = f"apiVersion: v1\nkind: {kind}\nmetadata: {{name: db, namespace: shop}}\n{data}"
    write(tmp_path, {"pod.yaml": pod, "facts.yaml": facts})
    done = run("check", "pod.yaml", "-n", "shop", "--facts", "facts.yaml", "-v", cwd=tmp_path)
    assert f"the keys of the cluster's {kind}/db" in done.stdout
    assert "dangling-key" not in done.stdout
    assert "passw" not in done.stdout
    assert "bWFyemlwYW4" not in done.stdout


def named_port(guard):
    item = f"80\n{{{{- if {guard} }}}}\n            - name: metrics\n              containerPort: 90\n{{{{- end }}}}"
    return deployment(port=item)


@pytest.mark.parametrize("target, severity", [("metrics", "note"), ("stats", "warning")])
def test_a_port_of_a_feature_that_is_off_is_a_note(tmp_path, target, severity):
    templates = {
        "deployment": named_port(".Values.metrics"),
        "service": service(f"90\n      targetPort: {target}"),
    }
    found = lint(tmp_path, values="metrics: false\n", **templates)
    assert brief(found) == [("dangling-port", severity, "service.yaml", None)]


def test_a_port_of_another_object_in_the_file_is_no_such_feature(tmp_path):
    other = named_port("true").replace(NAME, "other").replace("app: shop", "app: other")
    templates = {"all": f"{deployment()}---\n{other}", "service": service("90\n      targetPort: metrics")}
    assert ("dangling-port", "warning", "service.yaml", None) in brief(lint(tmp_path, **templates))


def test_two_probes_of_one_missing_port_are_one_finding(tmp_path):
    probes = "".join(
        f"\n          {kind}Probe: {{httpGet: {{port: web}}}}" for kind in ("liveness", "readiness")
    )
    found = lint(tmp_path, deployment=deployment().replace("image: app", "image: app" + probes))
    assert [f["rule"] for f in found] == ["dangling-port"]


def test_a_backends_own_port_value_is_the_users_to_keep_in_step(tmp_path):
    backend = f"    service:\n      name: {NAME}\n      port:\n        number: {{{{ .Values.port }}}}"
    ingress = manifest("networking.k8s.io/v1", "Ingress", f"spec:\n  defaultBackend:\n{backend}")
    assert lint(tmp_path, values="port: 80\n", service=service("80"), ingress=ingress) == []
    found = lint(tmp_path, values="port: 81\n", service=service("80"), ingress=ingress)
    assert [f["rule"] for f in found] == ["dangling-port"]


@pytest.mark.parametrize("port, rules", [("web", ["dangling-port"]), ("{{ .Values.open }}", [])])
def test_a_policy_opens_a_port_that_its_pods_lack(tmp_path, port, rules):
    body = f"spec:\n  podSelector: {{matchLabels: {{app: shop}}}}\n  ingress:\n    - ports:\n        - port: {port}"
    policy = manifest("networking.k8s.io/v1", "NetworkPolicy", body)
    found = lint(tmp_path, values="open: web\n", policy=policy)
    assert [f["rule"] for f in found if f["rule"] != "dead-value"] == rules


@pytest.mark.parametrize("label, rules", [("store", ["dangling-selector"]), ("{{ .Values.app }}", [])])
def test_a_selector_that_misses_the_only_workload(tmp_path, label, rules):
    other = service("80").replace(NAME, "front").replace("{app: shop}", f"\n    app: {label}")
    found = lint(tmp_path, values="app: store\n", service=other)
    assert [f["rule"] for f in found if f["rule"] != "dead-value"] == rules


@pytest.mark.parametrize("file, rules", [("mood", ["dangling-key"]), ("mode", [])])
def test_a_sub_path_needs_its_key(tmp_path, file, rules):
    mount = f"image: app\n          volumeMounts: [{{name: v, mountPath: /etc/x, subPath: {file}}}]"
    volume = f"      volumes:\n        - name: v\n          configMap:\n            name: {NAME}\n      containers:"
    workload = deployment().replace("image: app", mount).replace("      containers:", volume)
    assert [f["rule"] for f in lint(tmp_path, deployment=workload)] == rules


@pytest.mark.parametrize(
    "subject, rules", [("robot", ["unused-rights"]), ("{{ .Values.scraper }}", []), ("default", [])]
)
def test_a_binding_for_an_account_that_nothing_makes(tmp_path, subject, rules):
    role = "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}"
    body = f"{role}\nsubjects:\n  - kind: ServiceAccount\n    name: {subject}"
    binding = manifest("rbac.authorization.k8s.io/v1", "RoleBinding", body)
    found = lint(tmp_path, values="scraper: prometheus\n", binding=binding)
    assert [f["rule"] for f in found if f["rule"] != "dead-value"] == rules


def test_a_chart_that_is_made_for_one_namespace_gets_a_note_until_it_goes_elsewhere(tmp_path):
    fixed = {"config": config_map(namespace="kube-system"), "deployment": deployment().replace(NAMESPACE, "")}

    def severities(*flags):
        return [f["severity"] for f in lint(tmp_path, *flags, **fixed) if f["rule"] == "namespace-mismatch"]

    assert (severities(), severities("-n", "kube-system"), severities("-n", "web")) == (
        ["note"],
        [],
        ["warning"],
    )


RBAC = "rbac.authorization.k8s.io/v1"


def rights(role=NAME, role_kind="Role", subject=NAME, subject_namespace=NAMESPACE, account=NAME):
    binding = f"""\
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {role_kind}
  name: {role}
subjects:
  - kind: ServiceAccount
    name: {subject}
    namespace: {subject_namespace}"""
    pod = f"      serviceAccountName: {account}\n      containers:"
    return {
        "deployment": deployment().replace("      containers:", pod),
        "account": manifest("v1", "ServiceAccount", ""),
        "role": manifest(RBAC, "Role", 'rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]'),
        "binding": manifest(RBAC, "RoleBinding", binding),
    }


@pytest.mark.parametrize(
    ("slip", "rule", "file"),
    [
        ({"role": "manager-role"}, "dangling-name", "binding.yaml"),
        ({"role_kind": "ClusterRole"}, "dangling-name", "binding.yaml"),
        ({"subject": "controller-manager"}, "dangling-name", "binding.yaml"),
        ({"subject": "default"}, "unused-rights", "binding.yaml"),
        ({"account": "operator"}, "dangling-name", "deployment.yaml"),
    ],
)
def test_a_wrong_link_between_a_pod_and_its_rights(tmp_path, slip, rule, file):
    assert brief(lint(tmp_path, **rights(**slip))) == [(rule, "warning", file, None)]


def test_a_name_made_from_the_namespace_instead_of_the_release(tmp_path):
    found = lint(tmp_path, deployment=deployment(config="{{ .Release.Namespace }}-shop"))
    assert brief(found) == [("dangling-name", "warning", "deployment.yaml", None)]


@pytest.mark.parametrize("is_beside", [True, False])
def test_a_name_that_lacks_the_suffix_of_an_object_in_its_file(tmp_path, is_beside):
    client, config = deployment(config="site"), config_map(name="site-settings")
    if is_beside:
        client, config = client + "---\n" + config, ""
    found = lint(tmp_path, deployment=client, config=config)
    assert brief(found) == [("dangling-name", "warning", "deployment.yaml", None)] * is_beside


def test_rights_for_another_releases_account_are_silent(tmp_path):
    scraper = rights(subject="prometheus", subject_namespace="{{ .Values.monitor.namespace }}")["binding"]
    scraper = scraper.replace(f"name: {NAME}", "name: scraper", 1)
    assert lint(tmp_path, values="monitor: {namespace: default}\n", scraper=scraper, **rights()) == []


@pytest.mark.parametrize(
    ("host", "is_fault"),
    [
        (NAME + "-api", True),
        (NAME, False),
        (NAME + "-api.billing", False),
        ("{{ .Release.Name }}-redis", False),
        ("{{ .Values.host }}", False),
    ],
)
def test_an_address_whose_service_the_chart_lacks(tmp_path, host, is_fault):
    client = deployment().replace("image: app", f"image: app\n          args: ['--api=http://{host}:80']")
    values = "host: release-name-shop-db\n" if ".Values" in host else ""
    found = lint(tmp_path, values=values, deployment=client, service=service(80))
    assert brief(found) == [("dangling-name", "warning", "deployment.yaml", None)] * is_fault


def test_values_that_take_the_faulty_object_away_do_not_excuse_it(tmp_path):
    templates = {
        "deployment": deployment(config=NAME + "-extra", guard="not .Values.external"),
        "external": config_map(name="external", guard=".Values.external"),
    }
    found = lint(tmp_path, values='external: ""\n', **templates)
    assert brief(found) == [("dangling-name", "warning", "deployment.yaml", None)]


def test_a_witness_holds_for_the_whole_chart_and_not_only_for_the_two_ends(tmp_path):
    found = lint(
        tmp_path,
        values="lean: false\n",
        config=config_map(namespace="{{ .Release.Namespace }}"),
        spare=config_map(guard="and .Values.namespaceOverride (not .Values.lean)"),
        extra=config_map(name="extra", guard=".Values.lean"),
    )
    witnesses = [f["witness"]["values"] for f in found if f["rule"] == "namespace-mismatch"]
    assert witnesses == [{"lean": True, "namespaceOverride": "other"}]


@pytest.mark.parametrize(
    "name, rules", [(NAME + "-front", ["dangling-name"]), (NAME, []), ("{{ .service }}", [])]
)
def test_a_reference_that_only_an_item_of_an_empty_list_writes(tmp_path, name, rules):
    backend = f"service:\n                name: {name}\n                port: {{number: 80}}"
    body = f"""\
spec:
  rules:
    - host: shop.example.com
    {{{{- range .Values.moreHosts }}}}
    - host: {{{{ .name | quote }}}}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              {backend.replace('"name" .', '"name" $')}
    {{{{- end }}}}"""
    ingress = manifest("networking.k8s.io/v1", "Ingress", body)
    found = lint(tmp_path, values="moreHosts: []\n", service=service("80"), ingress=ingress)
    assert [f["rule"] for f in found if f["severity"] != "note"] == rules
    assert all("moreHosts" in f["witness"]["values"] for f in found if f["rule"] in rules)


@pytest.mark.parametrize("guard, rules", [("false", ["dangling-name"]), (".Values.token", [])])
def test_a_reference_that_only_a_filled_in_blank_writes(tmp_path, guard, rules):
    use = f"\n            {{{{- if .Values.token }}}}\n            - secretRef:\n                name: {NAME}\n            {{{{- end }}}}"
    secret = manifest("v1", "Secret", "stringData: {token: {{ quote .Values.token }}}", guard=guard)
    found = lint(tmp_path, values='token: ""\n', deployment=deployment(NAME + use), secret=secret)
    assert [f["rule"] for f in found] == rules


@pytest.mark.parametrize("name, rules", [(NAME, ["dangling-selector"]), ("workers", [])])
def test_a_budget_with_its_workloads_name_and_none_of_its_labels(tmp_path, name, rules):
    body = "spec:\n  maxUnavailable: 1\n  selector: {matchLabels: {program: shop, tier: web}}"
    found = lint(tmp_path, budget=manifest("policy/v1", "PodDisruptionBudget", body, name=name))
    assert [f["rule"] for f in found] == rules


@pytest.mark.parametrize("key, rules", [("release", ["dangling-selector"]), ("role", [])])
def test_pods_that_may_label_themselves_do_not_change_their_release(tmp_path, key, rules):
    rbac = "rbac.authorization.k8s.io"
    role = manifest(f"{rbac}/v1", "Role", 'rules: [{apiGroups: [""], resources: [pods], verbs: [patch]}]')
    body = f"roleRef: {{apiGroup: {rbac}, kind: Role, name: {NAME}}}\n"
    binding = manifest(
        f"{rbac}/v1", "RoleBinding", body + "subjects: [{kind: ServiceAccount, name: default}]"
    )
    front = service("80").replace("{app: shop}", f"{{app: shop, {key}: primary}}")
    found = lint(tmp_path, "--no-explore", role=role, binding=binding, service=front)
    assert [f["rule"] for f in found] == rules


def test_a_blank_that_stands_in_for_the_workload_takes_it_away_on_purpose(tmp_path):
    templates = {"deployment": deployment(guard="not .Values.externalUrl"), "scaler": autoscaler("true")}
    config = manifest(
        "v1", "ConfigMap", "data:\n  {{- with .Values.externalUrl }}\n  url: {{ quote . }}\n  {{- end }}"
    )
    assert lint(tmp_path, values='externalUrl: ""\n', config=config, **templates) == []
