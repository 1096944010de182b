"""What a Dockerfile's final stage is known to hold."""

import codecs
import json

import pytest
from images import GLIBC_LOADER, elf, pod
from samples import summary
from support import report, write

PLUGIN = "COPY device-plugin /usr/local/bin/\nENV LD_LIBRARY_PATH=/usr/local/Ascend/driver/lib64\n"


def lint(tmp_path, text, *flags, files=None):
    write(tmp_path, {"Dockerfile": text, **(files or {})})
    return report("lint", "Dockerfile", *flags, cwd=tmp_path)


def systemd_verdict(result):
    if "systemd-detect-virt" in json.dumps(result["unchecked"]):
        return "unknown"
    verdicts = {"error vm-image-lacks-systemd": "lacks", "warning vm-image-lacks-systemd": "probably lacks"}
    return " ".join(verdicts.get(line, line) for line in summary(result)) or "has"


UBUNTU = "FROM ubuntu:22.04\n"
UBI = "FROM redhat/ubi9-minimal\n"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (UBUNTU, "lacks"),
        (UBUNTU + "RUN apt-get install -y libsystemd0 vim # systemd", "lacks"),
        (UBUNTU + "RUN echo apt-get install systemd && useradd app && pip install x", "lacks"),
        (UBUNTU + "RUN DEBIAN_FRONTEND=noninteractive apt -o A=b -qy install systemd=249.11", "has"),
        ("from ubuntu\nrun apt-get install \\\n\n  # why\n  systemd-sysv", "has"),
        ("# escape=`\n" + UBUNTU + "RUN apt-get install `\n systemd", "has"),
        (UBUNTU + 'RUN ["apt-get", "install", "systemd"]', "has"),
        (UBUNTU + "RUN sudo bash -ec 'apt-get install systemd' >/dev/null 2>&1", "has"),
        (UBUNTU + "RUN <<EOF\nset -e\napt-get install \\\n systemd\nEOF", "has"),
        (UBUNTU + "RUN bash <<-'EOF'\n\tapt-get install systemd\n\tEOF", "has"),
        (UBUNTU + "RUN cat <<EOF >/notes\napt-get install systemd\nEOF", "lacks"),
        (UBUNTU + "COPY <<EOF /notes\nRUN apt-get install systemd\nEOF", "lacks"),
        (UBUNTU + 'ENV A="curl systemd" B=c\nRUN apt-get install $A', "has"),
        (UBUNTU + 'RUN P="curl systemd"; apt-get install ${P}', "has"),
        (UBUNTU + "ARG P\nRUN apt-get install ${P:-systemd}", "has"),
        (UBUNTU + "ARG P\nRUN apt-get install $P", "probably lacks"),
        ("ARG P=systemd\n" + UBUNTU + "ARG P\nRUN apt-get install $P", "has"),
        ("ARG V=22.04.1\nFROM ubuntu:${V%.*}", "lacks"),
        (UBUNTU + "RUN apt-get install $(cat list)", "probably lacks"),
        (UBUNTU + "RUN ./install.sh", "probably lacks"),
        (UBUNTU + "RUN if [ -f /a ]; then apt-get install systemd; fi", "unknown"),
        (UBUNTU + "RUN apt-get install openssh-server", "unknown"),
        (UBUNTU + "RUN apt-get install --no-install-recommends openssh-server", "lacks"),
        (UBUNTU + "RUN apt-get install systemd\nRUN apt-get purge -y 'systemd*'", "lacks"),
        (UBUNTU + "RUN apt-get install systemd && apt-get remove curl", "has"),
        (UBUNTU + "RUN apt-get install systemd && cd /usr && rm -f bin/systemd-*", "lacks"),
        (UBUNTU + "RUN apt-get install dmidecode", "probably lacks"),
        (UBUNTU + "COPY stub /usr/bin/systemd-detect-virt", "has"),
        (UBUNTU + "COPY stub /bin/systemd-detect-virt", "unknown"),
        (UBUNTU + "RUN printf 'echo kvm' > /usr/bin/systemd-detect-virt", "has"),
        (UBUNTU + "COPY run.sh tool /", "lacks"),
        (UBUNTU + "ADD rootfs.tar.gz /", "unknown"),
        ("FROM ubuntu AS a\nRUN apt-get install systemd\nFROM a AS b\nFROM B", "has"),
        ("FROM ubuntu AS a\nRUN apt-get install systemd\n" + UBUNTU, "lacks"),
        (
            "FROM ubuntu AS a\nRUN apt-get install systemd\n" + UBUNTU + "COPY --from=a /usr/bin/ /usr/bin/",
            "has",
        ),
        ("FROM ubuntu AS a\nRUN apt-get install systemd\nFROM scratch\nCOPY --from=0 / /", "has"),
        (UBUNTU + "RUN apt-get install -d -y systemd", "lacks"),
        (UBUNTU + "RUN for p in curl systemd; do apt-get install $p; done", "unknown"),
        (UBI, "lacks"),
        (UBI + "RUN microdnf install -y systemd-252", "has"),
        (UBI + "RUN yum -y install systemd && dnf remove systemd", "lacks"),
        (UBI + "RUN dnf install systemd && rpm -e --nodeps systemd", "lacks"),
        ("FROM opensuse/leap\nRUN zypper -n in systemd", "has"),
        ("FROM alpine\nRUN apk add --no-cache bash", "lacks"),
        ("FROM example.test/base", "unknown"),
        ("FROM example.test/base\nRUN apt-get install systemd", "has"),
    ],
)
def test_systemd(tmp_path, text, verdict):
    assert systemd_verdict(lint(tmp_path, f"{text}\n{PLUGIN}", "--assume", "vm")) == verdict


def test_target_and_build_arguments(tmp_path):
    text = f"FROM ubuntu AS first\nARG EXTRA=curl\nRUN apt-get install $EXTRA\n{PLUGIN}FROM scratch\n"
    assert summary(lint(tmp_path, text, "--assume", "vm")) == []
    flags = ["--assume", "vm", "--target", "first"]
    assert systemd_verdict(lint(tmp_path, text, *flags)) == "lacks"
    assert systemd_verdict(lint(tmp_path, text, *flags, "--build-arg", "EXTRA=systemd")) == "has"
    assert lint(tmp_path, text, "--target", "second")["status"] == 2


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("why", "caf\u00e9").encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_as_people_save_files(tmp_path, encode):
    text = f"# why\n{UBUNTU}RUN apt-get \\  \n install curl\nRUN <<EOF\necho\nEOF\n{PLUGIN}"
    assert lint(tmp_path, encode(text), "--assume", "vm") == lint(tmp_path, text, "--assume", "vm")


GO = "FROM golang:1.22 AS b\nWORKDIR /src\nRUN CGO_ENABLED=0 go build -o app .\n"


@pytest.mark.parametrize(
    "text",
    [
        GO + 'FROM gcr.io/distroless/static:nonroot\nCOPY --from=b /src/app .\nCMD ["./app"]',
        GO + 'FROM alpine\nCOPY --from=b /src/app /usr/local/bin\nCMD ["app"]',
        GO + 'FROM scratch\nCOPY --from=b /src /opt\nENV PATH=/opt\nCMD ["app"]',
        'FROM scratch\nCOPY bin/* /\nENTRYPOINT ["/app"]',
        'FROM scratch\nARG NAME\nCOPY $NAME /${NAME}\nENTRYPOINT ["/app"]',
        "FROM scratch\nADD rootfs.tar.xz /\nRUN true\nCMD bash",
        'FROM scratch\nVOLUME /data\nCMD ["/data/app"]',
        "FROM gcr.io/distroless/base\nCOPY --from=busybox:musl /bin/sh /bin/sh\nCMD echo",
        "FROM gcr.io/distroless/base:debug\nCMD echo",
        'FROM scratch\nRUN --mount=from=busybox,target=/tools ["/tools/bin/true"]',
        'FROM alpine\nRUN apk add git\nCMD ["git"]',
        'FROM alpine\nRUN wget -O- example.test | tar -x\nCMD ["/opt/app"]',
        'FROM alpine\nCOPY app /opt/x/\nRUN ln -s /opt/x/app /usr/local/bin && mv /opt/x /x\nCMD ["/x/app"]',
        'FROM alpine\nCMD ["/sbin/init"]',
        'FROM debian\nCOPY a /bin/python\nCMD ["/usr/bin/python"]',
        'FROM debian\nRUN apt-get install -y python3-pip\nCMD ["python3"]',
        'FROM example.test/base\nCMD ["--help"]',
        "FROM debian AS a\nFROM scratch\nCOPY --from=a /tmp /opt /etc/passwd /x/\nUSER 65532",
        'FROM scratch AS a\nONBUILD COPY app /\nFROM a\nCMD ["/app"]',
        'FROM debian\nRUN case "$A" in a) B=1;; *) exit 1;; esac; for x in a b; do echo $((1 << 2)); done',
    ],
)
def test_sound_dockerfiles_stay_quiet(tmp_path, text):
    result = lint(tmp_path, text, "--assume", "vm")
    assert (result["status"], summary(result)) == (0, [])


@pytest.mark.parametrize(
    ("content", "mode", "steps", "expected"),
    [
        ("#!/bin/sh\n", 0o755, "", []),
        ("#!/bin/sh\n", 0o644, "", ["error command-not-executable"]),
        ("#!/bin/sh\n", 0o644, "RUN chmod +x /*.sh", []),
        ("#!/bin/sh\r\n", 0o755, "", ["error missing-interpreter"]),
        ("#!/bin/sh\r\n", 0o755, "RUN sed -i 's/\\r//' start.sh", []),
        ("#!/bin/bash\n", 0o755, "RUN apk add curl", ["error missing-interpreter"]),
        ("#!/bin/bash\n", 0o755, "RUN apk add bash", []),
        (
            "#!/bin/bash\n",
            0o755,
            "RUN apk add -t .deps bash && apk del .deps",
            ["warning missing-interpreter"],
        ),
    ],
)
def test_scripts_of_the_context(tmp_path, content, mode, steps, expected):
    (write(tmp_path, {"start.sh": content}) / "start.sh").chmod(mode)
    assert summary(lint(tmp_path, f'FROM alpine\nCOPY start.sh /\n{steps}\nCMD ["/start.sh"]')) == expected


def test_a_walk_finds_dockerfiles_and_passes_over_templates(tmp_path):
    bad = "FROM scratch\nCMD app\n"
    names = ["Containerfile", "a/Dockerfile.arm64", "b.DOCKERFILE"]
    others = {
        "Dockerfile.j2": bad,
        "dockerfile.go": bad,
        "c/Dockerfile": "{% if a %}\n" + bad,
        "d/Dockerfile": "",
    }
    result = report("lint", cwd=write(tmp_path, {**dict.fromkeys(names, bad), **others}))
    assert [f["file"] for f in result["findings"]] == names
    assert result["status"] == 1


def test_users_describe_their_own_bases(tmp_path):
    rules = (
        "apiVersion: preflight/v1\nkind: ImageKnowledge\nimages:\n- {name: example.test/*, system: alpine}\n"
    )
    text = 'FROM example.test/base\nCMD ["bash"]'
    result = lint(tmp_path, text, "--rules", "r", files={"r/images/own.yaml": rules})
    assert summary(result) == ["error missing-interpreter"]
    result = lint(
        tmp_path, text, "--rules", "r", files={"r/images/own.yaml": rules.replace("system", "sytsem")}
    )
    assert "own.yaml:4:" in json.dumps(result["unchecked"])


def test_a_binary_beside_the_dockerfile_may_be_stale(tmp_path):
    (write(tmp_path, {"app": elf(loader=GLIBC_LOADER).data}) / "app").chmod(0o755)
    text = 'FROM scratch\nCOPY app /\nCMD ["/app"]'
    assert summary(lint(tmp_path, text)) == ["warning missing-interpreter"]
    assert summary(lint(tmp_path, text, "--build-context", ".")) == ["error missing-interpreter"]
    rebuilt = "FROM golang AS b\nCOPY . /src\nRUN make\n" + text.replace("COPY ", "COPY --from=b /src/")
    assert summary(lint(tmp_path, rebuilt, "--build-context", ".")) == []


def test_a_source_may_name_a_stage(tmp_path):
    write(tmp_path, {"Dockerfile": 'FROM scratch AS bad\nCMD ["/gone"]\nFROM debian\n'})
    for source, status in ("Dockerfile", 0), ("Dockerfile:bad", 1), ("Dockerfile:other", 2):
        assert (
            report("lint", "-", "--image", f"app={source}", stdin=pod("app"), cwd=tmp_path)["status"]
            == status
        )


BUILD = (
    "FROM golang:1.23-bookworm AS b\n%sRUN go build -o /a .\nFROM ubuntu:20.04\nCOPY --from=b /a /usr/bin/a\n"
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BUILD % "", ["warning glibc-too-old"]),
        (BUILD % "RUN go env -w CGO_ENABLED=0\n", []),
        ("FROM scratch\nADD https://example.test/a /bin/", ["error command-not-executable"]),
        ("FROM scratch\nADD --chmod=755 https://example.test/a /bin/", []),
        ("FROM debian\nADD https://example.test/b /bin/a\nRUN chmod +x /bin/a", []),
    ],
)
def test_programs_that_the_build_makes_or_fetches(tmp_path, text, expected):
    assert summary(lint(tmp_path, text + '\nCMD ["a"]')) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (UBUNTU + "COPY --chwon=1 a /a", "no flag `--chwon`"),
        (UBUNTU + "COPY --from b a /a", "`--from` has no value"),
        (UBUNTU + "COPY --chown=1 --chown=2 a /a", "given twice"),
        (UBUNTU + "RUN --mount=type=cash,target=/a true", "type `cash`"),
        (UBUNTU + "RUN --mount=type=cache,taget=/a true", "option `taget`"),
        (UBUNTU + "RUN --mount=type=cache,target=/a,sharing=lock true", "sharing `lock`"),
        (UBUNTU + "RUN --network=hots true", "mode `hots`"),
        (UBUNTU + "ONBUILD FROM alpine", "cannot hold"),
        (
            UBUNTU
            + 'RUN --network=none --mount=Type=bind,"target=/a,b",relabel=shared,z true\nONBUILD RUN true',
            None,
        ),
        (UBUNTU + "ENV A=1 B", "no `=`"),
        (UBUNTU + "LABEL a=two words", "no `=`"),
        ("FROM ubuntu AS 1st", "starts with a letter"),
        (UBUNTU + "ARG TAG=3\nFROM alpine:$TAG", "earlier stage"),
        (UBUNTU + "RUN --mount=type=cache,target=/a --mount=type=$T,target=/b true", None),
        (UBUNTU + 'ENV A two words\nLABEL a="two words" b=', None),
        (UBUNTU + "COPY --link <<.rc /root/\nkey=1\n.rc\nRUN echo $(( 1 << 4 ))", None),
        (UBUNTU + "ARG TAG\nFROM alpine:${TAG:-3}", None),
        ("ARG TAG=3\n" + UBUNTU + "ARG TAG\nFROM alpine:$TAG", None),
    ],
)
def test_what_buildkit_refuses(tmp_path, text, cause):
    found = [f["message"] for f in lint(tmp_path, text)["findings"] if f["rule"] == "dockerfile-syntax"]
    assert [cause in message for message in found] == ([True] if cause else [])


def test_a_named_context_is_read(tmp_path):
    write(tmp_path, {"scripts/run.sh": "#!/bin/sh\n"})
    text = UBUNTU + "COPY --from=tools run.sh /\n"
    assert summary(lint(tmp_path, text)) == ["warning copy-from-unknown-stage"]
    assert summary(lint(tmp_path, text, "--build-context", "tools=scripts")) == []
    assert summary(lint(tmp_path, text, "--build-context", "tools=docker-image://example.com/a")) == []
    mistyped = text.replace("run.sh", "start.sh")
    assert summary(lint(tmp_path, mistyped, "--build-context", "tools=scripts")) == [
        "error copy-source-missing"
    ]


@pytest.mark.parametrize(("base", "status"), [("${TOOLS}", 0), ("$TOOLS:$TOOLS", 0), ("scratch", 1)])
def test_scratch_from_an_argument_stands_in_for_an_earlier_stage(tmp_path, base, status):
    text = f"ARG TOOLS=scratch\nFROM {base} AS tools\nFROM alpine:3.20\nCOPY --from=tools /bin/a /a\n"
    assert lint(tmp_path, text)["status"] == status
