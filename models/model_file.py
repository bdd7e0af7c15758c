"""The model file: a zip of one JSON header and NumPy arrays. Opening one never runs code."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from litsift.articles.errors import UsageError

FORMAT_VERSION = 1
_HEADER = "model.json"

Task = Literal["sentences", "comments"]


@dataclass(frozen=True)
class ModelFile:
    """A model's content. The header holds its settings, training recipe and scores."""

    task: Task
    header: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]


def pack(model: ModelFile) -> bytes:
    """The file's bytes, which are the same whenever the content is."""
    header = {**model.header, "format_version": FORMAT_VERSION, "task": model.task}
    members = {_HEADER: json.dumps(header, indent=1, sort_keys=True, ensure_ascii=False).encode()}
    for name, array in sorted(model.arrays.items()):
        content = io.BytesIO()
        np.save(content, array, allow_pickle=False)
        members[f"{name}.npy"] = content.getvalue()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes, name: str, task: Task) -> ModelFile:
    """Open a model for `task`; `name` is what error messages call the file."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            header = json.loads(archive.read(_HEADER))
            _check(header.pop("format_version"), header.pop("task"), name, task)
            arrays = {
                member.removesuffix(".npy"): np.load(
                    io.BytesIO(archive.read(member)), allow_pickle=False
                )
                for member in archive.namelist()
                if member.endswith(".npy")
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError) as error:
        raise UsageError(
            f"{name} is not a litsift model, or is damaged ({error}). Copy or train it again."
        ) from error
    return ModelFile(task, header, arrays)


def digest(data: bytes) -> str:
    """A short name for a model file's exact content."""
    return hashlib.sha256(data).hexdigest()[:16]


def _check(version: int, found: str, name: str, wanted: Task) -> None:
    if version > FORMAT_VERSION:
        raise UsageError(
            f"{name} has model format {version}, and this litsift reads up to {FORMAT_VERSION}."
            " Upgrade litsift."
        )
    if found != wanted:
        option = "--model" if found == "sentences" else "--comment-model"
        raise UsageError(f"{name} is a model of {found}, not of {wanted}. Give it as {option}.")
