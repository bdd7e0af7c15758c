"""Decides what a run has to do: the inputs, less what the ledger has."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from litsift.store.catalogue import Catalogue
from litsift.store.editions import editions, ranked, skip_reason, version_key
from litsift.store.inputs import Inputs
from litsift.store.items import UNLISTED, Item, Task
from litsift.store.job import Settings
from litsift.store.ledger import LedgerEntry, is_failure

Ledger = Mapping[str, LedgerEntry]


@dataclass
class Plan:
    tasks: list[Task] = field(default_factory=list)
    unchanged: int = 0
    known_bad: int = 0
    ignored: int = 0

    @property
    def due(self) -> int:
        return sum(map(len, self.tasks))

    @property
    def inputs(self) -> int:
        return self.due + self.unchanged + self.known_bad


def make_plan(
    inputs: Inputs,
    settings: Settings,
    ledger: Ledger,
    catalogue: Catalogue | None = None,
    *,
    retry_failed: bool = False,
) -> Plan:
    plan, versions = Plan(), _versions_in(ledger)
    failed = {source for source, entry in ledger.items() if is_failure(entry.status)}

    def finished(item: Item) -> str | None:
        """The status in the ledger, if that row still holds."""
        entry = ledger.get(item.source)
        if not entry or not item.stamp or (entry.size, entry.stamp) != (item.size, item.stamp):
            return None
        if retry_failed and is_failure(entry.status):
            return None
        return entry.status if settings.would_repeat(entry) else None

    for listed in editions(inputs.items(catalogue)):
        failed.difference_update(item.source for item in listed)
        group = _with_unlisted_versions(listed, versions, ledger)
        _add(plan, group, [finished(item) for item in group])
    # A damaged archive has a row of its own. Once it is replaced, that row must stop saying so.
    reason = "It can be opened now, and its files have rows of their own."
    plan.tasks += [
        (Item(source, 0, "mended", "skipped", reason),)
        for source in sorted(failed & inputs.containers)
    ]
    plan.ignored = inputs.ignored
    return plan


def _add(plan: Plan, group: list[Item], statuses: list[str | None]) -> None:
    """Go down the editions until one is known to be good, or has yet to be read."""
    winner: Item | None = None
    task: list[Item] = []
    for item, status in zip(group, statuses, strict=True):
        listed = item.status != UNLISTED
        if task and not winner:
            task.append(item)
        elif winner and status != "skipped":
            task.append(item._replace(status="skipped", reason=skip_reason(winner)))
        elif winner or status == "ok" or (status and status == item.status == "skipped"):
            winner = winner or item
            plan.unchanged += listed
        elif status and is_failure(status):
            plan.known_bad += listed
        elif listed:
            task.append(item)
    if task:
        plan.tasks.append(tuple(task))


def _versions_in(ledger: Ledger) -> dict[str, list[str]]:
    versions = defaultdict(list)
    for source, entry in ledger.items():
        if entry.status == "ok" and (key := version_key(source)):
            versions[key].append(source)
    return versions


def _with_unlisted_versions(
    group: list[Item], versions: Mapping[str, list[str]], ledger: Ledger
) -> list[Item]:
    """Tonight's increment must also supersede what last month's baseline gave."""
    known = versions.get(version_key(group[0].source) or "", []) if versions else []
    unlisted = [
        Item(source, ledger[source].size, ledger[source].stamp, UNLISTED)
        for source in known
        if all(item.source != source for item in group)
    ]
    return ranked(group + unlisted) if unlisted else group
