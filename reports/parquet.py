"""A table as Parquet, with the schema that its row definition gives."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from litsift.store.columns import Column, columns
from litsift.store.rows import Row, Table

_ROWS_IN_A_GROUP = 10_000  # this many are in memory at once
_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def write_parquet(rows: Iterable[Row], table: Table, stream: BinaryIO) -> None:
    """The stream need not be seekable, and stays open."""
    schema, remaining = pa.schema(map(_field, columns(table))), iter(rows)
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        while group := list(islice(remaining, _ROWS_IN_A_GROUP)):
            try:
                batch = pa.RecordBatch.from_pylist(group, schema)
            except UnicodeEncodeError:
                batch = pa.RecordBatch.from_pylist(_in_utf8(group), schema)
            writer.write_batch(batch)


def _field(column: Column) -> pa.Field:
    # Every field may be null, as rows that an older litsift wrote lack the newer ones.
    kind = pa.struct(map(_field, column.fields)) if column.fields else _TYPES[column.kind]
    return pa.field(column.name, pa.list_(kind) if column.repeated else kind)


def _in_utf8(value: Any) -> Any:
    """A file name that is not UTF-8 holds lone surrogates. They are spelt out, as in JSON."""
    if isinstance(value, str):
        return value.encode("utf-8", "backslashreplace").decode()
    if isinstance(value, dict):
        return {name: _in_utf8(inner) for name, inner in value.items()}
    return list(map(_in_utf8, value)) if isinstance(value, list) else value
