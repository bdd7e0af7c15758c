"""The measurements that a sentence states, each with its unit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from litsift.articles.records import Sentence
from litsift.models.sentences.values.grouping import Quantity, group
from litsift.models.sentences.values.numerals import find_numerals
from litsift.models.sentences.values.roles import WINDOW, Limits, measured
from litsift.models.sentences.values.units import Units

# What may stand between two numbers that share the unit of the second: "1.2 (AP), and y = 3 mm".
_LIST_GAP = re.compile(
    r"[)\]]?(?: ?\([^()]{1,20}\)| (?:in|for) [^,;()]{1,25}| [A-Za-z/-]{1,15})?"
    r"(?: ?[,;/×x–-]|,? (?:and|or|to|vs\.?|versus)) ?(?:[^\s,;=]{1,12} ?[=:] ?)?[(\[±<>≤≥ ]*"
)
_PLAIN_LIST_GAP = re.compile(r"[)\]]?(?: ?[,;/×x–-]|,? (?:and|or|to|vs\.?|versus)) ?[(\[±<>≤≥ ]*")
_ANNOUNCES_UNIT = re.compile(r"[(\[](?:in )?|\bin ")
_BOUND_GOES_ON = re.compile(r",? (?:and|or) |, |/")


def without_citations(sentence: Sentence) -> str:
    """The sentence's text with spaces in place of its citation marks, whose numbers are no data."""
    text = sentence.text
    for mark in sentence.citations:
        text = text[: mark.start] + " " * (mark.end - mark.start) + text[mark.end :]
    return text


def prose_quantities(text: str, units: Units, limits: Limits) -> list[Quantity]:
    """What `text` gives as measured, in order of printing."""
    quantities = group(text, measured(text, find_numerals(text, units)))
    quantities = _share_bounds(text, share_units(text, quantities, units))
    return [
        quantity
        for quantity in quantities
        if quantity.shape == "spread"
        or not (quantity.is_adjective or limits.names(text, quantity.start, quantity.end))
    ]


def announced_units(text: str, units: Units) -> list[str]:
    """The units named without a number, as in "Shift (mm)" or "values in degrees"."""
    names = []
    for opening in _ANNOUNCES_UNIT.finditer(text):
        found = units.at(text, opening.end())
        if found and (opening[0] != "in " or len(text[opening.end() : found[1]]) > 1):
            name, end = found
            if not text[end : end + 3].lstrip(" ").startswith(("=", "<", ">", "-", "–")):
                names.append(name)
    return names


def share_units(text: str, quantities: Sequence[Quantity], units: Units) -> list[Quantity]:
    """Hand a unit back along its list, or over from just behind a bracket: "[1, 2] mm"."""
    shared: list[Quantity] = []
    for quantity in reversed(quantities):
        unit = quantity.unit
        if unit is None and text[quantity.end : quantity.end + 1] in (")", "]"):
            behind = units.at(text, quantity.end + 1 + text.startswith(" ", quantity.end + 1))
            unit = behind and behind[0]
        if unit is None and shared and shared[-1].start - quantity.end <= WINDOW:
            gap = _PLAIN_LIST_GAP if quantity.shape == "integer" else _LIST_GAP
            # A score and its share are often listed together: "fell by 7.3, or 18%".
            is_unlike = shared[-1].unit == "%" and quantity.shape != shared[-1].shape
            if gap.fullmatch(text, quantity.end, shared[-1].start) and not is_unlike:
                unit = shared[-1].unit
        shared.append(quantity if unit == quantity.unit else replace(quantity, unit=unit))
    return shared[::-1]


def _share_bounds(text: str, quantities: Sequence[Quantity]) -> list[Quantity]:
    """In "below 1 mm and 2°" both numbers are bounds."""
    shared: list[Quantity] = []
    for quantity in quantities:
        if (
            shared
            and shared[-1].shape == "bound"
            and quantity.shape in ("integer", "decimal")
            and _BOUND_GOES_ON.fullmatch(text, shared[-1].end, quantity.start)
        ):
            is_upper = shared[-1].high is not None
            low, high = (None, quantity.value) if is_upper else (quantity.value, None)
            quantity = replace(quantity, value=None, low=low, high=high, shape="bound")
        shared.append(quantity)
    return shared
