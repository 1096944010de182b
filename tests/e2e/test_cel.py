"""CEL rules and admission policies in charts, facts and reports. tests/oracle has the verdicts."""

import json

import pytest
import yaml
from support import TESTDATA, findings, report, run, write

RULES = TESTDATA / "rules"
CRD = (RULES / "crd-rule" / "crd.yaml").read_text()
CHART = {"Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n"}
POOL = "apiVersion: example.com/v1\nkind: Pool\nmetadata: {name: main}\nspec:\n"
DEPLOYMENT = (RULES / "admission-policy" / "pinned.yaml").read_text()
API = "admissionregistration.k8s.io/v1"


def stream(*objects):
    return "".join(f"---\n{yaml.safe_dump(obj)}" for obj in objects)


def policy(expression, resource="*", binding=None, spec=None, **validation):
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": [resource]}
    spec = {
        "matchConstraints": {"resourceRules": [rule]},
        "validations": [{"expression": expression, **validation}],
        **(spec or {}),
    }
    binding = {"policyName": "own", "validationActions": ["Deny"], **(binding or {})}
    head = {"apiVersion": API, "metadata": {"name": "own"}}
    return stream(
        {**head, "kind": "ValidatingAdmissionPolicy", "spec": spec},
        {**head, "kind": "ValidatingAdmissionPolicyBinding", "spec": binding},
    )


def outcome(tmp_path, facts, manifest=DEPLOYMENT, *flags):
    """`error`, `warning`, `unchecked` or `pass`."""
    write(tmp_path, {"facts.yaml": facts})
    result = report("lint", "-", "--facts", tmp_path / "facts.yaml", *flags, stdin=manifest)
    found = [f["severity"] for f in result["findings"] if f["rule"] == "admission-policy"]
    is_listed = any("admission polic" in entry["what"] for entry in result["unchecked"])
    return found[0] if found else "unchecked" if is_listed else "pass"


def test_a_rule_is_broken_on_another_branch(tmp_path):
    template = (
        POOL
        + "  backends:\n  - {name: web, port: 80}\n{{- if .Values.api.enabled }}\n  - name: api\n{{- end }}\n"
    )
    files = {"values.yaml": "api:\n  enabled: false\n", "templates/pool.yaml": template}
    write(tmp_path, {**CHART, **files, "crds/pool.yaml": CRD})
    [found] = findings("lint", cwd=tmp_path, rule="crd-rule")
    assert (found["file"], found["line"]) == ("templates/pool.yaml", 8)


def test_a_value_that_the_search_made_up_breaks_no_rule(tmp_path):
    template = POOL + "  least: 10\n{{- with .Values.most }}\n  most: {{ . }}\n{{- end }}\n"
    files = {"values.yaml": "most:\n", "templates/pool.yaml": template}
    write(tmp_path, {**CHART, **files, "crds/pool.yaml": CRD})
    assert findings("lint", cwd=tmp_path, rule="crd-rule") == []
    write(tmp_path, {"values.yaml": "most: 3\n"})
    [found] = findings("lint", cwd=tmp_path, rule="crd-rule")
    assert (found["file"], found["line"]) == ("values.yaml", 1)


def test_a_wrong_type_is_reported_once():
    found = findings("lint", "-", stdin=f"{CRD}---\n{POOL}  least: many\n")
    assert [f["rule"] for f in found] == ["wrong-type"]


def test_rules_on_updates_are_unchecked_only_on_an_upgrade():
    for flags, is_listed in (((), False), (("--is-upgrade",), True)):
        result = report("lint", "-", *flags, stdin=f"{CRD}---\n{POOL}  disk: 1\n")
        assert any("rules on updates" in entry["what"] for entry in result["unchecked"]) == is_listed


@pytest.mark.parametrize(
    ("expression", "resource", "expected"),
    [
        ("object.spec.replicas == 1", "deployments", "pass"),
        ("object.spec.replicas > 1", "deployments", "error"),
        ("has(object.spec.strategy.rollingUpdate)", "deployments", "unchecked"),
        ("request.userInfo.username == 'ci'", "deployments", "unchecked"),
        ("authorizer.path('/').check('get').allowed()", "deployments", "unchecked"),
        ("true || authorizer.path('/').check('get').allowed()", "deployments", "pass"),
        ("object.spec.isFine()", "deployments", "unchecked"),
        ("object.metadata.namespace == 'shop'", "deployments", "unchecked"),
        ("object.spec.volumes.all(v, !has(v.hostPath))", "pods", "pass"),
        ("size(object.spec.volumes) == 0", "pods", "unchecked"),
        ("'pod-template-hash' in object.metadata.labels", "pods", "unchecked"),
        ("object.spec.containers.all(c, has(c.resources.limits))", "pods", "error"),
    ],
)
def test_only_what_is_known_decides(tmp_path, expression, resource, expected):
    assert outcome(tmp_path, policy(expression, resource)) == expected


def test_a_limit_range_may_fill_in_resources(tmp_path):
    limits = stream(
        {"apiVersion": "v1", "kind": "LimitRange", "metadata": {"name": "a", "namespace": "shop"}}
    )
    facts = policy("object.spec.containers.all(c, has(c.resources.limits))", "pods") + limits
    assert outcome(tmp_path, facts, DEPLOYMENT, "-n", "shop") == "unchecked"
    assert outcome(tmp_path, facts, DEPLOYMENT, "-n", "lab") == "error"


def test_a_mutating_webhook_may_repair_the_object(tmp_path):
    for resource, expected in (("deployments", "warning"), ("jobs", "error")):
        rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": [resource]}
        webhook = {
            "apiVersion": API,
            "kind": "MutatingWebhookConfiguration",
            "metadata": {"name": "a"},
            "webhooks": [{"name": "a.example.com", "rules": [rule]}],
        }
        assert outcome(tmp_path, policy("false", "deployments") + stream(webhook)) == expected


def test_an_object_that_does_not_change_is_not_sent(tmp_path):
    config = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: b%s}\ndata: {size: '%d'}\n"
    facts = policy("false") + config % (", resourceVersion: '7', uid: u, creationTimestamp: t", 1)
    assert [outcome(tmp_path, facts, config % ("", size)) for size in (1, 2)] == ["warning", "error"]


def test_a_namespace_selector_needs_the_namespace(tmp_path):
    facts = policy("false", binding={"matchResources": {"namespaceSelector": {"matchLabels": {"a": "b"}}}})
    assert outcome(tmp_path, facts, DEPLOYMENT, "-n", "shop") == "unchecked"
    for labels, expected in (({"a": "b"}, "error"), ({}, "pass")):
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop", "labels": labels}}
        assert outcome(tmp_path, facts + stream(namespace), DEPLOYMENT, "-n", "shop") == expected


def test_parameters_come_from_the_facts(tmp_path):
    reference = {"paramRef": {"name": "limits", "namespace": "rules", "parameterNotFoundAction": "Deny"}}
    kind = {"paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}}
    facts = policy("object.spec.replicas >= int(params.data.least)", "deployments", reference, kind)
    assert outcome(tmp_path, facts) == "unchecked"
    for least, expected in (("1", "pass"), ("2", "error")):
        limits = {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": "limits", "namespace": "rules"},
        }
        assert outcome(tmp_path, facts + stream({**limits, "data": {"least": least}})) == expected


def test_half_of_a_policy_is_no_pass(tmp_path):
    for half in policy("false").split("---\n")[1:]:
        assert outcome(tmp_path, half) == "unchecked"


def test_a_snapshot_without_policies_leaves_them_unknown(tmp_path):
    apis = {
        "apps/v1": {"deployments": "Deployment"},
        API: {"validatingadmissionpolicies": "ValidatingAdmissionPolicy"},
    }
    old = {"apiVersion": "preflight/v1", "kind": "ClusterFacts", "apis": apis}
    new = {**old, "complete": ["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"]}
    assert [outcome(tmp_path, stream(facts)) for facts in (old, new)] == ["unchecked", "pass"]


def test_a_policy_sees_helms_label_and_no_test_hook(tmp_path):
    config = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\n"
    hook = config + "  annotations: {helm.sh/hook: %s}\n"
    facts = policy("object.metadata.?labels['app.kubernetes.io/managed-by'].orValue('') == 'Helm'")
    templates = {
        "templates/a.yaml": config % "a",
        "templates/b.yaml": hook % ("b", "test"),
        "templates/c.yaml": hook % ("c", "pre-install"),
    }
    write(tmp_path / "app", {**CHART, **templates})
    write(tmp_path, {"facts.yaml": facts})
    found = findings("lint", "app", "--facts", "facts.yaml", cwd=tmp_path, rule="admission-policy")
    assert [f["file"] for f in found] == ["app/templates/c.yaml"]


@pytest.mark.parametrize("derived", ["{}", "{}.upperAscii()", "{}.substring(1)"])
@pytest.mark.parametrize("in_chart", [False, True])
def test_a_computed_message_shows_no_secret(tmp_path, derived, in_chart):
    variables = {"variables": [{"name": "it", "expression": derived.format("object.data.password")}]}
    facts = policy("false", spec=variables, messageExpression="object.metadata.name + ' has ' + variables.it")
    secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\ndata:\n  password: %s\n"
    files = {"app/secret.yaml": secret % "bWFyemlwYW4x"}
    if in_chart:
        files = {
            "app/Chart.yaml": CHART["Chart.yaml"],
            "app/values.yaml": "word: marzipan1\n",
            "app/templates/secret.yaml": secret % "{{ b64enc .Values.word }}",
        }
    write(tmp_path, {**files, "facts.yaml": facts})
    output = run("lint", "app", "--facts", "facts.yaml", "--format", "json", cwd=tmp_path).stdout
    assert "login has **" in json.loads(output)["findings"][0]["message"]
    assert "wfyemlwyw4x" not in output.lower()


def test_the_rules_that_the_server_does_not_compile_are_errors(tmp_path):
    lines = (TESTDATA / "cel" / "compiled.txt").read_text().splitlines()
    cases = [line.split(" ", 1) for line in lines if line[0] != "#"]
    definition = yaml.safe_load(CRD)
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"] = {
        "type": "object",
        "properties": yaml.safe_load((TESTDATA / "cel" / "compiled-schema.yaml").read_text()),
        "x-kubernetes-validations": [{"rule": rule} for _, rule in cases],
    }
    chart = {**CHART, "crds/pool.yaml": yaml.safe_dump(definition, width=200)}
    write(tmp_path, chart)
    found = findings("lint", "--kube-version", "1.34", cwd=tmp_path, rule="invalid-expression")
    written = chart["crds/pool.yaml"].splitlines()
    errors = [yaml.safe_load(written[f["line"] - 1])[0]["rule"] for f in found if f["severity"] == "error"]
    assert errors == [rule for verdict, rule in cases if verdict == "no"]


def test_an_expression_with_a_placeholder_is_unchecked():
    result = report("lint", "-", stdin=policy("object.spec.replicas <=\n  ${MOST}"))
    assert not result["findings"]
    assert any("compiles" in entry["what"] for entry in result["unchecked"])


@pytest.mark.parametrize(
    ("spec", "version", "expected"),
    [
        ("{size: 9, note: new}", "1.30", ["warning"]),
        ("{size: 9}", "1.29", ["error"]),
        ("{size: 8}", "1.30", ["error"]),
        ("{sizes: [1, 9]}", "1.30", ["warning"]),
        ("{sizes: [2, 9]}", "1.30", ["error"]),
        ("{disks: [{name: b, size: 9}, {name: a, size: 9}]}", "1.30", ["error", "warning"]),
    ],
)
def test_an_update_may_keep_a_value_that_the_schema_now_forbids(tmp_path, spec, version, expected):
    size, text = {"type": "integer", "maximum": 5}, {"type": "string"}
    disk = {"type": "object", "properties": {"name": text, "size": size}}
    keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
    lists = {"sizes": {"type": "array", "items": size}, "disks": {"type": "array", "items": disk, **keyed}}
    definition = yaml.safe_load(CRD)
    schema = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    schema["properties"]["spec"] = {"type": "object", "properties": {"size": size, "note": text, **lists}}
    held = f"{POOL}  {{size: 9, sizes: [1, 9], disks: [{{name: a, size: 9}}]}}\n"
    write(tmp_path, {"facts.yaml": f"{stream(definition)}---\n{held}"})
    flags = ("--facts", tmp_path / "facts.yaml", "--kube-version", version)
    found = findings("check", "-", *flags, stdin=f"{POOL}  {spec}\n", rule="invalid-value")
    assert [f["severity"] for f in found] == expected
