"""Parquet and BigQuery, against the rows of a real run."""

import io
import json
from datetime import datetime
from pathlib import Path

import dumps
import pyarrow.parquet as pq
import pytest

from litsift.reports import parquet
from litsift.reports.bigquery import schema_file
from litsift.store.rows import ROW_TYPES

KINDS = {"STRING": str, "INTEGER": int, "FLOAT": (int, float), "BOOLEAN": bool}


@pytest.fixture(scope="module")
def out(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("run")
    dumps.run([examples / "articles", dumps.write(folder / "in", {"a.pdf": b""})], folder / "out")
    return folder / "out"


def exported(command, out, table):
    rows = list(map(json.loads, command("export", out, "--table", table).stdout.splitlines()))
    assert rows
    return rows


def check(row, fields):
    assert set(row) == {field["name"] for field in fields}
    for field in fields:
        value = row[field["name"]]
        for one in value if field["mode"] == "REPEATED" else [] if value is None else [value]:
            if field["type"] == "RECORD":
                check(one, field["fields"])
            elif field["type"] == "TIMESTAMP":
                assert datetime.fromisoformat(one).tzinfo
            else:
                assert isinstance(one, KINDS[field["type"]]), field


@pytest.mark.parametrize("table", ROW_TYPES)
def test_the_committed_bigquery_schema_is_current_and_fits_the_export(out, command, table):
    committed = (Path(__file__).parents[2] / f"deploy/bigquery/{table}.json").read_text()
    assert committed == schema_file(table), (
        "run: python -m litsift.reports.bigquery deploy/bigquery"
    )
    for row in exported(command, out, table):
        check(row, json.loads(committed))


@pytest.mark.parametrize("table", ROW_TYPES)
def test_parquet_holds_what_json_lines_holds(out, command, tmp_path, monkeypatch, table):
    monkeypatch.setattr(parquet, "_ROWS_IN_A_GROUP", 2)
    command("export", out, "--table", table, "--format", "parquet", "--to", tmp_path / "a.parquet")
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == exported(command, out, table)
    assert pq.ParquetFile(tmp_path / "a.parquet").num_row_groups > 1


def written(rows):
    stream = io.BytesIO()
    parquet.write_parquet(rows, "sentences", stream)
    return pq.read_table(io.BytesIO(stream.getvalue()))


def test_an_empty_table_keeps_its_columns():
    assert {"text", "values"} <= set(written([]).column_names)


def test_a_file_name_that_is_not_utf8_is_spelt_out():
    (row,) = written([{"source": "/caf\udce9.pdf", "warnings": ["±"]}]).to_pylist()
    assert (row["source"], row["warnings"]) == ("/caf\\udce9.pdf", ["±"])
