"""The two steps of the form, and the `Search` that they come to."""

import json
from collections.abc import Mapping

from django.conf import settings
from django.db.models import QuerySet

from calls.forms.search import MODES, why_not
from calls.planning.searches import TEXT_LIMITS, Search
from gate.models import ProbeSet
from gate.question_sets.available import available_sets
from gate.question_sets.built_in import SLOT_EXAMPLES
from gate.schema.records import Probe
from gate.schema.slots import MAX_SLOT_CHARACTERS, slot_names
from gate.schema.vocabulary import ProbeType
from gate.typed import forms as typed_forms
from gate.typed.checks import Suspected
from integrations.slack import blocks
from integrations.slack.blocks import Block
from ledger.models import Target, TargetList
from ledger.narrowing import narrow
from organisations.errors import Refused
from organisations.models import Organisation

CHOOSE, DETAIL = "choose", "detail"
ASSURANCE = "not_a_patient"
# Slack's limits: 100 options in a menu, and 100 blocks in a form.
MOST_OPTIONS = 100
MOST_SLOTS = 90


def choosing(organisation: Organisation, words: str) -> Block:
    lists = list(TargetList.objects.filter(name__icontains=words)[: MOST_OPTIONS + 1])
    sets = list(available_sets(organisation)[:MOST_OPTIONS])
    if not lists and words:
        raise Refused("No list has those words in its name. Type /holdline by itself to see them all.")
    if not lists or not sets:
        raise Refused(f"There are no {'question sets' if lists else 'lists'} yet. Add one in Holdline first.")
    crowded = "Not every list is shown. Type part of its name after /holdline." * (len(lists) > MOST_OPTIONS)
    list_menu = blocks.choice(
        "static_select", (blocks.option(one.pk, one.name) for one in lists[:MOST_OPTIONS])
    )
    set_menu = blocks.choice("static_select", (blocks.option(one.pk, one.name) for one in sets))
    fields = [
        blocks.field("list", "Which list of places?", list_menu, hint=crowded),
        blocks.field("probe_set", "Which questions?", set_menu),
    ]
    return blocks.modal(fields, submit="Next", callback_id=CHOOSE)


def _chosen(values: Mapping[str, str]) -> tuple[TargetList, ProbeSet]:
    target_list = TargetList.objects.filter(pk=values["list"]).first()
    probe_set = ProbeSet.objects.filter(pk=values["probe_set"], archived=False).first()
    if target_list is None:
        raise Refused("That list has been deleted. Start again with /holdline.", field="list")
    if probe_set is None or not probe_set.probes:
        raise Refused("That question set is empty or has been archived.", field="probe_set")
    return target_list, probe_set


def _places(target_list: TargetList) -> QuerySet[Target]:
    return Target.objects.filter(lists=target_list, archived=False)


def _match(probe_set: ProbeSet) -> Probe | None:
    """As on the dashboard, a match is a yes to the first question."""
    first = probe_set.probes[0]
    return first if first.type is ProbeType.YES_NO else None


def _slot_field(name: str) -> Block:
    example = f"Such as: {SLOT_EXAMPLES[name]}" if name in SLOT_EXAMPLES else ""
    return blocks.field(
        f"slot:{name}"[:255], f"Words for {{{name}}}", blocks.typed(MAX_SLOT_CHARACTERS), hint=example
    )


def detailing(organisation: Organisation, values: Mapping[str, str]) -> Block:
    target_list, probe_set = _chosen(values)
    slots = slot_names(probe_set.probes)
    if len(slots) > MOST_SLOTS:
        raise Refused(
            "This set has more slots than a Slack form can hold. Use Holdline itself.", field="probe_set"
        )
    obstacles = {mode: why_not(organisation, simulated=mode == "rehearsal") for mode in MODES}
    modes = [blocks.option(mode, label) for mode, label in MODES.items() if not obstacles[mode]]
    if not modes:
        raise Refused(obstacles["live"])
    fields = [
        blocks.section(
            f"{probe_set.name}, for {target_list.name}:", *(f"• {p.question}" for p in probe_set.probes)
        ),
        *map(_slot_field, slots),
        blocks.field(
            "area", "Only in these areas", blocks.typed(200), hint="Put commas between them.", optional=True
        ),
    ]
    if _match(probe_set):
        count = {"type": "number_input", "is_decimal_allowed": False, "min_value": "1"}
        hint = "A match is a proven yes to the first question. The other places are left in peace."
        fields.append(
            blocks.field("stop_after", "Stop after this many matches", count, hint=hint, optional=True)
        )
    hint = "Never a patient's name or NHS number."
    fields += [
        blocks.field(
            "reference", "Case reference", blocks.typed(TEXT_LIMITS["reference"]), hint=hint, optional=True
        ),
        blocks.field("mode", "Kind of call", blocks.choice("radio_buttons", modes)),
    ]
    if not obstacles["live"] and _places(target_list).filter(region="US").exists():
        tick = blocks.checkbox("yes", "I confirm that these are business lines")
        hint = "US law bars these calls to mobiles, emergency lines and patients' or residents' rooms."
        fields.append(blocks.field("business_lines", "US numbers", tick, hint=hint, optional=True))
    carried = json.dumps({"list": str(target_list.pk), "probe_set": str(probe_set.pk)})
    return _second_step(fields, carried)


def _second_step(fields: list[Block], carried: str) -> Block:
    return blocks.modal(
        fields, submit="Show the plan", close="Back", callback_id=DETAIL, private_metadata=carried
    )


def questioning(view: Block, refusal: Suspected) -> Block:
    """The same form, under a question about what is in doubt. Slack keeps what was typed in it."""
    tick = blocks.checkbox(refusal.token, typed_forms.LABEL)
    # A new id for new doubts, or an earlier tick would be kept too.
    question = blocks.field(
        f"{ASSURANCE}:{refusal.token}", str(refusal), tick, hint=typed_forms.PROMISE, optional=True
    )
    rest = [block for block in view["blocks"] if not block.get("block_id", "").startswith(ASSURANCE)]
    return _second_step([question, *rest], view["private_metadata"])


def search_from(values: Mapping[str, str], *, most_places: int | None = None) -> Search:
    """A refusal's `field` is the form's own name for it."""
    target_list, probe_set = _chosen(values)
    slots = {name: values.get(f"slot:{name}"[:255], "") for name in slot_names(probe_set.probes)}
    places = narrow(_places(target_list), area=values.get("area", "")).order_by("name", "pk")
    # One more than the limit is enough for the planner to refuse.
    targets = list(places[: most_places or settings.HOLDLINE_MAX_TARGETS + 1])
    if not targets:
        raise Refused(
            f"This list has no places{' in those areas' if values.get('area') else ''}.", field="area"
        )
    stop_after = values.get("stop_after", "")
    if stop_after and not (stop_after.isdecimal() and len(stop_after) < 10):
        raise Refused("Type a whole number, or leave this empty.", field="stop_after")
    match = _match(probe_set)
    return Search(
        targets=targets,
        target_list=target_list,
        probe_set=probe_set,
        slots=slots,
        simulated=values.get("mode") != "live",
        reference=values.get("reference", ""),
        wanted={match.name: "yes"} if match else {},
        stop_after=int(stop_after) if stop_after else None,
        business_lines=values.get("business_lines") == "yes",
        not_a_patient=next(
            (token for name, token in values.items() if name.startswith(ASSURANCE) and token), ""
        ),
    )
