"""TeX formulas as lines of text in which every number and sign stands once."""

import html.entities
import re
from collections.abc import Iterator
from functools import cache

from litsift.articles.typography import exponent, lowered
from litsift.articles.word_lists import data_lines

_TOKEN = re.compile(
    r"\\begin\{array\} ?\{(?:[^{}]|\{[^{}]*\}){0,40}\}"
    r"|\\(?:begin|end|label|tag|[hv]space)\*?\{[^{}]*\}|\\[A-Za-z]+|\\.|.",
    re.DOTALL,
)
_CHARACTERS = {"-": "−", "~": " ", "&": " ", "$": ""}
_DEEPEST = 50


def tex_text(source: str) -> str:
    # Some publishers wrap each formula in a whole document.
    body = source.rpartition(r"\begin{document}")[2].replace("{,}", ",")
    tokens = iter(_TOKEN.findall(body))
    return " ".join(_group(tokens, 0).split())


def _group(tokens: Iterator[str], depth: int) -> str:
    parts: list[str] = []
    for token in tokens:
        if token == "}" and depth:
            break
        if token == "^":
            parts.append(exponent(_argument(tokens, depth)))
        elif token == "_":
            parts.append(lowered(_argument(tokens, depth)))
        else:
            parts.append(_term(token, tokens, depth))
    return "".join(parts)


def _argument(tokens: Iterator[str], depth: int) -> str:
    for token in tokens:
        if not token.isspace() and (text := _term(token, tokens, depth + 1)):
            return text
        if token == "{":
            break
    return ""


def _term(token: str, tokens: Iterator[str], depth: int) -> str:
    if depth < _DEEPEST:
        if token == "{":
            return _group(tokens, depth + 1)
        if token in (r"\frac", r"\dfrac", r"\tfrac"):
            return (
                f" {_bracketed(_argument(tokens, depth))}/{_bracketed(_argument(tokens, depth))} "
            )
        if token == r"\sqrt":
            return "√" + _bracketed(_argument(tokens, depth))
    if token[0] != "\\":
        return _CHARACTERS.get(token, token)
    name = token[1:]
    if name.endswith("}") and len(name) > 1:
        return " "
    if not name.isalpha():
        return {"!": "", "%": "%", "{": "{", "}": "}", "_": "_", "|": "|"}.get(name, " ")
    return named_symbol(name) if name in _symbols() else named_symbol(name) or f" {name} "


def _bracketed(term: str) -> str:
    return f"({term.strip()})" if re.search(r"[^\w.]", term.strip()) else term.strip()


def named_symbol(name: str) -> str:
    """The character that TeX, HTML or a picture's file name calls `name`; else nothing."""
    if name in _symbols():
        return _symbols()[name]
    return html.entities.html5.get(name.removeprefix("var").removeprefix("up") + ";", "")


@cache
def _symbols() -> dict[str, str]:
    rows = (line.split("\t") for line in data_lines("litsift.articles", "symbols.tsv"))
    return {name: symbol for symbol, names in rows for name in names.split()}
