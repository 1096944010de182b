"""Template functions against Helm's recorded results, their budgets, and their stand-ins in lint."""

import re

import function_fixtures as fixtures
import pytest
import snippets
import support


@pytest.mark.parametrize("path", fixtures.FILES, ids=lambda path: path.stem)
def test_results_are_helms(path):
    cases = fixtures.load(path)
    # A case that fails takes a process of its own, so those that fail alike run once.
    for version, chosen in (3, cases), (4, [c for c in cases if c.outcomes != {3: None, 4: None}]):
        expected = [case.outcomes[version] for case in chosen]
        found = snippets.differences(version, [case.snippet() for case in chosen], expected)
        assert not found, "\n".join(found)


def test_every_function_has_a_case_that_works():
    sources = "".join(path.read_text() for path in (support.ROOT / "src/funcs").glob("*.c"))
    names = set(re.findall(r'(?:FUNCTION|VARIADIC)\("(\w+)"', sources))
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
    assert re.search("limit|nested more than", done.stderr), done.stderr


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
