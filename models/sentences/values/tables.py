"""The measurements in a table row, with units taken from its headers, label or caption."""

import re
from collections.abc import Sequence
from dataclasses import replace

from litsift.articles.records import TableRow
from litsift.models.sentences.values.grouping import Quantity, group
from litsift.models.sentences.values.numerals import find_numerals
from litsift.models.sentences.values.prose import announced_units, share_units
from litsift.models.sentences.values.roles import measured, names_other_numbers
from litsift.models.sentences.values.units import Units

_SEPARATOR = " | "
_WORD = re.compile(r"[^\W\d_]{2,}")
_LEADING_NUMBER = re.compile(r"[^\w]{0,4}[0-9]")
_SD_HEADER = re.compile(r"[(± ]*(?:1 ?)?(?:s\.?d\.?|standard deviation)\)?(?: ?\(.*\))?")
_MEAN_HEADER = re.compile(r"(?:mean|average|m)(?: ?\(.*\))?")


def is_label(cell: str, units: Units) -> bool:
    """Whether a cell names something, where others give numbers."""
    words = [word for word in _WORD.findall(cell) if word not in ("to", "SD", "CI")]
    return any(units.normalised(word) is None for word in words) and (
        len(words) > 2 or not _LEADING_NUMBER.match(cell) or not find_numerals(cell, units)
    )


def row_label(row: TableRow, units: Units) -> str:
    """The cells that say what the row is about."""
    return " ".join(
        cell
        for column, cell in enumerate(row.cells)
        if is_label(cell, units) or (column == 0 and not find_numerals(cell, units))
    )


def row_quantities(text: str, row: TableRow, units: Units) -> list[Quantity]:
    """What a row gives as measured. `text` is its cells, joined, with citation marks blanked."""
    label = row_label(row, units)
    if names_other_numbers(label) or names_other_numbers(row.group):
        return []
    quantities: list[Quantity] = []
    start = 0
    previous_header = ""
    for column, printed in enumerate(row.cells):
        cell = text[start : start + len(printed)]
        header = row.headers[column] if column < len(row.headers) else ""
        is_number_of_row = column == 0 and len(row.cells) > 1 and "." not in cell
        if not (is_number_of_row or is_label(cell, units) or names_other_numbers(header)):
            contexts = (header, label, row.group, row.caption, row.footnote)
            found = _cell_quantities(cell, start, contexts, units)
            if _is_sd_column(previous_header, header) and _are_neighbours(quantities, found, start):
                mean, sd = quantities.pop(), found[0]
                found = [replace(mean, sd=sd.value, end=sd.end, shape="spread")]
            quantities += found
        previous_header = header
        start += len(printed) + len(_SEPARATOR)
    return quantities


def stated_units(text: str, units: Units) -> list[str]:
    """The units that a header, label or caption gives for the numbers under it."""
    bare = (units.normalised(part.strip()) for part in re.split(r" / |, ", text))
    return list(dict.fromkeys([*announced_units(text, units), *filter(_is_unmistakable, bare)]))


def _is_unmistakable(unit: str | None) -> bool:
    """A header of one letter, such as L or N, is more often a name than a unit."""
    return unit is not None and (len(unit) > 1 or unit == "%")


def _cell_quantities(
    cell: str, offset: int, contexts: Sequence[str], units: Units
) -> list[Quantity]:
    numerals = measured(cell, find_numerals(cell, units))
    if not numerals:
        return []
    nearest = next(filter(None, (stated_units(context, units) for context in contexts)), [])
    unit = nearest[0] if len(nearest) == 1 else None
    return [
        replace(q, unit=q.unit or unit, start=q.start + offset, end=q.end + offset)
        for q in share_units(cell, group(cell, numerals, " ".join(contexts)), units)
    ]


def _is_sd_column(previous_header: str, header: str) -> bool:
    before, own = (text.rpartition(" / ")[2].lower() for text in (previous_header, header))
    return bool(_MEAN_HEADER.fullmatch(before) and _SD_HEADER.fullmatch(own))


def _are_neighbours(earlier: Sequence[Quantity], found: Sequence[Quantity], start: int) -> bool:
    """Whether the last cell and this one each hold one plain number."""
    return (
        len(found) == 1
        and bool(earlier)
        and start - earlier[-1].end <= len(_SEPARATOR) + 2
        and {earlier[-1].shape, found[0].shape} <= {"integer", "decimal"}
    )
