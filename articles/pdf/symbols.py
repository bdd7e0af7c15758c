"""Decides what the glyphs of doubtful fonts are, and has the fonts say so.

Fonts that the tables know are corrected before their page is read. After all pages are read, the
glyphs that are still in doubt are judged by their pictures, and their pages are read again.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from litsift.articles.pdf import shapes
from litsift.articles.pdf.encodings import (
    Family,
    Glyph,
    family_of,
    hinted_text,
    is_text_face,
    is_unknown,
    look_up,
)
from litsift.articles.pdf.fonts import Font, LoadedFont, new_fonts
from litsift.articles.pdf.geometry import Page
from litsift.articles.records import UNKNOWN_GLYPH

_TELLING_NAME = re.compile(r"/H\d{4}|\.sups|\.superior")
# A symbol font in disguise yields single letters and digits, never words or decimals.
_WORD = re.compile(r"[A-Za-z][a-z]{3}|[A-Z]{4}|\d\.\d")
# What a symbol in disguise may extract as: Latin letters and their punctuation.
_DISGUISE = re.compile("[!-~¡-¬®-ſˆ-˝‘-„†‡‰⁄]")
# Even a text font is doubted for these. Files of about 2000 have ± for a dash and ® for "fi".
_RISKY = re.compile("[±®¯¼þðÞÐ]")
_UNKNOWN = re.compile("[\ue000-\uf8ff\ufffd]")
_UNLIKE_LETTERS = "-–—−+=±<>≤≥⩽⩾"
_MOST_READINGS = 100  # for one font, since each costs a millisecond or two


class SymbolRepair:
    """The state of the repair for one open document."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._known: dict[int, Font] = {}

    def prepare(self, page_object: Any) -> None:
        """Correct those of a page's fonts that the tables know."""
        for font in new_fonts(page_object, self._known):
            family = family_of(font.name)
            if (family and family.disguised) or _TELLING_NAME.search(font.differences()):
                self._correct(font, font.load(self._document), set())

    def review(self, pages: Iterable[Page]) -> set[int]:
        """Judge the doubtful glyphs of these pages. Gives the pages that must be read again."""
        texts = _texts_by_font(pages)
        doubts = {
            name: doubted
            for name, by_page in texts.items()
            if (doubted := _doubted(name, " ".join(by_page.values())))
        }
        stale: set[int] = set()
        for font in self._known.values():
            loaded = font.load(self._document) if any(map(font.may_set, doubts)) else None
            if loaded and loaded.span_name in doubts:
                changed = self._correct(font, loaded, doubts[loaded.span_name])
                by_page = texts[loaded.span_name].items()
                stale.update(n for n, text in by_page if any(c in text for c in changed))
        return stale

    def _correct(self, font: Font, loaded: LoadedFont | None, doubted: set[str]) -> set[str]:
        """Gives the characters that the font had wrong."""
        if loaded is None:
            return set()
        family = family_of(font.name)
        glyphs = [g for g in loaded.glyphs() if not doubted or g.claimed in doubted]
        texts = {glyph: text for glyph in glyphs if (text := _by_table(glyph, family, loaded))}
        if doubted:
            texts |= _by_picture([glyph for glyph in glyphs if glyph not in texts], loaded)
        font.settled.update(glyph.code for glyph in texts)
        wrong = {glyph: text for glyph, text in texts.items() if text != glyph.claimed}
        if wrong:
            font.correct(self._document, {glyph.code: text for glyph, text in wrong.items()})
        return {glyph.claimed for glyph in wrong}


def _texts_by_font(pages: Iterable[Page]) -> dict[str, dict[int, str]]:
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    for page in pages:
        pieces = defaultdict(list)
        for line in page.lines:
            for span in line.spans:
                pieces[span.font].append(span.text)
        for font, parts in pieces.items():
            texts[font][page.number] = " ".join(parts)
    return texts


def _doubted(font: str, text: str) -> set[str]:
    """The characters of a font's text that may be something else on the page."""
    doubted = set(_UNKNOWN.findall(text))
    if not is_text_face(font):
        doubted.update((_RISKY if _WORD.search(text) else _DISGUISE).findall(text))
    return doubted


def _by_table(glyph: Glyph, family: Family | None, font: LoadedFont) -> str | None:
    """A later cut of a family may be honest, so a sign is not overruled if it looks right."""
    text = look_up(glyph, family)
    if text and text != glyph.claimed and glyph.claimed in "<>=+±×" and font.has_shapes:
        shape = font.shape(glyph)
        if shape and len(text) == 1 and shapes.is_nearer(shape, glyph.claimed, than=text):
            return glyph.claimed
    return text


def _by_picture(glyphs: list[Glyph], font: LoadedFont) -> dict[Glyph, str]:
    claims = {g: hinted_text(g) if is_unknown(g.claimed) else g.claimed for g in glyphs}
    if not font.has_shapes:
        return {glyph: claim or UNKNOWN_GLYPH for glyph, claim in claims.items()}
    drawn = {glyph: shape for glyph in glyphs if (shape := font.shape(glyph))}
    plain = {g for g, shape in drawn.items() if (c := claims[g]) and shapes.resembles(shape, c)}
    letters = [glyph for glyph in drawn if (claims[glyph] or "").isalnum()]
    if len(letters) >= 4 and len(plain.intersection(letters)) >= 0.6 * len(letters):
        plain.update(letters)  # a text face, some of whose letters are of an unusual cut
    texts = {glyph: " " for glyph in glyphs if glyph not in drawn and is_unknown(glyph.claimed)}
    texts |= {glyph: claims[glyph] or UNKNOWN_GLYPH for glyph in plain}
    rest = [glyph for glyph in drawn if glyph not in plain]
    read = {g: shapes.read(drawn[g], claims[g]) for g in rest[:_MOST_READINGS]}
    # Among letters that cannot be read, a "p" would pass for a rho and an "o" for a ring.
    is_alphabet = len(rest) > 4 and sum(map(bool, read.values())) < len(rest) / 3
    if is_alphabet:
        read = {glyph: text for glyph, text in read.items() if text and text in _UNLIKE_LETTERS}
    return texts | {glyph: read.get(glyph) or UNKNOWN_GLYPH for glyph in rest}
