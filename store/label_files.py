"""Reads labelled sentences, for `litsift evaluate sentences`."""

import json
from collections import defaultdict
from collections.abc import Iterator

from litsift.articles.errors import UsageError
from litsift.models.sentences.evaluation import Label, Verdict
from litsift.store.saved_files import decode_text, read_sheets
from litsift.store.storage import read_named

_COLUMNS = ("file", "text", "label")
_VERDICTS: dict[str, Verdict] = {
    "own": "wanted",
    "cited": "unwanted",
    "no": "unwanted",
    "borderline": "ignored",
}


def read_labels(location: str) -> dict[str, list[Label]]:
    """Each labelled file's sentences, by the file's name, from JSON, CSV or xlsx."""
    data = read_named(location, "label file")
    text = "" if data.startswith(b"PK\x03\x04") else decode_text(data, location)
    entries = _json(text, location) if text.lstrip().startswith("{") else _sheet(data, location)
    labels: defaultdict[str, list[Label]] = defaultdict(list)
    for file, sentence, label in entries:
        listed = labels[file.replace("\\", "/")]
        if not sentence and not label:  # a file that was read and has nothing wanted
            continue
        if not file or not sentence or label.lower() not in _VERDICTS:
            raise UsageError(
                f"{location}: file {file!r}, text {sentence[:40]!r}, label {label!r} is not usable."
                f" Give a file, a text and one of these labels: {', '.join(_VERDICTS)}."
            )
        listed.append(Label(sentence, _VERDICTS[label.lower()]))
    if not labels:
        raise UsageError(f"{location} labels no file. Add a row for each wanted sentence.")
    return dict(labels)


def _json(text: str, name: str) -> Iterator[tuple[str, str, str]]:
    try:
        for file, labelled in json.loads(text).items():
            yield file, "", ""
            for sentence in labelled["sentences"]:
                yield file, str(sentence["text"]), str(sentence["label"])
    except (LookupError, TypeError, ValueError) as error:
        raise UsageError(
            f"{name} is not a label file ({type(error).__name__}: {error}). Write it as"
            ' {"a.pdf": {"sentences": [{"text": "…", "label": "own"}]}}.'
        ) from error


def _sheet(data: bytes, name: str) -> Iterator[tuple[str, str, str]]:
    has_header = False
    for rows in read_sheets(data, name, _COLUMNS).values():
        header: list[str] = []
        for row in rows:
            if header:
                cells = dict(zip(header, row, strict=False))
                file, text, label = (cells.get(column, "") for column in _COLUMNS)
                if file or text or label:
                    yield file, text, label
            elif set(_COLUMNS) <= {cell.lower() for cell in row}:
                header, has_header = [cell.lower() for cell in row], True
    if not has_header:
        raise UsageError(f"{name} has no header row. Head its columns {', '.join(_COLUMNS)}.")
