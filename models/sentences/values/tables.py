"""The measurements in a table row, with units taken from its headers, label or caption."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from litsift.articles.records import TableRow
from litsift.models.sentences.values.grouping import Quantity, group
from litsift.models.sentences.values.numerals import find_numerals
from litsift.models.sentences.values.prose import announced_units, share_units
from litsift.models.sentences.values.roles import Roles
from litsift.models.sentences.values.units import Units

_SEPARATOR = " | "
_WORD = re.compile(r"[^\W\d_]{2,}")
_LEADING_NUMBER = re.compile(r"\W{0,4}[0-9]")
_WITHIN_VALUES = frozenset({"to", "SD", "CI", "vs"})
_SD_HEADER = re.compile(r"[(± ]{0,3}(?:1 ?)?(?:s\.?d\.?|standard deviation)\)?(?: ?\(.*\))?")
_MEAN_HEADER = re.compile(r"(?:mean|average|m)(?: ?\(.*\))?")
_REMEMBERED = 1000  # headings, which every row of a table asks about again
_STEM = 5  # letters by which "rotational" in a caption meets "Rotations" in a header


def header_of(row: TableRow, column: int) -> str:
    return row.headers[column] if column < len(row.headers) else ""


def row_label(row: TableRow, units: Units) -> str:
    """The cells that say what the row is about, where the others give numbers."""
    return " / ".join(cell for cell in row.cells if _is_label(cell, units))


def row_quantities(text: str, row: TableRow, units: Units, roles: Roles) -> list[Quantity]:
    """What a row gives as measured. `text` is its cells, joined, with citation marks blanked."""
    label = row_label(row, units)
    if roles.heads_other_numbers(label) or roles.heads_other_numbers(row.group):
        return []
    quantities: list[Quantity] = []
    start = 0
    for column, printed in enumerate(row.cells):
        cell, header = text[start : start + len(printed)], header_of(row, column)
        numbers_the_row = column == 0 and len(row.cells) > 1 and "." not in cell
        if not (numbers_the_row or _is_label(cell, units) or roles.heads_other_numbers(header)):
            contexts = (header, label, row.group, header_of(row, 0), row.caption, row.footnote)
            found = [
                replace(q, start=q.start + start, end=q.end + start, column=column)
                for q in _cell_quantities(cell, contexts, units, roles)
            ]
            if len(found) == 1 and quantities and _is_mean_and_sd(quantities[-1], found[0], row):
                mean, sd = quantities.pop(), found[0]
                found = [replace(mean, sd=sd.value, end=sd.end, shape="spread")]
            quantities += found
        start += len(printed) + len(_SEPARATOR)
    return [q for q in quantities if not roles.heads_limits(header_of(row, q.column))] or quantities


@lru_cache(maxsize=_REMEMBERED)
def stated_units(text: str, units: Units) -> Mapping[str, str]:
    """The units that a header, label or caption gives, each with the word that it follows."""
    stated = {}
    for unit, start in announced_units(text, units):
        before = _WORD.findall(text[max(0, start - 30) : start])
        stated[unit] = before[-1] if before else ""
    for part in re.split(r" / |, ", text):
        alone = units.normalised(part)
        # A header of one letter, such as L or N, is more often a name than a unit.
        if alone and (len(alone) > 1 or alone == "%"):
            stated[alone] = ""
    return stated


@lru_cache(maxsize=_REMEMBERED)
def _is_label(cell: str, units: Units) -> bool:
    if not _LEADING_NUMBER.match(cell):
        return any(map(str.isalpha, cell)) or units.normalised(cell.strip("()[]")) is not None
    words = (word for word in _WORD.findall(cell) if word not in _WITHIN_VALUES)
    return sum(units.normalised(word) is None for word in words) > 1


def _cell_quantities(
    cell: str, contexts: Sequence[str], units: Units, roles: Roles
) -> list[Quantity]:
    numerals = roles.measured(cell, find_numerals(cell, units))
    if not numerals:
        return []
    unit = _nearest_unit(contexts, units)
    quantities = share_units(cell, group(cell, numerals, contexts), units)
    return [replace(quantity, unit=quantity.unit or unit) for quantity in quantities]


def _nearest_unit(contexts: Sequence[str], units: Units) -> str | None:
    """Where one context gives several units, the nearer ones must name what a unit follows."""
    for position, context in enumerate(contexts):
        stated = stated_units(context, units)
        if len(stated) > 1:
            nearer = " ".join(contexts[:position]).lower()
            named = [
                unit for unit, word in stated.items() if word and word[:_STEM].lower() in nearer
            ]
            return named[0] if len(named) == 1 else None
        if stated:
            return next(iter(stated))
    return None


def _is_mean_and_sd(first: Quantity, second: Quantity, row: TableRow) -> bool:
    """Whether two plain numbers stand in neighbouring columns headed "Mean" and "SD"."""
    mean, sd = (header_of(row, q.column).rpartition(" / ")[2].lower() for q in (first, second))
    return (
        first.column + 1 == second.column
        and {first.shape, second.shape} <= {"integer", "decimal"}
        and bool(_MEAN_HEADER.fullmatch(mean) and _SD_HEADER.fullmatch(sd))
    )
