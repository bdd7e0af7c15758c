"""Tells a page without the full text from a short article, and says why it has none."""

from litsift.articles.draft import Block, Draft
from litsift.articles.errors import DocumentError
from litsift.articles.html.metadata import MetaTags, first_value
from litsift.articles.html.passages import Passage
from litsift.articles.html.phrases import phrase
from litsift.articles.records import Part
from litsift.articles.sections import part_of

_REASONS = {
    "bot check": "The page is a check for robots, not the article."
    " Open the address in a browser and save the article from there.",
    "error page": "The page is an error message, not the article."
    " Check the address and download it again.",
    "paywall": "The page asks for a subscription in place of the full text."
    " Save it again while signed in, or supply the PDF or XML.",
    "abstract": "The page has an abstract but no full text."
    " Save the full-text page, or supply the PDF or XML.",
    "needs scripts": "The page has no article text; its scripts may load the text later."
    " Save it from a browser as a complete page, or supply the PDF or XML.",
}
# In characters of body text.
_SHORT = 600
_LONGEST_TEASER = 3000
_LONGEST_PREVIEW = 20000
_LONGEST_LETTERS_LIST = 15  # references


def check_full_text(
    drafts: list[Draft], passages: list[Passage], tags: MetaTags, titles: list[str]
) -> None:
    """Raises `DocumentError` with the status `no_full_text`, the cause and the remedy."""
    if cause := _cause(drafts, passages, tags, titles):
        raise DocumentError("no_full_text", _REASONS[cause])


def _cause(drafts: list[Draft], passages: list[Passage], tags: MetaTags, titles: list[str]) -> str:
    blocks = [block for draft in drafts for block in draft.blocks]
    body = [block for block in blocks if block.kind == "body" and _part(block) != "back"]
    size = sum(len(block.text) for block in body)
    listed = sum(len(draft.references) for draft in drafts)
    cited = {link.reference for block in body for link in block.links}
    if size < _LONGEST_PREVIEW and _says("preview", [p for p in passages if p.level]):
        return "paywall"
    if len(cited) * 2 > listed or size > _LONGEST_TEASER:
        return ""
    has_abstract = any(block.kind == "abstract" for block in blocks)
    if not listed and not has_abstract and "citation_title" not in tags:
        for cause in ("bot check", "error page"):
            if _is_notice(cause, titles, passages, size):
                return cause
    # A short text is whole if it has a letter's short list, or sections past its introduction.
    has_sections = any(_part(block) in ("methods", "results", "discussion") for block in body)
    seems_whole = size >= _SHORT and (0 < listed <= _LONGEST_LETTERS_LIST or has_sections)
    if not seems_whole and _says("paywall", passages):
        return "paywall"
    is_declared_abstract = 0 < size < 1.1 * len(first_value(tags, "citation_abstract") or "")
    is_too_short_for_list = listed > _LONGEST_LETTERS_LIST and len(body) < 3
    if not seems_whole and (has_abstract or is_declared_abstract or is_too_short_for_list):
        return "abstract"
    if not size or (size < _SHORT and not listed and _is_mostly_other_text(size, passages)):
        return "needs scripts"
    return ""


def _part(block: Block) -> Part:
    return part_of(block.headings[0]) if block.headings else "other"


def _says(name: str, passages: list[Passage]) -> bool:
    wording = phrase(name)
    return any(
        len(passage.text) < 250 and "foreign" not in passage.roles and wording.search(passage.text)
        for passage in passages
    )


def _is_notice(cause: str, titles: list[str], passages: list[Passage], size: int) -> bool:
    """A letter may be called "Error in Table 2", but then it has more to say."""
    wording = phrase(cause)
    if any(phrase("salutation").match(passage.text) for passage in passages):
        return False
    if any(len(title) < 100 and wording.search(title) for title in titles):
        return True
    return size < 200 and any(wording.search(passage.text[:300]) for passage in passages[:10])


def _is_mostly_other_text(size: int, passages: list[Passage]) -> bool:
    return size < 40 or size * 3 < sum(len(passage.text) for passage in passages)
