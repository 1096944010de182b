"""`check` fails exactly when the real `helm install` or `helm upgrade` does, and leaks no Secret."""

import base64
import json
import subprocess
import zlib

import pytest
from control_plane import wait_until
from install_cases import CASES, MAP, Case, thing
from support import HELM3, HELM4, report, run, write

HELMS = {3: HELM3, 4: HELM4}


class Trial:
    """One case, set up in a namespace of its own."""

    def __init__(self, cluster, folder, name, case, major):
        self.folder, self.namespace = folder, f"step-{zlib.crc32(name.encode()):x}-{major}"
        self.env = {**cluster.env, "KUBECACHEDIR": str(folder / "cache")}
        self.programs = {"helm": HELMS[major], "helm3": HELM3, "kubectl": "kubectl"}
        self.flags = ["--release", "rel", "-n", self.namespace, "--helm-version", major, *case.flags]
        self.flags += ["--kubeconfig", cluster.kubeconfig, *(["--is-upgrade"] if case.old else [])]
        files = dict(case.files)
        for chart, parts in (("new", case.new), ("old", case.old or [])):
            files[f"{chart}/Chart.yaml"] = "{apiVersion: v2, name: app, version: 1.0.0}"
            texts = [part if isinstance(part, str) else json.dumps(part, indent=1) for part in parts]
            files[f"{chart}/templates/all.yaml"] = "\n---\n".join(texts)
        write(folder, {path: self.fill(text) for path, text in files.items()})
        if case.has_namespace:
            cluster.namespace(self.namespace)
        for present in json.loads(self.fill(json.dumps(case.present))):
            if present["kind"] != "CustomResourceDefinition":
                present["metadata"]["namespace"] = self.namespace
            assert cluster.create(present).ok
        for command in ([["helm", "install", "rel", "old"]] if case.old else []) + case.then:
            done = self.call(*command)
            assert done.returncode == 0, done.stderr
            if command[1] == "delete":
                wait_until(
                    lambda: self.namespace not in str(cluster.request("GET", "/apis").body), "the CRD to go"
                )

    def fill(self, text):
        return text.replace("@NS@", self.namespace)

    def call(self, program, *words):
        command = [self.programs[program], *map(self.fill, words), "-n", self.namespace]
        return subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=60
        )


@pytest.mark.parametrize("major", HELMS)
@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_helms(control_plane, tmp_path, name, major):
    case = CASES[name]
    trial = Trial(control_plane, tmp_path, name, case, major)
    ours = report("check", "new", *trial.flags, cwd=tmp_path)
    helm = trial.call("helm", "upgrade" if case.old else "install", "rel", "new", *case.flags)
    assert helm.returncode == (major in case.refused_by), helm.stderr
    assert ours["status"] == helm.returncode, ([f["message"] for f in ours["findings"]], helm.stderr)


WORD = "marzipan"
READS = '{{ $secret := lookup "v1" "Secret" "@NS@" "a" }}{{ $word := $secret.data.k | b64dec }}\n'
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - name: a\n"
USES = [
    "{{ fail $word }}",
    '{{ fail (printf "got %s" (upper $word)) }}',
    "{{ $secret | toJson | fail }}",
    "{{ semver $word }}",
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ upper $word }}\n",
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: b\nstray: {{ $secret.data | toYaml | nindent 2 }}\n",
    POD + "    image: app:1\n    imagePullPolicy: {{ title $word }}\n",
    POD + "    image: app:1\n    envFrom: [{secretRef: {name: {{ $word }} }}]\n",
    POD + "    image: 127.0.0.1:1/{{ $word }}x:1\n    bogus: 1\n",
]


@pytest.mark.parametrize("number", range(len(USES)))
def test_no_secret_reaches_a_report_or_a_snapshot(control_plane, tmp_path, number):
    case = Case((), [READS + USES[number]], present=[thing("Secret", stringData={"k": WORD})])
    trial = Trial(control_plane, tmp_path, f"leak-{number}", case, 3)
    pull = ["--pull"] if "127.0.0.1" in USES[number] else []
    runs = [
        run("check", "new", *trial.flags, *pull, "-v", "--format", f, cwd=tmp_path) for f in ("text", "json")
    ]
    assert [done.returncode for done in runs] == [1, 1], runs[0].stdout + runs[0].stderr
    runs.append(run("facts", "-n", trial.namespace, "--kubeconfig", control_plane.kubeconfig))
    for done in runs:
        printed = done.stdout + done.stderr
        assert WORD not in printed.lower() and base64.b64encode(WORD.encode()).decode() not in printed, (
            printed
        )


def test_a_snapshot_knows_that_a_secret_exists_but_not_its_data(control_plane, tmp_path):
    reads = '{{ required "no word" (lookup "v1" "Secret" "@NS@" .Values.name).data }}'
    case = Case((), [MAP, "# " + reads], present=[thing("Secret", stringData={"k": WORD})])
    trial = Trial(control_plane, tmp_path, "snapshot", case, 3)
    snapshot = run("facts", "-n", trial.namespace, "--kubeconfig", control_plane.kubeconfig).stdout
    write(tmp_path, {"facts.yaml": snapshot})
    flags = ["check", "new", "-n", trial.namespace, "--facts", "facts.yaml", "--set"]
    there, absent = (report(*flags, f"name={name}", cwd=tmp_path) for name in "ab")
    assert (there["status"], absent["status"]) == (0, 1)
    assert "lookup" in str(there["unchecked"])
