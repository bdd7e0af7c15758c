"""JSON Lines, as every shard and record is written."""

import json
from collections.abc import Iterable
from typing import Any

from litsift.articles.errors import LitsiftError
from litsift.store.rows import Row
from litsift.store.storage import storage_for

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode
_LINE_BREAKS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


def json_line(value: Any) -> bytes:
    """UTF-8 that stays one line, even for readers that split at Unicode's other line breaks."""
    text = _encode(value)
    for character, escape in _LINE_BREAKS.items():
        text = text.replace(character, escape)
    # A file name that is not UTF-8 holds lone surrogates. Their Python escape is JSON's too.
    return text.encode("utf-8", "backslashreplace") + b"\n"


def json_lines(values: Iterable[Any]) -> bytes:
    return b"".join(map(json_line, values))


def read_rows(location: str) -> list[Row]:
    data = storage_for(location).read(location)
    try:
        return [json.loads(line) for line in data.splitlines()]
    except ValueError as error:
        raise LitsiftError(
            f"{location} is damaged ({error}). Restore it from a backup, or delete it together with"
            " the documents shard of the same batch and run again."
        ) from error
