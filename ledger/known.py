"""What we already know: a search over fresh facts. It rings nobody."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from gate.schema.parsing import parse_probes
from gate.schema.vocabulary import Verdict
from gate.verdicts.wording import returned_tag
from ledger.models import Fact, Target, TargetList
from ledger.narrowing import narrow


def search_facts(
    *,
    simulated: bool,
    question: str = "",
    answer: str = "",
    place: str = "",
    within: TargetList | None = None,
) -> QuerySet[Fact]:
    facts = Fact.objects.filter(current=True, simulated=simulated, fresh_until__gt=timezone.now())
    facts = facts.exclude(target__in=Target.objects.filter(archived=True))  # far quicker than a join
    for word in question.split():
        facts = facts.filter(question__icontains=word)
    if answer:
        facts = facts.filter(_is(answer))
    if place:
        places = narrow(Target.objects.all(), text=place) | narrow(Target.objects.all(), area=place)
        facts = facts.filter(target__in=places)
    if within:
        facts = facts.filter(target__entries__target_list=within)
    return facts.order_by("-confirmed_at", "pk")


def tag_of(fact: Fact) -> tuple[str, str]:
    """The kind of tag and its text, as a search's results show the same answer."""
    # `only_if` names another probe, which a fact does not keep.
    [probe] = parse_probes([{**fact.probe, "only_if": None}])
    by_person = fact.source == Fact.Source.PERSON
    return returned_tag(probe, fact.value, Verdict.BY_PERSON if by_person else Verdict.VERIFIED)


def _is(answer: str) -> Q:
    """The whole answer, since “no” is part of “not before noon”."""
    same = Q(value__in=list({answer, answer.lower(), answer.capitalize(), answer.title(), answer.upper()}))
    if answer.isdecimal() and len(answer) < 10:
        same |= Q(value=int(answer)) | Q(value=float(answer))
    return same
