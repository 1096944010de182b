"""ValidatingAdmissionPolicy: what a policy sees, and whom it applies to, are as on the API server."""

import json

import yaml
from control_plane import wait_until
from support import TESTDATA, findings, report, run, write
from verdicts import as_stream, by_object

API = "admissionregistration.k8s.io/v1"


def bound(name, spec, binding=None):
    binding = {"policyName": name, "validationActions": ["Deny"], **(binding or {})}
    return [
        {"apiVersion": API, "kind": "ValidatingAdmissionPolicy", "metadata": {"name": name}, "spec": spec},
        {
            "apiVersion": API,
            "kind": "ValidatingAdmissionPolicyBinding",
            "metadata": {"name": name},
            "spec": binding,
        },
    ]


def rule(resources, **more):
    return {
        "apiGroups": ["*"],
        "apiVersions": ["*"],
        "operations": ["CREATE"],
        "resources": resources,
        **more,
    }


def claims(path, stored, written):
    """Expressions that are true of the stored object: each of its values, and each absence."""
    if isinstance(stored, dict):
        written = written if isinstance(written, dict) else {}
        yield f"size({path}) == {len(stored)}"
        yield from (f"!({json.dumps(key)} in {path})" for key in written if key not in stored)
        for key, value in stored.items():
            yield f"{json.dumps(key)} in {path}"
            if key not in ("status", "managedFields"):
                yield from claims(f"{path}[{json.dumps(key)}]", value, written.get(key))
    elif isinstance(stored, list):
        yield f"size({path}) == {len(stored)}"
        written = written if isinstance(written, list) else []
        for n, item in enumerate(stored):
            yield from claims(f"{path}[{n}]", item, written[n] if n < len(written) else None)
    else:
        yield f"{path} == {json.dumps(stored)}"


def samples():
    for name in ("kube/sound.yaml", "cel/defaulted.yaml"):
        yield from filter(None, yaml.safe_load_all((TESTDATA / name).read_text()))


def test_no_verdict_contradicts_the_servers_defaults(control_plane, tmp_path):
    """A true claim is never refused. Its opposite mostly is, so the claims are not all unknown."""
    total, decided, wrong = 0, 0, []
    for obj in samples():
        if "admissionregistration" in obj["apiVersion"] or not control_plane.resource(
            obj["apiVersion"], obj["kind"]
        ):
            continue
        control_plane.namespace(obj["metadata"].get("namespace", "default"))
        reply = control_plane.create(obj, dry_run=True)
        if not reply.ok:
            continue
        true = list(claims("object", reply.body, obj))
        validations = [{"expression": claim, "message": f"claim {n}"} for n, claim in enumerate(true)]
        validations += [
            {"expression": f"!({claim})", "message": f"opposite {n}"} for n, claim in enumerate(true)
        ]
        resource = control_plane.resource(obj["apiVersion"], obj["kind"])["name"]
        policy = bound(
            "view", {"matchConstraints": {"resourceRules": [rule([resource])]}, "validations": validations}
        )
        write(tmp_path, {"policy.yaml": as_stream(policy)})
        result = report(
            "lint", "-", "-n", "default", "--facts", tmp_path / "policy.yaml", stdin=as_stream([obj])
        )
        words = [
            f["message"].split(": ", 1)[1] for f in result["findings"] if f["rule"] == "admission-policy"
        ]
        total += len(true)
        decided += sum(text.startswith("opposite") for text in words)
        wrong += [
            (obj["kind"], true[int(text[6:])] if text.startswith("claim") else text)
            for text in words
            if not text.startswith("opposite")
        ]
    assert not wrong, "\n".join(map(str, wrong))
    assert total > 1000 and decided > total / 2, (decided, total)


def config_map(name, namespace="shop", labels=None, **data):
    metadata = {"name": name, "namespace": namespace, "labels": labels or {}}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}


def case(name, expression="false", match=None, binding=None, **spec):
    """A policy for the ConfigMaps with the label `case: NAME`."""
    match = {
        "resourceRules": [rule(["configmaps"])],
        "objectSelector": {"matchLabels": {"case": name}},
        **(match or {}),
    }
    return bound(
        name, {"matchConstraints": match, "validations": [{"expression": expression}], **spec}, binding
    )


def conditions(*expressions):
    return [{"name": f"c{n}", "expression": text} for n, text in enumerate(expressions)]


def with_params(name, /, **reference):
    binding = {"paramRef": {"parameterNotFoundAction": "Deny", **reference}}
    kind = {"apiVersion": "v1", "kind": "ConfigMap"}
    return case(name, "int(object.data.size) <= int(params.data.most)", binding=binding, paramKind=kind)


STRICT = {"namespaceSelector": {"matchLabels": {"tier": "strict"}}}
CASES = [
    case("selected", match=STRICT),
    case("narrowed", binding={"matchResources": STRICT}),
    case("named", match={"resourceRules": [rule(["configmaps"], resourceNames=["named-1"])]}),
    case("excluded", match={"excludeResourceRules": [rule(["*"], resourceNames=["excluded-1"])]}),
    case("scope", match={"resourceRules": [rule(["*"], scope="Cluster")]}),
    case("update", match={"resourceRules": [rule(["*"], operations=["UPDATE"])]}),
    case("status", match={"resourceRules": [rule(["configmaps/status"])]}),
    case("stars", match={"resourceRules": [rule(["*/*"])]}),
    case("warned", binding={"validationActions": ["Warn", "Audit"]}),
    case("fails", "object.data.absent == ''"),
    case("ignored", "object.data.absent == ''", failurePolicy="Ignore"),
    case("condition", matchConditions=conditions("object.data.size == '1'")),
    case(
        "broken-condition",
        "true",
        matchConditions=conditions("object.data.absent == ''", "object.data.size == '1'"),
    ),
    case(
        "variables",
        "variables.c1 > 2",
        variables=conditions("int(object.data.size)", "variables.c0 * 2", "1 / 0"),
    ),
    case("namespace", "namespaceObject.metadata.labels.?tier.orValue('') == 'strict'"),
    case(
        "request",
        "request.namespace == 'shop' && request.operation == 'CREATE' && oldObject == null && request.resource.resource == 'configmaps' && !has(request.subResource) && request.kind.group == ''",
    ),
    with_params("own-params", name="limits"),
    with_params("fixed-params", name="limits", namespace="shop"),
    with_params(
        "selected-params", selector={"matchLabels": {"limits": "yes"}}, parameterNotFoundAction="Allow"
    ),
    case("last"),
]


def test_matching_conditions_and_parameters(control_plane, tmp_path):
    control_plane.namespace("shop", {"tier": "strict"})
    control_plane.namespace("lab")
    assert control_plane.create(config_map("limits", labels={"limits": "yes"}, most="3")).ok
    for obj in (part for pair in CASES for part in pair):
        reply = control_plane.create(obj)
        assert reply.ok, reply.message
    probe = config_map("probe", labels={"case": "last"})
    wait_until(lambda: not control_plane.create(probe, dry_run=True).ok, "the policies")
    probe = config_map("probe", labels={"case": "own-params"}, size="1")
    wait_until(lambda: control_plane.create(probe, dry_run=True).ok, "the parameters")

    names = [policy["metadata"]["name"] for policy, _ in CASES]
    objects = [
        config_map(f"{name}-{size}", namespace, {"case": name}, size=size)
        for name in names
        for namespace in ("shop", "lab")
        for size in ("1", "5")
    ]
    theirs = [control_plane.create(obj, dry_run=True) for obj in objects]
    result = report("check", "-", stdin=as_stream(objects), env={"KUBECONFIG": str(control_plane.kubeconfig)})
    assert not [entry for entry in result["unchecked"] if "polic" in entry["what"]]
    ours = by_object([f for f in result["findings"] if f["rule"] == "admission-policy"], len(objects))
    for obj, reply, found in zip(objects, theirs, ours, strict=True):
        expected = ["error"] * (not reply.ok) + ["warning"] * len(reply.warnings)
        assert [f["severity"] for f in found] == expected, (obj["metadata"], reply.message)

    # A snapshot has the policies, and no ConfigMap's values.
    snapshot = run("facts", env={"KUBECONFIG": str(control_plane.kubeconfig)}).stdout
    write(tmp_path, {"facts.yaml": snapshot})
    plain = [(o, r) for o, r in zip(objects, theirs, strict=True) if "params" not in o["metadata"]["name"]]
    stream = as_stream(obj for obj, _ in plain)
    found = findings("check", "-", "--facts", tmp_path / "facts.yaml", stdin=stream, rule="admission-policy")
    refused = by_object([f for f in found if f["severity"] == "error"], len(plain))
    assert [bool(errors) for errors in refused] == [not reply.ok for _, reply in plain]
