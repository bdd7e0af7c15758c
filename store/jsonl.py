"""JSON Lines, as every shard and record is written."""

import json
import re
from collections.abc import Iterable
from typing import Any

from litsift.articles.errors import LitsiftError
from litsift.store.rows import Row
from litsift.store.storage import storage_for

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode
# JSON allows these as they are, but they split lines in some readers, or steer a terminal.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def json_line(value: Any) -> bytes:
    text = _UNSAFE.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", _encode(value))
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
