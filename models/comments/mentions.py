"""Where the text speaks of each earlier article: by a citation mark, by name, or written out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from litsift.articles.records import Article, Metadata, Reference, Sentence
from litsift.models.comments.identity import same_article
from litsift.models.comments.wording import plain, says
from litsift.models.comments.words import name_key, words
from litsift.models.comments.written_out import bracketed_citations, in_same_volume, quoted_title

_BRACKETED = re.compile(r"\([^()]{0,400}\)|\[[^\[\]]{0,400}\]")
_LEAD_AUTHOR = re.compile(r"\b([A-Z][\w'’-]{1,40}) (?:et\.? al|and (?:colleagues|co-?workers))")
_OPENING = 4  # sentences in which a quoted title is taken for a citation
_MOST_UNLISTED = 30  # each is compared with every entry of the list


@dataclass(frozen=True)
class Passage:
    """A sentence of prose, and the people whom it names outside brackets."""

    sentence: Sentence
    text: str  # as `plain` gives it
    names: frozenset[str]
    lead_authors: tuple[str, ...]  # those before "et al." or "and colleagues"


@dataclass
class Work:
    """An earlier article, with indexes of the passages that cite it or name its first author."""

    reference: Reference
    listed: bool = True  # False when it is missing from the reference list
    cited_in: set[int] = field(default_factory=set)
    named_in: set[int] = field(default_factory=set)

    @property
    def mentioned_in(self) -> list[int]:
        return sorted(self.cited_in | self.named_in)


def passages(article: Article) -> list[Passage]:
    prose = [sentence for sentence in article.sentences if sentence.kind != "table"]
    spoken = [_BRACKETED.sub(" ", sentence.text) for sentence in prose]
    vocabularies = [set(words(text)) for text in spoken]
    # "Long" or "Cell" is no one's name here if the text also has it without a capital. And the
    # article's own authors appear by name when they sign it or declare their interests.
    not_names = {word.capitalize() for word in set().union(*vocabularies) if word.islower()}
    not_names |= {name_key(author.partition(",")[0]) for author in article.metadata.authors}
    found = []
    for sentence, text, vocabulary in zip(prose, spoken, vocabularies, strict=True):
        leads = tuple(_LEAD_AUTHOR.findall(text))
        names = {word.capitalize() for word in vocabulary if word[0].isupper()} - not_names
        names.update(map(name_key, leads))
        found.append(Passage(sentence, plain(sentence.text), frozenset(names - {""}), leads))
    return found


def mentioned_works(article: Article, text: Sequence[Passage]) -> list[Work]:
    """The listed references, in order, and then the articles that only the text gives."""
    works = [Work(reference) for reference in article.references]
    for number, passage in enumerate(text):
        for index in passage.sentence.cites:
            works[index].cited_in.add(number)
    written = [
        (number, reference)
        for number, passage in enumerate(text)
        for reference in _written_out(passage, article.metadata, number < _OPENING)
    ]
    for number, reference in written[:_MOST_UNLISTED]:
        if known := next((w for w in works if same_article(w.reference, reference)), None):
            known.cited_in.add(number)
        elif reference.text != reference.title or not text[number].sentence.cites:
            works.append(Work(reference, listed=False, cited_in={number}))
    works += _only_named(article.metadata, works, text)[:_MOST_UNLISTED]
    _attach_names(works, text)
    return works


def _written_out(passage: Passage, article: Metadata, is_opening: bool) -> list[Reference]:
    """A sentence's bracketed citations, or the title that a letter opens by quoting."""
    cited = bracketed_citations(passage.sentence.text, article)
    if len(cited) > 1:
        return cited
    points = is_opening and (says("reading", passage.text) or says("names_paper", passage.text))
    title = quoted_title(passage.sentence.text) if points else None
    if title and not cited:
        cited = [Reference(text=title, title=title)]
    lead = passage.lead_authors[:1]
    return [replace(r, authors=r.authors or lead, title=r.title or title) for r in cited]


def _only_named(article: Metadata, works: Sequence[Work], text: Sequence[Passage]) -> list[Work]:
    """A commentary may say "Lee et al. (page 12) report in this issue" and never cite them."""
    last_year = (article.year or 0) - 1
    recent = (w.reference for w in works if (w.reference.year or last_year) >= last_year)
    known = {name_key(author) for reference in recent for author in reference.authors}
    found = []
    for passage in text:
        lead = () if passage.sentence.cites else passage.lead_authors[:1]
        if lead and name_key(lead[0]) not in known and says("this_issue", passage.text):
            known.add(name_key(lead[0]))
            found.append(Work(in_same_volume(passage.text, article, lead), listed=False))
    return found


def _attach_names(works: Sequence[Work], text: Sequence[Passage]) -> None:
    """A name means the work of that author which the sentence cites, or else the newest."""
    by_author = defaultdict(list)
    for work in works:
        by_author[name_key(work.reference.first_author or "")].append(work)
    for number, passage in enumerate(text):
        for name in passage.names & by_author.keys():
            cited = [work for work in by_author[name] if number in work.cited_in]
            for work in cited or [max(by_author[name], key=lambda w: w.reference.year or 9999)]:
                work.named_in.add(number)
