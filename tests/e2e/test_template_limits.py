"""Templates made to run without end, or to fill memory, stop at a limit that is named."""

import pytest
from support import run, write

HOSTILE = {
    "loop": ("{{ range 1000000000000 }}{{ end }}", "steps"),
    "recursion": ('{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', "deep"),
    "tpl recursion": ('{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}', "deep"),
    "output": ('{{ $s := repeat 1000000 "x" }}{{ range 1000 }}{{ $s }}{{ end }}', "MiB"),
    "width": ('{{ printf (repeat 1000 "%1000000[1]d") 1 }}', "MiB"),
    "cycle": ('{{ $m := dict }}{{ $_ := set $m "m" $m }}{{ $m }}', "contains itself"),
    "backtracking": ('{{ range 99 }}{{ regexFind "(a|x)*$" (repeat 100000 "x") | len }}{{ end }}', "steps"),
    "keys": ('{{ range 1000 }}{{ genCA "a" 1 }}{{ end }}', "steps"),
    "password hashes": ('{{ range 1000 }}{{ derivePassword 1 "pin" "a" "b" "c" }}{{ end }}', "steps"),
    "parentheses": ("{{ " + "(" * 100000 + " }}", "nested"),
    "pipes": ("{{ 1" + " | not" * 100000 + " }}", "nested"),
    "blocks": ("{{ if 1 }}" * 100000, "nested"),
    "stack": (
        '{{ define "a" }}{{ ' + "not (" * 900 + 'include "a" .' + ")" * 900 + " }}{{ end }}"
        '{{ include "a" . }}',
        "deep",
    ),
}


@pytest.mark.parametrize(("template", "words"), HOSTILE.values(), ids=HOSTILE)
def test_limit_is_named(tmp_path, template, words):
    chart = {"Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n", "templates/a": template}
    done = run("render", write(tmp_path, chart))
    assert done.returncode != 0
    assert words in done.stdout + done.stderr
