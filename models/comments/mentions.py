"""Where the text speaks of each earlier article: by a citation mark, by name, or written out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from litsift.articles.records import Article, Metadata, Reference, Sentence
from litsift.articles.references import parse_reference
from litsift.models.comments.identity import same_article
from litsift.models.comments.statements import PAGE_NUMBER, in_same_volume, quoted_title
from litsift.models.comments.wording import plain, says
from litsift.models.comments.words import name_key, words

_BRACKETED = re.compile(r"\([^()]{0,400}\)|\[[^\[\]]{0,400}\]")
_ASIDE = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]{1,12}\)){12,400})[)\]]")
_LOCATOR = re.compile(r"\b10\.\d{4,9}/\S|\d\)?\s?[:,]\s?(?:pp?\.? ?)?[eE]?\d")
_LEAD_AUTHOR = re.compile(r"\b([A-Z][\w'’-]{1,40}) (?:et\.? al|and (?:colleagues|co-?workers))")
_OPENING = 4  # sentences in which a quoted title is taken for a citation


@dataclass(frozen=True)
class Passage:
    """A sentence of prose, and the people whom it names outside brackets."""

    sentence: Sentence
    text: str  # as `plain` gives it
    names: frozenset[str]


@dataclass
class Mentioned:
    """An earlier article, with indexes of the passages that cite it or name its first author."""

    reference: Reference
    listed: bool = True  # False when it is missing from the reference list
    cited_in: list[int] = field(default_factory=list)
    named_in: list[int] = field(default_factory=list)


def passages(article: Article) -> list[Passage]:
    prose = [sentence for sentence in article.sentences if sentence.kind != "table"]
    spoken = [set(words(_BRACKETED.sub(" ", sentence.text))) for sentence in prose]
    # "Long" or "Cell" is no one's name here if the text also has it without a capital.
    everyday = {word.capitalize() for found in spoken for word in found if word.islower()}
    # Authors sign their letters, and declare their interests, by name.
    everyday |= {name_key(author.partition(",")[0]) for author in article.metadata.authors}
    found = []
    for sentence, all_words in zip(prose, spoken, strict=True):
        names = {word.capitalize() for word in all_words if word[0].isupper()} - everyday
        names.update(map(name_key, _LEAD_AUTHOR.findall(_BRACKETED.sub(" ", sentence.text))))
        found.append(Passage(sentence, plain(sentence.text), frozenset(names)))
    return found


def mentioned_articles(article: Article, text: Sequence[Passage]) -> list[Mentioned]:
    """The listed references, in order, and then the articles that only the text cites."""
    found = [Mentioned(reference) for reference in article.references]
    for number, passage in enumerate(text):
        for index in passage.sentence.cites:
            found[index].cited_in.append(number)
    for number, reference in _written_out(text):
        known = next((m for m in found if same_article(m.reference, reference)), None)
        if known is None and (reference.year or reference.doi or not text[number].sentence.cites):
            found.append(known := Mentioned(reference, listed=False))
        if known is not None and number not in known.cited_in:
            known.cited_in = sorted([*known.cited_in, number])
    found += _only_named(article.metadata, found, text)
    _attach_names(found, text)
    return found


def _written_out(text: Sequence[Passage]) -> Iterator[tuple[int, Reference]]:
    """Citations such as `Lee et al (Gut 2004;53:12)`, or a quoted title in the opening."""
    for number, passage in enumerate(text):
        sentence = passage.sentence.text
        asides = (parse_reference(a) for a in _ASIDE.findall(sentence) if _LOCATOR.search(a))
        cited = [r for r in asides if r.doi or (r.year and r.volume and r.first_page and r.journal)]
        opens = number < _OPENING and (
            says("reading", passage.text) or says("names_paper", passage.text)
        )
        title = quoted_title(sentence) if opens else None
        if title and not cited:
            cited = [Reference(text=title, title=title)]
        authors = tuple(_LEAD_AUTHOR.findall(sentence)[:1]) if len(cited) == 1 else ()
        for reference in cited:
            yield (
                number,
                replace(
                    reference, authors=reference.authors or authors, title=reference.title or title
                ),
            )


def _only_named(
    article: Metadata, known: Sequence[Mentioned], text: Sequence[Passage]
) -> list[Mentioned]:
    """A commentary may say "Lee et al. (page 12) report in this issue" and never cite them."""
    recent = (work.reference for work in known if not article.year or (work.reference.year or article.year) >= article.year - 1)
    names = {name_key(author) for reference in recent for author in reference.authors}
    found = []
    for passage in text:
        lead = None if passage.sentence.cites else _LEAD_AUTHOR.search(passage.sentence.text)
        if lead and name_key(lead[1]) not in names and says("this_issue", passage.text):
            names.add(name_key(lead[1]))
            page = PAGE_NUMBER.search(passage.text)
            reference = in_same_volume(article, page[1] if page else None, (lead[1],))
            found.append(Mentioned(reference, listed=False))
    return found


def _attach_names(found: Sequence[Mentioned], text: Sequence[Passage]) -> None:
    """A name means the work of that author which the sentence cites, or else the newest."""
    by_author = defaultdict(list)
    for mentioned in found:
        by_author[name_key(mentioned.reference.first_author or "")].append(mentioned)
    for number, passage in enumerate(text):
        for name in passage.names & by_author.keys() - {""}:
            works = by_author[name]
            cited = [work for work in works if number in work.cited_in]
            for work in cited or [max(works, key=lambda work: work.reference.year or 9999)]:
                work.named_in.append(number)
