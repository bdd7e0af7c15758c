"""A page's text as a tree, mended where the parser would otherwise lose part of it."""

import re

from lxml import etree

from litsift.articles.errors import DocumentError

Element = etree._Element

_PARSER_DEPTH = 2048  # libxml2 stops reading here
# The parser drops what follows </html>, and nests what follows <wbr>.
_HARMFUL_TAGS = re.compile(r"<(?:/html|/body|wbr)\b[^<>]{0,20}>", re.IGNORECASE)
# Left open, each of these turns the rest of the page into its own text.
_RAW_TEXT_TAGS = ("title", "script", "style", "textarea", "iframe", "xmp", "noembed", "noframes")
_STYLING_TAGS = re.compile(r"</?(?:font|span|[biu]|em|strong|small|center)\b[^<>]*>", re.IGNORECASE)
_ANCHOR = re.compile(r"<a\s[^<>]*\bname=[^<>]*>", re.IGNORECASE)


def parse(text: str, max_depth: int) -> Element:
    """Raises `DocumentError` if elements nest deeper than `max_depth`."""
    text = _HARMFUL_TAGS.sub("", text.replace("\0", ""))
    root = _tree(text)
    for _ in _RAW_TEXT_TAGS:
        mended = _without_open_end(text, root)
        if mended is None:
            break
        text, root = mended, _tree(mended)
    if _deeper_than(root, max_depth):
        # Old pages open <font> or <a name> in every paragraph and never close it.
        root = _tree(_ANCHOR.sub(r"\g<0></a>", _STYLING_TAGS.sub("", text)))
        if _deeper_than(root, max_depth):
            raise _too_deep(max_depth)
    return root


def text_of(element: Element) -> str:
    """All the text within an element, with single spaces."""
    text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    return " ".join(text.split())


def _tree(text: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, collect_ids=False, remove_comments=True, remove_pis=True
    )
    root: Element | None = etree.fromstring(text.encode("utf-8", "replace") or b" ", parser)
    return etree.Element("html") if root is None else root


def _without_open_end(text: str, root: Element) -> str | None:
    """The page without the unclosed comment or tag that swallowed its end, if there is one."""
    last = root
    while len(last):
        last = last[-1]
    if last.tag not in _RAW_TEXT_TAGS or last.tail:
        start = text.rfind("<!--")
        if start < 0 or text.find("-->", start) >= 0:
            return None
        closed = text.rfind("-->") + 1
        return text[:closed] + text[closed:].replace("<!--", "")
    ends = re.finditer(f"</{last.tag}", text, re.IGNORECASE)
    closed = max((match.end() for match in ends), default=0)
    rest, count = re.subn(f"<{last.tag}(?=[\\s>])", "<meta", text[closed:], flags=re.IGNORECASE)
    return text[:closed] + rest if count else None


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
