"""The recorded answers for the template language are Helm's. UPDATE=1 records them again."""

import json
import subprocess

import pytest
from support import HELM3, HELM4, UPDATE
from template_language import CASES, RECORD, chart, outputs, recorded


def ask(helm, folder, cases):
    done = subprocess.run([helm, "template", chart(folder, cases)], capture_output=True, text=True)
    return dict.fromkeys(cases) if done.returncode else outputs(cases, done.stdout)


def ask_each(helm, folder, cases):
    return {case: ask(helm, folder / str(n), [case])[case] for n, case in enumerate(cases)}


@pytest.mark.skipif(not UPDATE, reason="only with UPDATE=1")
def test_record(tmp_path):
    answers = ask_each(HELM3, tmp_path, CASES)
    RECORD.write_text(json.dumps(answers, indent=0, ensure_ascii=False) + "\n")


@pytest.mark.parametrize("helm", [HELM3, HELM4], ids=["helm3", "helm4"])
def test_helm_agrees_with_the_record(tmp_path, helm):
    record = recorded()
    answers = ask(helm, tmp_path / "all", [case for case in CASES if record[case] is not None])
    answers |= ask_each(helm, tmp_path, [case for case in CASES if record[case] is None])
    assert answers == record
