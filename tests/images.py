"""Builds images, and serves them, with nothing but Python."""

import gzip
import hashlib
import io
import json
import struct
import tarfile
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import write

MANIFEST = "application/vnd.oci.image.manifest.v1+json"
INDEX = "application/vnd.oci.image.index.v1+json"
GLIBC_LOADER = "/lib64/ld-linux-x86-64.so.2"


@dataclass
class Entry:
    data: bytes = b""
    mode: int = 0o644
    type: bytes = tarfile.REGTYPE
    link: str = ""
    uid: int = 0


def folder():
    return Entry(mode=0o755, type=tarfile.DIRTYPE)


def symlink(target):
    return Entry(mode=0o777, type=tarfile.SYMTYPE, link=target)


def hardlink(target):
    return Entry(type=tarfile.LNKTYPE, link=target)


def script(text, mode=0o755):
    return Entry(text.encode(), mode)


def elf(arch="amd64", loader=None, needs=None, defines=None, padding=0, mode=0o755):
    """The headers of a program, with `padding` bytes before its version tables."""
    interpreter = (loader or "").encode() + b"\0"
    strings = f"\0GLIBC_{needs}\0".encode().ljust(32, b"\0") + f"GLIBC_{defines}\0".encode()
    need = struct.pack("<HHIIIIHHII", 1, 1, 0, 16, 0, 0, 0, 2, 1, 0)
    definition = struct.pack("<HHHHIIIII", 1, 0, 2, 1, 0, 20, 0, 32, 0)
    start = 64 + 3 * 56
    tables = start + len(interpreter) + padding
    tags = [(5, tables + len(need) + len(definition))]
    tags += [(0x6FFFFFFE, tables)] * bool(needs)
    tags += [(0x6FFFFFFC, tables + len(need))] * bool(defines)
    dynamic = b"".join(struct.pack("<QQ", *tag) for tag in [*tags, (0, 0)])
    body = interpreter + bytes(padding) + need + definition + strings

    def segment(kind, offset, size):
        return struct.pack("<IIQQQQQQ", kind, 5, offset, offset, offset, size, size, 1)

    machine = {"amd64": 62, "arm64": 183, "386": 3}[arch]
    header = b"\x7fELF\2\1\1" + bytes(9)
    header += struct.pack("<HHIQQQIHHHHHH", 2, machine, 1, 0, 64, 0, 0, 64, 56, 3, 0, 0, 0)
    header += segment(3 if loader else 0, start, len(interpreter))
    header += segment(1, 0, start + len(body) + len(dynamic))
    header += segment(2, start + len(body), len(dynamic))
    return Entry(header + body + dynamic, mode)


def tar(entries):
    """From {path: Entry or bytes}, or a list of such pairs."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.PAX_FORMAT) as archive:
        for name, entry in entries.items() if isinstance(entries, dict) else entries:
            entry = Entry(entry) if isinstance(entry, bytes) else entry
            info = tarfile.TarInfo(name)
            info.size, info.mode, info.uid = len(entry.data), entry.mode, entry.uid
            info.type, info.linkname = entry.type, entry.link
            archive.addfile(info, io.BytesIO(entry.data))
    return out.getvalue()


def digest(data):
    return "sha256:" + hashlib.sha256(data).hexdigest()


def blob_path(name):
    return "blobs/" + name.replace(":", "/")


class Image:
    def __init__(self, *layers, arch="amd64", **config):
        self.platform = {"os": "linux", "architecture": arch}
        self.blobs = {}
        self.tars = [layer if isinstance(layer, bytes) else tar(layer) for layer in layers]
        rootfs = {"type": "layers", "diff_ids": [digest(data) for data in self.tars]}
        self.config = json.dumps({**self.platform, "config": config, "rootfs": rootfs}).encode()
        kind = "application/vnd.oci.image.layer.v1.tar+gzip"
        self.layers = [self.add(gzip.compress(data, 1, mtime=0), kind) for data in self.tars]
        config_blob = self.add(self.config, "application/vnd.oci.image.config.v1+json")
        self.top = self.add_document(MANIFEST, config=config_blob, layers=self.layers)

    def add(self, data, kind):
        self.blobs[digest(data)] = data
        return {"mediaType": kind, "digest": digest(data), "size": len(data)}

    def add_document(self, kind, **fields):
        return self.add(json.dumps({"schemaVersion": 2, "mediaType": kind, **fields}).encode(), kind)

    def docker_save(self, name="example.test/app:1"):
        """The files of the older format, which has no digests of its own."""
        files = {f"{digest(data)[7:]}/layer.tar": data for data in self.tars}
        config = digest(self.config)[7:] + ".json"
        layers = [f"{digest(data)[7:]}/layer.tar" for data in self.tars]
        manifest = [{"Config": config, "RepoTags": [name], "Layers": layers}]
        return {**files, config: self.config, "manifest.json": json.dumps(manifest).encode()}


class MultiPlatform(Image):
    def __init__(self, *images):
        self.blobs = {name: data for image in images for name, data in image.blobs.items()}
        entries = [{**image.top, "platform": image.platform} for image in images]
        self.top = self.add_document(INDEX, manifests=entries)


def layout_files(**tagged):
    files = {"oci-layout": b'{"imageLayoutVersion": "1.0.0"}'}
    entries = []
    for tag, image in tagged.items():
        files |= {blob_path(name): data for name, data in image.blobs.items()}
        entries.append({**image.top, "annotations": {"org.opencontainers.image.ref.name": tag}})
    return {**files, "index.json": json.dumps({"schemaVersion": 2, "manifests": entries}).encode()}


def layout(path, image):
    return write(path, layout_files(v1=image))


def pod(image="example.test/app:1", spec=None, kind="Pod", **container):
    spec = {"containers": [{"name": "app", "image": image, **container}], **(spec or {})}
    if kind != "Pod":
        labels = {"app": "a"}
        spec = {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": spec},
        }
    version = "v1" if kind == "Pod" else "apps/v1"
    return json.dumps(
        {"apiVersion": version, "kind": kind, "metadata": {"name": "a"}, "spec": spec}, indent=1
    )


def nodes(*architectures):
    items = [
        {
            "apiVersion": "v1",
            "kind": "Node",
            "metadata": {"name": f"{arch}-node", "labels": {"kubernetes.io/arch": arch}},
            "status": {"nodeInfo": {"architecture": arch, "operatingSystem": "linux"}},
        }
        for arch in architectures
    ]
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": items})


def registry_answer(image, path):
    """What a registry that has `image` as app:v1 answers."""
    name = path.rsplit("/", 1)[1]
    data = image.blobs.get(image.top["digest"] if name == "v1" else name)
    if data is None:
        return 404, {}, b'{"errors": [{"code": "MANIFEST_UNKNOWN"}]}'
    return 200, {}, data


@contextmanager
def server(answer, tls=None):
    """Serves `answer(request) -> (status, headers, body)` on loopback; gives its host and port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = answer(self)
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        if tls:
            httpd.socket = tls.wrap_socket(httpd.socket, server_side=True)
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{httpd.server_port}"
        finally:
            httpd.shutdown()
