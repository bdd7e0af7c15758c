"""Finds DOIs and PubMed identifiers in printed text."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"10\. ?(?<![\d.]10\.)\d{4,9} ?(?:/|%2[Ff]) ?[^\s\"“”]{1,200}")
_NEXT_PIECE = re.compile(r" ([\w(./-][^\s\"“”]{0,100})")
_NOT_A_PIECE = re.compile(
    r"(?i:https?:|www\.|pm(?:id|c)|epub|doi)|\(?(?:19|20)\d\d[a-z]?\)?[.;,]?$"
)
_PMID = re.compile(
    r"(?:PMID|PubMed(?: ID)?|Medline|pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)[:/ ]{1,3}(\d{1,9})\b"
)
_BRACKETS = {")": "(", "]": "[", ">": "<"}


def find_doi(text: str) -> tuple[str, int, int] | None:
    """The first DOI, closed up where a line end broke it, with its start and end in the text."""
    match = _DOI.search(text)
    if not match:
        return None
    doi, end = match[0].replace(" ", ""), match.end()
    for _ in range(3):
        piece = _NEXT_PIECE.match(text, end)
        if not piece or not _continues(doi, piece[1], is_last=piece.end() == len(text)):
            break
        doi, end = doi + piece[1], piece.end()
    doi = re.sub("[‐‑–−]", "-", unquote(doi)).partition("[")[0] if "::" not in doi else doi
    return _without_trailing_punctuation(doi), match.start(), end


def doi_in(text: str | None) -> str | None:
    """The DOI in a text or an address."""
    found = find_doi(text or "")
    return found[0] if found else None


def pmid_in(text: str) -> str | None:
    """The PubMed identifier that a text names as such."""
    match = _PMID.search(text)
    return match[1] if match else None


def _continues(doi: str, piece: str, is_last: bool) -> bool:
    if _NOT_A_PIECE.match(piece):
        return False
    if doi[-1] in "/-‐–_(" or piece[0] in "./-":
        return piece != "."
    has_digit = any(map(str.isdecimal, piece))
    suffix_has_digit = any(map(str.isdecimal, doi.partition("/")[2]))
    if not suffix_has_digit:
        return has_digit or (piece.islower() and piece.endswith("."))
    # A bare number of seven or eight digits after a whole DOI is the PMID.
    is_pmid = piece.rstrip(".").isdecimal() and len(piece.rstrip(".")) in (7, 8)
    if doi[-1] == ")":
        return piece[0].isdecimal() and "-" in piece
    is_broken = doi[-1] == "." or is_last
    return (
        is_broken and has_digit and not piece[0].isupper() and not is_pmid and doi[-1] not in ",;"
    )


def _without_trailing_punctuation(doi: str) -> str:
    while True:
        doi = doi.rstrip(".,;:'’")
        closer = doi[-1]
        if closer not in _BRACKETS or doi.count(closer) <= doi.count(_BRACKETS[closer]):
            return doi
        doi = doi[:-1]
