"""A secret value shows in no report, however the file around it is broken."""

import subprocess

import pytest
from support import SANITIZED, run, write

X = "hunter2zz"
SECRET = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - name: a\n    image: a\n"


def chart(template, values):
    metadata = "apiVersion: v2\nname: c\nversion: 1.0.0\n"
    return {"Chart.yaml": metadata, "values.yaml": values, "templates/a.yaml": template}


MANIFESTS = {
    "far below its key": SECRET + f"stringData:\n  big: {'x' * 300000}\n  a: [{X}]\n",
    "above the kind": f"data:\n  a: {X}!\n" + SECRET,
    "too deep": SECRET + f"stringData:\n  a: {X}\n   b: {X}\n",
    "stray": SECRET + f"stringData:\n  a: {X}\nb: {X}\n",
    "under metadata": SECRET + f"  data:\n    a: {X}\n",
    "misspelt key": SECRET + f"Data:\n  a: {X}\n   b: {X}\n",
    "tab": SECRET + f"data:\n\ta: {X}\n",
    "variable": POD + f"    env:\n    - value: [{X}]\n      name: DB_PASSWORD\n",
    "variable out of line": POD + f"    env:\n    - name: DB_PASSWORD\n    value: {X}\n",
    "variable in braces": POD + f"    env:\n    - {{value: {X}, name: DB_PASSWORD, x: y}}\n",
    "one long line": f'{{"apiVersion":"v1","data":{{"b":"{"x" * 8000}","a":"{X}!"}},"kind":"Secret"}}',
    "JSON with several keys on a line": f'{{"apiVersion":"v1",\n"data":{{"a":"{X}!"}},\n'
    '"kind":"Secret","metadata":{"name":"a"}}',
    "between braces of other entries": SECRET
    + f"stringData:\n  a: p{{{{q\n  b: {X}\n  b: {X}\n  c: {{r: {{s: t}}}}\n",
    "braces in an earlier document": SECRET.replace("Secret", "ConfigMap")
    + "data:\n  a: b\n  a: c{{\n"
    + "".join(f"  k{i}: {'v' * 60}\n" for i in range(100))
    + f"---\n{SECRET}stringData:\n  b: {X}\n  b: {X}\n  c: d}}}}\n",
    "after a flag": POD + f'    args: [1, "app --password {X}"]\n',
    "item after a flag": POD + f'    args: ["--password", "{X}", 1]\n',
    "line after a flag": POD + f"    args:\n    - --password\n    - {X}\n   - y\n",
}
MAP = SECRET.replace("Secret", "ConfigMap") + "data:\n"
# Each line is indented too far, or fails, so that it is shown.
LITERALS = {
    "default": '   password: {{ .Values.x | default "~" }}',
    "raw string": "   password: {{ default `~` .Values.x | quote }}",
    "under a harmless key": '   b: {{ .Values.password | default "~" }}',
    "in a group": '   b: {{ default (print "~") .Values.db.token }}',
    "variable": '   b: c{{ $password := "~" }}',
    "dict": '   b: {{ dict "user" "me" "password" "~" | len }}',
    "comparison": '   b: {{ if eq .Values.token "~" }}c{{ end }}',
    "hashed": '   b: {{ htpasswd "me" "~" }}',
    "URL": '   b: {{ print "https://me:~@host" }}',
    "braces in the literal": '   password: {{ print "}} ~" }}',
    "next line": '   password: {{ .Values.x\n| default "~" | nosuch }}',
    "comment": "   b: c {{/* password: ~ */}}",
    "unclosed action": '  b: {{ $token := "~" }',
    "unclosed string": '  b: {{ $token := "~ }}',
    "quoted by an error": '  password: {{ repeat "~" 1 }}',
    "only on a branch": '{{ if .Values.on }}\n   password: {{ default "~" .Values.x }}\n{{ end }}',
    "with a fix": '  b:\n    password: {{ default "~" .Values.x }}\n   token: {{ default "~" .Values.x }}',
}
CASES = {
    **{
        f"literal: {name}": chart(MAP + "  a: b\n" + line.replace("~", X), "db: {}")
        for name, line in LITERALS.items()
    },
    "literal in a Secret": chart(SECRET + f'data:\n  a: {{{{ "{X}!" }}}}\n', ""),
    "literal in a library chart": {
        "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\ntype: library\n",
        "templates/_a.tpl": f'password: {{{{ .Values.x | default "{X}\\S" }}}}',
    },
    "literal in an operator's template": {"a.yaml": MAP + f'  password: {{{{ .x | default "{X}\\S" }}}}\n'},
    "beside another fault in the values": chart(
        SECRET + "data:\n  x: {{ .Values.d.x | b64enc }}\n---\n" + MAP + "  a: {{ .Values.d.m }}\n",
        f"d: {{x: {X}, m: 1}}",
    ),
    "test values": {
        **chart(MAP + "  args: --login={{ .Values.password }}\n", "password: a\n"),
        "ci/a-values.yaml": f'password: "{X}: b"\n',
    },
    "flag of an entry point": {"Dockerfile": f"FROM gcr.io/distroless/static\nENTRYPOINT /s --token {X}\n"},
    **{name: {"a.yaml": text} for name, text in MANIFESTS.items()},
    "value that feeds a Secret": chart(SECRET + "data:\n  a: {{ .Values.x }}\n", f"x: {X}!\n"),
    "toYaml": chart(SECRET + "stringData:\n{{ toYaml .Values.x }}\n", f"x:\n  a: {X}\n  b: {X}\n"),
    "message of fail": chart('{{ fail (print "bad " .Values.password) }}', f"password: {X}\n"),
    "message of a function": chart('{{ semverCompare .Values.token "1" }}', f"token: {X}\n"),
    "nearby argument": chart(POD + "    args: [{{ .Values.token }}]\n    bad: 1\n", f"token: {X}\n"),
    "name": chart(SECRET.replace("name: a", "name: {{ .Values.token }}"), f"token: {X}_\n"),
}
OUTPUTS = [
    ["--diff"],
    ["--coverage", "--verbose"],
    *(["--format", name] for name in ("text", "json", "sarif", "junit", "github", "gitlab")),
]


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_it_is_masked(tmp_path, files):
    write(tmp_path, files)
    for flags in OUTPUTS:
        done = run("lint", ".", "--fail-on", "note", *flags, cwd=tmp_path)
        assert done.returncode == 1 or flags == ["--diff"]
        assert X not in done.stdout + done.stderr


@pytest.mark.skipif(SANITIZED, reason="too slow")
def test_a_limit_that_ends_the_check_leaves_no_secret(tmp_path):
    files = chart(SECRET.replace("name: a", "name: {{ .Values.token }}"), f"token: {X}_\n")
    files["templates/b.yaml"] = "{{ if .Values.a }}{{ range 1000000000 }}{{ end }}{{ end }}"
    files |= {f"templates/c{i}.yaml": files["templates/b.yaml"] for i in range(40)}
    done = run("lint", write(tmp_path, files))
    assert "exploring its branches" in done.stderr and "is not valid" in done.stdout
    assert X not in done.stdout


@pytest.mark.parametrize(
    "flags", [[f"--set=x={X}"], ["--set=env[0].name=DB_PASSWORD", f"--set=env[0].value={X}"]]
)
def test_a_witness_does_not_repeat_a_secret_flag(tmp_path, flags):
    template = SECRET + "stringData:\n  x: {{ .Values.x | quote }}\n{{ if .Values.b }} c: d{{ end }}\n"
    done = run("lint", ".", "--set=note=harmless1", *flags, cwd=write(tmp_path, chart(template, "x: a")))
    assert "helm template . --set note=harmless1" in done.stdout
    assert X not in done.stdout


def test_an_entry_of_a_secret_in_a_helper(tmp_path):
    files = chart(SECRET + 'stringData:\n{{ include "d" . | indent 2 }}\n', "")
    files["templates/_d.tpl"] = f'{{{{ define "d" }}}}\nx: {X}\n y: z\n{{{{ end }}}}'
    shown = run("lint", write(tmp_path, files)).stdout
    assert "2 | x: ***" in shown and X not in shown


def test_what_follows_another_flag_stays_readable(tmp_path):
    line = "    args: [--token-file, /run/a, --password, --verbose, 1]"
    assert line in run("lint", write(tmp_path, {"a.yaml": POD + line})).stdout


@pytest.mark.parametrize(
    "line",
    [
        '   password: {{ include "app.db" (dict "size" 16) | required "set it" | nindent 12 }}',
        '   secret: {{ include (print $.Template.BasePath "/b.yaml") . | join "," }}',
    ],
)
def test_the_code_of_an_action_stays_readable(tmp_path, line):
    assert line in run("lint", write(tmp_path, chart(MAP + line, ""))).stdout


def test_a_patch_beside_a_secret_still_applies(tmp_path):
    text = (
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n   namespace: b\n" + f"stringData:\n  a: {X}\n"
    )
    patch = run("lint", "a.yaml", "--diff", cwd=write(tmp_path, {"a.yaml": text})).stdout
    assert X not in patch
    subprocess.run(["patch", "-s", "-p1"], input=patch, text=True, cwd=tmp_path, check=True)
    assert (tmp_path / "a.yaml").read_text() == text.replace("   namespace", "  namespace")
