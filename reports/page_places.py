"""Finding where a sentence or a table row is printed on a PDF's pages.

Our text is repaired and rejoined, so it is not what the page extracts as. Both sides are cut into
runs of letters and of digits, and matched on those alone.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher

import pymupdf

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_ENOUGH = 0.6  # the share of the text's tokens that must be found
_SLACK = 6  # tokens that garbled symbols may add between two matching runs
_DISTINCTIVE = 3  # tokens in a run that may stand anywhere, as after a column or page break
_ROW_CANDIDATES = 8
_MOST_TOKENS = 300  # matching is quadratic, and only a broken sentence has more
_HYPHENS = ("-", "‐", "\xad")


@dataclass(frozen=True)
class Word:
    text: str
    page: int  # from 1
    turn: int  # the degrees by which the page must be turned for this word to stand upright
    box: tuple[float, float, float, float]  # on the turned page
    block: int

    @property
    def middle(self) -> float:
        return (self.box[1] + self.box[3]) / 2

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]


def page_words(page: pymupdf.Page, number: int) -> list[Word]:
    """The words in the order in which the file holds them."""
    text = page.get_textpage(flags=pymupdf.TEXT_MEDIABOX_CLIP)
    turns = {
        (block["number"], index): round(-math.degrees(math.atan2(*line["dir"][::-1])) / 90) % 4 * 90
        for block in text.extractDICT()["blocks"]
        for index, line in enumerate(block.get("lines", ()))
    }
    words = []
    for *box, content, block, line, _ in text.extractWORDS():
        turn = turns.get((block, line), 0)
        upright = pymupdf.Rect(box) * pymupdf.Matrix(turn) if turn else box
        words.append(Word(content, number, turn, tuple(upright), block))
    return words


def find_sentence(text: str, words: Sequence[Word]) -> list[Word]:
    """The words that print `text`, in its order; none unless most of it is found."""
    wanted = _tokens(text)[:_MOST_TOKENS]
    printed, owners = _printed_tokens(words, set(wanted))
    matcher = SequenceMatcher(None, wanted, printed, autojunk=False)
    anchor = matcher.find_longest_match()
    if not anchor.size:
        return []
    runs = [
        *_runs_between(matcher, len(printed), range(anchor.a), [anchor]),
        anchor,
        *_runs_between(matcher, len(printed), range(anchor.a + anchor.size, len(wanted)), [anchor]),
    ]
    if sum(run.size for run in runs) < _ENOUGH * len(wanted):
        return []
    indexes: list[int] = []
    for previous, run in zip([None, *runs], runs, strict=False):
        first, last = owners[run.b][0], owners[run.b + run.size - 1][1]
        if previous and run.b > previous.b and _in_step(previous, run):
            first = indexes[-1]  # the garbled symbols between them are part of the sentence
        indexes.extend(range(first, last + 1))
    return [words[index] for index in dict.fromkeys(indexes)]


def _runs_between(
    matcher: "SequenceMatcher[str]", printed: int, gap: range, neighbours: list[Match]
) -> list[Match]:
    """Match the wanted tokens in `gap`: in step with a neighbouring run, or else anywhere."""
    candidates = []
    for neighbour in neighbours:
        shift = neighbour.b - neighbour.a
        start, stop = max(gap.start + shift - _SLACK, 0), min(gap.stop + shift + _SLACK, printed)
        if neighbour.a < gap.start:
            start = max(start, neighbour.b + neighbour.size)
        else:
            stop = min(stop, neighbour.b)
        near = matcher.find_longest_match(gap.start, gap.stop, start, max(start, stop))
        if near.size and _in_step(neighbour, near):
            candidates.append(near)
    anywhere = matcher.find_longest_match(gap.start, gap.stop, 0, printed)
    if anywhere.size >= _DISTINCTIVE:
        candidates.append(anywhere)
    if not candidates:
        return []
    run = max(candidates, key=lambda match: match.size)
    earlier = [run, *(other for other in neighbours if other.a < run.a)]
    later = [run, *(other for other in neighbours if other.a > run.a)]
    return [
        *_runs_between(matcher, printed, range(gap.start, run.a), earlier),
        run,
        *_runs_between(matcher, printed, range(run.a + run.size, gap.stop), later),
    ]


def _in_step(one: Match, other: Match) -> bool:
    return abs((one.b - one.a) - (other.b - other.a)) <= _SLACK


def find_table_row(text: str, words: Sequence[Word]) -> list[Word]:
    """The words of the printed line most like the row, since a file may hold a table by columns."""
    wanted = _tokens(text)[:_MOST_TOKENS]
    counts = Counter(wanted)
    lines = sorted(
        _printed_lines(words),
        key=lambda line: (counts & Counter(t for w in line for t in _tokens(w.text))).total(),
        reverse=True,
    )
    best, best_merit = list[Word](), (0, 0)
    for line in lines[:_ROW_CANDIDATES]:
        printed, owners = _printed_tokens(line, ())
        runs = SequenceMatcher(None, wanted, printed, autojunk=False).get_matching_blocks()[:-1]
        if not runs:
            continue
        start, stop = runs[0].b, runs[-1].b + runs[-1].size
        merit = (sum(run.size for run in runs), start - stop)  # most found, in the least room
        if merit > best_merit:
            best, best_merit = line[owners[start][0] : owners[stop - 1][1] + 1], merit
    if best_merit[0] == len(wanted):
        return best
    # Cells that wrap put a row on several lines, which the file mostly holds in reading order.
    wrapped = find_sentence(text, words)
    found = (counts & Counter(t for word in wrapped for t in _tokens(word.text))).total()
    if found > best_merit[0] and (not best or set(best) <= set(wrapped) or found == len(wanted)):
        return wrapped
    return best if best_merit[0] >= _ENOUGH * len(wanted) else []


def _printed_lines(words: Sequence[Word]) -> list[list[Word]]:
    """Words at one height, from left to right across the whole page."""
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: (word.page, word.turn, word.middle)):
        if lines and on_one_line(lines[-1][0], word):
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.box[0]) for line in lines]


def on_one_line(one: Word, other: Word) -> bool:
    level = abs(one.middle - other.middle) < min(one.height, other.height) / 2
    return level and (one.page, one.turn) == (other.page, other.turn)


def _tokens(text: str) -> list[str]:
    """Without accents and case, and with ligatures and raised digits in their plain forms."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return _TOKEN.findall(re.sub("[\u0300-\u036f]", "", plain))


def _printed_tokens(
    words: Sequence[Word], wanted: Container[str]
) -> tuple[list[str], list[tuple[int, int]]]:
    """The words' tokens, each with the index of its first and last word.

    The halves of a word broken at a line's end are joined when the whole is a wanted token.
    """
    tokens: list[str] = []
    owners: list[tuple[int, int]] = []
    for index, word in enumerate(words):
        own = _tokens(word.text)
        broken = bool(tokens and own) and words[index - 1].text.endswith(_HYPHENS)
        if broken and tokens[-1] + own[0] in wanted:
            tokens[-1] += own.pop(0)
            owners[-1] = (owners[-1][0], index)
        tokens += own
        owners += [(index, index)] * len(own)
    return tokens, owners
