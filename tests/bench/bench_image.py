"""Indexing a 1 GB image, against `tar -tzf` on its layers, and from the cache."""

import hashlib
import io
import json
import random
import tarfile
import tempfile
from pathlib import Path

from measure import PREFLIGHT, compare, once, show

LAYERS = 4
LAYER_BYTES = 250_000_000
OCI = "application/vnd.oci.image"


def write_layer(path: Path, number: int) -> None:
    """Mostly small files, and a few large programs. Our own program supplies realistic bytes."""
    rng = random.Random(number)
    program = Path(PREFLIGHT).read_bytes()
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        count = written = 0
        while written < LAYER_BYTES:
            large = count % 2000 == 0
            start = rng.randrange(len(program))
            data = (
                program * (40_000_000 // len(program))
                if large
                else program[start : start + rng.randrange(30_000)]
            )
            info = tarfile.TarInfo(f"usr/lib/package-{number}-{count // 50}/file-{count}")
            info.size, info.mode = len(data), 0o755 if count % 10 == 0 else 0o644
            archive.addfile(info, io.BytesIO(data))
            count, written = count + 1, written + len(data)


def store(layout: Path, file: Path, kind: str) -> dict[str, object]:
    with file.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    size = file.rename(layout / "blobs" / "sha256" / digest).stat().st_size
    return {"mediaType": f"{OCI}.{kind}", "digest": f"sha256:{digest}", "size": size}


def write_image(layout: Path) -> list[Path]:
    (layout / "blobs" / "sha256").mkdir(parents=True)
    new, layers = layout / "new", []
    for number in range(LAYERS):
        write_layer(new, number)
        layers.append(store(layout, new, "layer.v1.tar+gzip"))
    files = sorted((layout / "blobs" / "sha256").iterdir())
    new.write_text(json.dumps({"os": "linux", "architecture": "amd64"}))
    config = store(layout, new, "config.v1+json")
    new.write_text(json.dumps({"schemaVersion": 2, "config": config, "layers": layers}))
    index = {"schemaVersion": 2, "manifests": [store(layout, new, "manifest.v1+json")]}
    (layout / "index.json").write_text(json.dumps(index))
    (layout / "oci-layout").write_text('{"imageLayoutVersion": "1.0.0"}')
    return files


def main(folder: Path) -> None:
    layout = folder / "image"
    layers = write_image(layout)
    tar = ["/bin/sh", "-ec", 'for layer; do tar -tzf "$layer" >/dev/null; done', "sh", *map(str, layers)]
    lint = [PREFLIGHT, "lint", str(layout), "--cache-dir", str(folder / "cache")]
    once(lint)
    listed, cold, warm = compare(tar, [*lint, "--no-cache"], lint, runs=3)
    show("1 GB image, against tar -tzf", f"{cold.seconds / listed.seconds:.2f}x ({cold})", "1.5x, 150 MiB")
    show("  from the cache", f"{cold.seconds / warm.seconds:.0f}x faster ({warm})", "50x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
