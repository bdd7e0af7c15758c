"""The words by which parts of an article are known, compiled from the lists in `data/`."""

import re
from typing import NamedTuple

from litsift.articles.word_lists import data_lines


def _any_of(name: str) -> str:
    return "(?:" + "|".join(data_lines("litsift.articles.pdf.layout", f"{name}.txt")) + ")"


def _compiled(name: str) -> re.Pattern[str]:
    return re.compile(_any_of(name), re.IGNORECASE)


ABSTRACT = _compiled("abstract_headings")
ABSTRACT_LABEL = _compiled("abstract_labels")
BACK_HEADING = _compiled("back_headings")
COVER_SHEET = re.compile(_any_of("cover_sheets"))  # for text in small letters, which is faster
INSTITUTION = _compiled("institutions")
JOURNAL = _compiled("journal_words")
KEYWORDS = _compiled("keyword_headings")
MAIN_HEADING = _compiled("main_headings")
NOTE = _compiled("note_openings")
OTHER_ARTICLE = _compiled("other_article")
REFERENCES = _compiled("reference_headings")
RUBRIC = _compiled("rubrics")
SALUTATION = _compiled("salutations")
STAMP = _compiled("stamps")

SECTION_NUMBER = re.compile(
    r"(?:(\d{1,2}(?:\.(?:\d{1,2}|[A-Z]\b)){0,3})\.?\)?|([IVX]{1,4})\.|[A-H]\.)[ |]+(?=\D)"
)
FOOTNOTE_MARKS = "*∗⁎†‡§¶#✉☯¤⇑☆★⁰¹²³⁴⁵⁶⁷⁸⁹ "
YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
CAPTION = re.compile(
    r"(?i:(?:supplementary |supplemental |appendix |extended data |online |e)?"
    r"(?:figur[ea]|fig\.?|tabl[ea]|tab\.|tabela|tabelle|tableau|scheme|chart"
    r"|graph|gr[aá]fico|[cq]uadro|abb(?:\.|ildung)|plate|video|exhibit))"
    r"(?:\s?(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?|\s[IVX]{1,5}|(?=[.:]\s[A-Z][a-z]))"
    r"(?:$|\s?[.:|–—-](?!\d)|\s(?=[A-Z0-9“\"]|\((?:[a-zA-Z][),–-]|[Cc]ont|facing|previous)|[Cc]ont(?:inu|d|\.)|[a-z][A-Z]))"
)
_SENTENCE_END = re.compile(r"[.?!][\"”’')\]]*(?: ?[⁰¹²³⁴-⁹⁻⁽⁾,˒ ]+| ?\[[\d,–\- ]+\]|\d[\d,–-]*)?$")
_DECIMAL_END = re.compile(r"\d\.\d+$")
_NOT_PLAIN = bytes(range(ord("a"), ord("z") + 1)) + b" \n"
_CAPITAL = "A-ZÀ-ÖØ-ÞĆČĐİŁŐŘŚŞŠŻŽ"
_PARTICLES = r"(?:(?:[Vv][ao]n|[Dd][aeiou][lnrs]?|[Ll][ae]|[Tt]e[nr]?|[AaEe]l) ){0,2}"
_SURNAME = rf"[{_CAPITAL}][\w'’´¨-]{{1,30}}"
AUTHOR = re.compile(
    rf"{_PARTICLES}{_SURNAME}(?: {_SURNAME}){{0,2}}"
    rf"(?:, ?[{_CAPITAL}](?:\.|[A-Z]{{0,2}}[ ,])"  # Quill, A.
    rf"| [{_CAPITAL}][A-Z-]{{0,3}}(?:[,.:]| \(| and | &| et ))"  # Quill AB,
)
_LABEL = re.compile(
    r"\[ ?(\d{1,4}) ?\] ?|\((\d{1,3})\)\.? ?(?=\D)|(\d{1,3}) ?[.)](?: |(?=[^\W\d]))"
    r"|(\d{1,3})(?: -)? ?(?=[^\W\d_]\D)|([⁰¹²³⁴-⁹]{1,3})[.⁾)]? ?"
)
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class Label(NamedTuple):
    number: int
    form: int | None  # which way it is written: "[1]", "(1)", "1.", "1" or raised
    length: int


def label_of(text: str) -> Label | None:
    """The number that the text opens with, if it could be an entry's."""
    if found := _LABEL.match(text):
        number = int(found[found.lastindex or 0].translate(_LOWERED))
        return Label(number, found.lastindex, found.end())
    return None


def bare_heading(text: str) -> str:
    """A heading without its number, ornaments and letter spacing: "2. M E T H O D S" is METHODS."""
    text = " ".join(text.split()).strip("■▪●•◆|:.—– ")
    if number := SECTION_NUMBER.match(text):
        text = text[number.end() :]
    return text.replace(" ", "") if text.count(" ") * 3 > len(text) else text


def is_heading(cue: re.Pattern[str], text: str) -> bool:
    """Whether the whole text is one of the cue's headings."""
    return len(text) < 70 and cue.fullmatch(bare_heading(text)) is not None


def ends_sentence(text: str) -> bool:
    """Whether the text closes with a full stop, perhaps followed by a citation mark."""
    tail = text[-30:]
    return _SENTENCE_END.search(tail) is not None and _DECIMAL_END.search(tail) is None


def plainness(text: str) -> float:
    """The share of small letters and spaces: about 0.93 in prose and 0.75 in a reference list."""
    marks = text.encode("ascii", "ignore").translate(None, _NOT_PLAIN)
    return 1 - len(marks) / max(len(text), 1)
