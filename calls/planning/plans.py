"""Turning a search into a plan: who is rung and asked what, who is skipped and why. Nothing here dials."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction

from calls.dialling.requests import task_for
from calls.dialling.second_attempts import MAX_ATTEMPTS
from calls.models import Batch, Disposition, ProviderAccount, Row
from calls.planning.attributes import keep_attributes
from calls.planning.listings import Directory, missing_columns
from calls.planning.searches import Place, Search, check_words, draft_batch
from calls.policy import spend
from calls.policy.accounts import account_for, why_paused
from calls.policy.eligibility import Eligibility, Obstacle
from calls.providers import kind_of, station_of, worst_cost
from calls.results.listings import place_to_check
from calls.results.questions import probes_to_ask, remembered_keys, still_needed
from calls.results.summaries import sum_up
from calls.task_text import Task
from gate.schema.parsing import BadInput, storable
from gate.schema.slots import fill_slots
from gate.typed import checks
from ledger.bulk import insert_new
from ledger.facts import Known, fact_keys, fresh_facts
from ledger.models import Target
from ledger.phones import BadPhone, parse_phone
from ledger.routes import usable_routes
from ledger.targets import find_or_create
from organisations import audit
from organisations.actors import Actor
from organisations.errors import Refused
from organisations.models import Action
from organisations.roles import Permission

Carried = Mapping[UUID, Mapping[str, Known]]
WithIt = Callable[[Batch], object]
SET_CHANGED = (
    "“{}” has changed since that search. This plan asks its questions as they were. "
    "For those that it has now, choose “Change it” or make a new search."
)


def plan_batch(
    search: Search,
    *,
    by: Actor,
    parent: Batch | None = None,
    carried: Carried | None = None,
    with_it: WithIt | None = None,
) -> Batch:
    """`carried` holds answers of the parent search that a follow-up need not ask for again.

    The thinking is done outside a transaction, which on SQLite would hold up every other write.
    So a caller whose own write must stand or fall with the plan passes that as `with_it`.
    """
    by.require(Permission.PLACE_CALLS)
    batch = draft_batch(search, by=by)
    if parent:
        batch.parent, batch.avoid_lunch, batch.goal = parent, parent.avoid_lunch, parent.goal
        if _asks_the_same(batch, parent):
            batch.first_id, batch.set_name = parent.search_id, parent.set_name
    # Before any place is stored, unless known answers may yet shorten it: the agent's task must fit.
    if not (carried or batch.tailored or any(probe.ttl_seconds for probe in batch.probes)):
        task_for(batch, batch.probes, place="", route=None)
    rows = rows_for(batch, search.targets, search.miles, by=by)
    for row in rows:
        if search.concerns is not None and row.target_id:
            row.concerns = list(search.concerns[row.target_id])
        if row.target_id and row.target_id in search.left_alone:
            _skip(row, Obstacle("not_needed", search.left_alone[row.target_id]))
    directory = None
    if batch.by_listing:
        kind = kind_of(account_for(batch.organisation, simulated=batch.simulated))
        directory = Directory(batch, rows, most_questions=kind.most_questions)
    _decide(batch, rows, carried or {}, directory)
    batch.plan = _summary(batch, rows, directory)
    batch.plan["warnings"] += search.warnings
    if batch.first_id and batch.stop_after:
        # Whoever asks again though there are enough matches wants as many more.
        had = Row.objects.filter(batch=batch.first_id, is_match=True).count()
        batch.plan["matches_had"] = had if had >= batch.stop_after else 0
    if search.repeated and not parent and _set_has_changed(batch):
        batch.plan["warnings"].append(SET_CHANGED.format(batch.set_name))
    vouched = check_words(search, batch, by=by) if search.not_a_patient else []
    with transaction.atomic():
        batch.save()
        insert_new(Row, rows)
        if with_it:
            with_it(batch)
        if vouched:
            checks.remember(vouched, by=by)
        audit.record(
            Action.BATCH_PLANNED, by=by, subject=batch, simulated=batch.simulated, ring=batch.plan["ring"]
        )
    return batch


def _asks_the_same(batch: Batch, other: Batch) -> bool:
    ours, theirs = (fact_keys(one.probes, one.background) for one in (batch, other))
    return (ours, batch.simulated, batch.wanted) == (theirs, other.simulated, other.wanted)


def _set_has_changed(batch: Batch) -> bool:
    try:
        return batch.probe_set is not None and fill_slots(batch.probe_set.probes, batch.slots) != batch.probes
    except BadInput:  # It has a new gap.
        return True


def _skip(row: Row, obstacle: Obstacle) -> None:
    row.disposition, row.reason, row.explanation = Disposition.SKIPPED, obstacle.reason, obstacle.explanation


def rows_for(
    batch: Batch, given: Sequence[Target | Place], miles: Mapping[UUID, float], *, by: Actor | None = None
) -> list[Row]:
    """One row for each distinct target, and one for each number that cannot be read.

    They are rung in this order: nearest first, and otherwise as given. A stored place takes new attributes
    only from someone, `by`, who may change it.
    """
    rows: list[Row] = []
    drafts: list[tuple[Row, Target]] = []
    posted: list[tuple[Row, Mapping[str, str]]] = []
    for position, item in enumerate(given):
        name = storable(" ".join(item.name.split()))[:300]
        row = Row(organisation_id=batch.organisation_id, batch_id=batch.pk, position=position, name=name)
        rows.append(row)
        if isinstance(item, Target):
            if item.organisation_id != batch.organisation_id:
                raise Refused("One of these places is not in your lists.", field="targets")
            row.target, row.miles = item, miles.get(item.pk, item.miles)
            continue
        try:
            phone = parse_phone(item.phone, item.region)
        except BadPhone as error:
            _skip(row, Obstacle("invalid_number", str(error)))
            row.done = True
            continue
        details = {"external_id": storable(item.external_id)[:200], "address": storable(item.address)[:500]}
        draft = Target(name=name, phone=phone.e164, region=phone.region, note=storable(phone.note), **details)
        draft.attributes = {column: value for column, value in item.attributes.items() if value}
        drafts.append((row, draft))
        posted.append((row, item.attributes))
    stored = find_or_create(batch.organisation, [draft for _, draft in drafts])
    for (row, draft), target in zip(drafts, stored, strict=True):
        row.target = target
        if target.phone != draft.phone:
            _skip(
                row,
                Obstacle("number_differs", "The place stored under this id has another number. Update it."),
            )
    for row, obstacle in keep_attributes([one for one in posted if not one[0].disposition], by):
        _skip(row, obstacle)
    rows.sort(key=lambda row: math.inf if row.miles is None else row.miles)
    for position, row in enumerate(rows):
        row.position = position
    distinct = {row.target_id or row.pk: row for row in reversed(rows)}
    return sorted(distinct.values(), key=lambda row: row.position)


def _decide(batch: Batch, rows: list[Row], carried: Carried, directory: Directory | None) -> None:
    at = batch.start_at or batch.created_at
    targets = [row.target for row in rows if row.target]
    if directory:
        ledger, carried = directory.known(carried, at), {}
    else:
        ids = [target.pk for target in targets]
        ledger = fresh_facts(ids, batch.probes, simulated=batch.simulated, at=at, background=batch.background)
    eligibility = Eligibility(batch, [target.phone for target in targets], at)
    approved = usable_routes(at).filter(goal=batch.goal, simulated=batch.simulated)
    routes = {route.target_id: route for route in approved.order_by("approved_at")}
    key_of = remembered_keys(batch)
    # A search that wants second attempts keeps a call of its own, and joins only one that is answered.
    # A call for several listings is shared whole, when its turn comes.
    may_join = not batch.start_at and not batch.retry_no_answers and not directory
    ringing: dict[str, str] = {}
    for row in rows:
        if (target := row.target) is None:
            continue
        known = {**carried.get(target.pk, {}), **ledger.get(target.pk, {})}
        probes = [probe for probe in batch.probes if row.is_concerned(probe)]
        known = {probe.name: known[probe.name] for probe in probes if probe.name in known}
        values = {name: fact.value for name, fact in known.items()}
        for fact in () if batch.is_round else known.values():
            batch.plan_expires_at = min(batch.plan_expires_at, fact.fresh_until)
        row.phone = target.phone
        row.facts = {name: str(fact.fact_id) for name, fact in known.items()}
        row.ask = still_needed(probes, values)
        if row.disposition == Disposition.SKIPPED:
            pass
        elif directory and (lack := directory.lacking.get(target.pk)):
            _skip(row, lack)
        elif not row.ask:
            row.disposition = Disposition.KNOWN
        elif may_join and (twin := eligibility.twin_in_flight(target, key_of(tuple(row.ask)))):
            row.disposition, row.call = Disposition.JOINED, twin
        elif (obstacle := eligibility.obstacle(target, target.phone)) and obstacle.until is None:
            _skip(row, obstacle)
        elif directory and (full := directory.seat(row)):
            _skip(row, full)
        elif target.phone in ringing and not directory:
            why = (
                f"It shares its number with {ringing[target.phone]}, and one search rings a number only once."
            )
            _skip(row, Obstacle("shared_number", why))
        else:
            ringing[target.phone] = target.name
            row.disposition, row.route = Disposition.RING, routes.get(target.pk)
            if obstacle:
                row.reason, row.explanation = obstacle.reason, obstacle.explanation
        row.done = row.disposition in (Disposition.KNOWN, Disposition.SKIPPED)
        sum_up(row, batch, values)


def _summary(batch: Batch, rows: list[Row], directory: Directory | None) -> dict[str, Any]:
    counts = Counter(row.disposition for row in rows)
    ringing = [row for row in rows if row.disposition == Disposition.RING]
    calls = (
        [number.rows for number in directory.numbers.values()] if directory else [[row] for row in ringing]
    )
    sizes = (
        [len(one.asked) for one in directory.numbers.values()]
        if directory
        else [len(row.ask) for row in ringing]
    )

    def task_of(served: Sequence[Row]) -> Task:
        first = served[0]
        if not directory:
            return task_for(
                batch, probes_to_ask(batch.probes, first.ask), place=first.name, route=first.route
            )
        probes = directory.probes_for(served)
        place = place_to_check([row.target for row in served if row.target], probes)
        return task_for(batch, probes, place=place, route=first.route)

    # The words are shown for the call with most to say; the others ask some of the same questions.
    if calls:
        fullest = max(
            zip(sizes, calls, strict=True),
            key=lambda one: (one[0], one[1][0].route_id is not None, len(one[1][0].name)),
        )
        task = task_of(fullest[1])
    else:
        task = task_for(batch, batch.probes[: 1 if batch.tailored else None], place="", route=None)
    dropped = dict.fromkeys(task.dropped)
    for served in calls:
        if served[0].route:
            dropped |= dict.fromkeys(task_of(served).dropped)
    account = account_for(batch.organisation, simulated=batch.simulated)
    kind = kind_of(account)
    for names in {tuple(row.ask) for row in ringing if batch.tailored}:
        kind.check_questions(probes_to_ask(batch.probes, names))
    likely = sum((kind.likely_cost(size) for size in sizes), Decimal(0))
    at_most = len(calls) + counts[Disposition.JOINED]  # A colleague's call may be stopped before it rings.
    worst = worst_cost(account) * at_most * (MAX_ATTEMPTS if batch.retry_no_answers else 1)
    warnings = [f"The agent's instructions are too long, so they leave out {name}." for name in dropped]
    warnings += _account_warnings(batch, account, likely) + missing_columns(batch.probes, rows)
    warnings += directory.warnings() if directory else []
    regions = {
        row.target.region for row in ringing if row.target and row.phone not in settings.HOLDLINE_OWN_LINES
    }
    if not batch.simulated and regions - kind.local_regions(station_of(account)):
        warnings.append(f"{kind.name} has no local line for some of these places. {kind.from_abroad}")
    return {
        **{disposition: counts[disposition] for disposition in Disposition.values},
        **({"calls": len(calls), "examples": directory.examples(rows)} if directory else {}),
        "waiting": sum(bool(row.reason) for row in ringing),
        "answers_known": sum(len(row.facts) for row in rows),
        "likely_cost": f"{likely:.2f}",
        "worst_cost": f"{worst:.2f}",
        "currency": "USD",
        "task": task.text,
        "warnings": warnings,
    }


def _account_warnings(batch: Batch, account: ProviderAccount, likely: Decimal) -> list[str]:
    warnings = [f"Calling is paused. {why_paused(account)}"] if account.pause else []
    if account.monthly_cap is not None:
        left = account.monthly_cap - spend.spent_this_month(batch.organisation, batch.created_at)
        if likely + worst_cost(account) > left:
            warnings.append(
                f"About ${max(left, Decimal(0)):.2f} of this month's spend cap is left, so calls may pause."
            )
    if batch.ring_unresolved:
        warnings.append(
            "This rings places whose last call has an unknown outcome. Someone there may be rung twice."
        )
    return warnings
