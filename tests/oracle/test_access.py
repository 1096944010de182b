"""Whether an account may do something: our answers against a real server's, on seeded roles."""

import json
import random
import subprocess
from pathlib import Path

import pytest
import yaml
from control_plane import wait_until
from support import PREFLIGHT, run

CAN_I = Path(PREFLIGHT).parent / "tests" / "can_i"
RBAC = "rbac.authorization.k8s.io"
NAMESPACES = ["access-a", "access-b", "kube-system"]
ACCOUNTS = [(home, f"account-{n}") for home in NAMESPACES[:2] for n in range(8)]
BUILT_IN = ["view", "edit", "admin", "system:auth-delegator"]
VERBS = ["get", "list", "create", "update", "delete"]
RESOURCES = [
    *[("", name) for name in ["pods", "pods/log", "secrets", "configmaps", "nodes"]],
    *[("apps", name) for name in ["deployments", "deployments/scale", "statefulsets/scale"]],
    ("coordination.k8s.io", "leases"),
    (RBAC, "roles"),
    ("authentication.k8s.io", "tokenreviews"),
    ("authorization.k8s.io", "selfsubjectaccessreviews"),
]
NAMES = ["one", "two", "extension-apiserver-authentication"]


def rbac(kind, name, namespace=None, labels=None, **fields):
    metadata = {"name": name, "labels": labels or {}, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": f"{RBAC}/v1", "kind": kind, "metadata": metadata, **fields}


def rules(draw):
    made = []
    for _ in range(draw.randint(0, 3)):
        groups, resources = zip(*draw.sample([*RESOURCES, ("*", "*/scale"), ("apps", "*")], 2), strict=True)
        rule = {"apiGroups": groups, "resources": resources, "verbs": draw.sample([*VERBS, "*"], 2)}
        made.append({**rule, "resourceNames": draw.choice([[], [], NAMES[:1]])})
    return made


def subject(draw):
    home, name = draw.choice(ACCOUNTS)
    account = {"kind": "ServiceAccount", "name": name, "namespace": home}
    user = {"kind": "User", "name": f"system:serviceaccount:{home}:{name}"}
    return draw.choice([account, account, user])


def binding(name, namespace, kind, role, subjects):
    reference = {"apiGroup": RBAC, "kind": kind, "name": role}
    own_kind = "RoleBinding" if namespace else "ClusterRoleBinding"
    return rbac(own_kind, name, namespace, roleRef=reference, subjects=subjects)


def make_release(draw):
    labels = [{}, {"access/part": "a"}, {"access/part": "b"}, {f"{RBAC}/aggregate-to-view": "true"}]
    objects = [rbac("ClusterRole", f"access-{n}", None, labels[n % 4], rules=rules(draw)) for n in range(8)]
    for name, part, own in [("access-8", "a", labels[2]), ("access-9", "b", {})]:
        rule = {"clusterRoleSelectors": [{"matchLabels": {"access/part": part}}]}
        objects.append(rbac("ClusterRole", name, None, own, aggregationRule=rule))
    objects += [rbac("Role", f"access-{n}", ns, rules=rules(draw)) for ns in NAMESPACES for n in range(3)]
    cluster_roles = [*BUILT_IN, *(f"access-{n}" for n in range(10))]
    for n in range(36):
        namespace = draw.choice([None, *NAMESPACES])
        is_local = namespace and draw.random() < 0.4
        role = ("Role", f"access-{n % 3}") if is_local else ("ClusterRole", cluster_roles[n % 14])
        objects.append(binding(f"access-{n}", namespace, *role, [subject(draw)]))
    group = {"kind": "Group", "name": "system:serviceaccounts:access-b"}
    local = {"kind": "ServiceAccount", "name": "account-0"}
    reader = "extension-apiserver-authentication-reader"
    return [
        *objects,
        binding("access-group", "access-a", "Role", "access-1", [group]),
        binding("access-local", "access-a", "ClusterRole", "cluster-admin", [local]),
        binding("access-reader", "kube-system", "Role", reader, [subject(draw)]),
        binding("access-nobody", "access-a", "Role", "access-0", []),
    ]


def make_question(draw):
    home, account = draw.choice(ACCOUNTS)
    group, resource = draw.choice(RESOURCES)
    where = {"name": draw.choice(["", "", *NAMES]), "namespace": draw.choice(["", *NAMESPACES])}
    what = {"verb": draw.choice(VERBS), "group": group, "resource": resource}
    return {"home": home, "account": account, **what, **where}


def user_of(question):
    return f"system:serviceaccount:{question['home']}:{question['account']}"


def review(cluster, question):
    """What `kubectl auth can-i --as` asks, without starting a process."""
    resource, _, part = question["resource"].partition("/")
    attributes = {key: question[key] for key in ("verb", "group", "name", "namespace")}
    spec = {
        "user": user_of(question),
        "groups": [
            "system:authenticated",
            "system:serviceaccounts",
            f"system:serviceaccounts:{question['home']}",
        ],
        "resourceAttributes": {**attributes, "resource": resource, "subresource": part},
    }
    body = {"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": spec}
    return "yes" if cluster.create(body).body["status"]["allowed"] else "no"


def kubectl_can_i(cluster, question):
    resource, _, part = question["resource"].partition("/")
    target = f"{resource}.{question['group']}".rstrip(".") + f"/{question['name']}".rstrip("/")
    scope = f"--namespace={question['namespace']}" if question["namespace"] else "--all-namespaces"
    command = ["kubectl", "auth", "can-i", question["verb"], target, f"--subresource={part}", scope]
    command += [f"--as={user_of(question)}", f"--cache-dir={cluster.folder / 'cache'}"]
    return subprocess.run(command, env=cluster.env, capture_output=True, text=True).stdout.split()[0]


def ours(folder, questions, release, facts=None):
    files = {"questions": questions, "release": {"apiVersion": "v1", "kind": "List", "items": release}}
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    if facts:
        (folder / "facts").write_text(facts)
    command = [CAN_I, *files, *(["facts"] if facts else [])]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout.split()


def snapshot(cluster):
    return run("facts", "--kubeconfig", str(cluster.kubeconfig)).stdout


def is_aggregated(cluster):
    roles = cluster.request("GET", f"/apis/{RBAC}/v1/clusterroles").body["items"]
    for role in roles:
        for selector in role.get("aggregationRule", {}).get("clusterRoleSelectors", []):
            parts = [
                r for r in roles if selector["matchLabels"].items() <= r["metadata"].get("labels", {}).items()
            ]
            if any(rule not in (role["rules"] or []) for part in parts for rule in part["rules"] or []):
                return False
    return True


@pytest.fixture(scope="module")
def world(control_plane):
    draw = random.Random(16)
    release, questions = make_release(draw), [make_question(draw) for _ in range(2000)]
    for namespace in NAMESPACES:
        control_plane.namespace(namespace)
    control_plane.start_controllers()
    wait_until(lambda: is_aggregated(control_plane), "the built-in roles")
    before = snapshot(control_plane)
    for obj in release:
        assert control_plane.create(obj).ok
    wait_until(lambda: is_aggregated(control_plane), "the aggregated roles")
    theirs = [review(control_plane, question) for question in questions]
    assert min(theirs.count("yes"), theirs.count("no")) > 300
    yield {"release": release, "questions": questions, "theirs": theirs, "before": before}
    for obj in release:
        control_plane.delete(obj)


def test_the_release_alone_gives_the_servers_answers(world, tmp_path):
    assert ours(tmp_path, world["questions"], world["release"]) == world["theirs"]


def test_the_release_over_a_snapshot_gives_them(world, tmp_path):
    assert ours(tmp_path, world["questions"], world["release"], world["before"]) == world["theirs"]


def test_a_snapshot_alone_gives_them(world, control_plane, tmp_path):
    assert ours(tmp_path, world["questions"], [], snapshot(control_plane)) == world["theirs"]


def test_kubectl_gives_ours(world, control_plane, tmp_path):
    questions = world["questions"][:40]
    assert ours(tmp_path, questions, world["release"]) == [kubectl_can_i(control_plane, q) for q in questions]


@pytest.mark.parametrize("field", ["rules", "subjects"])
def test_a_snapshot_without_the_field_is_never_wrong(world, control_plane, tmp_path, field):
    documents = yaml.safe_load_all(snapshot(control_plane))
    older = yaml.safe_dump_all({k: v for k, v in d.items() if k != field} for d in documents)
    answers = ours(tmp_path, world["questions"], [], older)
    assert "unknown" in answers
    assert all(answer in ("unknown", truth) for answer, truth in zip(answers, world["theirs"], strict=True))


def test_a_snapshot_keeps_a_config_maps_keys_and_no_data(control_plane):
    control_plane.namespace(NAMESPACES[0])
    for kind, field in [("ConfigMap", "data"), ("Secret", "stringData")]:
        metadata = {"name": "keys", "namespace": NAMESPACES[0]}
        data = {f"key-of-{kind}": "marzipan"}
        assert control_plane.create({"apiVersion": "v1", "kind": kind, "metadata": metadata, field: data}).ok
    text = run("facts", "--kubeconfig", str(control_plane.kubeconfig), "-n", NAMESPACES[0]).stdout
    assert text.count("key-of-ConfigMap") == 1
    assert not any(word in text for word in ["key-of-Secret", "marzipan", "bWFyemlwYW4"])
