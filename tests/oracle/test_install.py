"""make install, deb and dist, and what they install, with the clone deleted."""

import shlex
import shutil
import subprocess
import tarfile

import pytest
from samples import commit
from support import HELM3, PREFLIGHT, ROOT, SANITIZED, environment

pytestmark = pytest.mark.skipif(SANITIZED, reason="packages hold the ordinary build")
EXAMPLES = ROOT / "examples"
NAME = "k8s-preflight"


def sh(*argv, cwd=None, env=None, status=0):
    done = subprocess.run(argv, cwd=cwd, env=environment(env), capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def make(clone, *args):
    """`-o` takes the program as built."""
    return sh(
        "make",
        "-o",
        "build/preflight",
        "MAKE=make -o build/preflight",
        *args,
        cwd=clone,
        env={"MAKEFLAGS": ""},
    )


def new_clone(folder):
    folder.mkdir()
    names = ["LICENSE", "Makefile", "README.md", "docs", "integrations", "mk", "packaging", "src", "lint"]
    sh("cp", "-R", *names, folder, cwd=ROOT)
    commit(folder, {})
    (folder / "build").mkdir()
    shutil.copy(PREFLIGHT, folder / "build/preflight")
    return folder


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    clone = new_clone(folder / "clone")
    make(clone, "install", f"PREFIX={folder}/my prefix", f"NAME={NAME}")
    make(clone, "deb", "dist")
    for package in (*clone.glob("build/*.deb"), *clone.glob("build/*.tar.gz")):
        shutil.move(package, folder)
    shutil.rmtree(clone)
    return folder


@pytest.fixture
def share(made):
    return made / "my prefix/share"


def assert_does_the_main_job(*program, env=None):
    flags = ["--facts", EXAMPLES / "cluster.yaml"]
    assert "error[daemonset-zero-pods]" in sh(
        *program, "check", EXAMPLES / "zero-pods", *flags, env=env, status=1
    )
    assert "helm template" in sh(*program, "lint", EXAMPLES / "agent-chart", env=env, status=1)


def test_the_installed_program(made):
    program = made / "my prefix/bin" / NAME
    assert_does_the_main_job(program)
    assert f"Usage: {NAME} lint" in sh(program, "lint", "--help")


def test_the_installed_plugin_finds_its_program(share, tmp_path):
    env = {"HELM_DATA_HOME": str(tmp_path), "PREFLIGHT": ""}
    sh(HELM3, "plugin", "install", share / NAME / "helm-plugin", env=env)
    flags = ["--facts", EXAMPLES / "cluster.yaml", "--set", "debug=true,tls.enabled=true"]
    assert "yaml-syntax" in sh(HELM3, "preflight", "rel", EXAMPLES / "agent-chart", *flags, env=env, status=1)


def test_the_debian_package(made, tmp_path):
    (package,) = made.glob("preflight_*.deb")
    assert "libcjson1" in sh("dpkg-deb", "--field", package, "Depends")
    sh("apt-get", "install", "--simulate", "--no-install-recommends", package)
    sh("dpkg-deb", "--extract", package, tmp_path)
    assert_does_the_main_job(tmp_path / "usr/bin/preflight")
    assert (tmp_path / "usr/share/zsh/vendor-completions/_preflight").exists()


def test_the_source_archive(made):
    (archive,) = made.glob("preflight-*.tar.gz")
    with tarfile.open(archive) as tar:
        assert f"{archive.name.removesuffix('.tar.gz')}/src/cli/commands/main.c" in tar.getnames()


def test_uninstall_removes_every_file(tmp_path):
    clone, where = new_clone(tmp_path / "clone"), [f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/x"]
    make(clone, "install", *where)
    assert (tmp_path / "stage/opt/x/bin/preflight").exists()
    for _ in range(2):
        make(clone, "uninstall", *where)
    assert [path for path in (tmp_path / "stage").rglob("*") if not path.is_dir()] == []


def test_the_man_page(share):
    page = sh("man", "--warnings=w", "-l", share / f"man/man1/{NAME}.1", env={"MANWIDTH": "200"})
    assert "troff:" not in page and "warning:" not in page
    assert f"{NAME} lint --write-baseline" in page and "--changed-since REF" in page


COMPLETIONS = [
    ("che", "check"),
    ("lint --changed-s", "--changed-since"),
    ("lint --format sa", "sarif"),
    ("explain yaml-sy", "yaml-syntax"),
]


@pytest.mark.parametrize(("typed", "completed"), COMPLETIONS)
def test_bash_completion(share, typed, completed):
    script = f"""
        . {shlex.quote(str(share / "bash-completion/completions" / NAME))}
        COMP_WORDS=({NAME} {typed}) COMP_CWORD={len(typed.split())}
        _{NAME} && echo "${{COMPREPLY[*]}}" """
    assert sh("bash", "-c", script) == completed + "\n"


@pytest.mark.parametrize(("typed", "completed"), COMPLETIONS)
def test_fish_completion(share, typed, completed, tmp_path):
    script = f"source $argv[1]; complete -C '{NAME} {typed}'"
    output = sh(
        "fish",
        "--no-config",
        "-c",
        script,
        share / f"fish/vendor_completions.d/{NAME}.fish",
        env={"HOME": str(tmp_path)},
    )
    assert output.split()[0] == completed


# zsh completes only in a line editor, so one is driven through a pseudo-terminal.
ZSH_DRIVER = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; $2() { print -r \"got<\$*>\" }"
for typed in "${@:3}"; do
    zpty -w shell "$2 $typed"$'\t'
    zpty -r -m shell output '*got<[a-z]*>*' && print -r -- "got<${output##*got<}"
done
"""


def test_zsh_completion(share):
    typed = [typed for typed, _ in COMPLETIONS]
    output = sh(
        "timeout",
        "60",
        "zsh",
        "-fc",
        ZSH_DRIVER,
        "zsh",
        share / "zsh/site-functions",
        NAME,
        *typed,
        env={"TERM": "dumb"},
    )
    for typed, completed in COMPLETIONS:
        assert f"got<{' '.join([*typed.split()[:-1], completed])}>" in output
