"""How well the surroundings of a sentence match the keywords: its paragraph, table and article."""

import re
from collections import defaultdict
from functools import cached_property

from litsift.articles.records import Article
from litsift.models.sentences.abbreviations import defined
from litsift.models.sentences.similarity import GOOD_MATCH, Keywords
from litsift.models.sentences.words import folded_words

_TABLE_NAME = re.compile(r"(?i:tables?) ?([0-9]+|[IVX]+)\b")
_BEFORE, _AFTER = 2, 1  # neighbouring sentences


class Surroundings:
    """Keyword evidence within one article. Nothing is worked out until it is asked for."""

    def __init__(self, article: Article, keywords: Keywords) -> None:
        self._article = article
        self.keywords = keywords
        self._known: dict[str, frozenset[str]] = {}

    def keyword_words(self, *texts: str) -> frozenset[str]:
        """Those words of the keywords that the texts have, or abbreviate as the article does."""
        for text in texts:
            if text not in self._known:
                meanings = (words for short, words in self._abbreviations if short.search(text))
                self._known[text] = self.keywords.words.intersection(folded_words(text)).union(
                    *meanings
                )
        return frozenset().union(*(self._known[text] for text in texts))

    def match_well(self, *texts: str) -> bool:
        """Whether the texts, taken together, hold most of a keyword."""
        return self.keywords.best(self.keyword_words(*texts)).similarity > GOOD_MATCH

    def neighbours_match(self, index: int) -> bool:
        """Whether a sentence's heading or its neighbours in the paragraph match well."""
        sentences = self._article.sentences
        nearby = sentences[max(0, index - _BEFORE) : index] + sentences[index + 1 :][:_AFTER]
        texts = (s.text for s in nearby if s.paragraph == sentences[index].paragraph)
        return self.match_well(sentences[index].section or "", *texts)

    def nearest_keyword(self, index: int) -> str | None:
        """The best keyword of the nearest sentence that has any."""
        sentences = self._article.sentences
        for near in sorted(range(len(sentences)), key=lambda other: abs(other - index)):
            if keyword := self.keywords.best(self.keyword_words(sentences[near].text)).keyword:
                return keyword
        return None

    def previous_text(self, index: int) -> str:
        """The sentence before, if it is in the same paragraph."""
        sentences = self._article.sentences
        is_same = index > 0 and sentences[index - 1].paragraph == sentences[index].paragraph
        return sentences[index - 1].text if is_same else ""

    def mentions_match(self, caption: str) -> bool:
        """Whether a sentence that points at the table with this caption matches well."""
        name = _TABLE_NAME.match(caption)
        return name is not None and any(map(self.match_well, self._mentions.get(name[1], ())))

    @cached_property
    def _mentions(self) -> dict[str, list[str]]:
        mentions = defaultdict(list)
        for sentence in self._article.sentences:
            if sentence.kind == "body" and "able" in sentence.text:
                for name in _TABLE_NAME.finditer(sentence.text):
                    mentions[name[1]].append(sentence.text)
        return mentions

    @cached_property
    def has_results(self) -> bool:
        """Where the heading of the results was not recognised, they seem to be methods."""
        return any(sentence.part == "results" for sentence in self._article.sentences)

    @cached_property
    def _abbreviations(self) -> list[tuple[re.Pattern[str], frozenset[str]]]:
        """Matched in their own letter case, or HADS would be found in every "had"."""
        text = "\n".join(sentence.text for sentence in self._article.sentences)
        return [
            (re.compile(rf"\b{short}s?\b"), self.keywords.words.intersection(words))
            for short, words in defined(text).items()
            if self.keywords.best(words).similarity > GOOD_MATCH
        ]

    def rows_name_topic(self, table: int) -> bool:
        """Whether the table picks the topic out by row, so that other rows may be off it."""
        return any(self.match_well(*texts) for texts in self._row_texts[table])

    @cached_property
    def _row_texts(self) -> dict[int, list[tuple[str, str]]]:
        texts = defaultdict(list)
        for sentence in self._article.sentences:
            if sentence.row is not None:
                texts[sentence.row.table].append((sentence.text, sentence.row.group))
        return texts
