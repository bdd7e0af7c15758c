"""From scores and statements to a comment-on list, with a confidence and reasons for each link."""

from collections.abc import Sequence
from dataclasses import replace

from litsift.models.comments.dossier import Dossier
from litsift.models.comments.identity import (
    are_comparable,
    completed,
    is_same_record,
    same_article,
)
from litsift.models.comments.scorer import Scorer
from litsift.models.comments.statements import Statement
from litsift.models.comments.words import name_key
from litsift.models.findings import CommentList, Target

_LIKELY = 0.5
_SURE = 0.9


def comment_list(dossier: Dossier, scorer: Scorer) -> CommentList:
    if dossier.settled:
        return CommentList(genre=dossier.settled)
    scores = scorer.score(dossier)
    inferred = [
        Target(
            reference=candidate.reference,
            score=round(scores.comments * score, 3),
            confidence="sure" if scores.comments * score >= _SURE else "check",
            found_in=("references",) if candidate.listed else ("text",),
            reasons=tuple(scorer.reference_svm.reasons(evidence)),
            sentence=candidate.sentence.text if candidate.sentence else None,
            page=candidate.sentence.page if candidate.sentence else None,
        )
        for candidate, score, evidence in zip(
            dossier.candidates, scores.targets, scores.evidence, strict=True
        )
        if score > 0.001 or dossier.statements
    ]
    comments = scores.comments >= _LIKELY
    statements = [s for s in dossier.statements if s.one_way or comments or dossier.is_announced]
    stated = _stated_targets(statements, inferred, comments)
    chosen = [target for target in inferred if target.score >= _LIKELY]
    targets = _reconciled(stated, sorted(chosen, key=lambda target: -target.score))
    if not targets and not comments:
        return CommentList(genre="none")
    return CommentList(genre="reply" if dossier.is_reply else "comment", targets=tuple(targets))


def _stated_targets(
    statements: Sequence[Statement], inferred: Sequence[Target], comments: bool
) -> list[Target]:
    """One target for each article that is stated, joined with its entry in the reference list."""
    found: list[Target] = []
    for statement in statements:
        earlier = _match(statement, found)
        target = earlier or _match(statement, inferred)
        if (
            statement.found_in == "title"
            and not target
            and any(t.score >= _LIKELY for t in (*found, *inferred))
        ):
            continue  # titles get shortened and reworded, so this is most likely one of those
        joined = _joined(statement, target, comments)
        found = [joined if t is earlier else t for t in found] if earlier else [*found, joined]
    return found


def _match(statement: Statement, targets: Sequence[Target]) -> Target | None:
    same = [target for target in targets if same_article(statement.reference, target.reference)]
    return max(same, key=lambda target: target.score, default=None)


def _joined(statement: Statement, target: Target | None, comments: bool) -> Target:
    reference = statement.reference
    target = target or Target(reference=reference, score=0, confidence="check", found_in=())
    reference = completed(target.reference, reference)
    is_findable = bool(reference.doi or reference.pmid or reference.first_page)
    is_backed = target.score >= _LIKELY
    is_sure = is_findable and (
        is_backed or (statement.one_way and (comments or statement.found_in == "publisher"))
    )
    return replace(
        target,
        reference=reference,
        score=max(target.score, 0.99 if is_sure else 0.7),
        confidence="sure" if is_sure else target.confidence,
        found_in=tuple(dict.fromkeys((statement.found_in, *target.found_in))),
        reasons=tuple(dict.fromkeys((statement.reason, *target.reasons))),
    )


def _reconciled(stated: Sequence[Target], chosen: Sequence[Target]) -> list[Target]:
    """The stated targets, then those that only the text gives; flagged if the two disagree."""
    others = [
        t
        for t in chosen
        if not any(
            same_article(t.reference, s.reference) or t.reference.text == s.reference.text
            for s in stated
        )
    ]
    published = [target for target in stated if {"publisher", "note"} & {*target.found_in}]
    if not published or not others:
        return [*stated, *others]
    if len(others) < len(chosen):
        return [*stated, *(_doubted(t, "The publisher does not link to it.") for t in others)]
    if len(others) == 1 and not any(
        are_comparable(others[0].reference, t.reference) for t in published
    ):
        # A bare DOI beside an entry without one: listing both would mostly link one article twice.
        hint = f"The text points to “{others[0].reference.text}”, which may be the same article."
        return [replace(target, reasons=(*target.reasons, hint)) for target in stated]
    return [
        *(_disputed(target, "The text points to another article.") for target in stated),
        *(_disputed(target, "The publisher links to another article.") for target in others),
    ]


def _doubted(target: Target, reason: str) -> Target:
    return replace(target, confidence="check", reasons=(*target.reasons, reason))


def _disputed(target: Target, reason: str) -> Target:
    return replace(_doubted(target, reason), disagreement=True)


def with_neighbours(dossiers: Sequence[Dossier], lists: Sequence[CommentList]) -> list[CommentList]:
    """A reply printed under a letter answers that letter, and concerns the letter's target too."""
    found = list(lists)
    for number in range(1, len(found)):
        reply, letter = dossiers[number], dossiers[number - 1]
        if not reply.is_reply or found[number - 1].genre != "comment":
            continue
        is_named = name_key(letter.itself.first_author or "") in reply.names - {""}
        implied = [
            Target(
                reference=target.reference,
                score=min(target.score, 0.8),
                confidence="check",
                found_in=("text",),
                reasons=("The letter printed before this reply comments on it.",),
            )
            for target in found[number - 1].targets
        ]
        if letter.itself.title and not is_same_record(letter.itself, reply.itself):
            implied.append(
                Target(
                    reference=letter.itself,
                    score=0.95 if is_named else 0.7,
                    confidence="sure" if is_named else "check",
                    found_in=("text",),
                    reasons=("It is the letter printed before this reply.",),
                )
            )
        own = found[number].targets
        added = [t for t in implied if not any(same_article(t.reference, o.reference) for o in own)]
        found[number] = CommentList(genre="reply", targets=(*own, *added))
    return found


def paper_list(dossier: Dossier, margins: Sequence[float], method: str) -> CommentList:
    """The paper's last step: each sentence that a method chose gives its reference."""
    if dossier.settled:
        return CommentList(genre=dossier.settled)
    targets: dict[int, Target] = {}
    for margin, citing in sorted(
        zip(margins, dossier.citing, strict=True), key=lambda pair: -pair[0]
    ):
        if margin > 0 and citing.reference not in targets:
            scores = (
                f"cue {citing.cue:.2f}, position {citing.position:.2f}, author {citing.author:.2f}"
            )
            targets[citing.reference] = Target(
                reference=dossier.candidates[citing.reference].reference,
                score=round((1 + min(margin, 1)) / 2, 3),
                confidence="check",  # these methods never ask whether the article is a comment
                found_in=("references",),
                reasons=(f"{method} chose the sentence: {scores}.",),
                sentence=citing.sentence.text,
                page=citing.sentence.page,
            )
    return CommentList(genre="comment" if targets else "none", targets=tuple(targets.values()))
