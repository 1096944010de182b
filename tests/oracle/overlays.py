"""Random trees of kustomizations: a base, perhaps a component, and overlays on top of each other."""

import json
import random

NAMES = ["web", "db", "agent"]
TEXTS = [
    "info",
    "on",
    "007",
    "true",
    "a b",
    "x: y",
    "<&>",
    "é",
    "long " * 30,
    "two\nlines\n",
    "$(HOST)",
    "$$",
]
IMAGES = ["nginx", "nginx:1.27", "registry.example:5000/team/app:v1", "busybox@sha256:abc", "nginx-extra:2"]
POD_PATHS = {
    "Pod": ("v1", []),
    "PodTemplate": ("v1", ["template"]),
    "ReplicationController": ("v1", ["spec", "template"]),
    "ReplicaSet": ("apps/v1", ["spec", "template"]),
    "Deployment": ("apps/v1", ["spec", "template"]),
    "DaemonSet": ("apps/v1", ["spec", "template"]),
    "StatefulSet": ("apps/v1", ["spec", "template"]),
    "Job": ("batch/v1", ["spec", "template"]),
    "CronJob": ("batch/v1", ["spec", "jobTemplate", "spec", "template"]),
    "Rollout": ("example.com/v1", ["spec", "template"]),
}
RBAC = "rbac.authorization.k8s.io"
QUOTED = '"in quotes"'


def nest(path, value):
    return {path[0]: nest(path[1:], value)} if path else value


def to_yaml(value, indent=""):
    """Block style. Words go without quotes, so that YAML 1.1 and 1.2 may read them differently."""
    if isinstance(value, dict) and value:
        return "".join(f"\n{indent}{key}:{to_yaml(item, indent + '  ')}" for key, item in value.items())
    if isinstance(value, list) and value:
        return "".join(f"\n{indent}-{to_yaml(item, indent + '  ')}" for item in value)
    return f" {value}" if value in ("info", "2024-05-06", "off") else f" {json.dumps(value)}"


def documents(objects):
    return "".join(f"---{to_yaml(each)}\n" for each in objects)


class Tree:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.files = {}
        self.kind = self.random.choice(list(POD_PATHS))
        self.namespace = self.random.choice([None, None, "home"])

    def pick(self, *choices):
        return self.random.choice(choices)

    def some(self, items, share=0.5):
        kept = [item for item in items if self.random.random() < share]
        self.random.shuffle(kept)
        return kept

    def some_of(self, fields, share=0.5):
        return dict(self.some(fields.items(), share))

    def name(self):
        return self.pick(*NAMES)

    def labels(self):
        return {key: self.pick("a", "b", "7") for key in self.some(["app", "tier", "x.io/y"], 0.7)}

    def object(self, api_version, kind, name, body, namespaced=True):
        metadata = {"name": name} | self.some_of({"labels": self.labels(), "annotations": {"n": 1}}, 0.3)
        if namespaced and self.namespace:
            metadata["namespace"] = self.namespace
        return {"apiVersion": api_version, "kind": kind, **body, "metadata": metadata}

    def container(self, name):
        sources = [
            {"value": self.pick(*TEXTS, "off", "2024-05-06")},
            {"valueFrom": {self.pick("configMapKeyRef", "secretKeyRef"): {"name": self.name(), "key": "k"}}},
        ]
        ports = [
            {"containerPort": port} | self.some_of({"protocol": self.pick("TCP", "UDP"), "name": "http"})
            for port in self.some([80, 81, 82])
        ]
        return {"name": name, "image": self.pick(*IMAGES)} | self.some_of(
            {
                "args": self.some(TEXTS, 0.3),
                "env": [{"name": key} | self.pick(*sources) for key in self.some("ABCD")],
                "envFrom": [{"configMapRef": {"name": self.name()}}, {"secretRef": {"name": self.name()}}],
                "ports": ports,
                "volumeMounts": [{"name": "v", "mountPath": f"/{path}"} for path in self.some("abc")],
                "resources": {"limits": {"cpu": self.pick("1", 2, 0.5, "100m", None)}},
            }
        )

    def pod(self):
        sources = [{"configMap": {"name": self.name()}}, {"secret": {"name": self.name()}}]
        volumes = [
            {"name": "a", "configMap": {"name": self.name()}},
            {"name": "b", "secret": {"secretName": self.name()}},
            {"name": "c", "persistentVolumeClaim": {"claimName": self.name()}},
            {"name": "d", "projected": {"sources": sources}},
        ]
        term = {"labelSelector": {"matchLabels": self.labels()}, "topologyKey": "zone"}
        spec = {"containers": [self.container(name) for name in ["main", *self.some(["side", "log"])]]}
        return {
            "spec": spec
            | self.some_of(
                {
                    "initContainers": [self.container("init")],
                    "volumes": self.some(volumes, 0.7),
                    "serviceAccountName": self.name(),
                    "priorityClassName": self.name(),
                    "imagePullSecrets": [{"name": name} for name in self.some(NAMES)],
                    "nodeSelector": self.labels(),
                    "tolerations": [{"key": key} for key in self.some("ab")],
                    "topologySpreadConstraints": [term | {"whenUnsatisfiable": "DoNotSchedule"}],
                    "affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}},
                }
            )
        }

    def workload(self, name):
        api_version, path = POD_PATHS[self.kind]
        return self.object(api_version, self.kind, name, nest(path, self.pod()))

    def others(self):
        subject = {"kind": "ServiceAccount", "name": self.pick(*NAMES, "default")}
        subject |= self.some_of({"namespace": self.pick("home", "default", "far")})
        role = {"apiGroup": RBAC, "kind": self.pick("Role", "ClusterRole"), "name": self.name()}
        binding = {"subjects": [subject], "roleRef": role}
        rules = {"rules": [{"resourceNames": NAMES}]}
        service = {"name": self.name(), "namespace": self.namespace or "default"}
        backend = {"service": {"name": self.name()}}
        ingress = {
            "tls": [{"secretName": self.name()}],
            "rules": [{"http": {"paths": [{"backend": backend}]}}],
        }
        hooks = {"webhooks": [{"name": "a", "clientConfig": {"service": service}}]}
        claim = {"spec": {"storageClassName": self.name(), "volumeName": self.name()}}
        scale = {"spec": {"scaleTargetRef": {"kind": self.kind, "name": "web"}}}
        kinds = [
            ("v1", "ServiceAccount", {"imagePullSecrets": [{"name": self.name()}]}),
            ("v1", "Service", {"spec": {"ports": [{"port": 80}], "selector": self.labels()}}),
            ("v1", "PersistentVolumeClaim", claim),
            ("networking.k8s.io/v1", "Ingress", {"spec": ingress | {"ingressClassName": self.name()}}),
            ("networking.k8s.io/v1", "NetworkPolicy", {"spec": {"podSelector": {"matchLabels": {}}}}),
            ("policy/v1", "PodDisruptionBudget", {"spec": {"selector": {"matchLabels": self.labels()}}}),
            ("autoscaling/v2", "HorizontalPodAutoscaler", scale),
            (f"{RBAC}/v1", "Role", rules),
            (f"{RBAC}/v1", "RoleBinding", binding),
            ("example.com/v1", "Widget", {"spec": {"config": self.name(), "size": 2**60}}),
        ]
        cluster_kinds = [
            ("v1", "Namespace", {}),
            ("v1", "PersistentVolume", claim),
            (f"{RBAC}/v1", "ClusterRole", rules),
            (f"{RBAC}/v1", "ClusterRoleBinding", binding),
            ("scheduling.k8s.io/v1", "PriorityClass", {}),
            ("networking.k8s.io/v1", "IngressClass", {}),
            ("storage.k8s.io/v1", "StorageClass", {"parameters": {"secretName": self.name()}}),
            ("apiregistration.k8s.io/v1", "APIService", {"spec": {"service": service}}),
            ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", hooks),
            ("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", {}),
        ]
        return [self.object(api, kind, self.name(), body) for api, kind, body in self.some(kinds)] + [
            self.object(api, kind, self.name(), body, False) for api, kind, body in self.some(cluster_kinds)
        ]

    def generator(self, folder, name, behavior=None):
        self.files[f"{folder}/a.env"] = "# note\n  E1=x=y\r\nE2\n\nE3='q' \n"
        self.files[f"{folder}/a.conf"] = self.pick(*TEXTS, b"\xff\x00" * 40)
        options = {"labels": self.labels(), "disableNameSuffixHash": True, "immutable": True}
        sources = {
            "literals": [f"{key}={self.pick(*TEXTS, QUOTED)}" for key in self.some("klm")],
            "envs": ["a.env"],
            "files": [self.pick("a.conf", "other=a.conf")],
            "options": self.some_of(options, 0.3),
        }
        return (
            {"name": name}
            | self.some_of(sources)
            | self.place()
            | ({"behavior": behavior} if behavior else {})
        )

    def place(self):
        return {"namespace": self.namespace} if self.namespace else {}

    def target(self):
        selectors = {
            "name": self.pick("web", "w.*", "web|db"),
            "labelSelector": self.pick("app", "!tier", "app=a", "app!=b", "tier in (a, 7),app notin (b)"),
            "namespace": self.pick("home", "default", ".*"),
        }
        return {"kind": self.kind} | self.some_of(selectors, 0.3)

    def strategic_patch(self):
        pod = self.pod()
        spec = pod["spec"]
        for key in self.some(["nodeSelector", "volumes", "tolerations"], 0.15):
            spec[key] = None
        for key in self.some(["containers", "volumes", "imagePullSecrets"], 0.2):
            if spec.get(key):
                spec[key].append(self.pick({"$patch": "replace"}, {"name": "log", "$patch": "delete"}))
        for container in self.some(spec["containers"], 0.2):
            if "resources" in container:
                container["resources"]["$patch"] = self.pick("replace", "delete")
        api_version, path = POD_PATHS[self.kind]
        patch = self.object(api_version, self.kind, "web", nest(path, pod))
        patch["metadata"] |= self.some_of({"finalizers": self.some("abc"), "labels": {"app": None}}, 0.2)
        return documents([patch])

    def json_patch(self):
        first = "/" + "/".join([*POD_PATHS[self.kind][1], "spec/containers/0"])
        operations = [
            {"op": "add", "path": f"{first}/args", "value": self.some(TEXTS, 0.2)},
            {"op": "replace", "path": f"{first}/image", "value": self.pick(*IMAGES)},
            {"op": "replace", "path": f"{first}/tty", "value": "off"},
            {"op": "add", "path": first[:-1] + self.pick("-", "1", "-1"), "value": self.container("more")},
            {"op": "copy", "from": f"{first}/name", "path": f"{first}/workingDir"},
            {"op": "test", "path": "/kind", "value": self.kind},
        ]
        risky = [
            {"op": "add", "path": "/metadata/annotations/a~1b", "value": 5},
            {"op": "remove", "path": f"{first}/env/0"},
            {"op": "move", "from": f"{first}/args", "path": f"{first}/command"},
            {"op": "replace", "path": "/metadata/name", "value": "renamed"},
        ]
        return to_yaml([operations[0], *self.some(operations), *self.some(risky, 0.08)])

    def text_or_file(self, folder, text):
        name = f"patch{len(self.files)}.yaml"
        self.files[f"{folder}/{name}"] = text
        return self.pick({"path": name}, {"patch": text})

    def replacement(self):
        first = ".".join([*POD_PATHS[self.kind][1], "spec.containers.[name=main]"])
        source = {"kind": self.kind, "name": "web"} | self.pick(
            {}, {"fieldPath": f"{first}.image", "options": {"delimiter": ":"}}, {"fieldPath": "kind"}
        )
        write = self.pick(
            {
                "fieldPaths": [f"{first}.image"],
                "options": {"delimiter": ":", "index": self.pick(-1, 0, 1, 5)},
            },
            {"fieldPaths": [f"{first}.env.[name=NEW].value"], "options": {"create": True}},
            {"fieldPaths": ["metadata.labels.[x.io/z]"], "options": {"create": True}},
            {"fieldPaths": [first.replace("[name=main]", "*") + ".image"]},
        )
        reject = self.some_of({"reject": [self.pick({"name": "db"}, {"labelSelector": "app=a"})]})
        return {"source": source, "targets": [{"select": {"kind": self.kind}} | reject | write]}

    def settings(self, folder):
        word = folder.replace("/", "")
        image = {"newName": "mirror.example/x", "newTag": "9", "digest": "sha256:def", "tagSuffix": "-s"}
        flags = {"includeSelectors": True, "includeTemplates": True}
        self.files[f"{folder}/config.yaml"] = to_yaml(
            {
                "nameReference": [
                    {"kind": "ConfigMap", "fieldSpecs": [{"kind": "Widget", "path": "spec/config"}]}
                ],
                "commonLabels": [{"kind": "Widget", "path": "spec/labels", "create": True}],
            }
        )
        plugin = {"apiVersion": "builtin", "metadata": {"name": word, "namespace": word}} | self.pick(
            {
                "kind": "NamespaceTransformer",
                "unsetOnly": True,
                "setRoleBindingSubjects": "allServiceAccounts",
            },
            {"kind": "PrefixSuffixTransformer", "prefix": "p-", "fieldSpecs": [{"path": "metadata/name"}]},
            {"kind": "LabelTransformer", "labels": {"p": "q"}, "fieldSpecs": [{"path": "metadata/labels"}]},
        )
        patches = [
            self.text_or_file(folder, self.strategic_patch()),
            self.text_or_file(folder, self.strategic_patch()) | {"target": self.target()},
            self.text_or_file(folder, self.json_patch()) | {"target": self.target()},
        ]
        old_json = self.text_or_file(folder, self.json_patch()) | {
            "target": {"kind": self.kind, "name": "web"}
        }
        common = {
            "namespace": word,
            "namePrefix": f"{word}-",
            "nameSuffix": f"-{word}",
            "commonLabels": self.labels(),
            "labels": [{"pairs": self.labels()} | self.some_of(flags)],
            "commonAnnotations": {"note": self.pick(*TEXTS)},
            "images": [
                {"name": self.pick("nginx", "busybox", "registry.example:5000/team/app")}
                | self.some_of(image)
            ],
            "patches": self.some(patches, 0.7),
            "patchesStrategicMerge": [*self.text_or_file(folder, self.strategic_patch()).values()],
            "patchesJson6902": [old_json],
            "replacements": [self.replacement()],
            "configurations": ["config.yaml"],
        }
        rare = {
            "transformers": [documents([plugin])],
            "sortOptions": {"order": "fifo"},
            "generatorOptions": {"annotations": {"made": "yes"}},
        }
        if self.kind in ("Deployment", "StatefulSet", "ReplicaSet", "DaemonSet"):
            common["replicas"] = [{"name": "web", "count": 3}]
        return self.some_of(common, 0.35) | self.some_of(rare, 0.08)

    def add(self, folder, kustomization):
        self.files[f"{folder}/kustomization.yaml"] = to_yaml(kustomization | self.settings(folder))


def generate(seed):
    """The files of one tree. The folder to build is `top`."""
    tree = Tree(seed)
    tree.files["base/all.yaml"] = documents([tree.workload("web"), tree.workload("db"), *tree.others()])
    host = {
        "name": "HOST",
        "objref": {"apiVersion": POD_PATHS[tree.kind][0], "kind": tree.kind, "name": "db"},
    }
    base = {
        "resources": ["all.yaml"],
        "configMapGenerator": [tree.generator("base", "web"), tree.generator("base", "agent")],
        "secretGenerator": [tree.generator("base", "db")],
    }
    shape = tree.pick("one", "one", "chain", "chain", "twins")
    tree.add("base", base | tree.some_of({"vars": [host]}, 0 if shape == "twins" else 0.3))
    tree.add("part", {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"})
    if shape == "twins":
        for twin in "left", "right":
            own = tree.pick({"namePrefix": twin}, {"namespace": twin})
            tree.files[f"{twin}/kustomization.yaml"] = to_yaml({"resources": ["../base"]} | own)
        tree.files["top/kustomization.yaml"] = to_yaml(
            {"resources": ["../left", "../right"], "nameSuffix": "-z"}
        )
        return tree.files
    tree.add("middle", {"bases": ["../base"]})
    extras = {
        "components": ["../part"],
        "buildMetadata": tree.some(["originAnnotations", "managedByLabel"], 0.3),
        "configMapGenerator": [tree.generator("top", "web", tree.pick("merge", "replace"))],
        "secretGenerator": [tree.generator("top", "db", "merge")],
    }
    tree.add(
        "top", {"resources": ["../middle" if shape == "chain" else "../base"]} | tree.some_of(extras, 0.4)
    )
    return tree.files
