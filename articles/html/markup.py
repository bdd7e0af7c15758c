"""A page in UTF-8 as a tree, mended where the parser would otherwise lose part of it."""

import re
from collections import Counter
from itertools import groupby

from lxml import etree

from litsift.articles.errors import DocumentError

Element = etree._Element

_PARSER_DEPTH = 2048  # libxml2 stops reading here
# The parser drops what follows </html>, and nests what follows <wbr>.
_HARMFUL_TAGS = re.compile(rb"<(?:/html|/body|wbr|plaintext)\b[^<>]{0,20}>", re.IGNORECASE)
# Left open, each of these turns the rest of the page into its own text.
_RAW_TEXT_TAGS = ("title", "script", "style", "textarea", "iframe", "xmp", "noembed", "noframes")
_STYLING_TAGS = re.compile(
    rb"</?(?:font|span|[biu]|em|strong|small|center)\b[^<>]*>", re.IGNORECASE
)
_INLINE_TAGS = ("a", "b", "strong", "sup", "sub", "button", "math")
_ANCHOR = re.compile(rb"<a\s[^<>]*\bname=[^<>]*>", re.IGNORECASE)


def parse(page: bytes, max_depth: int) -> Element:
    """Raises `DocumentError` if elements nest deeper than `max_depth`."""
    page = _HARMFUL_TAGS.sub(b"", page.replace(b"\0", b""))
    root = _tree(page)
    for _ in _RAW_TEXT_TAGS:
        mended = _without_open_end(page, root)
        if mended is None:
            break
        page, root = mended, _tree(mended)
    if _deeper_than(root, max_depth):
        # Old pages open <font> or <a name> in every paragraph and never close it.
        root = _tree(_ANCHOR.sub(rb"\g<0></a>", _STYLING_TAGS.sub(b"", page)))
        if _deeper_than(root, max_depth):
            raise _too_deep(max_depth)
    _disarm_unclosed(root)
    return root


def _disarm_unclosed(root: Element) -> None:
    """A link, superscript or formula that holds paragraph after paragraph was never closed."""
    holders: Counter[Element] = Counter()
    for _, siblings in groupby(root.iter("p"), Element.getparent):
        first, *others = siblings
        for holder in first.iterancestors(*_INLINE_TAGS):
            holders[holder] += 1 + len(others)
    for holder, paragraphs in holders.items():
        if paragraphs > 1:
            holder.tag = "span"


def text_of(element: Element) -> str:
    """All the text within an element, with single spaces."""
    text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    return " ".join(text.split())


def _tree(page: bytes) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, collect_ids=False, remove_comments=True, remove_pis=True
    )
    root: Element | None = etree.fromstring(page or b" ", parser)
    return etree.Element("html") if root is None else root


def _without_open_end(page: bytes, root: Element) -> bytes | None:
    """The page without the unclosed comment or tag that swallowed its end, if there is one."""
    last = root
    while len(last):
        last = last[-1]
    if last.tag not in _RAW_TEXT_TAGS or last.tail:
        closed = page.rfind(b"-->") + 1
        if page.find(b"<!--", closed) < 0:
            return None
        return page[:closed] + page[closed:].replace(b"<!--", b"")
    tag = last.tag.encode()
    end_tag = re.match(rb".*</" + tag, page, re.IGNORECASE | re.DOTALL)
    closed = end_tag.end() if end_tag else 0
    rest, count = re.subn(rb"<%b(?=[\s>])" % tag, b"<meta", page[closed:], flags=re.IGNORECASE)
    return page[:closed] + rest if count else None


def _deeper_than(root: Element, max_depth: int) -> bool:
    return bool(root.xpath("boolean(" + "/*" * min(max_depth + 1, _PARSER_DEPTH - 1) + ")"))


def _too_deep(max_depth: int) -> DocumentError:
    if max_depth < _PARSER_DEPTH - 1:
        reason = f"Its elements nest more than {max_depth} deep. Raise --max-depth to read it."
    else:
        reason = (
            f"Its elements nest about {_PARSER_DEPTH} deep or more, which no --max-depth allows."
            " Open the page in a browser and save it again."
        )
    return DocumentError("too_large", reason)
