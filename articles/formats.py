"""Tells a file's format from its content, since names in dumps cannot be trusted."""

import codecs
import re

from litsift.articles.errors import DocumentError
from litsift.articles.records import Format

_HEAD_BYTES = 65536
_USUAL_HEAD_BYTES = 2048
_PROLOG = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:>|\Z)", re.DOTALL)
_FIRST_ELEMENT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)")
_JATS_PARTS = re.compile(r"<(?:[\w.-]+:)?(?:front|article-meta|journal-meta|sec|ref-list)[\s/>]")
_ARTICLE_META = re.compile(r"<(?:[\w.-]+:)?article-meta[\s/>]")
_JATS_ROOTS = {"article", "pmc-articleset", "oai-pmh"}
_HTML_PARTS = re.compile(r"<(?:!doctype\s+html|html|head|body|div|p|h1|meta)[\s>]", re.IGNORECASE)


def detect_format(data: bytes) -> Format:
    """Raises `DocumentError` for anything but PDF, HTML and JATS."""
    head = data[:_HEAD_BYTES]
    if not head.strip():
        raise DocumentError("unreadable", "The file is empty. Download it again.")
    before_pdf, pdf_mark, _ = head[:1024].partition(b"%PDF-")
    if pdf_mark and b"<html" not in before_pdf.lower():
        return "pdf"
    markup, root = _markup_and_root(head[:_USUAL_HEAD_BYTES])
    if root in _JATS_ROOTS and _JATS_PARTS.search(markup):
        return "jats"
    markup, root = _markup_and_root(head)
    if root in _JATS_ROOTS and (_JATS_PARTS.search(markup) or _declares_xml(head)):
        return "jats"
    if root != "html" and _declares_xml(head) and _ARTICLE_META.search(markup):
        return "jats"  # inside some other service's wrapper
    if root == "html" or (_HTML_PARTS.search(markup) and not _declares_xml(head)):
        return "html"
    if root and _declares_xml(head):
        cause = f"The file is XML with the root <{root}>, not a JATS article."
    else:
        cause = "The file is not PDF, HTML or JATS XML."
    raise DocumentError("unsupported", f"{cause} Supply the article in one of those formats.")


def _markup_and_root(head: bytes) -> tuple[str, str]:
    markup = _PROLOG.sub("", _as_text(head))
    first = _FIRST_ELEMENT.search(markup)
    return markup, first[1].lower() if first else ""


def _as_text(head: bytes) -> str:
    # Tag names are ASCII, so dropping NULs reads UTF-16 and UTF-32 in either byte order.
    return head.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"").decode("latin-1")


def _declares_xml(head: bytes) -> bool:
    return "<?xml" in _as_text(head[:256])
