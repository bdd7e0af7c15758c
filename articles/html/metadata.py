"""What a page says about its article, in `citation_*`, Dublin Core and PRISM tags or in print."""

import html
import re

from litsift.articles.html.markup import Element
from litsift.articles.html.passages import Passage
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.identifiers import doi_in
from litsift.articles.records import Metadata

MetaTags = dict[str, list[str]]

_TAG = re.compile(r"</?[a-z]{1,6}>")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d")
_MONTH = re.compile(r"^\d{4}[/-](\d\d?)\b|^(\d\d?)/\d{4}|^(\d\d?)/01/\d{4}")
_MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_PARTICLES = frozenset(
    {"van", "von", "de", "der", "den", "da", "del", "di", "dos", "du", "la", "le"}
)
_GROUP = re.compile(r"\b(?:group|consortium|committee|collaboration|team|investigators)\b", re.I)
_ACCESS = re.compile(r"(?:open|free|full)(?: access)?", re.IGNORECASE)
_UNUSED_TAGS = frozenset({"", "citation_reference", "citation_author_institution"})
_NOT_A_TYPE = frozenset({"text", "jour", "text.serial.journal", "other"})
_DATES = "citation_publication_date citation_date citation_cover_date prism.publicationdate"


def meta_tags(root: Element) -> MetaTags:
    """The values of every <meta>, by lower-case name."""
    tags: MetaTags = {}
    for meta in root.iter("meta"):
        name = (meta.get("name") or meta.get("property") or "").lower()
        if name not in _UNUSED_TAGS and (value := meta.get("content", "").strip()):
            name = name.replace("dcterms.", "dc.").replace("dc:", "dc.").removeprefix("bepress_")
            tags.setdefault(name, []).append(value)
    return tags


def first_value(tags: MetaTags, names: str) -> str | None:
    for name in names.split():
        if name in tags:
            return " ".join(_TAG.sub("", html.unescape(tags[name][0])).split()) or None
    return None


def find_title(passages: list[Passage], tags: MetaTags, page_title: str) -> Passage | None:
    """The heading that repeats the declared title, or else the page's first main heading."""
    declared = _letters(first_value(tags, "citation_title dc.title og:title") or page_title)
    headings = [p for p in passages if p.level and not heading_kind(p.text)]
    shown = [p for p in headings if p.roles.isdisjoint(("clutter", "foreign", "hidden", "related"))]
    repeats = [
        p for p in shown or headings if len(key := _letters(p.text)) > 10 and key[:60] in declared
    ]
    if repeats:
        return max(repeats, key=lambda p: (min(len(p.text), len(declared) // 2), -p.level))
    before_prose = passages[: next((at for at, p in enumerate(passages) if p.is_prose), None)]
    opening = [p for p in before_prose if p in shown and not _is_rubric(p)]
    return next((p for p in shown if p.level == 1), None) or min(
        opening, key=lambda p: p.level, default=None
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _is_rubric(passage: Passage) -> bool:
    return len(passage.text) < 50 and bool(phrase("rubric").fullmatch(passage.text))


def read_metadata(
    tags: MetaTags, passages: list[Passage], title: Passage | None, page_title: str
) -> Metadata:
    at = passages.index(title) if title else 0
    near_title = [p for p in passages[max(0, at - 12) : at + 8] if "foreign" not in p.roles]
    date = first_value(tags, f"{_DATES} citation_year dc.date dc.issued citation_online_date") or ""
    year = _YEAR.search(date)
    types = [*tags.get("citation_article_type", ()), *tags.get("dc.type", ())]
    return Metadata(
        title=first_value(tags, "citation_title dc.title")
        or (title.text if title else first_value(tags, "og:title") or page_title or None),
        authors=_authors(tags),
        year=int(year[0]) if year else None,
        month=_month(date),
        journal=first_value(tags, "citation_journal_title prism.publicationname"),
        journal_abbreviation=first_value(tags, "citation_journal_abbrev"),
        volume=first_value(tags, "citation_volume prism.volume"),
        issue=first_value(tags, "citation_issue prism.number"),
        first_page=first_value(tags, "citation_firstpage prism.startingpage"),
        last_page=first_value(tags, "citation_lastpage prism.endingpage"),
        doi=_doi(tags, near_title),
        pmid=first_value(tags, "citation_pmid"),
        article_type=next((kind for kind in types if kind.lower() not in _NOT_A_TYPE), None),
        headings=_rubrics(tags, near_title),
    )


def _month(date: str) -> int | None:
    if match := _MONTH.search(date):
        month = int(match[1] or match[2] or match[3])
        return month if 1 <= month <= 12 else None
    return next((n for n, name in enumerate(_MONTH_NAMES, 1) if name in date.lower()), None)


def _doi(tags: MetaTags, near_title: list[Passage]) -> str | None:
    names = ("citation_doi", "prism.doi", "publication_doi", "doi", "dc.identifier")
    declared = [value for name in names for value in tags.get(name, ())]
    printed = [p.text for p in near_title if not p.is_prose and "related" not in p.roles]
    for text in declared + [text for text in printed if re.match(r"(?i)doi|https?://", text)]:
        if doi := doi_in(text):
            return doi
    return None


def _authors(tags: MetaTags) -> tuple[str, ...]:
    names = tags.get("citation_author") or tags.get("dc.creator") or tags.get("dc.contributor")
    if not names:
        listed = first_value(tags, "citation_authors") or ""
        names = listed.split(";" if ";" in listed else ",")
    return tuple(dict.fromkeys(_surname_first(name) for name in names if name.strip()))


def _surname_first(name: str) -> str:
    words = html.unescape(name).split()
    if re.search(r", (?:Jr|II|III)\.?$", name) and name.count(",") == 1:
        words = html.unescape(name).partition(",")[0].split()
    elif "," in name or len(words) < 2 or _GROUP.search(name):
        return " ".join(words)
    if words[-1].isupper() and len(words[-1]) <= 3 and not words[0].isupper():  # "Okafor NK"
        return f"{' '.join(words[:-1])}, {words[-1]}"
    cut = len(words) - 1 - (words[-1] in ("Jr", "Jr.") and len(words) > 2)
    while cut > 1 and words[cut - 1].lower() in _PARTICLES:
        cut -= 1
    return f"{' '.join(words[cut:])}, {' '.join(words[:cut])}"


def _rubrics(tags: MetaTags, near_title: list[Passage]) -> tuple[str, ...]:
    names = ("citation_section", "prism.section", "dc.type.articletype")
    rubrics = [html.unescape(value) for name in names for value in tags.get(name, ())]
    for passage in near_title:
        if "related" in passage.roles:
            continue
        if "rubric" in passage.roles and len(passage.text) < 60:
            rubrics.append(passage.text)
        elif "clutter" not in passage.roles:
            opening = re.split(r" ?[•|·]", passage.text[:60])[0]
            rubrics += [opening] if phrase("rubric").fullmatch(opening) else []
    return tuple(rubric for rubric in dict.fromkeys(rubrics) if not _ACCESS.fullmatch(rubric))
