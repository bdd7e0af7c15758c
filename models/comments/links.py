"""From scores and statements to a comment-on list, with a confidence and reasons for each link."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from litsift.models.comments.dossier import Dossier
from litsift.models.comments.identity import are_comparable, completed, is_findable
from litsift.models.comments.paper_features import CitationSentence
from litsift.models.comments.scorer import Scorer, Scores
from litsift.models.comments.statements import Statement
from litsift.models.findings import CommentList, Target

_LIKELY = 0.5
_SURE = 0.95
_MOST_SURE = 3  # an editorial that goes through a whole issue may be commenting on none of it
# Statements are followed by rule, so their scores are conventions, not estimates.
STATED_SURE, STATED_CHECK = 0.99, 0.7


def comment_list(dossier: Dossier, scorer: Scorer) -> CommentList:
    if dossier.settled:
        return CommentList(genre=dossier.settled)
    scores = scorer.score(dossier)
    comments = scores.comments >= _LIKELY
    inferred = _inferred(dossier, scores, scorer)
    chosen = {number for number, target in inferred.items() if target.score >= _LIKELY}
    stated: dict[int, Target] = {}
    for statement in dossier.statements:
        number = _place(statement, inferred | stated)
        is_known = number in inferred or number in stated
        has_room = comments and len(chosen | stated.keys()) < (2 if dossier.is_reply else 1)
        # An article cites what it comments on, but hardly ever the comments on itself.
        is_outgoing = statement.one_way or comments or dossier.is_announced or number in inferred
        if is_outgoing and (is_known or has_room or not statement.is_loose):
            target = stated.get(number) or inferred.get(number)
            is_trusted = number in chosen or _is_unmistakable(statement, dossier, comments)
            stated[number] = _joined(statement, target, is_trusted)
    others = [inferred[number] for number in sorted(chosen - stated.keys())]
    others.sort(key=lambda target: -target.score)
    targets = _reconciled(list(stated.values()), others, agree=bool(chosen & stated.keys()))
    if not targets and not comments:
        return CommentList(genre="none")
    return CommentList(genre="reply" if dossier.is_reply else "comment", targets=tuple(targets))


def _inferred(dossier: Dossier, scores: Scores, scorer: Scorer) -> dict[int, Target]:
    """The candidates that are likely or may be stated, by number, as the text alone has them."""
    chances = [round(scores.comments * score, 3) for score in scores.targets]
    anchors = _anchors(dossier.is_reply, sum(chance >= _LIKELY for chance in chances))
    found = {}
    for number, (candidate, chance) in enumerate(zip(dossier.candidates, chances, strict=True)):
        if (chance >= _LIKELY or dossier.statements) and candidate.is_linkable:
            is_anchored = not anchors.isdisjoint(candidate.evidence)
            is_sure = chance >= _SURE and is_anchored and is_findable(candidate.reference)
            found[number] = Target(
                reference=candidate.reference,
                score=chance,
                confidence="sure" if is_sure else "check",
                found_in=("references",) if candidate.listed else ("text",),
                reasons=tuple(scorer.reference_svm.reasons(scores.evidence[number])),
                sentence=candidate.sentence.text if candidate.sentence else None,
                page=candidate.sentence.page if candidate.sentence else None,
            )
    return found


def _anchors(is_reply: bool, targets: int) -> set[str]:
    """A sure link needs one of these, for articles also dwell on papers that are no target."""
    if targets > _MOST_SURE:
        return set()
    if is_reply:
        return {"thanks", "reading", "own_paper", "own_work_defended", "title_repeated"}
    if targets > 1:
        return {"this_issue"}
    return {"this_issue", "same_journal_recent", "this_journal", "reading", "title_repeated"}


def _place(statement: Statement, targets: dict[int, Target]) -> int:
    """The number of the likeliest target that the statement names, or else an unused number."""
    named = [number for number, target in targets.items() if statement.names(target.reference)]
    return max(named, key=lambda number: targets[number].score, default=min([0, *targets]) - 1)


def _is_unmistakable(statement: Statement, dossier: Dossier, comments: bool) -> bool:
    """Publishers sometimes put a link the wrong way round, so one on a study is doubted."""
    is_official = statement.found_in != "title" and not dossier.is_study
    return statement.one_way and (comments or is_official)


def _joined(statement: Statement, target: Target | None, is_trusted: bool) -> Target:
    target = target or Target(
        reference=statement.reference, score=0, confidence="check", found_in=()
    )
    reference = completed(target.reference, statement.reference)
    is_sure = is_trusted and is_findable(reference)
    return replace(
        target,
        reference=reference,
        score=max(target.score, STATED_SURE if is_sure else STATED_CHECK),
        confidence="sure" if is_sure else target.confidence,
        found_in=tuple(dict.fromkeys((statement.found_in, *target.found_in))),
        reasons=tuple(dict.fromkeys((statement.reason, *target.reasons))),
    )


def _reconciled(stated: list[Target], others: list[Target], *, agree: bool) -> list[Target]:
    """The stated targets, then those that only the text gives; flagged if the two disagree."""
    published = [target for target in stated if {"publisher", "note"} & {*target.found_in}]
    if not published or not others:
        return [*stated, *others]
    pairs = ((one.reference, other.reference) for one in published for other in others)
    if not any(are_comparable(*pair) for pair in pairs) and len(others) <= len(published):
        # A bare DOI beside an entry without one: listing both would mostly link one article twice.
        hints = [f"The text points to “{t.reference.text}”, which may be the same." for t in others]
        return [replace(target, reasons=(*target.reasons, *hints)) for target in stated]
    if agree:
        return [*stated, *_doubted(others, "The publisher does not link to it.")]
    return [
        *_doubted(stated, "The text points to another article.", disagreement=True),
        *_doubted(others, "The publisher links to another article.", disagreement=True),
    ]


def _doubted(targets: Iterable[Target], reason: str, *, disagreement: bool = False) -> list[Target]:
    return [
        replace(t, confidence="check", reasons=(*t.reasons, reason), disagreement=disagreement)
        for t in targets
    ]


def paper_list(dossier: Dossier, margins: Sequence[float], method: str) -> CommentList:
    """The paper's last step: each sentence that a method chose gives its reference."""
    if dossier.settled:
        return CommentList(genre=dossier.settled)
    targets: dict[int, Target] = {}
    judged = zip(margins, dossier.citing, strict=True)
    for margin, citing in sorted(judged, key=lambda pair: -pair[0]):
        if margin > 0 and citing.reference not in targets:
            targets[citing.reference] = _paper_target(dossier, citing, margin, method)
    return CommentList(genre="comment" if targets else "none", targets=tuple(targets.values()))


def _paper_target(dossier: Dossier, citing: CitationSentence, margin: float, method: str) -> Target:
    scores = f"cue {citing.cue:.2f}, position {citing.position:.2f}, author {citing.author:.2f}"
    return Target(
        reference=dossier.candidates[citing.reference].reference,
        score=round((1 + min(margin, 1)) / 2, 3),
        confidence="check",  # these methods never ask whether the article is a comment
        found_in=("references",),
        reasons=(f"{method} chose the sentence: {scores}.",),
        sentence=citing.sentence.text,
        page=citing.sentence.page,
    )
