"""Known comment-on links, for training and evaluation: from a file, from publishers, or decided."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from litsift.articles.errors import UsageError
from litsift.articles.records import Article, Reference
from litsift.models.comments.dossier import full_dossier
from litsift.models.comments.identity import (
    same_article,
)

Files = Mapping[str, Sequence[Article]]  # by source


@dataclass(frozen=True, kw_only=True)
class Example:
    """A file in which one article has known targets. With none, it comments on nothing."""

    source: str
    articles: tuple[Article, ...]
    number: int
    targets: tuple[Reference, ...]
    group: str = ""  # a name under which the figures are also given apart

    @property
    def article(self) -> Article:
        return self.articles[self.number]

    def is_target(self, reference: Reference) -> bool:
        return any(is_labelled(reference, target) for target in self.targets)


def is_labelled(reference: Reference, target: Reference) -> bool:
    """A label's volume and page are also sought in the text, in case the entry was parsed badly."""
    if reference.text == target.text != "" or same_article(reference, target):
        return True
    printed = re.findall(r"\w+", reference.text) if target.volume and target.first_page else []
    return target.volume in printed and target.first_page in printed


def from_label_file(text: str, name: str, files: Files) -> tuple[list[Example], list[str]]:
    """The examples of a JSON Lines label file, and the labelled files that `files` lacks."""
    by_name = defaultdict(list)
    for source in files:
        by_name[source.rpartition("/")[2]].append(source)
    examples, absent = [], []
    for line_number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            label = json.loads(line)
            path = "/" + label["file"].removeprefix("/")
            sources = [s for s in by_name[path.rpartition("/")[2]] if f"/{s}".endswith(path)]
            if len(sources) > 1:
                raise ValueError(
                    f"{len(sources)} inputs are called {label['file']}; add its folder"
                )
            examples += [_example(label, source, tuple(files[source])) for source in sources]
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise UsageError(
                f"{name}, line {line_number}: {cause}. Each line must be like"
                ' {"file": "letter.xml", "targets": [{"doi": "10.1234/5678"}]}.'
            ) from error
        if not sources:
            absent.append(label["file"])
    return examples, absent


def _example(label: Mapping[str, Any], source: str, articles: tuple[Article, ...]) -> Example:
    targets = tuple(map(_target, label["targets"]))
    example = Example(
        source=source,
        articles=articles,
        number=0,
        targets=targets,
        group=str(label.get("group") or ""),
    )
    if "article" in label:
        if label["article"] not in range(len(articles)):
            raise ValueError(f"the file has no article {label['article']!r}; they count from 0")
        return replace(example, number=int(label["article"]))
    doi = str(label.get("doi") or "").lower()

    def fit(number: int) -> tuple[bool, bool, int]:
        article = articles[number]
        cites_target = any(map(example.is_target, article.references))
        has_doi = (article.metadata.doi or "").lower() == doi != ""
        return cites_target, has_doi, 0 if cites_target else len(article.sentences)

    return replace(example, number=max(range(len(articles)), key=fit))


def _target(fields: Mapping[str, Any]) -> Reference:
    doi, pmid, volume, page, title = (
        str(fields[name]) if fields.get(name) else None
        for name in ("doi", "pmid", "volume", "page", "title")
    )
    if not (doi or pmid or title or (volume and page)):
        raise ValueError("a target needs a doi, a pmid, a title, or a volume and a page")
    return Reference(text="", doi=doi, pmid=pmid, volume=volume, first_page=page, title=title)


def from_publishers(files: Files) -> list[Example]:
    """Examples whose targets are their own `related-article` links, now hidden from the model.

    Many journals never mark links. So an article without one is taken to comment on nothing only
    if its journal links other articles.
    """
    examples = []
    for source, articles in files.items():
        hidden = tuple(replace(article, related=(), notes=()) for article in articles)
        for number, article in enumerate(articles):
            if article.format == "jats" and (number == 0 or article.related):
                targets = _published_targets(article)
                examples.append(
                    Example(source=source, articles=hidden, number=number, targets=targets)
                )
    linking = {example.article.metadata.journal for example in examples if example.targets}
    return [example for example in examples if example.article.metadata.journal in linking]


def _published_targets(article: Article) -> tuple[Reference, ...]:
    dossier = full_dossier(article)
    targets: list[Reference] = []
    for statement in dossier.statements:
        is_cited = any(map(statement.names, article.references))
        is_outgoing = statement.one_way or dossier.is_announced or is_cited
        is_new = not any(same_article(statement.reference, target) for target in targets)
        if statement.found_in == "publisher" and is_outgoing and is_new:
            targets.append(statement.reference)
    return tuple(targets)


def with_decisions(
    examples: Sequence[Example], files: Files, decisions: Iterable[tuple[str, int, Reference, bool]]
) -> list[Example]:
    """Apply decisions of the form (source, article, link, whether it was accepted)."""
    found = {(example.source, example.number): example for example in examples}
    for source, number, link, accepted in decisions:
        example = found.get((source, number)) or Example(
            source=source, articles=tuple(files[source]), number=number, targets=()
        )
        kept = tuple(target for target in example.targets if not is_labelled(link, target))
        found[source, number] = replace(example, targets=(*kept, link) if accepted else kept)
    return list(found.values())
