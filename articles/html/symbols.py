"""Signs and numbers that a page gives as formulas, as pictures or in the Symbol font."""

import re
import unicodedata

from lxml import etree

from litsift.articles.html.markup import Element, text_of
from litsift.articles.mathml import math_text
from litsift.articles.records import UNKNOWN_GLYPH
from litsift.articles.tex import named_symbol, tex_text

MATH_TAGS = ("math", "mml:math", "m:math")

# Single dollars count only around TeX's own signs, since "$5 to $10" is money.
_TEX = re.compile(
    r"\\\((?:(?!\\[()]).)*\\\)|\\\[(?:(?!\\[\[\]]).)*\\\]|\$\$[^$]+\$\$|\$(?=[^$]*[\\^_=<>])[^$]+\$(?!\d)",
    re.DOTALL,
)
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnpqrstuwxyzDFGLPQSWY-£³´»¹¥®×",
    "αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩΨ−≤≥×≈≠∞→·",
)
_NOT_A_LETTER = re.compile(r"[^A-Za-z]")


def formula_text(formula: Element) -> str:
    """One of a formula's renderings. Pages often hold three: drawn, MathML and TeX."""
    if formula.tag == "script":
        drawn = formula.getprevious()
        was_drawn = drawn is not None and _is_drawn_formula(drawn)
        return "" if was_drawn else _script_text(formula)
    text = _source_text(formula) or with_tex_read(text_of(formula))
    if not text:
        picture = next(formula.iter("img"), None)
        text = "" if picture is None else _alt_text(picture) or UNKNOWN_GLYPH
    return text if formula.tag != "div" and formula.get("display") != "block" else f" {text} "


def hidden_formula_text(element: Element, before: str) -> str:
    """MathML that is hidden behind a picture of it, unless the text `before` has just given it."""
    text = _mathml_text(element)
    return "" if _squeezed(before).endswith(_squeezed(text)) else text


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))) or text.strip()[-1:]


def _mathml_text(element: Element) -> str:
    math = next(element.iter(*MATH_TAGS), None)
    return "" if math is None else math_text(math)


def _source_text(formula: Element) -> str:
    if text := _mathml_text(formula):
        return text
    for part in formula.iter():
        if markup := part.get("data-mathml"):
            return _mathml_source_text(markup)
        if part.tag == "script" and (text := _script_text(part)):
            return text
    script = formula.getnext()
    return _script_text(script) if script is not None and _is_drawn_formula(formula) else ""


def _is_drawn_formula(element: Element) -> bool:
    names = element.get("class", "")
    return ("MathJax" in names or "mjx-" in names) and "Preview" not in names


def _script_text(script: Element) -> str:
    kind = script.get("type", "") if script.tag == "script" else ""
    if kind.startswith("math/tex"):
        return tex_text(script.text or "")
    return _mathml_source_text(script.text or "") if kind.startswith("math/mml") else ""


def _mathml_source_text(markup: str) -> str:
    root = etree.fromstring(f"<p>{markup}".encode(), etree.HTMLParser(encoding="utf-8"))
    return _mathml_text(root)


def with_tex_read(text: str) -> str:
    """Text in which the TeX that was left for the browser to draw has become plain."""
    return _TEX.sub(lambda match: tex_text(match[0]), text)


def image_text(picture: Element, before: str) -> str:
    """The sign that a picture within a line stands for. Beside a number it is never just lost."""
    parent = picture.getparent()
    if parent is not None and parent.tag == "a":
        return ""
    after = (picture.tail or "").lstrip()
    if not before and not after:
        return ""
    touches_number = after[:1].isdigit() or before.rstrip()[-1:].isdigit()
    return _alt_text(picture) or (UNKNOWN_GLYPH if touches_number and after else "")


def _alt_text(picture: Element) -> str:
    alt = picture.get("alt", "").strip()
    if "\\" in alt or alt.startswith("$"):
        return tex_text(alt)
    if 0 < len(alt) < 3 and not (alt.isascii() and alt.isalpha()):
        return alt
    file_name = picture.get("src", "").rpartition("/")[2].partition(".")[0]
    by_file_name = named_symbol(file_name) if file_name.isalpha() and not alt else ""
    return named_symbol(_NOT_A_LETTER.sub("", alt)) if alt != "image" and alt else by_file_name


def symbol_font(text: str) -> str:
    """What a browser shows for text in `<font face="Symbol">`, where "m" is μ and "£" is ≤."""
    return text.translate(_SYMBOL_FONT)
