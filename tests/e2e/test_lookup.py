"""Without a cluster, no error rests on `lookup` finding nothing; the others stay errors."""

import pytest
from support import report, write

HEAD = '{{- $old := lookup "v1" "Secret" "shop" "db" }}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n'
NAMED = HEAD + "  name: settings\n"
ABSENT = "{apiVersion: preflight/v1, kind: ClusterFacts, completeIn: {shop: [Secret]}}"
PRESENT = "{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}}"


def check(folder, template, *flags):
    chart = {
        "web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
        "web/templates/a.yaml": template,
    }
    write(folder, {**chart, "absent.yaml": ABSENT, "present.yaml": PRESENT})
    return report("lint", "web", "--set", "given=1", *flags, cwd=folder)


@pytest.mark.parametrize(
    "template",
    [
        NAMED + "# {{ $old.data.password }}",
        NAMED + '{{ if not $old }}{{ fail "create it" }}{{ end }}',
        NAMED + '{{ $p := .Values.p }}{{ if $old }}{{ $p = "old" }}{{ end }}# {{ required "p" $p }}',
        HEAD + '  name: a-{{ dig "metadata" "uid" "" $old }}\n',
        NAMED + "data: {a: {{ if $old }}{{ quote $old.data.a }}{{ else }}7{{ end }}}",
        NAMED + '{{ $n := 7 }}{{ if $old }}{{ $n = "b" }}{{ end }}data: {a: {{ $n }}}',
        HEAD + "  labels: {}\n{{ if $old }}  name: a{{ end }}",
        HEAD + '{{ $n := "" }}{{ with $old }}{{ $n = "b" }}{{ end }}  name: a-{{ $n }}\n',
        HEAD + '{{ define "n" }}{{ if . }}b{{ end }}{{ end }}  name: a-{{ include "n" $old }}\n',
    ],
)
def test_an_error_that_rests_on_it_needs_facts_that_show_the_absence(tmp_path, template):
    for flags in ([], ["--facts", "present.yaml"]):
        result = check(tmp_path, template, *flags)
        assert result["status"] == 0 and "lookup" in str(result["unchecked"])
    assert check(tmp_path, template, "--facts", "absent.yaml")["status"] == 1


@pytest.mark.parametrize("fault", ["# {{ .Values.a.b }}", '# {{ required "b" .Values.b }}', "stray: 1"])
def test_another_error_in_the_same_file_stands(tmp_path, fault):
    assert check(tmp_path, NAMED + fault)["status"] == 1


@pytest.mark.parametrize(
    "template",
    [
        HEAD + "  name: Bad_\n{{ if $old }}immutable: true{{ end }}",
        HEAD + "  labels: {}\n",
        NAMED + "{{ if not $old }}data: {a: 7}{{ end }}",
        NAMED + "{{ $n := 7 }}{{ if $old }}immutable: true{{ end }}\ndata: {a: {{ $n }}}",
    ],
)
def test_so_does_one_that_no_arm_could_cure(tmp_path, template):
    assert check(tmp_path, template)["status"] == 1


@pytest.mark.parametrize(("guard", "severity"), [("$old", "note"), ("false", "error")])
def test_the_same_holds_on_another_branch(tmp_path, guard, severity):
    pod = HEAD.replace("ConfigMap", "Pod") + (
        "  name: a\nspec:\n  containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /v}]}]\n"
        "{{ if " + guard + " }}  volumes: [{name: v, secret: {secretName: db}}]{{ end }}\n"
    )
    found = check(tmp_path, "{{ if .Values.enabled }}\n" + pod + "{{ end }}")["findings"]
    assert [f["severity"] for f in found if f["rule"] == "dangling-mount"] == [severity]
