"""A secret value shows in no report, however the file around it is broken."""

import base64
import json
import shlex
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
    "alias in an embedded file": SECRET + f"stringData:\n  a.yaml: |\n    b: *{X}\nstray: 1\n",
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
    "fallback in a comparison": '   b: {{ if eq (.Values.token | default "~") "a" }}c{{ end }}',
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
    done = run("lint", ".", "--set=note=harmless", *flags, cwd=write(tmp_path, chart(template, "x: a")))
    assert "helm template . --set note=harmless" in done.stdout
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


# Nothing but their shape gives these away. Each is planted under a name that says nothing.
SHAPES = [
    "Zq81mmT0x",
    "letmein9x9",
    "l3tm31n",
    "open#sesame",
    "opensesame!",
    "Open&Sesame",
    "Ab1@Cd2",
    "Zq81mm=on",
    "qzvtrkwplmnb",
    "aKdPwXrTnB",
    "9f86d081884c7d65",
    "7c9e6679-7425-40de-944b-e07fc1f90ae7",
    "cGxhbnRlZDpoZXJl",
    "cGxhbnRlZA==",
    "Wm9v+YmFy/cXV4",
    "PLANTED7KEY4ID22",
    "tok_4eC39HqLyj",
    "eyJhIjoxfQ.eyJiIjoyfQ.c2ln",
    "$2y$10$N9qo8uLOickgx2Z",
]
# A plain word, which only what stands beside it gives away.
WORD = "marzipan"
SETTINGS = [
    "postgres://app:~@db/app",
    "postgres://app:a/~@db/app",
    "redis://:~@cache:6379",
    "app:~@tcp(db:3306)/app",
    "https://example.com/a?b=c&token=~&d=e",
    "Server=db;Password=~;Pooling=true",
    "AccountName=a;AccountKey=~",
    "Authorization: Bearer ~",
    "Authorization: Basic ~",
    "curl -H X-Api-Key:~ example.com",
    "curl -u me:~ example.com",
    "redis-cli -h cache -a ~ ping",
    "redis-server --requirepass ~",
    "mysql -uroot -p~ shop",
    "app --db-password=a,~",
    "-Dssl.keyStorePassword=~",
    "export GITHUB_TOKEN_RO=~",
    "password = '~'",
    "<password>~</password>",
    '{"clientSecret": "~"}',
]
NAMES = [
    "DB_PASSWORD_PROD",
    "API_KEY_2",
    "SECRET_KEY_BASE",
    "RAILS_MASTER_KEY",
    "adminPass",
    "dbPw",
    "tokenProd",
    "pasword",
    "dbPassowrd",
    "CLIENT_SECERT",
    "apiKye",
]
PLANTED = [
    *(("note", shape, shape) for shape in SHAPES),
    *(("note", f"https://example.com/hook/{shape}", shape) for shape in SHAPES[::8]),
    *(("note", text.replace("~", WORD), WORD) for text in SETTINGS),
    *((name, WORD, WORD) for name in NAMES),
]


def in_values():
    return "".join(f"m{i}: {{{key}: {json.dumps(text)}}}\n" for i, (key, text, _) in enumerate(PLANTED))


def in_variables():
    lines = (f"    - {{name: {key}, value: {json.dumps(text)}, x: y}}\n" for key, text, _ in PLANTED)
    return POD + "    env:\n" + "".join(lines)


def in_arguments():
    lines = (f"    - [{json.dumps(f'--{key}={text}')}]\n" for key, text, _ in PLANTED)
    return POD + "    args:\n" + "".join(lines)


def assert_none_shows(text):
    assert [secret for _, _, secret in PLANTED if secret in text] == []


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        (
            {**chart(MAP + "  a: {{ .Values.a }}", "a: b"), "mine.yaml": in_values()},
            [".", "-f", "mine.yaml", "--fail-on", "note"],
        ),
        ({"a.yaml": in_variables()}, ["a.yaml"]),
        ({"a.yaml": in_arguments()}, ["a.yaml"]),
    ],
    ids=["values", "variables", "arguments"],
)
def test_planted_secrets_of_many_shapes(tmp_path, files, arguments):
    write(tmp_path, files)
    for flags in OUTPUTS:
        done = run("lint", *arguments, *flags, cwd=tmp_path)
        assert_none_shows(done.stdout + done.stderr)
    report = json.loads(run("lint", *arguments, "--format", "json", cwd=tmp_path).stdout)
    assert len(report["findings"]) >= len(PLANTED)


BRANCH = MAP + "  a: b\n{{- if and .Values.tls .Values.debug }}\n   b: c\n{{- end }}\n"


def witness_words(tmp_path, *flags):
    report = json.loads(run("lint", ".", "--format", "json", *flags, cwd=tmp_path).stdout)
    (command,) = (f["witness"]["command"] for f in report["findings"] if f.get("witness"))
    return shlex.split(command)[2:]


def escaped(text):
    return text.replace(",", "\\,").replace("{", "\\{")


@pytest.mark.parametrize(
    "flag_for",
    [
        lambda path, text: f"--set={path}={escaped(text)},tls=true",
        lambda path, text: f"--set-json={path}={json.dumps(text)},tls=true",
        lambda path, text: f"--set-json=tls=true,{path}x={json.dumps({path.split('.')[1]: text, 'b': [1]})}",
        lambda path, text: f"--set-literal={path}={text}",
    ],
    ids=["set", "json", "json object", "literal"],
)
def test_a_witness_with_planted_flags_hides_them_and_replays(tmp_path, flag_for):
    write(tmp_path, chart(BRANCH, "tls: false\ndebug: false\n"))
    words = witness_words(
        tmp_path, *(flag_for(f"m{i}.{key}", text) for i, (key, text, _) in enumerate(PLANTED))
    )
    assert_none_shows(" ".join(words))
    assert "yaml-syntax" in run("render", *words, cwd=tmp_path).stderr


def test_a_stand_in_is_as_long_as_its_secret(tmp_path):
    check = '{{ if ne (len .Values.token) 20 }}{{ fail "short" }}{{ end }}'
    write(tmp_path, chart(check + BRANCH, "tls: false\ndebug: false\ntoken: a"))
    words = witness_words(tmp_path, f"--set=token={X:q<20}")
    assert "token=maskedxxxxxxxxxxxxxx" in words
    assert "yaml-syntax" in run("render", *words, cwd=tmp_path).stderr


def test_a_compared_constant_is_never_hidden(tmp_path):
    line = '   b: {{ if eq .Values.token "auto2gen" }}c{{ end }}'
    write(
        tmp_path,
        chart(
            MAP
            + f'  a: b\n{{{{ if and .Values.tls (eq .Values.token "auto2gen") }}}}\n{line}\n{{{{ end }}}}',
            "token: ''",
        ),
    )
    assert line in run("lint", ".", cwd=tmp_path).stdout
    assert "token=auto2gen" in witness_words(tmp_path)
    assert "token=auto2gen" in witness_words(tmp_path, "--set=token=auto2gen")


def test_a_witness_from_test_values_names_the_file_that_holds_its_secret(tmp_path):
    template = MAP + '  a: b\n{{- if regexMatch "^m.*pan$" .Values.conn }}\n   b: c\n{{- end }}\n'
    files = chart(template, "conn: a") | {"ci/a-values.yaml": f"conn: {WORD}"}
    files["templates/b.yaml"] = SECRET + "stringData:\n  c: {{ .Values.conn }}\n"
    words = witness_words(write(tmp_path, files))
    assert words == [".", "-f", "ci/a-values.yaml"]
    assert "yaml-syntax" in run("render", *words, cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        (".Values.db.password", WORD),
        (".Values.db.password | upper", WORD.upper()),
        ('.Values.db.password | replace "a" "o"', WORD.replace("a", "o")),
        ('printf "me:%s" .Values.db.password | b64enc', base64.b64encode(f"me:{WORD}".encode()).decode()),
        ('include "h" . | title', WORD.title()),
        ("values .Values.db | first | swapcase", WORD.upper()),
    ],
)
@pytest.mark.parametrize("use", ["  labels:\n    a: {{ ~ }}\n     b: c\n", '{{ fail (print "bad " (~)) }}'])
def test_the_mark_travels_with_a_value(tmp_path, use, expression, result):
    files = chart(MAP.removesuffix("data:\n") + use.replace("~", expression), f"db:\n  password: {WORD}\n")
    files["templates/_h.tpl"] = '{{ define "h" }}{{ .Values.db.password }}{{ end }}'
    shown = run("lint", write(tmp_path, files)).stdout
    assert "a: ***" in shown or "bad ***" in shown
    assert result not in shown


def test_braces_in_a_secret_are_text(tmp_path):
    done = run(
        "lint", write(tmp_path, {"a.yaml": SECRET + f'stringData:\n  a: "b{{{{{WORD}}}}}c"\n   d: e\n'})
    )
    assert done.returncode == 1 and WORD not in done.stdout


def test_dashes_in_a_secret_start_no_document(tmp_path):
    text = SECRET + f"stringData:\n  a: |\n    b\n-----END A-----\n  c: {WORD}\n"
    patch = run("lint", write(tmp_path, {"a.yaml": "#\n" * 2000 + text.replace("  c:", "\tc:")}), "-v")
    assert patch.returncode == 1 and WORD not in patch.stdout


def test_a_patch_leaves_out_the_lines_that_a_helper_gives_a_secret(tmp_path):
    files = chart(SECRET + 'stringData:\n  {{- include "d" . | nindent 2 }}\n', "")
    files["templates/_d.tpl"] = f'{{{{- define "d" -}}}}\nconn: {WORD}\nb: x\n c: y\n{{{{- end }}}}\n'
    patch = run("lint", write(tmp_path, files), "--diff").stdout
    assert "+++" in patch and WORD not in patch


def test_a_password_that_is_also_a_name_leaves_the_name_readable(tmp_path):
    files = chart(MAP + "  a: {{ .Values.postgres.tls.on }}\n", "postgres: {}")
    shown = run("lint", write(tmp_path, files), "--set=postgres.password=postgres").stdout
    assert "`.Values.postgres.tls`" in shown and "{{ .Values.postgres.tls.on }}" in shown


HARMLESS = [
    "true",
    "8080",
    "512Mi",
    "1h30m",
    "v1.29.3-rc.1",
    "IfNotPresent",
    "10.0.0.0/8",
    "/var/lib/kubelet/plugins_registry",
    "unix:///run/containerd/containerd.sock",
    "https://api.example.com:6443/apis/apps/v1beta1?watch=true",
    "nvcr.io/nvidia/k8s-device-plugin:v0.17.0-ubi9",
    "/var/snap/microk8s/common/var/lib/kubelet",
    "ubuntu22.04@sha256:" + "0a1b2c3d" * 8,
    "--log-level=debug --token-file=/run/a --v=2",
    "set -eu; until nc -z $(DB_HOST) 5432; do sleep 2; done && exec python3 -m app",
    "p4d.24xlarge linux/arm64 x86_64",
    "*/5 * * * *",
    "the quick brown fox",
]


@pytest.mark.parametrize("prefix", ["    args:\n", "    env:\n"])
def test_harmless_text_stays_readable(tmp_path, prefix):
    lines = [f'    - {{name: A, value: "{text}", x: y}}' for text in HARMLESS]
    shown = run("lint", write(tmp_path, {"a.yaml": POD + prefix + "\n".join(lines)})).stdout
    assert [line for line in lines if line not in shown] == []


def test_a_dockerfile_shows_its_script_and_hides_its_settings(tmp_path):
    text = f"FROM gcr.io/distroless/static\nRUN API_TOKEN={WORD} make -j4 SEED={X} && rm -rf /tmp/a\n"
    shown = run("lint", write(tmp_path, {"Dockerfile": text})).stdout
    assert "RUN API_TOKEN=******** make -j4 SEED=********* && rm -rf /tmp/a" in shown


def test_a_witness_does_not_repeat_a_secret_from_a_sample_file(tmp_path):
    template = MAP + "  a: b\n{{- if .Values.db }}\n   b: {{ .Values.db | toJson | quote }}\n{{- end }}\n"
    files = chart(template, "db: {}") | {"values-prod.yaml": f"db: {{host: pg, password: {WORD}}}"}
    words = witness_words(write(tmp_path, files))
    assert "db.host=pg" in words and "db.password=maskedxx" in words


def test_a_chart_s_own_words_and_the_name_of_a_secret_stay_readable(tmp_path):
    line = '    args: [{{ required "give me a clusterName!" .Values.x }}]'
    assert line in run("lint", write(tmp_path, chart(POD + line, ""))).stdout
    template = POD + "    envFrom:\n    - secretRef:\n      name: {{ .Values.envSecret }}\n"
    assert "name: db-login" in run("lint", write(tmp_path, chart(template, "envSecret: db-login"))).stdout


def test_a_value_that_feeds_a_secret_is_hidden_only_under_its_own_key(tmp_path):
    files = chart(BRANCH, "tls: false\ndebug: false\nwait: 30s\n")
    files["templates/b.yaml"] = SECRET + "stringData:\n  a: {{ .Values.wait }}\n"
    assert "period=30s,wait=masked" in witness_words(write(tmp_path, files), "--set=period=30s,wait=30s")


def test_a_choice_of_the_schema_has_no_stand_in(tmp_path):
    schema = json.dumps({"properties": {"token": {"enum": ["none", "projected"]}}})
    write(tmp_path, chart(BRANCH, "tls: false\ndebug: false\ntoken: none") | {"values.schema.json": schema})
    assert "token=projected" in witness_words(tmp_path, "--set=token=projected")


@pytest.mark.parametrize(
    ("step", "is_shown"),
    [
        ("- path: /stringData/a\n   value: marzipan\n", False),
        ("- {op: add, path: /spec/values/db/password, value: marzipan]\n", False),
        ("- {op: add, path: /spec/values/db/flavour, value: marzipan]\n", True),
    ],
)
def test_the_path_of_a_json_patch_names_its_value(tmp_path, step, is_shown):
    files = {"kustomization.yaml": "patches: [{path: p.yaml, target: {name: a}}]\n", "p.yaml": step}
    done = run("lint", cwd=write(tmp_path, files))
    assert done.returncode == 1 and ("marzipan" in done.stdout) == is_shown
