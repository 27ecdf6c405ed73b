import pytest
from django.core.exceptions import PermissionDenied

from calls.auditing.queue import queue
from calls.auditing.reviews import release, review_field, review_fields
from calls.dialling.settling import judge_again
from calls.reporting.mail import send_due_mail
from calls.results.rows import results_for
from gate.models import FieldVerdict, Finding, Review, Standing
from ledger.models import Fact
from organisations.errors import Refused
from organisations.models import AuditEntry
from tests.calls.auditing.calls import CONTRADICTED, HEDGED, NEVER_ASKED, PROVEN

pytestmark = pytest.mark.usefixtures("scoped")


@pytest.fixture
def auditor(hospital):
    return hospital.actor("auditor")


def shown(field):
    return results_for(field.judgement.call.batch)[0].answers[field.name]


def found(field):
    columns = ("verdict", "reason", "explanation", "value", "claimed", "asked", "answered", "withheld")
    return FieldVerdict.objects.values(*columns).get(pk=field.pk)


def test_the_queue_is_worst_first_and_holds_only_the_sampled_proven_answers(ring):
    sampled, hedged, invented, contradicted = map(ring, [PROVEN, HEDGED, NEVER_ASKED, CONTRADICTED])
    ring(PROVEN, sample=0)

    assert list(queue(simulated=True)) == [invented, contradicted, hedged, sampled]
    assert not queue(simulated=False)


def test_a_second_review_keeps_the_first_and_neither_edits_the_verdict(ring, auditor):
    field = ring(HEDGED)
    before = found(field)

    review_field(field=field, finding=Finding.CANT_TELL, by=auditor)
    latest = review_field(field=field, finding=Finding.SHOULD_RETURN, by=auditor)

    assert found(field) == before
    assert (Review.objects.count(), Review.objects.get(current=True)) == (2, latest)
    assert list(queue(simulated=True, standing=Standing.REVIEWED)) == [field]
    assert shown(field).value is None


def test_a_note_is_redacted_and_stays_out_of_the_audit_trail(ring, auditor):
    review = review_field(
        field=ring(HEDGED), finding=Finding.CANT_TELL, note="Zebra: ring 020 7946 0321", by=auditor
    )

    assert "Zebra" in review.note
    assert "0321" not in review.note
    assert AuditEntry.objects.get(action="answer.reviewed").details == {"finding": "cant_tell"}


@pytest.mark.parametrize("judged_again", [False, True])
def test_marking_a_proven_answer_wrong_retracts_it_and_tells_the_owner(
    ring, hospital, auditor, mailoutbox, judged_again
):
    field = ring(PROVEN)
    if judged_again:
        field = judge_again(call=field.judgement.call, by=auditor).fields.get()

    review_field(field=field, finding=Finding.WRONG, by=auditor)
    send_due_mail()

    assert Fact.objects.get().retraction == "wrong"
    assert queue(simulated=True, standing=Standing.REVIEWED).get() == field
    assert shown(FieldVerdict.objects.get(pk=field.pk)).value is None
    [told] = [mail for mail in mailoutbox if "withdrawn" in mail.subject]
    assert told.to == [hospital.actor("coordinator").user.email]


def test_a_release_shows_as_the_auditors_until_a_review_takes_it_back(ring, auditor):
    field = ring(HEDGED)

    release(field=field, reason="They plainly meant yes.", by=auditor)
    answer = shown(field)
    review_field(field=field, finding=Finding.RIGHTLY_WITHHELD, by=auditor)

    assert (answer.value, answer.verdict, answer.recorded_by) == ("yes", "by_person", auditor.label)
    assert shown(field).value is None


def test_a_release_without_a_reason_records_nothing(ring, auditor):
    with pytest.raises(Refused, match="Say why"):
        release(field=ring(HEDGED), reason=" ", by=auditor)

    assert not Review.objects.exists()


def test_a_bulk_review_that_does_not_fit_every_answer_records_nothing(ring, auditor):
    with pytest.raises(Refused, match="A returned answer"):
        review_fields(fields=[ring(HEDGED), ring(PROVEN)], finding=Finding.RIGHTLY_WITHHELD, by=auditor)

    assert not Review.objects.exists()


def test_only_an_auditor_reviews(ring, hospital):
    with pytest.raises(PermissionDenied):
        review_field(field=ring(HEDGED), finding=Finding.CANT_TELL, by=hospital.actor("coordinator"))


def test_judging_again_keeps_the_old_verdict_out_of_the_queue_and_carries_its_review(ring, auditor):
    old = ring(HEDGED)
    review = review_field(field=old, finding=Finding.RIGHTLY_WITHHELD, by=auditor)

    new = judge_again(call=old.judgement.call, by=auditor).fields.get()

    assert list(queue(simulated=True, standing=Standing.REVIEWED)) == [new]
    assert (new.review, FieldVerdict.objects.count()) == (review, 2)
    with pytest.raises(Refused, match="judged again"):
        review_field(field=old, finding=Finding.CANT_TELL, by=auditor)


def test_judging_again_does_not_draw_the_sample_again(ring, hospital, auditor):
    field = ring(PROVEN, sample=0)
    ring(HEDGED, sample=100)

    assert not judge_again(call=field.judgement.call, by=auditor).fields.get().sampled
