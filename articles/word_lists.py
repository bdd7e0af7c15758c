"""Loads the word lists and tables that ship in a package's `data` folder."""

from importlib.resources import files


def data_lines(package: str, name: str) -> list[str]:
    """The lines of `data/<name>`, without blank lines and `#` comment lines."""
    text = files(package).joinpath("data", name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
