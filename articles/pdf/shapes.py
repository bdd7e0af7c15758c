"""Reads a glyph by its picture, against the fonts that come with MuPDF."""

import math
import string
from functools import cache
from typing import Any, NamedTuple

from pymupdf import mupdf

_PIXELS_TO_EM = 64
_GRID = 12
_TEXT_FONTS = ("Times-Roman", "Times-Italic", "Times-Bold", "Helvetica", "Helvetica-BoldOblique")
_SIGNS = "+=±∓×÷<>≤≥⩽⩾≦≧≠≈∼≡∞°∘·•■′″()[]/*†‡§©®™→←↑↓√"
_GREEK = "αβγδεζηθκλμξπρστφχψωΓΔΘΛΞΠΣΦΨΩ"
_LIGATURES = "ﬁﬂ"
# Never given as a reading, since text faces differ too much, but a glyph that is nearest to one of
# these is no sign.
_DECOYS = string.ascii_letters + string.digits + ".,:;!?&#%"
_SAME_MEANING = {"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "•": "·", "∘": "°", "x": "×"}
_LOOKALIKES = {"′": "'’‘´", "×": "x"}  # too close to overrule the file

# Distances between shapes: 0 is identical, and unrelated glyphs lie around 0.9.
_SURELY_ALIKE = 0.40
_ALIKE = 0.50
_UNLIKE = 0.72
_CLEAR_LEAD = 0.08


class Shape(NamedTuple):
    """A glyph's box in ems, and its ink, stretched over a grid and blurred."""

    width: float
    bottom: float
    top: float
    features: tuple[float, ...]


def shape_of(font: Any, number: int, size: float = 1.0) -> Shape | None:
    """The shape of a glyph of a MuPDF font, or None when it is blank."""
    scale = mupdf.FzMatrix(size * _PIXELS_TO_EM, 0, 0, -size * _PIXELS_TO_EM, 0, 0)
    limit = 4 * _PIXELS_TO_EM
    clip = mupdf.FzIrect(-limit, -limit, limit, limit)
    picture = mupdf.fz_render_glyph_pixmap(font, number, scale, clip, 8)
    if not picture.m_internal or not picture.w() or not picture.h():
        return None
    small = mupdf.FzPixmap(mupdf.ll_fz_scale_pixmap(picture.m_internal, 0, 0, _GRID, _GRID, None))
    ink = _blurred(list(mupdf.fz_pixmap_samples_memoryview(small)[:: small.n()]))
    if not (length := math.hypot(*ink)):
        return None
    width, height, top = (n / _PIXELS_TO_EM for n in (picture.w(), picture.h(), -picture.y()))
    box = 0.35 * math.log(width / height), 0.7 * top, 0.7 * (top - height)
    return Shape(width, top - height, top, (*(value / length for value in ink), *box))


def resembles(shape: Shape, character: str) -> bool:
    """True when the glyph is plainly this character."""
    return _distance(shape, character) < _SURELY_ALIKE


def is_nearer(shape: Shape, character: str, *, than: str) -> bool:
    """True when the glyph is plainly this character rather than the other."""
    return _distance(shape, character) < min(_SURELY_ALIKE, _distance(shape, than))


def read(shape: Shape, claimed: str | None) -> str | None:
    """The sign or Greek letter that the glyph plainly is, else `claimed` if that is credible."""
    to_claim = _distance(shape, claimed) if claimed else math.inf
    if dash := _dash(shape):
        return claimed if claimed and claimed in "-–—−_¯" else dash
    ranked = sorted((_distance(shape, c), c) for c in _SIGNS + _GREEK + _LIGATURES + _DECOYS)
    nearest, best = ranked[0]
    meaning = _SAME_MEANING.get(best, best)
    rival = next(distance for distance, c in ranked if _SAME_MEANING.get(c, c) != meaning)
    if claimed and claimed in _LOOKALIKES.get(best, "") and to_claim < _UNLIKE:
        return claimed
    if best not in _DECOYS and nearest < _ALIKE and min(rival, to_claim) - nearest > _CLEAR_LEAD:
        return best
    # A wrong digit changes a number, so a digit gets less benefit of the doubt.
    leeway = _CLEAR_LEAD * (1 if claimed and claimed.isdecimal() else 3)
    return claimed if to_claim < min(_UNLIKE, nearest + leeway) else None


def _dash(shape: Shape) -> str | None:
    """Bars all stretch to the same picture, so they are told apart by their length."""
    if shape.top - shape.bottom > 0.14 or shape.width < 0.25 or not 0.1 < shape.bottom < 0.4:
        return None
    return (
        "-"
        if shape.width < 0.4
        else "–"
        if shape.width < 0.56
        else "−"
        if shape.width < 0.9
        else "—"
    )


def _distance(shape: Shape, character: str) -> float:
    return min(
        (math.dist(shape.features, s.features) for s in _models(character)), default=math.inf
    )


@cache
def _models(character: str) -> list[Shape]:
    """The character in each model font, and a small letter as a small capital too."""
    cuts = [(character, 1.0)]
    if character in string.ascii_lowercase:
        cuts.append((character.upper(), 0.75))
    if character == "*":
        cuts.append(("∗", 1.0))
    return [
        shape
        for font in _model_fonts()
        for form, size in cuts
        if (number := mupdf.fz_encode_character(font, ord(form)))
        and (shape := shape_of(font, number, size))
    ]


@cache
def _model_fonts() -> list[Any]:
    fonts = [mupdf.fz_new_base14_font(name) for name in (*_TEXT_FONTS, "Symbol")]
    data, size = mupdf.ll_fz_lookup_noto_math_font()
    return [*fonts, mupdf.fz_new_font_from_memory("Math", data, size, 0, 0)]


def _blurred(grid: list[int]) -> list[int]:
    """Blurs along the rows, turns the grid and blurs again, so that stroke weight matters less."""
    for _ in range(2):
        rows = [[0, *grid[i : i + _GRID], 0] for i in range(0, _GRID * _GRID, _GRID)]
        grid = [row[i] + 2 * row[i + 1] + row[i + 2] for i in range(_GRID) for row in rows]
    return grid
