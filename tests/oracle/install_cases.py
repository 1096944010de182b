"""Installs and upgrades, each with the Helms that refuse it. `@NS@` is the case's namespace."""

import json
from dataclasses import dataclass, field


@dataclass
class Case:
    """`old` is installed first, which makes it an upgrade. `then` are kubectl's or Helm's commands."""

    refused_by: tuple
    new: list
    old: list | None = None
    present: list = field(default_factory=list)
    then: list = field(default_factory=list)
    flags: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    has_namespace: bool = True


BOTH, NEITHER = (3, 4), ()


def thing(kind, name="a", api="v1", meta=None, **body):
    return {"apiVersion": api, "kind": kind, "metadata": {"name": name, **(meta or {})}, **body}


def hook(events, weight=0, policy=None):
    marks = {"helm.sh/hook": events, "helm.sh/hook-weight": str(weight)}
    return {"annotations": marks | ({"helm.sh/hook-delete-policy": policy} if policy else {})}


def pod_spec(container=None, **spec):
    return {"containers": [{"name": "main", "image": "app:1", **(container or {})}], **spec}


def deployment(container=None, **spec):
    template = {"metadata": {"labels": {"app": "a"}}, "spec": pod_spec(container)}
    return thing(
        "Deployment",
        api="apps/v1",
        spec={"selector": {"matchLabels": {"app": "a"}}, "template": template, **spec},
    )


def service(name="a", **spec):
    return thing("Service", name, spec={"ports": [{"port": 80}], **spec})


def claim(size):
    return thing(
        "PersistentVolumeClaim",
        spec={"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}},
    )


def definition(meta=None, size=None):
    schema = {"type": "object", "properties": {"size": {"type": "integer", **(size or {})}}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    spec = {
        "group": "@NS@.example.com",
        "scope": "Namespaced",
        "names": {"kind": "Lamp", "plural": "lamps"},
        "versions": [version],
    }
    return thing(
        "CustomResourceDefinition", "lamps.@NS@.example.com", "apiextensions.k8s.io/v1", meta, spec=spec
    )


def lamp(**body):
    return thing("Lamp", api="@NS@.example.com/v1", **body)


def unless(condition):
    return f'{{{{ if not ({condition}) }}}}{{{{ fail "no" }}}}{{{{ end }}}}'


MAP = thing("ConfigMap", data={"k": "1"})
SECRET = thing("Secret", stringData={"k": "word"})
CRDS = {"new/crds/lamps.yaml": json.dumps(definition())}
FIXED_SIZE = {"default": 1, "x-kubernetes-validations": [{"rule": "self == oldSelf"}]}
TWICE = [{"name": "A", "value": "1"}, {"name": "A", "value": "2"}]
NEW_DEFAULT = {"new/values.yaml": "metrics: {port: 1}"}
GIVEN = [["helm", "upgrade", "rel", "old", "--set", "token=kept"]]
FROM_FIELD = {"env": [{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}]}
SCALED = [["kubectl", "scale", "deployment/a", "--replicas=5"]]

CASES = {
    "lookup-reads-data": Case(
        NEITHER, [unless('eq (lookup "v1" "Secret" "@NS@" "a").data.k (b64enc "word")')], present=[SECRET]
    ),
    "lookup-finds-nothing": Case(BOTH, [unless('lookup "v1" "Secret" "@NS@" "a"')]),
    "lookup-lists": Case(
        NEITHER,
        [unless('eq (index (lookup "v1" "Service" "@NS@" "").items 0 "spec" "ports" 0 "port") 80')],
        present=[service()],
    ),
    "lookup-of-unserved-group": Case(BOTH, ['# {{ lookup "none.example.com/v1" "Lamp" "" "" }}']),
    "lookup-sees-crds-folder": Case(
        NEITHER,
        [unless('lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "lamps.@NS@.example.com"')],
        files=CRDS,
    ),
    "revision-counts": Case(NEITHER, [unless("eq .Release.Revision 2")], old=[MAP]),
    "values-are-kept": Case(NEITHER, [unless(".Values.token")], old=[MAP], then=GIVEN),
    "other-values-drop-them": Case(
        BOTH, [unless(".Values.token")], old=[MAP], then=GIVEN, flags=["--set", "x=1"]
    ),
    "reuse-ignores-new-defaults": Case(
        BOTH, ["# {{ .Values.metrics.port }}"], old=[MAP], files=NEW_DEFAULT, flags=["--reuse-values"]
    ),
    "reset-then-reuse-has-both": Case(
        NEITHER,
        [unless("and .Values.token .Values.metrics.port")],
        old=[MAP],
        then=GIVEN,
        files=NEW_DEFAULT,
        flags=["--reset-then-reuse-values", "--set", "x=1"],
    ),
    "name-in-use": Case(BOTH, [MAP], then=[["helm", "install", "rel", "new"]]),
    "upgrade-of-uninstalled": Case(
        BOTH, [MAP], old=[MAP], then=[["helm", "uninstall", "rel", "--keep-history"]]
    ),
    "upgrade-or-install": Case(
        NEITHER,
        [unless(".Release.IsInstall")],
        old=[MAP],
        then=[["helm", "uninstall", "rel"]],
        flags=["--install"],
    ),
    "old-kind-is-gone": Case(
        BOTH,
        [MAP],
        old=[lamp()],
        present=[definition()],
        then=[["kubectl", "delete", "crd/lamps.@NS@.example.com"]],
    ),
    "namespace-for-the-record": Case(
        BOTH, [thing("Namespace", "@NS@", meta=hook("pre-install"))], has_namespace=False
    ),
    "namespace-made-twice": Case(
        (3,), [thing("Namespace", "@NS@")], has_namespace=False, flags=["--create-namespace"]
    ),
    "hook-before-its-namespace": Case(
        BOTH,
        [
            thing("Namespace", "@NS@-b"),
            thing("ConfigMap", meta={"namespace": "@NS@-b", **hook("pre-install")}),
        ],
    ),
    "hook-before-its-account": Case(
        BOTH,
        [
            thing("ServiceAccount", "b", meta=hook("pre-install")),
            thing("Pod", meta=hook("pre-install"), spec=pod_spec(serviceAccountName="b")),
        ],
    ),
    "account-is-deleted": Case(
        BOTH,
        [
            thing("ServiceAccount", meta=hook("pre-install", policy="hook-succeeded")),
            thing("Pod", spec=pod_spec(serviceAccountName="a")),
        ],
    ),
    "delete-hook-is-not-sent": Case(
        NEITHER, [thing("ConfigMap", "Not_A_Name", meta=hook("pre-delete")), lamp(meta=hook("test"))]
    ),
    "hook-is-left-over": Case(
        (3,), [thing("ConfigMap", meta=hook("pre-install", policy="hook-succeeded"))], present=[MAP]
    ),
    "hook-runs-twice": Case(
        (3,), [thing("ConfigMap", meta=hook("pre-install,post-install", policy="hook-failed"))]
    ),
    "stale-resource-version": Case(BOTH, [thing("ConfigMap", meta={"resourceVersion": "1"})], old=[MAP]),
    "replaced-by-force": Case((4,), [MAP], old=[MAP], flags=["--force"]),
    "hook-and-plain-twin": Case((3,), [thing("ConfigMap", meta=hook("pre-install")), MAP]),
    "hook-makes-way": Case(
        NEITHER, [thing("ConfigMap", meta=hook("pre-install", policy="hook-succeeded")), MAP]
    ),
    "hook-becomes-plain": Case(BOTH, [MAP], old=[thing("ConfigMap", meta=hook("pre-install"))]),
    "crd-hook-runs-again": Case(
        (3,), [definition(hook("pre-upgrade"))], old=[definition(hook("pre-install"))]
    ),
    "foreign-custom-resource": Case(BOTH, [lamp()], present=[definition(), lamp()]),
    "taken-over": Case(NEITHER, [lamp()], present=[definition(), lamp()], flags=["--take-ownership"]),
    "taken-over-and-changed": Case(
        (4,), [thing("ConfigMap", data={"k": "2"})], present=[MAP], flags=["--take-ownership"]
    ),
    "env-twice": Case((4,), [deployment({"env": TWICE})]),
    "env-twice-in-helm3-release": Case(
        NEITHER,
        [deployment({"env": TWICE})],
        old=[MAP],
        then=[["helm", "uninstall", "rel"], ["helm3", "install", "rel", "old"]],
    ),
    "null-in-custom-resource": Case((4,), [lamp(size=None)], files=CRDS),
    "scaled-by-hand": Case((4,), [deployment(replicas=1)], old=[deployment(replicas=1)], then=SCALED),
    "scaled-and-left-alone": Case(NEITHER, [deployment()], old=[deployment()], then=SCALED),
    "image-set-by-hand": Case(
        (4,),
        [deployment()],
        old=[deployment()],
        then=[["kubectl", "set", "image", "deployment/a", "main=app:2"]],
    ),
    "variable-set-by-hand": Case(
        BOTH,
        [deployment(FROM_FIELD)],
        old=[deployment(FROM_FIELD)],
        then=[["kubectl", "set", "env", "deployment/a", "POD=a"]],
    ),
    "fixed-field-falls-to-its-default": Case(
        BOTH,
        [lamp()],
        old=[lamp(size=2)],
        files={"old/crds/lamps.yaml": json.dumps(definition(size=FIXED_SIZE))},
    ),
    "strategy-becomes-recreate": Case((4,), [deployment(strategy={"type": "Recreate"})], old=[deployment()]),
    "immutable-data": Case(
        BOTH, [thing("Secret", immutable=True, stringData={"k": "2"})], old=[{**SECRET, "immutable": True}]
    ),
    "immutable-data-unchanged": Case(
        NEITHER, [{**SECRET, "immutable": True}], old=[{**SECRET, "immutable": True}]
    ),
    "secret-loses-its-type": Case(BOTH, [SECRET], old=[{**SECRET, "type": "example.com/a"}]),
    "headless-gets-node-port": Case(BOTH, [service(type="NodePort")], old=[service(clusterIP="None")]),
    "unbound-claim-grows": Case(BOTH, [claim("2Gi")], old=[claim("1Gi")]),
    "pod-gets-arguments": Case(
        BOTH, [thing("Pod", spec=pod_spec({"args": ["a"]}))], old=[thing("Pod", spec=pod_spec())]
    ),
    "pod-gets-an-image": Case(
        NEITHER, [thing("Pod", spec=pod_spec({"image": "app:2"}))], old=[thing("Pod", spec=pod_spec())]
    ),
    "record-of-large-file": Case(
        BOTH, [thing("ConfigMap", f"part-{n}", data={"k": "{{ randAlphaNum 500000 }}"}) for n in range(3)]
    ),
}
