"""A citation in the form of MEDLINE's `RefSource`."""

from litsift.store.rows import Row

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def ref_source(journal: str, date: str, volume: str, issue: str, pages: str, doi: str) -> str:
    """`Nat Genet. 1997 Mar;15(3):236-46. doi: 10.1038/ng0397-236.`, less whatever is empty."""
    place = volume + (f"({issue})" if issue else "")
    issued = ":".join(filter(None, (";".join(filter(None, (date, place))), pages)))
    parts = (" ".join(journal.replace(".", " ").split()), issued, doi and f"doi: {doi}")
    return " ".join(f"{part}." for part in parts if part)


def row_ref_source(row: Row) -> str:
    """For a comment or a target: PubMed's own wording if it was looked up, else from our fields."""
    if known := row.get("ref_source"):
        return str(known)
    journal = row.get("journal_abbreviation") or row.get("journal") or ""
    volume, issue, doi = (row.get(name) or "" for name in ("volume", "issue", "doi"))
    built = ref_source(journal, row_date(row), volume, issue, row_pages(row), doi)
    if doi or (journal and row.get("first_page")):
        return built
    # Too little to find it by, so the reader gets all that was printed.
    return row.get("text") or " ".join(filter(None, (row.get("title"), built)))


def row_date(row: Row) -> str:
    if not row.get("year"):
        return ""
    return f"{row['year']} {month_name(str(row.get('month')))}".strip()


def month_name(month: str) -> str:
    """`Mar` for `3`, `03` or `Mar`; empty for anything else."""
    if month.isdecimal() and 1 <= int(month) <= len(_MONTHS):
        return _MONTHS[int(month) - 1]
    return month if month in _MONTHS else ""


def row_pages(row: Row) -> str:
    """MEDLINE leaves out the digits that the last page shares with the first: `236-46`."""
    first: str = row.get("first_page") or ""
    last: str = row.get("last_page") or first
    if not first or last == first:
        return first
    if len(first) == len(last) and (first + last).isdecimal():
        last = last[next(n for n in range(len(last)) if first[n] != last[n]) :]
    return f"{first}-{last}"
