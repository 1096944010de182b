"""Pod Security and immutable fields: preflight's verdicts equal the API server's."""

import copy
import json
import random

import pytest
import yaml
from support import TESTDATA, findings
from verdicts import as_stream, by_object

PODS = 400
LEVELS = ["baseline", "restricted"]
VERSIONS = ["latest", "v1.34", "v1.33", "v1.30", "v1.28", "v1.26", "v1.24", "v1.22", "v1.18", "v1.7"]
ENFORCE = "pod-security.kubernetes.io/enforce"

COMPLIANT = {
    "runAsNonRoot": True,
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "seccompProfile": {"type": "RuntimeDefault"},
}
SHARED_CONTEXT = {
    "runAsNonRoot": [True, False, None],
    "runAsUser": [0, 1000],
    "seccompProfile": [{"type": "Unconfined"}, {"type": "Localhost", "localhostProfile": "a"}, None],
    "appArmorProfile": [{"type": "Unconfined"}, {"type": "RuntimeDefault"}],
    "seLinuxOptions": [
        *({"type": name} for name in ("container_t", "container_engine_t", "spc_t")),
        {"user": "root"},
        {"level": "s0:c1"},
    ],
}
CONTAINER_CONTEXT = {
    **SHARED_CONTEXT,
    "privileged": [True, False],
    "allowPrivilegeEscalation": [True, None],
    "procMount": ["Default", "Unmasked"],
    "capabilities": [
        *({"drop": ["ALL"], "add": [name]} for name in ("NET_BIND_SERVICE", "CHOWN", "NET_ADMIN")),
        {"drop": ["all"]},
        None,
    ],
}
SYSCTLS = ["kernel.shm_rmid_forced", "kernel.msgmax", "net.ipv4.ip_local_reserved_ports"]
SYSCTLS += ["net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_rmem"]
POD_CONTEXT = {**SHARED_CONTEXT, "sysctls": [[{"name": name, "value": "1"}] for name in SYSCTLS]}
CONTAINER = {
    "ports": [[{"containerPort": 80, "hostPort": number}] for number in (0, 80)],
    "livenessProbe": [{"tcpSocket": {"port": 80, "host": host}} for host in ("", "example.com")],
    "lifecycle": [{"preStop": {"httpGet": {"port": 80, "host": "example.com"}}}],
}
VOLUMES = [{"hostPath": {"path": "/a"}}, {"nfs": {"server": "a", "path": "/a"}}, {"emptyDir": {}}, {}]
POD = {
    "hostNetwork": [True, False],
    "hostPID": [True, False],
    "hostIPC": [True],
    "hostUsers": [False],
    "volumes": [[{"name": "a", **source}] for source in VOLUMES],
}
APPARMOR = "container.apparmor.security.beta.kubernetes.io/main"
METADATA = {"annotations": [{APPARMOR: name} for name in ("unconfined", "localhost/a")]}


def random_pod(rng, name, namespace):
    """A pod that `restricted` admits, with up to three things changed."""
    main, init = (
        {"name": role, "image": "app:1", "securityContext": dict(COMPLIANT)} for role in ("main", "init")
    )
    metadata = {"name": name, "namespace": namespace}
    spec = {"containers": [main], "initContainers": [init], "securityContext": {}}
    if rng.random() < 0.1:
        spec["os"] = {"name": "windows"}
        main["securityContext"] = init["securityContext"] = {"runAsNonRoot": True}
    targets = [
        (main["securityContext"], CONTAINER_CONTEXT),
        (init["securityContext"], CONTAINER_CONTEXT),
        (spec["securityContext"], POD_CONTEXT),
        (main, CONTAINER),
        (spec, POD),
        (metadata, METADATA),
    ]
    changes = [(target, key, values) for target, table in targets for key, values in table.items()]
    for target, key, values in rng.sample(changes, rng.randint(1, 3)):
        target[key] = rng.choice(values)
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def test_pod_security(control_plane, tmp_path):
    names = []
    for level in LEVELS:
        for version in VERSIONS:
            names.append(f"{level}-{version}".replace(".", "-"))
            control_plane.namespace(names[-1], {ENFORCE: level, f"{ENFORCE}-version": version})
    facts = tmp_path / "facts.json"
    stored = [control_plane.request("GET", f"/api/v1/namespaces/{name}").body for name in names]
    facts.write_text(as_stream(stored))

    rng = random.Random(1)
    pods = [random_pod(rng, f"pod-{index}", rng.choice(names)) for index in range(PODS)]
    found = findings("check", "-", "--facts", facts, stdin=as_stream(pods), rule="pod-security")
    verdicts = []
    for pod, ours in zip(pods, by_object(found, len(pods)), strict=True):
        reply = control_plane.create(pod, dry_run=True)
        if reply.status == 422:  # not valid, so admission was never asked
            continue
        verdicts.append(reply.ok)
        assert reply.ok or "violates PodSecurity" in reply.message
        assert [f["severity"] for f in ours] == ["error"] * (not reply.ok), (pod, reply.message)
    assert min(verdicts.count(True), verdicts.count(False)) > PODS / 5


SOUND = list(yaml.safe_load_all((TESTDATA / "kube" / "sound.yaml").read_text()))
CLAIM = "spec.volumeClaimTemplates.0"
CONTAINER_0 = "spec.template.spec.containers.0"
# Kind, path and new value; None removes the field.
UPDATES = [
    ("Deployment", "spec.replicas", 5),
    ("Deployment", "spec.selector.matchLabels.tier", "web"),
    ("Deployment", "spec.selector.matchExpressions", None),
    ("DaemonSet", "spec.selector.matchExpressions", [{"key": "app", "operator": "Exists"}]),
    ("DaemonSet", "spec.selector.matchExpressions", []),
    ("StatefulSet", f"{CONTAINER_0}.image", "db:2"),
    ("StatefulSet", "spec.serviceName", "other"),
    ("StatefulSet", "spec.podManagementPolicy", None),
    ("StatefulSet", f"{CLAIM}.spec.resources.requests.storage", "2Gi"),
    ("StatefulSet", f"{CLAIM}.spec.resources.requests.storage", "1024Mi"),
    ("StatefulSet", f"{CLAIM}.spec.volumeMode", "Filesystem"),
    ("StatefulSet", f"{CLAIM}.spec.storageClassName", "fast"),
    ("StatefulSet", f"{CLAIM}.metadata.labels", {"version": "v2"}),
    ("StatefulSet", f"{CLAIM}.metadata.labels", {}),
    ("Job", "spec.parallelism", 3),
    ("Job", "spec.backoffLimitPerIndex", 2),
    ("Job", "spec.podFailurePolicy", None),
    ("Job", f"{CONTAINER_0}.image", "import:2"),
    ("Job", f"{CONTAINER_0}.imagePullPolicy", "IfNotPresent"),
    ("Job", f"{CONTAINER_0}.imagePullPolicy", "Always"),
    ("Job", f"{CONTAINER_0}.resources", {}),
    ("Job", f"{CONTAINER_0}.env", [{"name": "A"}]),
    ("Job", "spec.template.metadata", {"labels": {"version": "v2"}}),
    ("Job", "spec.template.spec.terminationGracePeriodSeconds", 30),
    ("Job", "spec.template.spec.dnsPolicy", "Default"),
    ("ClusterRoleBinding", "roleRef.name", "other"),
    ("ClusterRoleBinding", "roleRef.apiGroup", ""),
    ("ClusterRoleBinding", "subjects", None),
    ("Service", "spec.clusterIP", "10.96.200.200"),
    ("Service", "spec.clusterIP", ""),
    ("Service", "spec.loadBalancerClass", "example.com/other"),
    ("Secret", "type", "Opaque"),
    ("PersistentVolumeClaim", "spec.accessModes", ["ReadWriteMany"]),
    ("PersistentVolumeClaim", "spec.storageClassName", "slow"),
    ("PersistentVolumeClaim", "spec.volumeMode", None),
    ("PersistentVolumeClaim", "spec.resources.requests.storage", "1Mi"),
    ("StorageClass", "parameters.speed", "low"),
    ("StorageClass", "reclaimPolicy", None),
    ("StorageClass", "allowVolumeExpansion", True),
    ("CSIDriver", "spec.attachRequired", None),
    ("CSIDriver", "spec.volumeLifecycleModes", None),
    ("CSIDriver", "spec.fsGroupPolicy", "None"),
    ("PriorityClass", "value", 5),
    ("PriorityClass", "description", "urgent"),
    ("RuntimeClass", "handler", "other"),
    ("IngressClass", "spec.controller", "example.com/other"),
]


def updated(obj, path, value):
    result = parent = copy.deepcopy(obj)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        parent = parent[step]
    parent[last] = value
    if value is None:
        del parent[last]
    return result


def everything_job():
    """A Job whose template meets every default that a pod has."""
    spec = updated(SOUND[0], "spec.restartPolicy", "Never")["spec"]
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": "everything"},
        "spec": {"template": {"spec": spec}},
    }


@pytest.fixture
def installed(control_plane):
    """The first sound object of each kind, applied to the cluster, by kind."""
    control_plane.namespace("upgrades")
    objects = {"everything": everything_job()}
    for obj in SOUND:
        if any(obj["kind"] == kind for kind, _, _ in UPDATES):
            objects.setdefault(obj["kind"], copy.deepcopy(obj))
    for obj in objects.values():
        obj["metadata"]["namespace"] = "upgrades"
        reply = apply(control_plane, obj)
        assert reply.ok, reply.message
    yield objects
    for obj in objects.values():
        control_plane.delete(obj)


def apply(control_plane, obj, query=""):
    """Like Helm's upgrade, this removes what the last manifest had and the new one lacks."""
    path = f"{control_plane.path_of(obj)}?fieldManager=test&force=true{query}"
    return control_plane.request("PATCH", path, obj, "application/apply-patch+yaml")


def test_immutable_fields(control_plane, installed, tmp_path):
    stored = [control_plane.request("GET", control_plane.path_of(o)) for o in installed.values()]
    facts = tmp_path / "facts.json"
    facts.write_text(as_stream([reply.body for reply in stored]))
    objects = [updated(installed[kind], path, value) for kind, path, value in UPDATES]
    objects += installed.values()
    arguments = ["check", "-", "--is-upgrade", "--facts", facts]
    found = findings(*arguments, stdin=as_stream(objects), rule="immutable-field")
    wrong = []
    for obj, ours in zip(objects, by_object(found, len(objects)), strict=True):
        reply = apply(control_plane, obj, "&dryRun=All")
        if [f["severity"] for f in ours] != ["error"] * (not reply.ok):
            wrong.append(f"{json.dumps(obj)}\n{reply.message[-300:]}\n{ours}")
    assert not wrong, "\n".join(wrong)
