"""Reads the values of one topic from sentences and table rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from litsift.articles.records import UNKNOWN_GLYPH, Sentence, TableRow
from litsift.models.sentences.topic import NO_UNIT, Topic
from litsift.models.sentences.values.grouping import Quantity
from litsift.models.sentences.values.prose import (
    announced_units,
    has_fraction,
    prose_quantities,
    without_citations,
)
from litsift.models.sentences.values.roles import Roles
from litsift.models.sentences.values.tables import row_quantities
from litsift.models.sentences.values.units import Units


class Reading(NamedTuple):
    """A sentence's measurements, in order of printing."""

    wanted: Sequence[Quantity] = ()  # in the topic's units
    others: Sequence[Quantity] = ()


class ValueReader:
    """Finds measurements, and tells those in a topic's units from the rest."""

    def __init__(self, topic: Topic, wanted_units: Sequence[str]) -> None:
        named = tuple(unit for unit in wanted_units if unit != NO_UNIT)
        self.units = Units(named)
        self._wanted = frozenset(None if unit == NO_UNIT else unit for unit in wanted_units)
        self.wants_bare = NO_UNIT in wanted_units
        self._roles = Roles(topic.keywords)
        spellings = "|".join(re.escape(s) for unit in named for s in self.units.spellings(unit))
        # Every place where `read` looks for a unit in prose comes after one of these characters.
        after_number = rf"[0-9⁰¹²³⁴-⁹)\](\[](?:[ ‐‑-]|in )?(?i:{spellings or '(?!)'})"
        self._spelling = re.compile(rf"(?<![A-Za-z])(?i:{spellings or '(?!)'})")
        self._sign_of_value = re.compile("[0-9]" if self.wants_bare else after_number)

    def may_have_values(self, sentence: Sentence) -> bool:
        """A quick test of running text. Where it says no, `read` finds nothing wanted."""
        return self._sign_of_value.search(without_citations(sentence)) is not None

    def names_unit(self, text: str) -> bool:
        """Whether `text` may spell one of the wanted units."""
        return self._spelling.search(text) is not None

    def read(self, sentence: Sentence) -> Reading:
        """The measurements of a sentence or table row."""
        text = without_citations(sentence)
        if sentence.row is not None:
            return self._read_row(text, sentence.row)
        quantities = prose_quantities(text, self.units, self._roles)
        if not self.wants_bare:
            quantities = self._with_implied_units(text, quantities)
        return Reading(
            [q for q in quantities if q.unit in self._wanted],
            [q for q in quantities if q.unit not in self._wanted],
        )

    def _read_row(self, text: str, row: TableRow) -> Reading:
        """Many tables leave the unit to the text, so a decimal without one may be wanted."""
        quantities = row_quantities(text, row, self.units, self._roles)
        stated = [q for q in quantities if q.unit in self._wanted]
        bare = [q for q in quantities if q.unit is None and not self.wants_bare]
        fractions = [q for q in bare if has_fraction(text, q)]
        wanted = stated + (bare if fractions and not stated else fractions)
        return Reading(sorted(wanted, key=lambda quantity: quantity.start))

    def _with_implied_units(self, text: str, quantities: list[Quantity]) -> list[Quantity]:
        """Give a bare decimal the sentence's only unit, if that is wanted, and say so."""
        if all(q.unit is not None for q in quantities):
            return quantities
        printed = {q.unit for q in quantities if q.unit not in (None, "%")}
        stated = printed or {u for u, _ in announced_units(text, self.units, in_brackets=True)}
        if len(stated) != 1 or not stated <= self._wanted:
            return quantities
        (unit,) = stated
        return [
            replace(q, unit=unit, warnings=(*q.warnings, _implied(text, q, unit)))
            if q.unit is None and q.shape in ("decimal", "spread") and _ends_phrase(text, q)
            else q
            for q in quantities
        ]


def _ends_phrase(text: str, quantity: Quantity) -> bool:
    """Not followed by a word or glyph, which might be a unit that we do not know."""
    after = text[quantity.end : quantity.end + 5].lstrip(" ")
    return after.startswith("and") or not (after[:1].isalpha() or after[:1] == UNKNOWN_GLYPH)


def _implied(text: str, quantity: Quantity, unit: str | None) -> str:
    printed = text[quantity.start : quantity.end]
    return f'"{printed}" has no unit of its own; {unit} is from elsewhere in the sentence.'
