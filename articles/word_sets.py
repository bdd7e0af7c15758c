"""Loads the sets of words in `articles/data`."""

from litsift.articles.word_lists import data_lines


def word_set(name: str, kind: str | None = None) -> frozenset[str]:
    """All the words of a file, or those of the lines that begin with the word `kind`."""
    lines = [line.split() for line in data_lines("litsift.articles", name)]
    if kind:
        lines = [words for first, *words in lines if first == kind]
    return frozenset(word for words in lines for word in words)
