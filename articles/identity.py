"""Whether two files hold the same article, though their bytes or formats differ."""

import re
import zlib
from collections import Counter, defaultdict
from typing import NamedTuple

from litsift.articles.records import Article

_WORD = re.compile(r"[^\W\d_]{2,}")
_SHINGLE_WORDS = 5
_KEPT_ONE_IN = 4  # a sample by hash keeps the same shingles of every copy
_SAME_TEXT = 0.5  # of the shorter text; papers that reuse their methods section stay well below
_FEWEST_SHARED = 8  # a licence or a title in common is not enough


class Copy(NamedTuple):
    """The article that another one repeats, and what shows it."""

    of: str
    by: str  # "DOI" or "text"


class SeenArticles:
    """Remembers articles by DOI and by overlapping runs of words."""

    def __init__(self) -> None:
        self._by_doi: dict[str, int] = {}
        self._by_text: dict[int, int] = {}
        self._having: defaultdict[int, list[int]] = defaultdict(list)
        self._seen: list[tuple[str, int]] = []  # each article's name and number of shingles

    def add(self, name: str, article: Article) -> None:
        """Remember an article under `name`."""
        number, shingles = len(self._seen), _shingles(article)
        self._seen.append((name, len(shingles)))
        if article.metadata.doi:
            self._by_doi.setdefault(article.metadata.doi.lower(), number)
        self._by_text.setdefault(_whole_text(article), number)
        for shingle in shingles:
            self._having[shingle].append(number)

    def find(self, article: Article) -> Copy | None:
        """The remembered article that this one is a copy of."""
        if (number := self._by_doi.get((article.metadata.doi or "").lower())) is not None:
            return Copy(self._seen[number][0], "DOI")
        if (number := self._by_text.get(_whole_text(article))) is not None:
            return Copy(self._seen[number][0], "text")
        shingles = _shingles(article)
        shared = Counter(number for shingle in shingles for number in self._having.get(shingle, ()))
        for number, count in sorted(shared.items(), key=lambda item: (-item[1], item[0])):
            name, size = self._seen[number]
            if count >= max(_FEWEST_SHARED, _SAME_TEXT * min(size, len(shingles))):
                return Copy(name, "text")
        return None


def _whole_text(article: Article) -> int:
    return hash(tuple(sentence.text for sentence in article.sentences))


def _shingles(article: Article) -> set[int]:
    prose = " ".join(sentence.text for sentence in article.sentences if sentence.kind != "table")
    words = _WORD.findall(prose.lower())
    runs = zip(*(words[start:] for start in range(_SHINGLE_WORDS)), strict=False)
    hashes = (zlib.crc32(" ".join(run).encode()) for run in runs)
    return {value for value in hashes if value % _KEPT_ONE_IN == 0}
