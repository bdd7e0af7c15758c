"""The columns of each table, read from the row definitions, for formats that need a schema."""

from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints, is_typeddict

from litsift.store.rows import ROW_TYPES, Table


class Column(NamedTuple):
    name: str
    kind: type  # str, int, float or bool; dict for a record, which has `fields`
    repeated: bool
    fields: tuple["Column", ...]


def columns(table: Table) -> tuple[Column, ...]:
    return tuple(_columns(ROW_TYPES[table]))


def _columns(row_type: type) -> Iterator[Column]:
    for name, hint in get_type_hints(row_type).items():
        choices: tuple[Any, ...] = (
            get_args(hint) if get_origin(hint) in (UnionType, Union) else (hint,)
        )
        (kind,) = (choice for choice in choices if choice is not NoneType)
        if repeated := get_origin(kind) is list:
            (kind,) = get_args(kind)
        fields = tuple(_columns(kind)) if is_typeddict(kind) else ()
        yield Column(name, dict if fields else kind, repeated, fields)
