"""Kim, Le and Thoma's three features of a citation sentence, and their 30 bits.

The equation numbers are those of "Identification of 'comment-on sentences' in online biomedical
documents using support vector machines".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from litsift.articles.records import Article, Reference, Sentence
from litsift.articles.word_lists import data_lines
from litsift.models.comments.words import lower_words, name_key, words

BITS_PER_FEATURE = 10


class CitationSentence(NamedTuple):
    """A sentence of the body that cites something, with its three features."""

    sentence: Sentence
    reference: int  # of those that it cites, the one whose author is named most often
    cue: float
    position: float
    author: float

    @property
    def features(self) -> tuple[float, float, float]:
        return self.cue, self.position, self.author


class CuePhrases:
    """A list of phrases, indexed so that most need no aligning with a given sentence."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = [lower_words(phrase) for phrase in phrases]
        self._holding: defaultdict[str, list[int]] = defaultdict(list)
        for number, phrase in enumerate(self._phrases):
            for word in phrase:
                self._holding[word].append(number)

    def score(self, text: str) -> float:
        """Equation 1 for the phrase that fits best: matched / (phrase's words + words between)."""
        sentence = lower_words(text)
        shared = Counter(n for word in self._holding.keys() & sentence for n in self._holding[word])
        ceilings = [(count / len(self._phrases[n]), n) for n, count in shared.items()]
        best = 0.0
        for ceiling, number in sorted(ceilings, reverse=True):
            if ceiling <= best:
                break
            best = _best_alignment(self._phrases[number], sentence, best)
        return best


def _best_alignment(phrase: Sequence[str], sentence: Sequence[str], best: float) -> float:
    """The higher of `best` and equation 1 over all ways to match the phrase's words in order."""
    size = len(phrase)
    places = [place for place, word in enumerate(sentence) if word in phrase]
    for first, start in enumerate(places):
        matched = [0] * (size + 1)  # longest common subsequence with each prefix of the phrase
        for last in range(first, len(places)):
            span = places[last] - start + 1
            if size <= best * span:  # too long to win, even with every word matched
                break
            before = matched.copy()
            for n, word in enumerate(phrase):
                extended = before[n] + (word == sentence[places[last]])
                matched[n + 1] = max(extended, before[n + 1], matched[n])
            best = max(best, matched[size] / (size + span - matched[size]))
    return best


CUE_PHRASES = CuePhrases(data_lines(__package__, "cue_phrases.txt"))


def positions(sentences: Sequence[Sentence]) -> list[float]:
    """Equation 2: 1 - characters before the sentence / characters in the document."""
    total = sum(len(sentence.text) for sentence in sentences) or 1
    found, before = [], 0
    for sentence in sentences:
        found.append(1 - before / total)
        before += len(sentence.text)
    return found


def author_frequencies(
    sentences: Sequence[Sentence], references: Sequence[Reference]
) -> list[float]:
    """Equation 3 for each reference: mentions of its first author / those of the most mentioned."""
    counts = Counter(words(" ".join(sentence.text for sentence in sentences)))
    mentions = [counts[name_key(reference.first_author or "")] for reference in references]
    most = max(mentions, default=0) or 1
    return [count / most for count in mentions]


def citation_sentences(article: Article) -> list[CitationSentence]:
    body = [sentence for sentence in article.sentences if sentence.kind == "body"]
    frequencies = author_frequencies(body, article.references)
    found = []
    for sentence, position in zip(body, positions(body), strict=True):
        if cites := sentence.cites:
            reference = max(cites, key=frequencies.__getitem__)
            cue = CUE_PHRASES.score(sentence.text)
            found.append(
                CitationSentence(sentence, reference, cue, position, frequencies[reference])
            )
    return found


def feature_matrix(sentences: Sequence[CitationSentence]) -> NDArray[np.float64]:
    """One row of cue, position and author scores for each sentence."""
    return np.array([sentence.features for sentence in sentences], dtype=float).reshape(-1, 3)


def bits(features: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each feature as ten bits that fill like a thermometer: 0.3 is 1110000000.

    The paper does not give its code. In this one, near values share most of their bits.
    """
    levels = np.floor(features * BITS_PER_FEATURE + 0.5)
    filled = levels[:, :, np.newaxis] > np.arange(BITS_PER_FEATURE)
    return filled.reshape(-1, 3 * BITS_PER_FEATURE).astype(float)
