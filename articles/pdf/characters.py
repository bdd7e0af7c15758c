"""Tidies the characters of one line: accents, degree signs, soft hyphens and spaces."""

import re
import unicodedata

SEAM = "\0"  # stands between the spans of a line while its text is tidied

_COMBINING = dict(
    zip(
        "´`¨ˆ˜ˇ˘˚˙˝¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0307\u030b\u0327\u0328",
        strict=True,
    )
)
_LETTER = r"[^\W\d_ˆˇ]"
_LOOSE_ACCENT = re.compile(rf"({_LETTER}?)(\0?)([{''.join(_COMBINING)}])(\0?)({_LETTER}?)")
_ANY_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
# A narrow accent leaves a gap that MuPDF takes for a space. These seldom end a word.
_SPACE_AFTER_ACCENT = re.compile(r"(?<=[A-Za-z\0])([¨ˆ˜ˇ˘¸]\0?) (?=\0?[a-z])")
_USUAL_BASES = {"ˇ": "cszrCSZR", "¸": "csCS", "˜": "naoNAO", "˘": "gaGA"}
_RING_AS_DEGREE = re.compile(r"(?<=\d)(\0?)[˚◦∘]|[˚◦∘](?=\0?[CF]\b)")
_SOFT_HYPHEN_AS_SIGN = re.compile(r"(?<![-‐–/.])(?<![-‐–/.]\0)\xad(?=\0?\d)|(?<=\d)\xad")
_SOFT_HYPHEN_INSIDE = re.compile(r"\xad(?=.*[^\0 ])")
_NEGATED = re.compile("\u0338([\0 ]{0,2})([=∈≡])")
_ODD = re.compile(
    "[\x01-\x1f\x7f-\xa0\u2000-\u200f\u2028-\u202f\u205f\u2060\u3000\ufeff\ufb00-\ufb06]"
)
_UNTIDY = re.compile("[^\0 -_a-~à-ÿα-ω–—‘’“”±×−≤≥°·⁰-⁹¹²³]")  # all but what is common and fine
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
# Some publishers set a caption's label so wide that its letters are read as words.
_SPACED_LABEL = re.compile(
    r"(?i:f~i~g(?:~u~r~[ea]|~\.)?|t~a~b~l~[ea])(?=~(?:\d|[IVX]+\b))".replace("~", r"[\0 ]{0,3}")
)
_SPACES = re.compile(r" (?:\0? )+|^(?:\0? )+")


def tidy(text: str) -> str:
    """The line's text as a person reads it. Every `SEAM` stays."""
    if not (text.isascii() and text.replace(SEAM, "").isprintable()) and _UNTIDY.search(text):
        text = _ODD.sub(_ordinary, text)
        if "\xad" in text:
            # At the end of a line it stays, to show that the word was broken there.
            text = _SOFT_HYPHEN_INSIDE.sub("", _SOFT_HYPHEN_AS_SIGN.sub("-", text))
        text = _RING_AS_DEGREE.sub(r"\1°", text)
        if _ANY_ACCENT.search(text):
            text = _LOOSE_ACCENT.sub(_with_accent, _SPACE_AFTER_ACCENT.sub(r"\1", text))
        if "\u0338" in text:  # TeX draws the stroke before the sign that it negates
            text = _NEGATED.sub("\\1\\2\u0338", text)
        text = unicodedata.normalize("NFC", text)
    if "  " in text or " \0 " in text or text.startswith((" ", "\0")):
        text = _SPACES.sub(_one_space, text)
    if text.startswith(("F ", "T ", "F\0", "T\0")) and (label := _SPACED_LABEL.match(text)):
        text = label[0].replace(" ", "") + text[label.end() :]
    if text.endswith((" ", SEAM)):
        kept = text.rstrip(" " + SEAM)
        text = kept + SEAM * text.count(SEAM, len(kept))
    return text


def _ordinary(match: re.Match[str]) -> str:
    if match[0] >= "\ufb00" and match[0] not in _INVISIBLE:
        return unicodedata.normalize("NFKC", match[0])
    return "" if match[0] in _INVISIBLE else " "


def _one_space(match: re.Match[str]) -> str:
    return " " * bool(match.start()) + SEAM * match[0].count(SEAM)


def _with_accent(match: re.Match[str]) -> str:
    """Puts an accent that was drawn by itself on its letter: TeX draws it before, others after."""
    before, left, accent, right, after = match.groups()
    following = match.string[match.end() : match.end() + 1]
    is_apostrophe = accent in "´`" and after == "s" and not following.isalpha()
    if is_apostrophe or (accent == "`" and not before):
        return match[0]
    usual = _USUAL_BASES.get(accent, "aeiouyıAEIOU")
    on_before, on_after = _accented(before, accent), _accented(after, accent)
    prefers_after = after == "ı" or (after in usual and before not in usual)
    if on_after and (prefers_after or not on_before):
        return before + left + right + on_after
    return on_before + left + right + after if on_before else match[0]


def _accented(letter: str, accent: str) -> str:
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return composed if letter and len(composed) == 1 else ""
