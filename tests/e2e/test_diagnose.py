"""`diagnose` on pasted text, and `check --installed` on facts files with statuses."""

import json
import re

import pytest
import yaml
from support import ROOT, TESTDATA, report, run, write
from troubles import daemonset, event, pod, waiting

DESCRIBE = (TESTDATA / "rules/known-symptom/describe.txt").read_text()


def causes(text, *flags):
    return [f["message"] for f in report("diagnose", *flags, stdin=text)["findings"]]


def built_in_symptoms():
    packs = sorted((ROOT / "rules/symptoms").iterdir())
    return [s for pack in packs for s in yaml.safe_load(pack.read_text())["symptoms"]]


def installed(folder, *objects):
    write(folder, {"facts.yaml": yaml.dump_all(objects)})
    result = report("check", "--installed", "-A", "--facts", folder / "facts.yaml")
    lines = (folder / "facts.yaml").read_text().splitlines()
    found = [f for f in result["findings"] if f["rule"] == "not-running"]
    return [{**f, "text": lines[f["line"] - 1].strip()} for f in found], result


@pytest.mark.parametrize(
    "text, cause",
    [
        (
            "[ERROR] devmanager.go:102 auto init failed, err: get card list failed for init",
            "systemd-detect-virt",
        ),
        (
            '"error while running" err="the server could not find the requested resource'
            ' (post noderesourcetopologies.topology.node.k8s.io)"',
            "NodeResourceTopology is not installed",
        ),
        ("nvdp   0   0   0   0   0   <none>   5m", "`nvdp` has 0 desired pods"),
        ("Desired Number of Nodes Scheduled: 0\n", "0 desired pods"),
        ("/bin/sh: can't open '/app/run': Permission denied", "may not read the script `/app/run`"),
        ("env: can't execute 'python3': No such file or directory", "no program `python3`"),
        ("/usr/bin/env: 'bash': No such file or directory", "no program `bash`"),
        (
            '{"level":"error","error":"error rendering file /opt/state-driver/0500_daemonset.yaml: error'
            ' converting YAML to JSON: yaml: line 195: did not find expected key"}',
            "template `/opt/state-driver/0500_daemonset.yaml` renders to YAML that does not parse",
        ),
        ('{"msg":"no runtime for \\"nvidia\\" is configured"}', "no handler `nvidia`"),
        (
            'Failed to pull image "a.io/b:1": a.io/b:1: not found\nBack-off pulling image "a.io/b:1"',
            "no image",
        ),
        ("Insufficient devices.kubevirt.io/kvm.", "/dev/kvm"),
        (
            "0/9 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: },"
            " 1 node(s) had untolerated taint {gpu: yes}, 7 node(s) didn't match Pod's node affinity/selector.",
            "the taint `gpu`",
        ),
        ("kube-flannel-ds-42k6p 0/1 Pending 0 3m", "`kube-flannel-ds-42k6p` is waiting"),
        ("listen tcp :9100: bind: address already in use", "port 9100"),
        ('User "system:serviceaccount:a:b" cannot list resource "nodes" in API group ""', "not list `nodes`"),
        ("message: 'couldn''t find key user in\n    Secret shop/db'", "`shop/db` has no key `user`"),
        ("flag provided but not defined: -watch-dir\nUsage of /agent:", "no flag `-watch-dir`"),
        ("agent: error: unknown long flag '--web.old', try --help", "no flag `--web.old`"),
        ('invalid argument "x" for "--port" flag: strconv.ParseInt', "value of its flag `--port`"),
        ("yaml: unmarshal errors:\n  line 6: field proxy not found in type main.Config", "know `proxy`"),
        ('The Widget "w" is invalid: spec.size: Required value', "lacks `spec.size`"),
        ('Widget.acme.io "w" is invalid: spec.size: Unsupported value: "xl"', "Widget.acme.io `w`"),
        ('{"error":"creating ARP responder for \\"eth0\\": operation not permitted"}', "raw sockets"),
        ("E0102 10:00:00.1 1 a.go:1] dial tcp 10.1.2.3:9000: connect: connection refused", "`10.1.2.3:9000`"),
        ("open /var/log/a: permission denied\nopen /var/log/b: permission denied", "use `/var/log/a`"),
        ("open /etc/a: no such file or directory\nexec /bin/a: exec format error", "architecture"),
        ('Readiness probe failed: Get "http://a": dial tcp a:80: connect: connection refused', "readiness"),
        ('exec: "nvidia-smi": executable file not found in $PATH', "NVIDIA runtime"),
        ("Forbidden (user=a, verb=get, resource=nodes, subresource(s)=[stats proxy])", "`a`"),
        ("exporter: error: unknown short flag '-c', try --help", "no flag `-c`"),
        ("Error: unknown shorthand flag: 'x' in -xy", "no flag `-xy`"),
        (
            'failed to open log file "/var/log/pods/a/0.log": open /var/log/pods/a/0.log: no such file or directory',
            "kubelet has no log",
        ),
        (
            "OCI runtime create failed: failed to fulfil mount request: open /a: no such file or directory",
            "the runtime cannot make a mount",
        ),
        ('Error: cannot find volume "driver" to mount into container "a"', "`driver` was not set up"),
        ('volume mode "Ephemeral" not supported by driver a.example (only supports [])', "`Ephemeral`"),
        ('failed to mkdir "/dev/a:0": mkdir /dev/a:0: file exists', "`/dev/a:0` is to be mounted"),
        ("403 Client Error: Forbidden for url: https://10.0.0.1:443/api/v1/nodes?limit=1", "API server"),
        (
            "Error received from AddNetwork gRPC call: dial tcp 127.0.0.1:50051: connect: connection refused",
            "aws-node",
        ),
        ("stderr: \\\\nnvidia-container-cli: ldcache error: process /sbin/ldconfig failed", "`ldconfig`"),
        ("Error: Could not open configuration file. Aborting", "its configuration file"),
        ("F0102 10:00:00.1 1 cniserver.go:36] init node gateway failed exit status 1", "ovn0"),
        ("/start.sh: line 4: jq: command not found", "runs `jq`"),
        ("W0102 10:00:00.1 1 c.go:1] Still connecting to unix:///csi/csi.sock", "driver's socket"),
        (  # A table of events is of many pods.
            "1m Warning FailedScheduling pod/a 0/1 nodes are available: 1 Insufficient cpu.\n"
            "1m Normal Scheduled pod/b Successfully assigned ops/b to n1",
            "CPU",
        ),
        (  # After a restart of the node, the failure is the later event.
            "Normal Started 9m kubelet Started container a\n"
            'Warning FailedMount 1m kubelet secret "db" not found',
            "Secret `db`",
        ),
    ],
)
def test_one_line_names_one_cause(text, cause):
    [found] = causes(text)
    assert cause in found


def test_every_phrase_finds_its_own_symptom():
    """Or a phrase could be dead: malformed, or always outdone by another."""

    def listed(value):
        return [value] if isinstance(value, str) else value

    def filled(text, number):
        return re.sub(r"\{\w+\}", f"w{number}", text)

    symptoms = built_in_symptoms()
    missed = []
    for turn in range(max(len(listed(s["match"])) for s in symptoms)):
        # What is general or a state gives way to a cause, so the levels are tried apart.
        for levels in (("cause", "broad"), ("general",), ("state",)):
            chosen = [
                s for s in symptoms if s.get("level", "cause") in levels and turn < len(listed(s["match"]))
            ]
            lines = [filled(listed(s["match"])[turn], n).replace("*", " x ") for n, s in enumerate(chosen)]
            lines += [listed(s["given"])[0] for s in chosen if "given" in s]
            found = causes("\n".join(lines))
            missed += [lines[n] for n, s in enumerate(chosen) if filled(s["cause"], n) not in found]
    assert missed == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: re.sub(r"(?m)^ +", "", text),
        lambda text: " ".join(text.split()),
        lambda text: text.replace(" ", "\u00a0").replace('"', "\u201c"),
        lambda text: text.replace("\n", "\r\n").replace("check failed", "check\r\nfailed"),
        lambda text: text.replace("hostPath", "\x1b[1;31mhostPath\x1b[0m"),
        lambda text: "$ kubectl describe pod\n```\n" + re.sub(r"(?m)^", "> ", text),
    ],
)
def test_a_paste_reads_as_the_original(change):
    assert causes(change(DESCRIBE)) == causes(DESCRIBE) != []


@pytest.mark.parametrize(
    "text", ["", "all is well\n", "apiVersion: v1\nkind: Pod\n", "web 1/1 Running 0 3m\n"]
)
def test_what_is_not_recognised_is_never_clean(text):
    done = run("diagnose", stdin=text)
    assert done.returncode == 2
    assert "no findings" not in done.stdout


@pytest.mark.parametrize(
    "text",
    [
        "I0102 10:00:00.1 1 a.go:1] skipping: open /etc/extra: no such file or directory",
        "W0102 10:00:00.1 1 a.go:1] retrying: dial tcp 10.1.2.3:80: connect: connection refused",
        'level=info msg="no cache" err="open /cache: permission denied"',
        '{"error":"open /cache: permission denied","level":"warn"}',
        "[2024/01/02 10:00:00] [ warn] open /cache: read-only file system",
        "2024-01-02T10:00:00Z\tinfo\tprobe: operation not permitted",
        "2024-01-02 10:00:00.123 I | sys: stat /dev/sdz: no such file or directory",
        "403 Client Error: Forbidden for url: https://metrics.example/api/v1/series",
        'level=warning msg="BPF masquerade requires NodePort. Falling back to iptables-based masquerading."',
        'level=warning error="required IPv4 PodCIDR not available"\n' * 3
        + 'level=info msg="Received own node information from API server"',
        "csi-node-win 0 0 0 0 0 kubernetes.io/os=windows 3d",
        "modprobe: WARNING: Module nf_conntrack_ipv4 not found in directory /lib/modules/6.1.0",
        "Still connecting to unix:///csi/csi.sock\n" * 20 + "Probing CSI driver for readiness",
        "Warning FailedScheduling 9m default-scheduler 0/1 nodes are available: 1 Insufficient cpu.\n"
        "Normal Scheduled 8m default-scheduler Successfully assigned ops/a to n1\n"
        'Warning FailedMount 8m kubelet MountVolume.SetUp failed for volume "v" : secret "db" not found\n'
        'Normal Pulling 7m kubelet Pulling image "a"',
    ],
)
def test_a_failure_in_passing_or_in_the_past_is_no_symptom(text):
    assert "no known symptom" in run("diagnose", stdin=text).stderr


def test_symptoms_name_rules_and_flags_that_exist():
    rules = {line.split()[0] for line in run("rules").stdout.splitlines()}
    symptoms = built_in_symptoms()
    assert {rule for s in symptoms for rule in s.get("foreseenBy", [])} <= rules
    helps = {command: run(command, "--help").stdout.split() for command in ("check", "lint", "facts")}
    for command, *words in (s["confirm"].split() for s in symptoms if "confirm" in s):
        known = {word.rstrip(",") for word in helps[command]}
        assert {word for word in words if word.startswith("-")} <= known


def test_text_is_a_warning_with_a_command_and_a_status_is_an_error():
    [finding] = report("diagnose", stdin=DESCRIBE)["findings"]
    assert finding["severity"] == "warning"
    assert "preflight facts --host --path /run/containerd/containerd.sock" in str(finding)
    assert run("diagnose", "--fail-on", "warning", stdin=DESCRIBE).returncode == 1
    items = [pod(waiting("ContainerCreating")), event("FailedMount", 'secret "db" not found')]
    listed = {"apiVersion": "v1", "kind": "List", "items": items}
    for text in (yaml.dump(listed), json.dumps(listed)):
        [finding] = report("diagnose", stdin=text)["findings"]
        assert (finding["severity"], finding["rule"]) == ("error", "not-running")


@pytest.mark.parametrize("output", ["text", "json", "sarif"])
def test_a_quoted_line_is_masked(output):
    text = "login Zq81mmXk password=marzipan at db://u:swordfish@h: exec format error"
    printed = run("diagnose", "--format", output, stdin=text).stdout
    assert "architecture" in printed
    assert not re.search("Zq81mmXk|marzipan|swordfish", printed)


def test_a_kept_word_that_is_a_credential_is_masked():
    printed = run("diagnose", stdin="Failed to pull image https://u:swordfish@h/a?token=marzipan").stdout
    assert "cannot be pulled" in printed
    assert not re.search("marzipan|swordfish", printed)


def test_a_word_of_the_text_means_nothing_to_a_shell():
    [finding] = report("diagnose", stdin="hostPath type check failed: /a&$HOME is not a file")["findings"]
    assert "--path NAME" in str(finding)


def test_a_pack_of_your_own(tmp_path):
    pack = "apiVersion: preflight/v1\nkind: RulePack\nname: own\nsymptoms:\n- {match: 'no %s', cause: 'lost {it}', help: h}"
    write(tmp_path, {"good/a.yaml": pack % "licence {it}", "bad/a.yaml": pack % "licence"})
    assert causes("No licence 'gold'.", "--rules", tmp_path / "good") == ["lost gold"]
    assert "only if each phrase" in run("diagnose", "--rules", tmp_path / "bad").stderr


CRASHED = {
    **waiting("CrashLoopBackOff"),
    "lastState": {"terminated": {"reason": "OOMKilled", "exitCode": 137}},
}


@pytest.mark.parametrize(
    "status, events, severity, cause, line",
    [
        (CRASHED, [], "error", "too much memory", "limits:"),
        (waiting("SomethingNew", "unheard of"), [], "error", "is not running", "name: agent"),
        (waiting("ContainerCreating"), [], "warning", "is not ready", "kind: DaemonSet"),
        (
            waiting("ContainerCreating"),
            [event("FailedMount", "hostPath type check failed: /opt/b is not a directory")],
            "error",
            "no `/opt/b`",
            "path: /opt/b",
        ),
        (
            {"state": {"running": {}}, "ready": False},
            [
                event("FailedMount", 'secret "db" not found'),
                event("Unhealthy", "Readiness probe failed: 503"),
            ],
            "warning",
            "readiness probe fails",
            "readinessProbe:",
        ),
    ],
)
def test_the_cause_and_its_line(tmp_path, status, events, severity, cause, line):
    [finding], _ = installed(tmp_path, daemonset(), pod(status), *events)
    assert (finding["severity"], finding["text"]) == (severity, line)
    assert cause in finding["message"]


def test_pods_that_fail_alike_are_one_finding(tmp_path):
    pods = [pod(CRASHED, name=f"agent-{n}") for n in range(5)]
    [finding], _ = installed(tmp_path, daemonset(wanted=7, ready=2), *pods)
    assert "has 2 of 7 pods ready" in finding["message"]


def test_a_cause_in_the_spec_and_in_the_status_is_one_finding(tmp_path):
    workload = daemonset()
    references = [{"secretRef": {"name": name}} for name in ("cache", "db")]
    workload["spec"]["template"]["spec"]["containers"][0]["envFrom"] = references
    kinds = ["DaemonSet", "Pod", "Event", "Secret"]
    listed = {"apiVersion": "preflight/v1", "kind": "ClusterFacts", "complete": kinds}
    stuck = pod(waiting("CreateContainerConfigError", 'secret "db" not found'))
    [finding], result = installed(tmp_path, listed, workload, stuck)
    assert "`db`" in finding["message"]
    [other] = [f for f in result["findings"] if f["rule"] == "missing-reference"]
    assert "cache" in other["message"]
    # Either rule can be switched off without losing the other's finding.
    flags = ["--installed", "-A", "--facts", tmp_path / "facts.yaml", "--disable", "not-running"]
    assert [f["rule"] for f in report("check", *flags)["findings"]] == ["missing-reference"] * 2


def test_a_bare_pod(tmp_path):
    [finding], _ = installed(tmp_path, pod(CRASHED, owner=None))
    assert finding["message"].startswith("Pod/agent-a is not running")


def test_pods_that_are_refused(tmp_path):
    refusal = event("FailedCreate", 'violates PodSecurity "baseline:latest": hostPath', "DaemonSet", "agent")
    [finding], _ = installed(tmp_path, daemonset(), refusal)
    assert finding["severity"] == "error"
    assert "level `baseline:latest`" in finding["message"]
    assert installed(tmp_path, daemonset(ready=1), refusal)[0] == []


def test_only_the_last_run_of_a_cron_job_counts(tmp_path):
    def job(minute, outcome):
        owner = [{"kind": "CronJob", "name": "sweep"}]
        return {
            "apiVersion": "batch/v1",
            "kind": "Job",
            "metadata": {"name": f"sweep-{minute}", "namespace": "ops", "ownerReferences": owner},
            "spec": {"template": daemonset()["spec"]["template"]},
            "status": {"conditions": [{"type": outcome, "status": "True"}]},
        }

    healthy = daemonset(ready=1)
    assert installed(tmp_path, healthy, job(10, "Failed"), job(11, "Complete"))[0] == []
    [finding], _ = installed(tmp_path, healthy, job(10, "Complete"), job(11, "Failed"))
    assert finding["message"] == "Job/sweep-11 has failed"


def test_a_snapshot_without_events_leaves_the_cause_unknown(tmp_path):
    listed = {"apiVersion": "preflight/v1", "kind": "ClusterFacts", "complete": ["DaemonSet", "Pod"]}
    [finding], result = installed(tmp_path, listed, daemonset())
    assert finding["severity"] == "warning"
    assert "what the Events say" in str(result["unchecked"])


def test_what_is_left_out_is_said():
    result = report("diagnose", stdin="".join(f"secret s{n} not found\n" for n in range(101)))
    assert len(result["findings"]) == 100
    assert "at most 100 times" in str(result["unchecked"])


def test_an_evicted_pod_without_its_owner_proves_nothing():
    evicted = {**pod({}), "status": {"phase": "Failed", "message": "The node was low on resource: memory."}}
    [finding] = report("diagnose", stdin=yaml.dump(evicted))["findings"]
    assert finding["severity"] == "warning" and "low on memory" in finding["message"]
