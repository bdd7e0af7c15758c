"""BigQuery schemas for the JSON Lines that `litsift export` writes.

`python -m litsift.reports.bigquery deploy/bigquery` renews the committed files.
"""

import json
import sys
from pathlib import Path

from litsift.store.columns import Column, columns
from litsift.store.rows import ROW_TYPES, Table

_TYPES = {str: "STRING", int: "INTEGER", float: "FLOAT", bool: "BOOLEAN", dict: "RECORD"}
_TIMES = {"processed_at"}


def schema_file(table: Table) -> str:
    return json.dumps([_field(column) for column in columns(table)], indent=1) + "\n"


def _field(column: Column) -> dict[str, object]:
    # Nothing is REQUIRED, as rows that an older litsift wrote lack the newer fields.
    field: dict[str, object] = {
        "name": column.name,
        "type": "TIMESTAMP" if column.name in _TIMES else _TYPES[column.kind],
        "mode": "REPEATED" if column.repeated else "NULLABLE",
    }
    return field | {"fields": list(map(_field, column.fields))} if column.fields else field


if __name__ == "__main__":
    for name in ROW_TYPES:
        Path(sys.argv[1], f"{name}.json").write_text(schema_file(name))
