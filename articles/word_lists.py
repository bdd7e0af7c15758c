"""Loads the word lists and tables that ship in a package's `data` folder."""

from importlib.resources import files


def data_lines(package: str, name: str) -> list[str]:
    """The lines of `data/<name>`, without blank lines and `#` comment lines."""
    text = files(package).joinpath("data", name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


def word_set(name: str, kind: str | None = None) -> frozenset[str]:
    """The words of a file in `articles/data`, or those of its lines that begin with `kind`."""
    lines = [line.split() for line in data_lines("litsift.articles", name)]
    if kind:
        lines = [words for first, *words in lines if first == kind]
    return frozenset(word for words in lines for word in words)
