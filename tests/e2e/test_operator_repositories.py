"""Repositories as operators keep them: placeholders, templates, bundles, CRDs and labels."""

import json

import pytest
from samples import chart_yaml, crd
from support import report, run, write

AGENT = """\
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: system
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
      - name: main
        image: registry.example/agent:1
"""
TEMPLATE = AGENT.replace("system", "{{ .Namespace }}")
PLUGIN = TEMPLATE.replace("agent:1", "acme-device-plugin:{{ .Version }}")
SLIP = "        resources:\n        limits: {memory: 64Mi}\n"
MOUNT = "        volumeMounts: [{name: scratch, mountPath: /scratch}]\n"
ROUTE = "apiVersion: example.com/v1\nkind: Route\nmetadata: {name: r}\nspec: {via: gateway}\n"
SPEC = {"type": "object", "properties": {"via": {"type": "string"}}}
CRD = f"""\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routes.example.com
spec:
  group: example.com
  scope: Cluster
  names:
    plural: routes
    kind: Route
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {json.dumps({"type": "object", "properties": {"spec": SPEC}})}
"""
ROLE = """\
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: manager}
rules:
- {apiGroups: [""], resources: [nodes], verbs: [get, patch]}
"""
BUNDLE = """\
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: acme.v1}
spec:
  install:
    spec:
      deployments:
      - name: acme
        spec:
""" + "".join(f"        {line}\n" for line in AGENT.split("\nspec:\n")[1].splitlines())


def selecting(selector, text=AGENT):
    return f"{text}      nodeSelector:\n        {selector}\n"


@pytest.fixture
def lint(tmp_path):
    def run(files, *args):
        result = report("lint", *args, cwd=write(tmp_path, {".git/HEAD": "", **files}))
        result["found"] = [(f["rule"], f["severity"]) for f in result["findings"]]
        result["listed"] = "\n".join(f"{u['what']}: {u['why']}" for u in result["unchecked"])
        return result

    return run


@pytest.mark.parametrize(
    "value",
    ["SET BY THE OPERATOR", "TENANTNAME", "team-ZONE_NAME", "%s", "@@NS@@", "a-%s", "<ns>", "__NS__"]
    + ["a-((ns))", "a-#{Ns}#", "{NS}", "{team}-{zone}"],
)
def test_a_placeholder_is_listed_and_the_rest_is_checked(lint, value):
    result = lint({"a.yaml": AGENT.replace("system", value) + SLIP})
    assert result["found"] == [("misplaced-key", "error")]
    assert "a.yaml: it has placeholders" in result["listed"]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("imagePullPolicy: ALWAYS", "invalid-enum"),
        ("ports: [{name: HTTP, containerPort: 80}]", "invalid-port"),
        ("workingDir: {home}", "wrong-type"),
        ("args: --level=LOG_LEVEL", "wrong-type"),
        ("resources: {limits: {memory: plenty}}", "invalid-quantity"),
    ],
)
def test_a_slip_is_no_placeholder(lint, line, rule):
    assert lint({"a.yaml": f"{AGENT}        {line}\n"})["found"] == [(rule, "error")]


def test_a_word_that_a_script_replaces_is_a_placeholder(lint):
    manifest = AGENT + "        resources: {limits: {memory: plenty}}\n"
    assert lint({"a.yaml": manifest, "up.sh": "sed -e 's/plenty/1Gi/' a.yaml\n"})["found"] == []


def test_only_a_program_may_add_volumes(lint):
    assert lint({"a.yaml": AGENT.replace("system", "SET BY CODE") + MOUNT})["found"] == []
    found = lint({"a.yaml": AGENT.replace("system", "${NS}") + MOUNT})["found"]
    assert found == [("dangling-mount", "error")]


def test_the_testdata_of_go_is_listed_unless_named(lint):
    files = {"a.yaml": AGENT, "pkg/testdata/b.yaml": AGENT + SLIP}
    assert lint(files)["status"] == 1
    result = lint({"go.mod": "module example.com/op\n"})
    assert result["status"] == 0 and "pkg/testdata: Go's tests" in result["listed"]
    assert lint({}, "pkg/testdata")["status"] == 1


@pytest.mark.parametrize("name", ["a.yaml.in", "a.yml.template", "a.yaml.envsubst"])
@pytest.mark.parametrize("text", [AGENT, TEMPLATE])
def test_files_to_be_filled_in_are_read(lint, name, text):
    assert lint({name: text + SLIP})["found"] == [("misplaced-key", "error")]


def test_templates_of_other_tools_are_listed(lint):
    files = {"a.yaml.j2": AGENT, "Dockerfile.in": '#include "base"\nFROM a\n', "b.yaml": AGENT}
    listed = lint(files)["listed"]
    assert "a.yaml.j2: it is a template" in listed and "Dockerfile.in: it is a template" in listed


def test_a_dockerfile_to_be_filled_in_is_read(lint):
    result = lint({"Dockerfile.in": "FROM @BASE@\nRUN make\n"})
    assert result["summary"]["dockerfiles"] == 1 and result["found"] == []


@pytest.mark.parametrize(
    "text", ['"a\n    {{ .Port }} b"', "'it''s\n    {{ .Port }}'", "it may use any of\n    {{ .Port }}"]
)
def test_actions_in_a_wrapped_string_are_data(lint, text):
    result = lint({"a.yaml": ROUTE.replace(" {via: gateway}", f"\n  via: {text}")})
    assert (result["summary"]["files"], result["summary"]["operatorTemplates"]) == (1, 0)


def test_release_notes_are_no_manifest(lint):
    assert lint({"a.yaml": AGENT, "notes.tmpl": f"{{{{ .Tag }}}}\n```\n{AGENT}```\n"})["found"] == []


@pytest.mark.parametrize("test", ["gt .Port 0", "eq .Port 80", "eq .On true", 'ne .RunAsUser ""'])
def test_data_takes_the_type_of_what_it_is_compared_with(lint, test):
    result = lint({"a.yaml": f"{TEMPLATE}{{{{- if {test} }}}}\n{SLIP}{{{{- end }}}}\n"})
    assert result["found"] == [("misplaced-key", "error")]


def test_a_mode_is_one_of_its_constants(lint):
    text = (
        f'{TEMPLATE}{{{{- if ne .Mode "remote" }}}}\n{MOUNT}{{{{- end }}}}\n'
        '{{- if eq .Mode "local" "hybrid" }}\n      volumes: [{name: scratch}]\n{{- end }}\n'
    )
    assert lint({"a.yaml": text})["status"] == 0
    assert lint({"a.yaml": text + '{{- if eq .Mode "edge" }}\n{{- end }}\n'})["status"] == 1


@pytest.mark.parametrize("text", [AGENT, TEMPLATE])
@pytest.mark.parametrize(
    ("selector", "severity"),
    [
        ("kubernetes.io/os: Linux", "error"),
        ("kubernetes.io/arch: x86_64", "error"),
        ("kubernetes.io/archs: amd64", "warning"),
        ("node.kubernetes.io/os: linux", "warning"),
        ("kubernetes.io/arch: arm64", None),
        ("kubernetes.io/arch: ${ARCH}", None),
    ],
)
def test_labels_that_no_kubelet_reports(lint, text, selector, severity):
    found = lint({"a.yaml": selecting(selector, text)})["found"]
    assert found == ([("daemonset-zero-pods", severity)] if severity else [])


def test_an_impossible_label_strands_a_deployment_too(lint):
    text = selecting("kubernetes.io/os: Linux", AGENT.replace("DaemonSet", "Deployment"))
    assert lint({"a.yaml": text})["found"] == [("unschedulable-pod", "error")]


@pytest.mark.parametrize("selector", ["kubernetes.io/os: {{ .OS }}", "{{ .Key }}: ready"])
def test_a_label_from_the_data_is_unknown(lint, selector):
    assert lint({"a.yaml": selecting(selector, TEMPLATE)})["found"] == []


def test_a_templates_mounts_are_judged_unless_the_data_decides(lint):
    assert [rule for rule, _ in lint({"a.yaml": PLUGIN})["found"]] == ["missing-host-mount"]
    mounted = (
        "        volumeMounts: [{name: k, mountPath: {{ .Dir }} }]\n"
        "      volumes: [{name: k, hostPath: {path: {{ .Dir }} }}]\n"
    )
    result = lint({"a.yaml": PLUGIN + mounted})
    assert result["found"] == [] and "a mount has a placeholder" in result["listed"]


def test_a_templates_custom_resource_needs_its_crd(lint):
    files = {"assets/route.yaml": ROUTE.replace("{name: r}", "\n  name: {{ .Name }}")}
    assert lint(files)["found"] == [("missing-crd", "warning")]
    assert lint({"config/crd.yaml": CRD})["found"] == []


@pytest.mark.parametrize(
    ("files", "is_set"),
    [
        ({"main.go": 'const key = "example.com/ready"\n', "config/role.yaml": ROLE}, True),
        ({"up.sh": "kubectl label node $1 example.com/ready=yes\n"}, True),
        ({"test/up.sh": "kubectl label node $1 example.com/ready=yes\n"}, False),
        ({"main.go": 'const key = "example.com/ready"\n', "e2e/role.yaml": ROLE}, False),
        ({"main.go": 'const key = "example.com/ready"\n'}, False),
        ({"main_test.go": 'const key = "example.com/ready"\n', "config/role.yaml": ROLE}, False),
    ],
)
def test_a_label_that_the_repository_sets(lint, files, is_set):
    found = lint({"assets/a.yaml": selecting('example.com/ready: "yes"'), **files}, "assets")["found"]
    assert found == ([] if is_set else [("daemonset-zero-pods", "warning")])


def test_a_crd_elsewhere_provides_the_kind_and_its_schema(lint):
    chart = {"chart/Chart.yaml": chart_yaml(), "chart/crds/route.yaml": CRD}
    assert lint({**chart, "examples/a.yaml": ROUTE}, "examples")["found"] == []
    slip = {"examples/a.yaml": ROUTE.replace("via", "vio")}
    assert lint(slip, "examples")["found"] == [("unknown-field", "error")]
    result = lint({"old/route.yaml": CRD.replace("via", "vio")}, "examples")
    assert result["found"] == [] and "1 custom resource (Route)" in result["listed"]


def test_the_deployments_of_a_bundle_are_checked(lint):
    assert lint({"a.yaml": BUNDLE})["found"] == []
    slipped = BUNDLE + "".join(f"        {line}\n" for line in SLIP.splitlines())
    (finding,) = lint({"a.yaml": slipped})["findings"]
    assert (finding["rule"], finding["object"]) == ("misplaced-key", "Deployment/acme")


@pytest.mark.parametrize(
    "name",
    ["example.com/route_v1.json", "route_v1.json", "master-standalone-strict/route-example-v1.json"],
)
def test_schemas_in_each_layout(lint, name):
    port = {"oneOf": [{"type": "string"}, {"type": "integer"}]}
    spec = {"type": ["object", "null"], "properties": {"via": {"type": ["string", "null"]}, "port": port}}
    schema = json.dumps({"type": "object", "properties": {"spec": spec}})
    files = {f"schemas/{name}": schema, "a.yaml": ROUTE.replace("gateway", "gateway, port: 1")}
    result = lint(files, "a.yaml", "--schemas", "schemas")
    assert result["status"] == 0 and "custom resource" not in result["listed"]
    files = {"a.yaml": ROUTE.replace("gateway", "[1], vio: 2")}
    files[".preflight.yaml"] = "version: 1\nschemas: [schemas]\n"
    assert {("wrong-type", "error"), ("unknown-field", "error")} <= set(lint(files, "a.yaml")["found"])


def test_a_keyword_of_the_wrong_type_in_a_schema_is_named(tmp_path):
    def outcome(field):
        schema = {"properties": {"spec": {"properties": {"via": {}, "maximum": field}}}}
        write(tmp_path, {"schemas/route_v1.json": json.dumps(schema), "a.yaml": ROUTE})
        return run("lint", "a.yaml", "--schemas", "schemas", cwd=tmp_path)

    done = outcome({"items": {"anyOf": [{"maximum": "5"}]}})
    assert done.returncode == 2
    assert "route_v1.json:1:" in done.stderr and "`maximum` is a string, and must be a number" in done.stderr
    assert outcome({"maximum": 5, "default": {"maximum": "5"}}).returncode == 0


def test_a_schema_or_folder_that_cannot_be_read_is_a_failure(lint):
    files = {"schemas/route_v1.json": "{", "a.yaml": ROUTE}
    assert lint(files, "a.yaml", "--schemas", "schemas")["status"] == 2
    assert lint({}, "a.yaml", "--schemas", "https://schemas.example")["status"] == 2


def test_custom_resources_without_a_schema_are_counted(lint):
    files = {"a.yaml": ROUTE, "b.yaml": ROUTE, "c.yaml": ROUTE.replace("Route", "Link")}
    assert "the fields of 3 custom resources (Route, Link)" in lint(files)["listed"]


@pytest.mark.parametrize(
    "code", ['const path = "/opt/assets/a.yaml"\n', "//go:embed assets/*.yaml\nvar files embed.FS\n"]
)
def test_a_program_that_loads_a_file_may_complete_it(lint, code):
    text = AGENT + MOUNT + "        env: [{name: FAST, value: false}]\n" + SLIP
    assert {severity for _, severity in lint({"assets/a.yaml": text})["found"]} == {"error"}
    assert sorted(lint({"main.go": code})["found"]) == [
        ("dangling-mount", "warning"),
        ("misplaced-key", "error"),
        ("wrong-type", "warning"),
    ]


def test_a_script_may_patch_with_a_part_of_an_object(lint):
    part = AGENT.replace("  selector:\n    matchLabels: {app: agent}\n", "")
    assert lint({"logs.yaml": part})["status"] == 1
    script = "kubectl apply --server-side --field-manager=logs -f logs.yaml\n"
    assert lint({"up.sh": script})["status"] == 0


def test_a_script_may_keep_the_name_of_its_patch_in_a_variable(lint):
    part = AGENT.replace("  selector:\n    matchLabels: {app: agent}\n", "")
    script = 'LOGS="$(dirname "$0")/logs.yaml"\nkubectl patch ds agent --patch-file "${%s}"\n'
    assert lint({"logs.yaml": part, "up.sh": script % "OTHER"})["status"] == 1
    assert lint({"up.sh": script % "LOGS"})["status"] == 0


def test_an_installers_settings_may_have_a_version_without_a_group(lint):
    settings = "apiVersion: v1beta1\nkind: SiteSettings\nmetadata: {name: a}\nhosts: []\n"
    result = lint({"a.yaml": settings, "b.yaml": AGENT})
    assert result["found"] == [] and "SiteSettings" in result["listed"]
    for slip in settings + "spec: {}\n", settings.replace("SiteSettings", "ConfigMap"):
        assert ("unknown-kind", "error") in lint({"a.yaml": slip})["found"]


def test_notes_may_follow_a_tools_settings(lint):
    settings = "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n---\n"
    notes = "kubectl get nodes\n# and then\nkubectl get pods\n"
    assert lint({"a.yaml": settings + notes, "b.yaml": AGENT})["found"] == []
    assert lint({"a.yaml": settings + AGENT + " a: [\n"})["found"] == [("yaml-syntax", "error")]


def test_helms_output_in_a_folder_is_applied_and_not_installed(lint):
    twice = f"---\n# Source: agent/templates/a.yaml\n{AGENT}" * 2
    assert lint({"a.yaml": twice, "b.yaml": AGENT})["found"] == [("duplicate-object", "warning")]
    assert run("lint", "-", stdin=twice).returncode == 1


def test_what_a_shell_expands_is_no_syntax_error(lint):
    text = AGENT + '  $(if [ -n "$A" ]; then echo "\n    a: b\n  "; fi)\n'
    result = lint({"a.yaml.in": text, "b.yaml": AGENT})
    assert result["found"] == [] and "a.yaml.in: it is a template" in result["listed"]


@pytest.mark.parametrize("lines", ["  <more>\n  a: b\n", '  a: "b"MORE_LINES\n', "  a: |\n$CERTIFICATE\n"])
def test_a_placeholder_for_whole_lines_is_no_syntax_error(lint, lines):
    result = lint({"a.yaml": AGENT + lines, "b.yaml": AGENT})
    assert result["found"] == [] and "a.yaml: it is a template" in result["listed"]


def test_an_object_that_is_to_be_removed_needs_no_spec(lint):
    stub = "apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: old\n"
    assert lint({"a.yaml": stub})["status"] == 1
    assert lint({"a.yaml": stub + '  annotations: {example.com/delete: "true"}\n'})["status"] == 0


def test_an_api_version_may_be_a_placeholder(lint):
    text = ROUTE.replace("Route", "Detour")
    result = lint({"a.yaml": text.replace("example.com/v1", "$API_VERSION"), "b.yaml": AGENT})
    assert result["found"] == [] and "a.yaml: it has placeholders" in result["listed"]
    assert lint({"a.yaml": text.replace("example.com/v1", "v1")})["status"] == 1


def test_a_patch_that_has_lost_its_kustomization_is_listed(lint):
    no_image = AGENT.replace("image: registry.example/agent:1", "args: [--fast]")
    part = (
        no_image[: no_image.index("  selector:")] + "  template:\n" + no_image[no_image.index("    spec:") :]
    )
    result = lint({"a.yaml": part, "b.yaml": AGENT})
    assert result["found"] == [] and "taken for a patch" in result["listed"]
    assert lint({}, "a.yaml")["status"] == 1
    assert lint({"a.yaml": no_image})["status"] == 1


@pytest.mark.parametrize(
    ("call", "severity"), [("yaml.Unmarshal(read(%s), &agent)", "warning"), ("apply(%s)", "error")]
)
def test_a_go_test_counts_only_if_it_decodes_the_file(lint, call, severity):
    text = AGENT + "        env: [{name: RATE, value: 1.8}]\n"
    assert lint({"a.yaml": text, "a_test.go": call % '"a.yaml"'})["found"] == [("wrong-type", severity)]


@pytest.mark.parametrize(
    ("field", "status"), [("blob: [0x01, 255]", 0), ("blob: [256]", 1), ("blob: [a]", 1), ("text: [1]", 1)]
)
def test_a_list_of_bytes_may_stand_for_base64(tmp_path, field, status):
    fields = {"blob": {"type": "string", "format": "byte"}, "text": {"type": "string"}}
    files = {
        "crd.yaml": crd("Route", "example.com", {"type": "object", "properties": fields}),
        "route.yaml": ROUTE.replace("via: gateway", field),
    }
    assert report("lint", cwd=write(tmp_path, files))["status"] == status


@pytest.mark.parametrize(
    ("file", "name", "field", "rules"),
    [
        ("etcd0+strategic.yaml", "etcd", "tty: true", []),
        ("etcd.yaml", "etcd", "ttty: true", ["unknown-field"]),
        ("pod.yaml", "etcd", "tty: true", ["missing-field"]),
        ("web.yaml", "web", "tty: true", ["missing-field"]),
    ],
)
def test_nothing_is_required_of_a_patch_for_kubeadm(tmp_path, file, name, field, rules):
    pod = f"apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n  containers: [{{name: a, {field}}}]\n"
    found = report("lint", cwd=write(tmp_path, {file: pod}))["findings"]
    assert [finding["rule"] for finding in found] == rules


def test_a_reference_to_a_password_manager_is_a_placeholder(tmp_path):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  key: %s\n"
    write(tmp_path, {"filled.yaml": secret % "op://vault/item/key", "wrong.yaml": secret % "not base64!"})
    assert {f["file"] for f in report("lint", cwd=tmp_path)["findings"]} == {"wrong.yaml"}


def test_a_test_provides_labels_only_for_tests(lint):
    user = selecting('nvidia.com/gpu.present: "true"')
    labeller = AGENT.replace("registry.example/agent", "nvcr.io/nvidia/gpu-operator")
    files = {"deploy/a.yaml": user, "tests/gpu/a.yaml": user, "tests/setup/b.yaml": labeller}
    assert lint(files, "deploy")["found"] == [("daemonset-zero-pods", "warning")]
    assert lint({}, "tests/gpu")["found"] == []
    assert lint({"policy.yaml": 'image: "*nvidia/gpu-operator"\n'}, "deploy")["found"] != []
    assert lint({"config/b.yaml": labeller}, "deploy")["found"] == []


PART = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {paused: true}\n"
WRONG = PART.replace("true", "perhaps")


def chainsaw(*operations):
    steps = [{"try": list(operations)}]
    return json.dumps(
        {"apiVersion": "chainsaw.kyverno.io/v1alpha1", "kind": "Test", "spec": {"steps": steps}}
    )


@pytest.mark.parametrize(
    ("operations", "rules"),
    [
        ([{"assert": {"file": "a.yaml"}}], set()),
        ([{"error": {"file": "./a.yaml"}}], set()),
        ([{"apply": {"file": "a.yaml", "expect": [{"check": {"($error != null)": True}}]}}], set()),
        ([{"patch": {"file": "a.yaml"}}], {"wrong-type"}),
        ([{"apply": {"file": "a.yaml"}}, {"assert": {"file": "a.yaml"}}], {"wrong-type"}),
        ([{"assert": {"file": "*.yaml"}}], {"wrong-type"}),
        ([{"create": {"file": "a.yaml"}}], {"wrong-type", "missing-field"}),
    ],
)
def test_a_file_is_judged_by_what_chainsaw_does_with_it(lint, operations, rules):
    result = lint({"t/a.yaml": WRONG, "t/chainsaw-test.yaml": chainsaw(*operations), "b.yaml": AGENT})
    assert {rule for rule, _ in result["found"]} == rules
    assert ("t/a.yaml: a test only compares" in result["listed"]) == (not rules)


@pytest.mark.parametrize(("operation", "status"), [("apply", 1), ("assert", 0)])
def test_a_sample_that_a_test_installs_must_be_whole(lint, operation, status):
    test = chainsaw({operation: {"file": "../config/a.yaml"}})
    assert lint({"config/a.yaml": PART, "t/chainsaw-test.yaml": test, "b.yaml": AGENT})["status"] == status


def test_stars_in_a_schedule_cross_nothing_out(lint):
    job = "{spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}"
    head = "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: a}\n"
    text = f"{head}spec:\n  schedule: 0 0 ***\n  jobTemplate: {job}\n"
    assert lint({"a.yaml": text})["found"] == [("invalid-schedule", "error")]
    assert lint({"a.yaml": AGENT.replace("system", "team-***")})["found"] == []


@pytest.mark.parametrize(("folder", "status"), [("deploy", 1), ("e2e", 0)])
def test_a_file_about_errors_is_kuttls_only_among_tests(lint, folder, status):
    files = {f"{folder}/01-web.yaml": PART, f"{folder}/02-errors-pages.yaml": ROLE}
    assert lint(files)["status"] == status


def test_a_step_of_kuttl_may_be_a_patch(lint):
    assert lint({"t/01-pause.yaml": PART})["status"] == 1
    assert lint({"t/01-assert.yaml": PART})["status"] == 0
    assert lint({"t/02-wrong.yaml": WRONG})["found"] == [("wrong-type", "error")]
    step = "apiVersion: kuttl.dev/v1beta1\nkind: TestStep\nerror: [02-wrong.yaml]\n"
    assert lint({"t/03-step.yaml": step})["status"] == 0


@pytest.mark.parametrize(
    "test",
    [
        "apiVersion: cli.kyverno.io/v1alpha1\nkind: Test\nresources: [a.yaml, ../b.yaml]\n",
        "apiVersion: test.gatekeeper.sh/v1alpha1\nkind: Suite\ntests: [{cases: [{object: a.yaml}, {object: ../b.yaml}]}]\n",
    ],
)
def test_the_samples_of_a_policy_test_are_never_installed(lint, test):
    result = lint({"t/a.yaml": WRONG, "b.yaml": WRONG, "t/suite.yaml": test})
    assert {f["file"] for f in result["findings"]} == {"b.yaml"}


@pytest.mark.parametrize(
    ("kind", "group", "resource", "severity"),
    [
        ("Mutating", "example.com", "routes", "warning"),
        ("Mutating", "example.com", "'*'", "warning"),
        ("Mutating", "example.com", "links", "error"),
        ("Mutating", "example.org", "routes", "error"),
        ("Validating", "example.com", "routes", "error"),
    ],
)
def test_the_repositorys_webhook_may_fill_in_a_required_field(lint, kind, group, resource, severity):
    webhook = (
        f"apiVersion: admissionregistration.k8s.io/v1\nkind: {kind}WebhookConfiguration\nwebhooks:\n"
        f"- rules:\n  - apiGroups: [{group}]\n    resources:\n    - {resource}\n"
    )
    files = {
        "config/crd.yaml": CRD.replace('"properties": {"via"', '"required": ["via"], "properties": {"via"'),
        "config/webhook.yaml": webhook,
        "examples/a.yaml": ROUTE.replace("via: gateway", ""),
    }
    assert lint(files, "examples")["found"] == [("missing-field", severity)]


def test_an_old_copy_of_a_crd_does_not_decide_the_versions(lint):
    old = CRD.replace("name: v1\n", "name: v1alpha1\n")
    assert lint({"t/z-old.yaml": old, "t/a.yaml": ROUTE}, "t")["found"] == [("missing-crd", "error")]
    assert lint({"config/crd.yaml": CRD}, "t")["found"] == []
    assert lint({})["found"] == []


def test_a_v1beta1_crd_serves_the_version_of_its_spec(lint):
    old = CRD.replace("k8s.io/v1", "k8s.io/v1beta1").replace("name: v1\n", "name: v2\n")
    rules = [rule for rule, _ in lint({"a.yaml": f"{old}---\n{ROUTE}"})["found"]]
    assert "missing-crd" in rules
    assert lint({"a.yaml": f"{old}  version: v1\n---\n{ROUTE}"})["found"] == [("removed-api", "error")]


@pytest.mark.parametrize(
    ("line", "status"), [("${KEY}", 0), ("# the key, encoded", 0), ("LS0t...", 0), ("not base64!", 1)]
)
def test_a_block_may_hold_only_a_placeholder(lint, line, status):
    secret = f"apiVersion: v1\nkind: Secret\nmetadata: {{name: a}}\ndata:\n  key: |\n    {line}\n"
    assert lint({"a.yaml": secret})["status"] == status


@pytest.mark.parametrize(("last", "status"), [("region: north", 0), ("data: {}", 1)])
def test_the_settings_of_an_installer_have_not_lost_their_kind(lint, last, status):
    text = f"apiVersion: v1\nmetadata: {{name: a}}\ndomain: example.com\nworkers: 3\n{last}\n"
    assert lint({"a.yaml": text, "b.yaml": AGENT})["status"] == status


def test_the_resources_of_javas_tests_are_listed(lint):
    assert lint({"a.yaml": AGENT, "api/src/test/resources/b.yaml": AGENT + SLIP})["status"] == 1
    result = lint({"api/pom.xml": ""})
    assert result["status"] == 0 and "api/src/test/resources: Java's tests" in result["listed"]


def test_the_steps_of_a_folder_of_tests_share_files(lint):
    assert lint({"tests/common/ready.yaml": PART, "deploy/web.yaml": PART})["status"] == 1
    assert {f["file"] for f in lint({"tests/scale/01-assert.yaml": PART})["findings"]} == {"deploy/web.yaml"}


@pytest.mark.parametrize(("count", "status"), [(30, 0), (3, 1)])
def test_an_object_that_only_shows_its_fields_is_listed(lint, count, status):
    blanks = ", ".join(f'field{n}: ""' for n in range(count))
    assert lint({"crd.yaml": CRD, "a.yaml": ROUTE.replace("via: gateway", blanks)})["status"] == status


@pytest.mark.parametrize(
    ("folder", "severity"), [("test/inputs", "warning"), ("deploy", "error"), ("other/tests", "error")]
)
def test_a_test_may_expect_its_own_input_to_be_refused(lint, folder, severity):
    text = AGENT + "        imagePullPolicy: Seldom\n" + SLIP
    files = {f"{folder}/a.yaml": text, "test/a_test.go": f'refuse("{folder}/a.yaml")\n'}
    assert lint(files)["found"] == [("invalid-enum", severity), ("misplaced-key", "error")]


@pytest.mark.parametrize(("quote", "templates"), [('"', 1), ('\\"', 0)])
def test_an_action_that_ends_its_string_makes_a_template(lint, quote, templates):
    image = f'"{{{{ .Images.Get {quote}agent{quote} }}}}"'
    result = lint({"a.yaml": AGENT.replace("registry.example/agent:1", image)})
    assert (result["found"], result["summary"]["operatorTemplates"]) == ([], templates)


@pytest.mark.parametrize(("item", "templates"), [("{{ .Flag }}", 1), ('"--format={{ .Name }}"', 0)])
def test_a_bare_action_in_brackets_makes_a_template(lint, item, templates):
    result = lint({"a.yaml": AGENT + f"        args: [run, {item}]\n"})
    assert (result["found"], result["summary"]["operatorTemplates"]) == ([], templates)


@pytest.mark.parametrize(("file", "status"), [("a.yaml.template", 0), ("a.yaml", 1)])
def test_short_capitals_are_a_placeholder_only_in_a_template(lint, file, status):
    assert lint({file: AGENT.replace("name: main", "name: main-NUM")})["status"] == status


def test_a_note_of_its_source_does_not_make_a_template_helms_output(lint):
    result = lint(
        {
            "a.yaml": f"# Source: https://example.com/a.yaml\n{{{{/* Not used for now.\n{AGENT}*/}}}}\n",
            "b.yaml": AGENT,
        }
    )
    assert result["found"] == [] and "a.yaml: it is a template" in result["listed"]


SELDOM = AGENT + "        imagePullPolicy: Seldom\n"


@pytest.mark.parametrize(
    ("value", "status"),
    [("a-${ZONE}", 0), ("a-${ZONE} # the zone", 0), ("a_b # not ${ZONE}", 1), ("toBeReplaced", 0)],
)
def test_a_placeholder_is_known_through_an_alias(lint, value, status):
    text = AGENT.replace(
        "  name: agent\n", f"  annotations:\n    a: &ns {value}\n    b: &ns2 $B\n  name: a\n"
    )
    assert lint({"a.yaml": text.replace("system", "*ns")})["status"] == status


@pytest.mark.parametrize(
    ("name", "status"),
    [("toBeReplaced", 0), ("change_me", 0), ("replaceJob", 1), ("replace_dns", 1), ("exchange_metrics", 1)],
)
def test_a_value_may_say_that_it_is_a_stand_in(lint, name, status):
    assert lint({"a.yaml": AGENT.replace("name: main", f"name: {name}")})["status"] == status


@pytest.mark.parametrize(
    ("code", "severity"),
    [
        ('#[cfg(test)]\nlet a = read("../test/inputs/a.yaml");', "warning"),
        ('#[cfg(test)]\nlet a = read("../test/other/a.yaml");', "error"),
        ('let a = read("../test/inputs/a.yaml");', "error"),
    ],
)
def test_a_test_may_spell_out_the_way_to_its_input(lint, code, severity):
    assert lint({"test/inputs/a.yaml": SELDOM, "agent/src/lib.rs": code})["found"] == [
        ("invalid-enum", severity)
    ]


@pytest.mark.parametrize(
    ("folder", "search", "command", "severity"),
    [
        ("api-tests", "$(find api-tests -type f)", 'kubectl apply -f "$f" || status=$?', "warning"),
        ("tests/bad", "tests/bad/*.yaml", 'if kubectl create -f "$f"; then exit 1; fi', "warning"),
        ("tests/bad", "tests/bad/*.yaml", 'kubectl apply -f "$f"', "error"),
        ("tests/good", "tests/bad/*.yaml", '! kubectl apply -f "$f"', "error"),
        ("load-test", "load-test/*.yaml", 'kubectl apply -f "$f" || exit $?', "error"),
    ],
)
def test_a_script_may_try_each_file_of_a_folder(lint, folder, search, command, severity):
    script = f"for f in {search}; do\n  {command}\ndone\n"
    assert lint({f"{folder}/a.yaml": SELDOM, "try.sh": script})["found"] == [("invalid-enum", severity)]


@pytest.mark.parametrize(
    ("command", "severity"),
    [
        ("yq -i '.spec.template.spec.containers[0].imagePullPolicy = \"Never\"' a.yaml", "warning"),
        ("yq -i '.spec.template.spec.containers[0].image=\"b\"' a.yaml", "error"),
        ("yq -i '.spec.template.spec.containers[0].imagePullPolicy = \"Never\"' b.yaml", "error"),
    ],
)
def test_a_script_may_assign_the_very_field(lint, command, severity):
    assert lint({"a.yaml": SELDOM, "set.sh": command})["found"] == [("invalid-enum", severity)]


@pytest.mark.parametrize(
    ("key", "loaded", "status"),
    [("a.example/b-", "a", 0), ("a.example/b-", "b", 1), ("a.example/-b", "a", 1)],
)
def test_an_operator_may_read_a_key_as_one_to_remove(lint, key, loaded, status):
    text = AGENT.replace("  name: agent\n", f"  name: agent\n  annotations:\n    {key}: ''\n")
    assert lint({"a.yaml": text, "main.go": f'load("{loaded}.yaml")\n'})["status"] == status


@pytest.mark.parametrize(("folder", "status"), [(".kyverno-test", 0), ("kyverno", 1)])
def test_a_sample_for_a_policy_may_outlive_its_test(lint, folder, status):
    assert lint({f"{folder}/a.yaml": AGENT + MOUNT})["status"] == status


@pytest.mark.parametrize(
    ("parts", "own_crd", "warnings"), [(40, "", 0), (3, "", 3), (40, CRD.replace("oute", "ule"), 40)]
)
def test_a_catalogue_counts_on_crds_from_elsewhere(lint, parts, own_crd, warnings):
    files = {"crd.yaml": own_crd}
    for part in range(parts):
        files |= {f"{part}/kustomization.yaml": "resources: [r.yaml]\n", f"{part}/r.yaml": ROUTE}
    result = lint(files)
    assert result["found"] == [("missing-crd", "warning")] * warnings
    assert ("Route.example.com" in result["listed"]) == (warnings == 0)


OLD_CRD = """\
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  names: {plural: routes, kind: Route}
  scope: Cluster
  version: %s
  validation: {openAPIV3Schema: {properties: {spec: {type: object, required: [hops]}}}}
"""


@pytest.mark.parametrize(
    ("version", "has_current", "is_judged"),
    [("v1alpha1", False, False), ("v1", True, False), ("v1", False, True)],
)
def test_a_crd_that_was_left_behind_is_no_judge(lint, version, has_current, is_judged):
    files = {"tutorial/crd.yaml": OLD_CRD % version, "samples/route.yaml": ROUTE}
    if has_current:
        files |= {"crd/kustomization.yaml": "resources: [crd.yaml]\n", "crd/crd.yaml": CRD}
    assert (("missing-field", "error") in lint(files)["found"]) == is_judged


@pytest.mark.parametrize(
    ("value", "key", "status"), [('""', "SLOT_PROBES", 0), ('""', "SLOT_PORTS", 1), ("x", "SLOT_PROBES", 1)]
)
def test_a_program_may_swap_a_key_for_lines(lint, value, key, status):
    table = f'var lines = map[string]string{{\n\t`{key}: ""`: probes,\n}}\n'
    assert lint({"a.yaml": AGENT + f"        SLOT_PROBES: {value}\n", "main.go": table})["status"] == status


@pytest.mark.parametrize(
    ("line", "severity"), [("colour:", "warning"), ("colour: red", "error"), ("resorces:", "error")]
)
def test_apply_drops_an_unknown_key_with_no_value(lint, line, severity):
    assert lint({"a.yaml": AGENT + f"        {line}\n"})["found"] == [("unknown-field", severity)]


def test_helm_sends_an_unknown_key_with_no_value(lint):
    files = {"Chart.yaml": chart_yaml(), "templates/a.yaml": AGENT + "        colour:\n"}
    assert ("unknown-field", "error") in lint(files)["found"]


@pytest.mark.parametrize(("use", "severity"), [("fail", "warning"), ("print", "error")])
def test_a_crash_in_a_refusal_only_loses_its_message(lint, use, severity):
    call = f'{{{{ {use} (include "advice" .) }}}}'
    template = "{{ if .Values.old }}{{ if .Release.Name }}# " + call + "{{ end }}{{ end }}\n"
    files = {
        "Chart.yaml": chart_yaml(),
        "values.yaml": "old: false",
        "templates/_advice.tpl": '{{ define "advice" }}{{ .Chart.Title }}{{ end }}',
        "templates/a.yaml": template,
    }
    assert lint(files)["found"] == [("template-error", severity)]
