"""Packs the litsift that is running as a wheel, for Dataflow's workers to install.

No registry has litsift, and an installed package has no `setup.py` to build from. Packing the
imported files works for that and for a checkout alike, and needs no network.
"""

import base64
import hashlib
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path

_PACKAGES = ("articles", "models", "store", "reports", "transforms", "pipelines")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: litsift\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_NAME_AND_EXTRAS = re.compile(r"([\w.-]+)(\[[^]]*\])?")
_GCP_EXTRA = re.compile(r"""extra == ["']gcp["']""")


def build_wheel(folder: Path, *, pinned: bool) -> Path:
    """`pinned` asks for the versions installed here, since another parser may read otherwise."""
    version = metadata.version("litsift")
    info = f"litsift-{version}.dist-info"
    headers = ["Metadata-Version: 2.1", "Name: litsift", f"Version: {version}"]
    headers += [f"Requires-Dist: {_pin(line) if pinned else line}" for line in _requirements()]
    files = dict(_package_files())
    files[f"{info}/METADATA"] = "\n".join(headers).encode() + b"\n"
    files[f"{info}/WHEEL"] = _WHEEL
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    path = folder / f"litsift-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in files.items():
            wheel.writestr(name, data)
    return path


def _package_files() -> Iterator[tuple[str, bytes]]:
    """What `setup.py` installs: modules, and the files in `data` folders."""
    for package in _PACKAGES:
        root = Path(str(resources.files(f"litsift.{package}")))
        for path in sorted(root.rglob("*")):
            parts = path.relative_to(root).parts
            wanted = path.suffix == ".py" or path.name == "py.typed" or "data" in parts[:-1]
            if wanted and path.is_file() and not path.name.startswith("."):
                yield "/".join(("litsift", package, *parts)), path.read_bytes()


def _requirements() -> Iterator[str]:
    """With those of the `gcp` extra, as Beam installs the wheel without extras."""
    for line in metadata.requires("litsift") or []:
        requirement, _, marker = line.partition(";")
        if "extra" not in marker:
            yield line
        elif _GCP_EXTRA.search(marker):
            yield requirement.strip()


def _pin(requirement: str) -> str:
    named = _NAME_AND_EXTRAS.match(requirement)
    if not named or ";" in requirement:
        return requirement
    return f"{named[0]}=={metadata.version(named[1]).partition('+')[0]}"


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
