"""Template functions against Helm's recorded results, their budgets, and their stand-ins in lint."""

import re
import subprocess

import function_fixtures as fixtures
import pytest
import snippets
import support
import yaml


@pytest.mark.parametrize("path", fixtures.FILES, ids=lambda path: path.stem)
def test_results_are_helms(path):
    cases = fixtures.load(path)
    changed = [case for case in cases if case.outcomes[3] != case.outcomes[4]]
    for version, chosen in (3, cases), (4, changed):
        expected = [case.outcomes[version] for case in chosen]
        found = snippets.differences(version, [case.snippet() for case in chosen], expected)
        assert not found, "\n".join(found)


def test_every_function_has_a_case_that_works():
    sources = "".join(path.read_text() for path in (support.ROOT / "src/template/sprig").glob("*.c"))
    names = set(re.findall(r'(?:FUNCTION|VARIADIC)(?:_THAT)?\([^")]*"(\w+)"', sources))
    cases = [case for path in fixtures.FILES for case in fixtures.load(path)]
    code = " ".join(case.text for case in cases if case.outcomes[4] is not None)
    assert len(names) > 200
    assert not names - set(re.findall(r"\w+", re.sub(r'"(\\.|[^"\\])*"|`[^`]*`', "", code)))


def chart_with(folder, template):
    return support.write(folder, {"Chart.yaml": snippets.CHART, "templates/a.yaml": template})


@pytest.mark.parametrize(
    "expression",
    [
        "until 9223372036854775807",
        "untilStep -9223372036854775808 9223372036854775807 1",
        "seq 1000000000",
        'repeat 9223372036854775807 "ab"',
        'indent 9223372036854775807 "a"',
        'repeat 100000 "\\n" | nindent 100000',
        'repeat 100000 "a" | replace "a" (repeat 100000 "b")',
        'repeat 100000 "a" | wrapWith 1 (repeat 100000 "b")',
        'until 100000 | join (repeat 100000 "b")',
        "randAlpha 9223372036854775807",
        "randBytes 9223372036854775807",
        'regexFind "^(a+)+$" (print (repeat 60 "a") "b")',
        'regexFind "[a-z]*[0-9][0-9]" (print (repeat 1000000 "a") "1")',
        "$l := list 1 }}{{ range until 40 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l",
        'range until 1000 }}{{ repeat 1000000 "a" | snakecase | len }}{{ end }}{{ list',
        'repeat 2000 "[" | mustFromJson',
        'print "a=" (repeat 2000 "[") | fromToml',
        *(
            f'set $m "self" $m | {function}'
            for function in ("toYaml", "toYamlPretty", "toJson", "toToml", "deepCopy")
        ),
    ],
)
def test_runaway_work_ends_at_a_limit(tmp_path, expression):
    chart = chart_with(tmp_path, f"{{{{ $m := dict }}}}a: {{{{ {expression} | len }}}}")
    done = support.run("render", chart)
    assert done.returncode != 0
    assert re.search("limit|more than", done.stderr), done.stderr


def test_match_survives_a_pattern_that_backtracks(tmp_path):
    chart = chart_with(tmp_path, 'a: {{ regexMatch "^(a+)+$" (print (repeat 60 "a") "b") }}')
    assert "a: false" in support.run("render", chart).stdout


UNREPEATABLE = """\
{{- $ca := genCA "ca" 1 }}
{{- $leaf := genSignedCert "leaf" nil (list "a.example") 1 $ca }}
{{- $pair := buildCustomCert (b64enc $leaf.Cert) (b64enc $leaf.Key) }}
{{- list (randAlphaNum 9) uuidv4 now (bcrypt "a") $pair (encryptAES "a" "b")
  | toJson | sha256sum | fail }}
"""


def test_lint_repeats_and_render_does_not(tmp_path):
    chart = chart_with(tmp_path, UNREPEATABLE)
    first, second = (support.findings("lint", chart, rule="template-error") for _ in range(2))
    assert re.search("[0-9a-f]{64}", first[0]["message"])
    assert first == second
    chart = chart_with(tmp_path, "a: {{ randAlpha 30 }}")
    assert support.run("render", chart).stdout != support.run("render", chart).stdout


def test_certificates_are_real(tmp_path):
    template = """\
{{- $ca := genCAWithKey "ca" 2 (genPrivateKey "ecdsa") }}
{{- $leaf := genSignedCert "leaf" (list "192.0.2.1") (list "a.example") 1 $ca }}
{{ dict "ca.pem" $ca.Cert "leaf.pem" $leaf.Cert "key.pem" $leaf.Key | toYaml }}
"""
    rendered = support.run("render", chart_with(tmp_path / "chart", template)).stdout
    support.write(tmp_path, yaml.safe_load(rendered))

    def openssl(arguments):
        return subprocess.check_output(["openssl", *arguments.split()], cwd=tmp_path)

    names = "-verify_hostname a.example -verify_ip 192.0.2.1"
    openssl(f"verify -CAfile ca.pem -purpose sslserver {names} leaf.pem")
    assert openssl("x509 -in leaf.pem -noout -pubkey") == openssl("pkey -in key.pem -pubout")
