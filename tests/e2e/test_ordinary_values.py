"""Values that users often write, tried where a template fills their field."""

import json

import pytest
from support import report, write

CHART = "apiVersion: v2\nname: shop\nversion: 1.0.0\nappVersion: 1.0.0\n"
INGRESS = """\
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  rules:
    {{- range .Values.hosts }}
    - host: {{ .CURE }}
    {{- end }}
"""
ANNOTATED = """\
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
  annotations:
    {{- range $key, $value := .Values.annotations }}
    {{ $key }}: {{ $valueCURE }}
    {{- end }}
"""


def job(schedule='"0 0 * * *"', version="one", image="shop", port="web", name="shop"):
    return f"""\
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {name}
  labels:
    app.kubernetes.io/version: {version}
spec:
  schedule: {schedule}
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: shop
              image: {image}
              ports:
                - containerPort: 80
                  name: {port}
"""


def findings(tmp_path, template, values="{}", *flags):
    write(tmp_path, {"Chart.yaml": CHART, "values.yaml": values, "templates/it.yaml": template})
    return report("lint", ".", *flags, cwd=tmp_path)["findings"]


CASES = {
    "wildcard": (INGRESS, "hosts: [shop.example]", " | quote", "yaml-syntax warning", "*.example.com"),
    "entry": (ANNOTATED, "annotations: {}", " | quote", "wrong-type error", '"300"'),
    "cron": (
        job(schedule="{{ .Values.whenCURE }}"),
        "when: 0 1 * * *",
        " | quote",
        "yaml-syntax warning",
        "*/5",
    ),
    "label": (
        job(version="{{ .Values.tagCURE | quote }}"),
        "tag: v1",
        ' | splitList "@" | first',
        "invalid-label error",
        "@sha256:",
    ),
    "cut": (
        job(image='{{ printf "shop:%s" (.Values.tag | trunc 63CURE) }}'),
        "tag: v1",
        "0",
        "invalid-image warning",
        "@sha256:",
    ),
    "k3s": (
        job(image='"kubectl:{{ .Capabilities.KubeVersion.VersionCURE }}"'),
        "{}",
        ' | splitList "+" | first',
        "invalid-image warning",
        "+k3s1",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_an_ordinary_value_breaks_until_the_template_is_mended(tmp_path, case):
    template, values, cure, verdict, ordinary = CASES[case]
    (found,) = findings(tmp_path, template.replace("CURE", ""), values)
    assert f"{found['rule']} {found['severity']}" == verdict
    assert "CURE" in template.splitlines()[found["line"] - 1]
    assert ordinary in json.dumps(found["witness"])
    assert findings(tmp_path, template.replace("CURE", cure), values) == []


def test_a_host_is_no_wildcard_outside_a_route(tmp_path):
    template = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shop}\ndata:\n  host: {{ .Values.host }}\n"
    assert findings(tmp_path, template, "host: db.example") == []


def test_a_value_that_the_schema_refuses_is_not_ordinary(tmp_path):
    schema = {"properties": {"hosts": {"items": {"pattern": "^[a-z.0-9-]+$"}}}}
    write(tmp_path, {"values.schema.json": json.dumps(schema)})
    assert findings(tmp_path, INGRESS.replace("CURE", ""), "hosts: [shop.example]") == []


def test_a_long_port_name_behind_a_constant(tmp_path):
    template = '{{- if eq .Values.mode "hook" }}\n' + job(port="http-webhook-metrics") + "{{- end }}\n"
    (found,) = findings(tmp_path, template, "mode: plain")
    assert (found["rule"], found["severity"]) == ("invalid-port", "error")


@pytest.mark.parametrize("suffix, longest, severity", [(10, 42, "note"), (30, 22, "warning")])
def test_the_longest_release_name(tmp_path, suffix, longest, severity):
    template = job(name="{{ .Release.Name }}" + "x" * suffix)
    (found,) = findings(tmp_path, template)
    assert found["severity"] == severity
    assert f"more than {longest} characters" in found["message"]
    assert findings(tmp_path, template, "{}", "--release", "shop") == []


@pytest.mark.parametrize("field, limit", [("name", 52), ("version", 63)])
def test_too_long_only_with_the_stand_in_release_is_no_error(tmp_path, field, limit):
    def severities(suffix, *flags):
        template = job(**{field: "{{ .Release.Name }}" + "x" * suffix})
        return [f["severity"] for f in findings(tmp_path, template, "{}", *flags)]

    assert severities(limit - 11) == ["warning"]
    assert severities(limit - 11, "--release", "release-name") == ["error"]
    assert severities(limit) == ["error"]


def test_a_name_that_is_cut_takes_any_release(tmp_path):
    assert findings(tmp_path, job(name="{{ .Release.Name | trunc 40 }}-cleaner")) == []


@pytest.mark.parametrize("key, line", [("args", "- {{ . }}"), ("env", "- name: {{ . }}")])
def test_an_entry_that_is_an_argument_or_a_name_is_no_number(tmp_path, key, line):
    entries = (
        f"              {key}:\n{{{{- range .Values.extra }}}}\n                {line}\n{{{{- end }}}}\n"
    )
    assert findings(tmp_path, job() + entries, "extra: {first: verbose}") == []


@pytest.mark.parametrize(
    "rules, expected", [(INGRESS, []), (INGRESS.split("    {{- range")[0], ["invalid-ingress"])]
)
def test_hosts_that_the_user_is_to_list_are_not_missing(tmp_path, rules, expected):
    template = "{{- if .Values.exposed }}\n" + rules.replace("CURE", " | quote") + "{{- end }}\n"
    assert [f["rule"] for f in findings(tmp_path, template, "exposed: false")] == expected


def test_a_number_is_added_beside_the_entries_that_have_a_purpose(tmp_path):
    [found] = findings(tmp_path, ANNOTATED.replace("CURE", ""), "annotations: {home: shop.example}")
    assert found["witness"]["values"] == {"annotations": {"example": "300"}}


@pytest.mark.parametrize(
    "template",
    [
        "apiVersion: v1\nkind: Secret\nmetadata: {name: shop}\ndata:\n"
        "{{- range $key, $value := .Values.entries }}\n  {{ $key }}: {{ $value }}\n{{- end }}\n",
        job() + "          hostAliases:\n{{- range $host, $ip := .Values.entries }}\n"
        "          - ip: {{ $ip }}\n            hostnames: [{{ $host }}]\n{{- end }}\n",
    ],
)
def test_a_number_is_not_ordinary_for_base64_or_an_address(tmp_path, template):
    assert not findings(tmp_path, template, "entries: {}", "--disable", "invalid-name")


def test_an_entry_that_one_action_prints_whole(tmp_path):
    template = ANNOTATED.replace(
        "{{ $key }}: {{ $valueCURE }}", '{{- printf "%s: %s" $key $value | nindent 4 }}'
    )
    assert [f["rule"] for f in findings(tmp_path, template, "annotations: {}")] == ["wrong-type"]
