"""Reads a JATS or NLM file: finds its articles and replies, and makes a draft of each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from litsift.articles.draft import Block, Draft
from litsift.articles.errors import DocumentError
from litsift.articles.jats.body import BodyReader
from litsift.articles.jats.inline import text_of
from litsift.articles.jats.metadata import front_matter, read_metadata, read_related
from litsift.articles.jats.parsing import Element, parse, too_deep
from litsift.articles.jats.reference_list import read_citation, read_references
from litsift.articles.mathml import local_name
from litsift.articles.options import ReadOptions
from litsift.articles.records import Metadata

NO_BODY_WARNING = "The file has no full text for this article."

_PEER_REVIEW_TYPE = re.compile(r"report$|review-doc|peer-review|decision|author-comment|assessment")
_PEER_REVIEW_TITLE = re.compile(r"decision letter|peer review|reviewer|referee", re.IGNORECASE)
# Blurbs for the table of contents, which repeat the abstract or are the editor's words.
_BLURBS = frozenset({"toc", "teaser", "precis", "web-summary", "toc-graphic", "graphical"})
_ONLY_AS_PDF = re.compile(r"(?:the )?full[ -]text .{0,60}available .{0,40}PDF", re.IGNORECASE)
_PARTS = ("body", "back", "floats-group", "floats-wrap")


def read(data: bytes, options: ReadOptions) -> list[Draft]:
    """One draft for each article in the file, and one for each reply printed with it."""
    root, warnings = parse(data, options.max_depth)
    try:
        drafts = [draft for article in _articles(root) for draft in _drafts(article, None)]
    except RecursionError:
        raise too_deep(ReadOptions().max_depth) from None
    if all(NO_BODY_WARNING in draft.warnings for draft in drafts):
        raise DocumentError(
            "no_full_text",
            "The XML has no body text, at most a title and an abstract."
            " Supply the full-text XML, or the PDF.",
        )
    return [replace(draft, warnings=(*warnings, *draft.warnings)) for draft in drafts]


def _articles(root: Element) -> Iterator[Element]:
    """The articles inside any wrapper, without the namespace that OAI-PMH gives them."""
    if local_name(root) != "article":
        for child in root:
            yield from _articles(child)
        return
    if root.tag != "article":
        for element in root.iter("*"):
            element.tag = local_name(element)
    yield root


def _drafts(article: Element, parent: Metadata | None) -> Iterator[Draft]:
    metadata = read_metadata(article, parent)
    version = _english_version(article)
    if version is not article:
        metadata = replace(metadata, title=read_metadata(version).title or metadata.title)
    attached = [part for part in _attached(version) or _attached(article) if not _is_version(part)]
    reviews = list(filter(_is_peer_review, attached))
    if reviews:
        # Beside a decision letter, a "reply" answers the reviewers and not another article.
        reviews += [part for part in attached if _is_reply(part) and part not in reviews]
    draft = _draft(version, metadata, original=article)
    if reviews:
        warning = f"Peer-review documents attached to the article were not read: {len(reviews)}."
        draft = replace(draft, warnings=(*draft.warnings, warning))
    yield draft
    for part in attached:
        if part not in reviews:
            yield from _drafts(part, metadata)


def _attached(article: Element) -> list[Element]:
    return list(article.iterchildren("sub-article", "response"))


def _is_version(part: Element) -> bool:
    return part.get("article-type") == "translation"


def _is_reply(part: Element) -> bool:
    return part.tag == "response" or part.get("article-type") in ("reply", "response")


def _english_version(article: Element) -> Element:
    """An article is read once, and in English if it can be: the models know no other language."""
    for part in filter(_is_version, _attached(article)):
        language = part.get("{http://www.w3.org/XML/1998/namespace}lang", "")
        if language.lower().startswith("en") and part.find("body//p") is not None:
            return part
    return article


def _is_peer_review(part: Element) -> bool:
    kind = part.get("article-type") or part.get("response-type") or ""
    title = text_of(front_matter(part).find("title-group/article-title"))
    is_review = _PEER_REVIEW_TYPE.search(kind) and kind not in ("case-report", "brief-report")
    return bool(is_review or _PEER_REVIEW_TITLE.match(title))


def _draft(article: Element, metadata: Metadata, original: Element) -> Draft:
    front = front_matter(article)
    parts = list(article.iterchildren(*_PARTS))
    references, targets = read_references(_refs(article, parts))
    reader = BodyReader(targets)
    for abstract in front.iterchildren("abstract", "trans-abstract"):
        if abstract.get("abstract-type") not in _BLURBS:
            reader.read(abstract, "abstract")
    # A meeting abstract, set as a sub-article, is whole without a body.
    has_text = bool(reader.blocks) and article.tag == "sub-article"
    for part in parts:
        count = len(reader.blocks)
        for child in part:
            is_note = part.tag == "back" and child.tag == "notes"
            reader.read(child, headings=("Notes",) if is_note else ())
        if part.tag == "body":
            has_text |= reader.ocr or _is_full_text(reader.blocks[count:])
    warnings = [] if has_text else [NO_BODY_WARNING]
    if reader.picture_tables:
        warnings.append(f"Tables that are only images were not read: {reader.picture_tables}.")
    fronts = dict.fromkeys([front_matter(original), front])
    return Draft(
        format="jats",
        metadata=metadata,
        blocks=tuple(reader.blocks),
        references=tuple(references or reader.scanned_references),
        related=tuple(link for part in (*fronts, *parts) for link in read_related(part)),
        notes=(*_front_notes(article, front), *reader.notes),
        ocr=reader.ocr,
        warnings=tuple(warnings),
    )


def _is_full_text(body: list[Block]) -> bool:
    """Not only captions, nor the archive's notice that the text is in a PDF."""
    prose = [block.text for block in body if block.kind != "caption"]
    return bool(prose) and not (len(prose) <= 3 and _ONLY_AS_PDF.match(prose[0]))


def _refs(article: Element, parts: list[Element]) -> list[Element]:
    """The article's own list. A reply or translation without one shares the list it links to."""
    own = [ref for part in parts for ref in part.iter("ref")]
    if own or article.tag == "article":
        return own
    cited = {rid for xref in article.iter("xref") for rid in xref.get("rid", "").split()}
    for ref_list in article.getroottree().iter("ref-list"):
        refs = list(ref_list.iter("ref"))
        if any(ref.get("id") in cited for ref in refs):
            return refs
    return []


def _front_notes(article: Element, front: Element) -> Iterator[str]:
    """Reviewed products and notes on the title, where a commentary may name its subject."""
    for product in front.iterchildren("product"):
        yield read_citation(product).text
    for holder in (
        *front.iterchildren("author-notes", "title-group"),
        *article.iterfind("front/notes"),
    ):
        yield from filter(None, map(text_of, holder.iter("p")))
