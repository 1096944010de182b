"""Which schema judges an object, what is left unchecked, and the limits of the schema walk."""

from samples import chart_yaml, crd, document
from support import findings, report, run, write


def cup_crd(schema):
    return crd("Cup", "example.com", schema, scope="Cluster")


def cup(spec):
    return document("example.com/v1", "Cup", "one", spec=spec)


def rules(*args, **options):
    return [finding["rule"] for finding in findings(*args, **options)]


NUMBER, TEXT = cup_crd({"type": "integer"}), cup_crd({"type": "string"})


def test_a_crd_in_the_facts_judges(tmp_path):
    write(tmp_path, {"facts.yaml": NUMBER})
    assert rules("check", "-", "--facts", tmp_path / "facts.yaml", stdin=cup("a")) == ["wrong-type"]


def test_the_clusters_crd_stays_when_the_charts_is_in_its_crds_folder(tmp_path):
    for folder, expected in (("crds", True), ("templates", False)):
        files = {"Chart.yaml": chart_yaml(), f"{folder}/crd.yaml": TEXT, "templates/cup.yaml": cup("a")}
        chart = write(tmp_path / folder, files)
        write(tmp_path, {"facts.yaml": NUMBER})
        found = rules("check", chart, "--facts", tmp_path / "facts.yaml")
        assert ("wrong-type" in found) == expected


def test_alternative_crds_in_a_folder_judge_only_their_own_file(tmp_path):
    write(tmp_path, {"new.yaml": TEXT, "old.yaml": NUMBER + cup("a"), "other.yaml": cup("a")})
    assert [f["file"] for f in findings("lint", cwd=tmp_path, rule="wrong-type")] == ["old.yaml"]


def test_what_cannot_be_judged_is_listed():
    cel = cup_crd({"type": "integer", "x-kubernetes-validations": [{"rule": "self.isPrime()"}]})
    result = report("lint", "-", stdin=cel + cup(1))
    assert [(f["rule"], f["severity"]) for f in result["findings"]] == [("invalid-expression", "warning")]
    assert any("a CEL rule of cups.example.com" in entry["what"] for entry in result["unchecked"])


def test_a_secret_that_is_not_base64_is_not_shown():
    done = run("lint", "-", stdin=document("v1", "Secret", "a", data={"a": "open sesame"}))
    assert "base64" in done.stdout and "sesame" not in done.stdout


def test_wide_objects_take_linear_time():
    names = [f"v{index}" for index in range(30000)]
    mounts = [{"name": name, "mountPath": f"/{name}"} for name in names]
    spec = {"containers": [{"name": "a", "image": "a", "volumeMounts": mounts}]}
    spec["volumes"] = [{"name": name} for name in names]
    assert rules("lint", "-", stdin=document("v1", "Pod", "a", spec=spec), timeout=20) == [
        "too-large-to-apply"
    ]


def test_a_costly_schema_ends_at_the_limit():
    branches = [{"maximum": -index} for index in range(2000)]
    schema = cup_crd({"type": "array", "items": {"type": "integer", "anyOf": branches}})
    done = run("lint", "-", stdin=schema + cup([0] * 2000))
    assert done.returncode == 2 and "steps" in done.stdout + done.stderr


def test_a_field_newer_than_the_target_is_found_among_many_objects():
    plain = "".join(f"---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c{n}}}\n" for n in range(300))
    pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n  - {name: a, image: a, resizePolicy: []}\n"
    found = findings("lint", "-", "--kube-version", "1.24", stdin=pod + plain)
    assert [(f["rule"], f["line"]) for f in found] == [("unknown-field", 6)]
