"""Reads the list of authors at the start of a printed reference."""

import re

from litsift.articles.word_lists import word_set

_CAPITAL = "[A-ZÀ-ÖØ-ÞĆČĐĞİĽŁŃŇŐŘŚŞŠŢŤŰŹŻŽА-Я]"
_LETTER = r"(?:[^\W\d_]|[´`¨ˆ˜ˇ¸\u0300-\u036f\ufffd])"
_PARTICLE = (
    r"(?:(?:van|von|de[nrl]?|dell[ae]|d[aiou]s?|l[ae]|te[nr]?|el|al|op|zur?|bin|in ?[’']t|[’']t)"
    r"[ -]|[dl][’']|St\.? )"
)
_WORD = (
    rf"{_CAPITAL}(?:{_LETTER}++|[’'](?={_LETTER}| [A-Z]\b)){{1,4}}+"
    rf"(?:[-‐‑–] ?{_LETTER}++){{0,3}}+"
)
_SURNAME = rf"{_PARTICLE}{{0,3}}{_WORD}(?: (?:{_PARTICLE}{{0,2}}|[eyi] ){_WORD}){{0,3}}?"
_LONGEST_SURNAME = _SURNAME.removesuffix("?")
_SUFFIX = r"(?:,? (?:Jn?r|Sr|II|III|IV|2nd|3rd|\dth)\b)?"
_DOTTED = rf"{_CAPITAL}[hu]?\.(?: ?[-‐‑]?{_CAPITAL}\.|[-‐‑][a-z]\.){{0,4}}"
_BARE = rf"{_CAPITAL}(?:[-‐‑. ]?{_CAPITAL}(?![a-zß-ÿ’'])|[-‐‑][a-z]\b){{0,4}}(?!{_LETTER}|[’'])"
_GIVEN = rf"{_WORD}(?: {_PARTICLE}?{_WORD}){{0,3}}?(?: {_DOTTED})?"
_ENDS_NAME = r"(?=[,;:.]| (?:and|&|et|e|y) | ?\(| \d{4}|$)"

# The forms of a name, in the order in which they are tried. A list keeps to one of them.
_SURNAME_COMMA_INITIALS = re.compile(
    rf"({_SURNAME}){_SUFFIX}\.?, ?(?:{_DOTTED}(?:{_CAPITAL}\b)?|{_BARE})(?: {_PARTICLE})?{_SUFFIX}"
)
_SURNAME_INITIALS = re.compile(rf"({_SURNAME}){_SUFFIX} (?:{_DOTTED}(?=[,; ])|{_BARE}){_SUFFIX}")
_INITIALS_SURNAME = re.compile(
    rf"(?:{_DOTTED} ?|{_BARE} )({_LONGEST_SURNAME}){_SUFFIX}(?={_ENDS_NAME}| )"
)
_SURNAME_COMMA_GIVEN = re.compile(rf"({_SURNAME}), {_GIVEN}(?:{_ENDS_NAME}|(?<=\.))")
_GIVEN_SURNAME = re.compile(
    rf"{_WORD} (?:{_DOTTED} )?({_PARTICLE}{{0,2}}{_WORD})(?=[,.]| and | & | et al)"
)
# "Ann Roe, Bo Poe" is two people, though it could be read as a surname and given names.
_TWO_IN_FULL = re.compile(rf"{_WORD} (?:{_DOTTED} )?({_WORD})(?=, {_WORD} (?:{_DOTTED} )?{_WORD})")
_FORMS = (
    (_SURNAME_INITIALS, (_SURNAME_INITIALS, _SURNAME_COMMA_INITIALS)),
    (_SURNAME_COMMA_INITIALS, (_SURNAME_COMMA_INITIALS, _INITIALS_SURNAME, _SURNAME_INITIALS)),
    (_INITIALS_SURNAME, (_INITIALS_SURNAME,)),
    (_TWO_IN_FULL, (_GIVEN_SURNAME,)),
    (_SURNAME_COMMA_GIVEN, (_SURNAME_COMMA_INITIALS, _GIVEN_SURNAME, _SURNAME_COMMA_GIVEN)),
    (_GIVEN_SURNAME, (_GIVEN_SURNAME,)),
)
_SEPARATOR = re.compile(r"\.?(?: ?[,;·•] ?(?:(?:and|&|…|\. ?\. ?\.) ?&? ?)?| (?:and|&|e|y|und) )")
_LIST_END = re.compile(
    r"[.,; ]*(?:(?:et\.? al|and others)\b)?[., ]*"
    r"(?:\(?(?:[Ee]ditors?|[Ee]ds?|[Oo]rgs?)\b\.?\)?)?[.,:; ]*"
)
# "J. Chem. Phys. 12" starts like a name, but abbreviations run on up to a number.
_JOURNAL_GOES_ON = re.compile(
    r"\.(?: [A-Z][a-z]{0,11}\.){0,4}(?: [A-Z])?,? (?:\d{1,3}\b|\d{4}, \d)"
    r"|\.(?: [A-Z][a-z]{0,11}\.){1,4},? \d"
)
_GROUP = re.compile(
    r"(?:[^.(:;,“\"\d]|\.(?! )|(?<=\b[A-Z]\.[A-Z])\.|\([^\d()]{1,30}\)|(?<=[\w-])\d){2,120}+"
)
_GROUP_WORDS = word_set("group_words.txt")
_MOST_AUTHORS = 200


def read_authors(text: str) -> tuple[tuple[str, ...], int]:
    """The surnames, or a group's name, and the offset at which the rest of the entry starts."""
    for first_form, later_forms in _FORMS:
        first = first_form.match(text)
        if first and _GROUP_WORDS.isdisjoint(first[0].lower().replace(",", "").split()):
            return _read_list(text, first, later_forms)
    group = _GROUP.match(text)
    if not group:
        return (), 0
    name = re.sub(r" et\.? al\b.*", "", group[0]).strip()
    return (name,), _past_list_end(text, len(name))


def _read_list(
    text: str, first: re.Match[str], forms: tuple[re.Pattern[str], ...]
) -> tuple[tuple[str, ...], int]:
    surnames, end = [first[1]], first.end()
    while len(surnames) < _MOST_AUTHORS and (separator := _SEPARATOR.match(text, end)):
        for form in forms:
            if name := form.match(text, separator.end()):
                break
        else:
            break
        if _JOURNAL_GOES_ON.match(text, name.end()) and form is _INITIALS_SURNAME:
            break
        surnames.append(name[1])
        end = name.end()
    return tuple(surnames), _past_list_end(text, end)


def _past_list_end(text: str, end: int) -> int:
    closing = _LIST_END.match(text, end)
    return closing.end() if closing else end
