"""Bytes to a tree, with nothing fetched, nothing expanded and nothing dropped in silence.

The DOCTYPE is cut out and named entities are replaced before the parser sees the text, so there
is no DTD to fetch and no entity left to expand.
"""

import codecs
import re
from functools import cache, lru_cache
from html.entities import html5

from lxml import etree

from litsift.articles.errors import DocumentError
from litsift.articles.records import UNKNOWN_GLYPH
from litsift.articles.word_lists import data_lines

Element = etree._Element

_SIGNATURES = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"<\0\0\0", "utf-32-le"),
    (b"\0\0\0<", "utf-32-be"),
    (b"<\0", "utf-16-le"),
    (b"\0<", "utf-16-be"),
)
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]{0,80}encoding ?= ?[\"']([\w.-]{1,40})")
_QUOTED = r"\"[^\"]*+\"|'[^']*+'"
_PROLOG = re.compile(
    rf"(?:[\s\ufeff]++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:{_QUOTED}|[^\[>\"']++)*+"
    rf"(?:\[(?:<!--.*?(?:-->|\Z)|{_QUOTED}|[^\]\"'])*+\])?\s*+>)*+",
    re.DOTALL,
)
_ROOT_TAG = re.compile(r"<([\w:.-]+)")
# Only entities that stand for a few plain characters are honoured.
_PLAIN_ENTITY = re.compile(r"<!ENTITY\s+([\w.-]+)\s+([\"'])((?:[^\"'&<%]|&#\w{1,8};){0,80})\2")
_UNUSUAL_AMPERSAND = re.compile(r"&(?!#\w+;|(?:amp|lt|gt|quot|apos);)(?:([A-Za-z][\w.-]{0,40});)?")
_NAMED_ENTITY = re.compile(rb"&(?!#|(?:amp|lt|gt|quot|apos);)")
_CDATA = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
_BARE_LESS_THAN = re.compile(r"<(?=[\s\d=.−-])")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f]|&#(?:x0*1?[0-8bBeEfF]|0*(?:[0-8]|1[124-9]|2\d));")
_DEEPEST_PARSED = 2000


def parse(data: bytes, max_depth: int) -> tuple[Element, list[str]]:
    """The root element, and warnings about whatever had to be repaired."""
    warnings: list[str] = []
    root = _parse_if_plain(data)
    if root is None:
        root = _parse_with_repairs(_decode(data, warnings), warnings)
    if _deeper_than(min(max_depth, _DEEPEST_PARSED))(root):
        raise too_deep(min(max_depth, _DEEPEST_PARSED))
    return root, warnings


def _parse_if_plain(data: bytes) -> Element | None:
    """Most files are sound UTF-8 without named entities, and need not be decoded here."""
    head = data[:4096].decode("latin-1")
    prolog = _PROLOG.match(head)
    if not prolog or not _ROOT_TAG.match(head, prolog.end()) or _NAMED_ENTITY.search(data):
        return None
    return _parse_markup(data[prolog.end() :])[0]


def _parse_with_repairs(text: str, warnings: list[str]) -> Element:
    prolog = _PROLOG.match(text)
    root_tag = _ROOT_TAG.match(text, prolog.end()) if prolog else None
    if not prolog or not root_tag:
        raise _damaged("it does not begin with an element")
    # Line ends are kept, so that an error names the file's own line.
    markup = "\n" * prolog[0].count("\n") + text[prolog.end() :]
    markup = _replace_entities(markup, prolog[0], warnings)
    root, error = _parse_markup(markup.encode("utf-8", "replace"))
    if root is not None:
        return root
    if "Excessive depth" in error:
        raise too_deep(_DEEPEST_PARSED)
    if not re.search(rf"</{re.escape(root_tag[1])}\s*>", markup):
        raise DocumentError(
            "unreadable", "The XML is cut off before the article ends. Download it again."
        )
    warnings.append(f"The XML is not well-formed and was repaired ({error}).")
    markup = _CONTROL.sub(UNKNOWN_GLYPH, markup.rstrip("\0").replace("\f", " "))
    root, error = _parse_markup(_BARE_LESS_THAN.sub("&lt;", markup).encode("utf-8", "replace"))
    if root is None:
        raise _damaged(error)
    return root


def too_deep(max_depth: int) -> DocumentError:
    return DocumentError(
        "too_large",
        f"Its elements are nested more than {max_depth} deep, which no article needs."
        " If the file is sound, raise --max-depth.",
    )


def _damaged(cause: str) -> DocumentError:
    return DocumentError("unreadable", f"The XML is damaged ({cause}). Download it again.")


def _decode(data: bytes, warnings: list[str]) -> str:
    for signature, encoding in _SIGNATURES:
        if data.startswith(signature):
            return data.decode(encoding, "replace")
    try:
        # Whatever is declared: text in another encoding is hardly ever valid UTF-8.
        return data.decode("utf-8")
    except UnicodeDecodeError:
        declared = _DECLARED_ENCODING.search(data, 0, 200)
    try:
        encoding = codecs.lookup(declared[1].decode()).name if declared else "utf-8"
        if encoding not in ("utf-8", "ascii") and not encoding.startswith(("utf-16", "utf-32")):
            # What is declared as Latin-1 often has Windows' dashes and quotation marks.
            return data.decode("cp1252" if encoding == "iso8859-1" else encoding, "replace")
    except (LookupError, UnicodeError):
        pass
    if data.decode("utf-8", "ignore").isascii():
        warnings.append("The file is not in the encoding that it declares; read as Windows-1252.")
        return data.decode("cp1252", "replace")
    warnings.append(f"Some bytes are not valid UTF-8 and are shown as {UNKNOWN_GLYPH}.")
    return data.decode("utf-8", "replace")


def _replace_entities(markup: str, prolog: str, warnings: list[str]) -> str:
    declared = {name: value for name, _, value in _PLAIN_ENTITY.findall(prolog)}
    unknown: dict[str, None] = {}

    def replacement(match: re.Match[str]) -> str:
        name = match[1]
        if not name:
            return "&amp;"
        if name in declared:
            return str(declared[name])
        characters = _named_characters().get(name.removeprefix("b."))
        if not characters:
            unknown[f"&{name};"] = None
        return "".join(f"&#{ord(character)};" for character in characters or UNKNOWN_GLYPH)

    pieces = _CDATA.split(markup)
    pieces[::2] = [_UNUSUAL_AMPERSAND.sub(replacement, piece) for piece in pieces[::2]]
    if unknown:
        names = ", ".join(list(unknown)[:5])
        warnings.append(f"Entities were not expanded and are shown as {UNKNOWN_GLYPH}: {names}")
    return "".join(pieces)


@cache
def _named_characters() -> dict[str, str]:
    characters = {name.rstrip(";"): value for name, value in html5.items()}
    for name, letter in map(str.split, data_lines("litsift.articles", "greek_entities.txt")):
        characters |= {f"{name}gr": letter, f"{name.upper()}gr": letter.upper()}
    return characters


def _parse_markup(markup: bytes) -> tuple[Element | None, str]:
    """The tree, or the first fatal error. Lesser ones, like an undeclared prefix, lose nothing."""
    parser = etree.XMLParser(
        encoding="utf-8",
        recover=True,
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(markup, parser)
    except etree.XMLSyntaxError as error:
        return None, str(error)
    for entry in parser.error_log:
        if entry.level_name == "FATAL" or "ENCODING" in entry.type_name:
            return None, f"line {entry.line}: {entry.message.strip()}"
    return root, "" if root is not None else "it holds no element"


@lru_cache(maxsize=4)
def _deeper_than(depth: int) -> etree.XPath:
    return etree.XPath(f"boolean({'/*' * (depth + 1)})")
