"""A call's way through its second hearing."""

import base64
import io
import re
import wave
from datetime import timedelta
from itertools import pairwise

import pytest
from django.urls import reverse
from django.utils import timezone

from calls.dialling import hearing as step
from calls.dialling import settling
from calls.dialling.settling import judge_again
from calls.models import BatchState, Call, CallingRules, DoNotCall, ProviderAccount
from calls.policy import accounts, rules
from calls.providers.base import Failure, ProviderError
from calls.providers.calle.provider import CallE
from calls.providers.recordings import none_at
from calls.records.purge import purge
from calls.results.rows import results_for
from gate import hearing
from gate.hearing.records import OUT_OF_TIME, Part, SecondHearing
from gate.models import FieldVerdict
from gate.verdicts import second_hearing
from ledger.models import Fact
from organisations.models import Action, AuditEntry
from organisations.roles import Role
from rehearsal.callee.persona import Persona
from tests.world import BED, FUNDING, phone

pytestmark = pytest.mark.usefixtures("scoped", "live")


def switch(hospital, to="again"):
    CallingRules.objects.filter(pk=rules.rules_for(hospital.organisation).pk).update(second_hearing=to)


@pytest.fixture(autouse=True)
def _switched_on(live, scoped, stand_in):
    switch(live)
    for number in (1, 2, 3):
        stand_in.set_other_end(phone(number), "always_yes")


@pytest.fixture
def ring(live, engine, clock):
    return lambda *given, **options: engine.finish(live.start(*given, simulated=False, **options), clock, 6)


@pytest.fixture
def no_listener(engine, monkeypatch):
    """The hearing queue has no worker."""
    monkeypatch.setattr(step, "hear_call", lambda call_id: None)


@pytest.fixture
def hears(monkeypatch):
    """Chooses the recogniser's words, for tests that run without it."""

    def hears(words, meanwhile=lambda: None):
        def listen(content, transcript, wanted, seconds):
            meanwhile()
            return SecondHearing(
                tuple(
                    Part((at,), words(transcript[at].text) if callable(words) else words, 1) for at in wanted
                )
            )

        monkeypatch.setattr(second_hearing, "listener", lambda: listen)
        monkeypatch.setattr(step, "recording_of", lambda call, seconds: b"")

    return hears


def bed(batch):
    return results_for(batch)[0].answers["bed_available"]


def a_few_turns(engine):
    for _ in range(6):
        engine.tick()


def test_switched_off_no_recording_is_touched(ring, live, monkeypatch):
    switch(live, "off")
    monkeypatch.delattr(step, "hear_call")

    answer = bed(ring())

    assert (answer.value, answer.as_json()["heard"], Call.objects.get().encrypted_hearing) == (
        "yes",
        None,
        "",
    )


def test_a_waiting_answer_is_pending_and_stands_when_time_runs_out(
    live, engine, clock, no_listener, settings
):
    batch = live.start(simulated=False, wanted={"bed_available": "yes"})
    a_few_turns(engine)

    waiting = bed(batch)
    assert (waiting.status, waiting.value, waiting.explanation) == ("pending", None, step.LISTENING)
    assert not (Fact.objects.exists() or FieldVerdict.objects.exists() or batch.rows.get().is_match)

    clock.shift(settings.HOLDLINE_HEARING_SECONDS + 1)
    answer = bed(engine.finish(batch, clock))
    assert (answer.value, answer.heard, answer.hearing_note) == ("yes", "once", OUT_OF_TIME)
    assert batch.rows.get().is_match


@pytest.mark.parametrize(
    "options", [{}, {"wave_size": 1}, {"stop_after": 1, "wanted": {"bed_available": "no"}}]
)
def test_dialling_does_not_wait_for_it(live, engine, stand_in, no_listener, options):
    accounts.set_limits(concurrency=1, monthly_cap=None, by=live.actor())
    live.start(3, simulated=False, **options)
    for _ in range(3):
        a_few_turns(engine)

    assert len(stand_in.dials) == 3 and not Fact.objects.exists()


def test_nobody_else_is_rung_for_a_match_that_may_have_been_found(live, engine, stand_in, no_listener):
    live.start(3, simulated=False, stop_after=1, wanted={"bed_available": "yes"})
    a_few_turns(engine)

    assert stand_in.dials == {phone(1): 1} and Call.objects.exclude(hear_by=None).count() == 1


def test_a_misheard_match_lets_the_search_go_on(ring, hears, stand_in):
    hears(lambda said: re.sub(r"(?i)\bye(s|ah)\b", "no", said).replace("e do", "e don't"))
    batch = ring(2, stop_after=1, wanted={"bed_available": "yes"})

    answer = bed(batch)
    assert (answer.reason, answer.value, answer.is_gap, len(stand_in.dials)) == ("misheard", None, True, 2)
    assert not Fact.objects.exists()
    assert set(FieldVerdict.objects.values_list("priority", "standing")) == {(0, "waiting")}
    assert set(batch.rows.values_list("outcome", flat=True)) == {"answered"}


def test_a_request_never_to_be_rung_is_heeded_before_the_hearing(live, engine, stand_in, no_listener):
    stand_in.set_other_end(phone(1), Persona.model_validate(ANSWERS_THEN_OBJECTS))
    live.start(
        1, [BED, {"name": "manager", "type": "text", "question": "Who is the manager?"}], simulated=False
    )
    a_few_turns(engine)

    assert Call.objects.get().hear_by and DoNotCall.objects.get().phone == phone(1)


ANSWERS_THEN_OBJECTS = {
    "name": "objects",
    "leans": "yes",
    "planted": [{"label": "Stop", "type": "text", "do": "hang_up", "say": "Please do not call us again."}],
}


@pytest.mark.parametrize(
    ("wanted", "value", "reason"), [("again", "yes", "confirmed"), ("required", None, "heard_once")]
)
def test_a_worker_without_the_extra_says_so(ring, live, monkeypatch, wanted, value, reason):
    switch(live, wanted)
    monkeypatch.setattr(hearing, "installed", lambda: False)

    answer = bed(ring())

    assert (answer.value, answer.reason, answer.hearing_note) == (value, reason, step.NOT_SET_UP)


def test_a_recording_that_is_late_is_asked_for_again_but_not_for_ever(ring, hears, monkeypatch):
    asked = []

    def late(call, seconds):
        asked.append(call.phone)
        if call.phone == phone(2) or asked.count(phone(1)) < 3:
            raise none_at("CALL-E")
        return b""

    hears("Yes, we do.")
    monkeypatch.setattr(step, "recording_of", late)
    came, never = (result.answers["bed_available"] for result in results_for(ring(2)))

    assert (came.heard, never.heard, never.value) == ("twice", "once", "yes")
    assert never.hearing_note == "CALL-E has no recording of this call." and asked.count(phone(2)) <= 9


def test_a_recording_is_not_asked_for_sooner_than_the_provider_allows(ring, hears, monkeypatch):
    asked, real = [], step.recording_of

    def limited(provider, call_id, seconds):
        asked.append(timezone.now())
        raise ProviderError(Failure.WAIT, "Too many requests.", retry_after=20)

    hears("Yes, we do.")
    monkeypatch.setattr(step, "recording_of", real)
    monkeypatch.setattr(CallE, "recording", limited)

    assert bed(ring()).heard == "once"
    assert min(later - earlier for earlier, later in pairwise(asked)).total_seconds() >= 20


def test_a_hearing_that_outlasts_its_lease_changes_nothing(ring, hears, engine, clock, settings):
    def stall():
        clock.shift(settings.HOLDLINE_HEARING_SECONDS + 20)
        engine.tick()

    hears("No, we don't.", meanwhile=stall)
    batch = ring()

    assert (bed(batch).heard, Fact.objects.count(), FieldVerdict.objects.count()) == ("once", 1, 1)
    assert step.held_by(Call.objects.get()) == step.Held(False, SecondHearing(note=OUT_OF_TIME))


def test_a_message_that_comes_twice_is_heard_once(ring, hears):
    heard = []
    hears("Yes, we do.", meanwhile=lambda: heard.append(step.hear_call(Call.objects.get().pk)))
    batch = ring()
    step.hear_call(Call.objects.get().pk)

    assert (bed(batch).heard, len(heard), batch.state) == ("twice", 1, BatchState.FINISHED)


def test_judging_again_does_not_bring_a_mishearing_back_and_the_purge_removes_it(ring, hears, live, clock):
    hears("No, we don't.")
    ring()
    switch(live, "off")

    field = judge_again(call=Call.objects.get(), by=live.actor()).fields.get()
    assert (field.reason, field.heard_again, Fact.objects.exists()) == ("misheard", "No, we don't.", False)
    assert "we don't" not in Call.objects.get().encrypted_hearing

    clock.shift(timedelta(days=live.organisation.retention_days + 1))
    purge(live.organisation)
    assert Call.objects.get().encrypted_hearing == "" and not FieldVerdict.objects.exclude(heard_again="")


def test_judging_a_given_up_call_again_still_needs_two_hearings(ring, live, monkeypatch):
    switch(live, "required")
    monkeypatch.setattr(settling, "MOST_ATTEMPTS", 0)
    ring()
    assert not FieldVerdict.objects.exists()

    assert judge_again(call=Call.objects.get(), by=live.actor()).fields.get().reason == "heard_once"


def test_every_door_says_that_it_was_heard_twice(ring, hears, live, client):
    hears("Yes, we do.")
    batch = ring(1, [BED | {"ttl_seconds": 3600}], wanted={"bed_available": "yes"})
    her, key = live.client(Role.COORDINATOR), {"Authorization": f"Bearer {live.api_key()}"}

    for page in ("batch", "shortlist"):
        assert "heard twice" in her.get(reverse(f"calls:{page}", args=[batch.pk])).text
    assert "heard twice" in her.get(reverse("calls:place", args=[batch.rows.get().target_id])).text
    [row] = client.get(f"/api/v1/batches/{batch.pk}/results/", headers=key).json()["results"]
    [fact] = client.get("/api/v1/facts/?simulated=false", headers=key).json()["results"]
    assert row["fields"]["bed_available"]["heard"] == fact["heard"] == "twice"


def test_an_admin_switches_it_only_where_it_is_installed(live, monkeypatch):
    admin, url = live.client(), reverse("calls:calling_settings")
    monkeypatch.setattr(hearing, "installed", lambda: False)

    assert "pip install" in admin.post(url, {"save": "hearing", "second_hearing": "required"}).text
    assert admin.post(url, {"save": "hearing", "second_hearing": "off"}).status_code == 302
    assert "Save the second hearing" not in admin.get(url).text

    monkeypatch.setattr(hearing, "installed", lambda: True)
    admin.post(url, {"save": "hearing", "second_hearing": "required"})
    assert CallingRules.objects.get().second_hearing == "required"
    assert AuditEntry.objects.filter(action=Action.SETTINGS_CHANGED, details__new__second_hearing="required")


@pytest.mark.hearing
@pytest.mark.parametrize("kind", ["calle", "retell"])
def test_the_misheard_persona_is_withheld_and_an_auditor_hears_why(ring, live, stand_in, kind, caplog):
    stand_in.set_other_end(phone(1), "misheard")
    [result] = results_for(ring(1, [BED, FUNDING]))

    misheard, sound = result.answers["bed_available"], result.answers["takes_funding"]
    assert (misheard.value, misheard.reason, sound.value, sound.heard) == (None, "misheard", "yes", "twice")
    assert not ProviderAccount.objects.exclude(pause="")

    auditor, pk = live.client(Role.AUDITOR), misheard.field_verdict_id
    page = auditor.get(reverse("admin:gate_fieldverdict_change", args=[pk])).text
    assert "without a referral" in page and "with a referral" in page

    for _ in range(2):
        played = auditor.post(reverse("admin:gate_fieldverdict_play", args=[pk]))
    with wave.open(io.BytesIO(base64.b64decode(re.search(r'base64,([^"]+)', played.text)[1]))) as clip:
        assert 1 < clip.getnframes() / clip.getframerate() < 6
    assert "no-store" in played["Cache-Control"] and "media-src data:" in played["Content-Security-Policy"]
    assert AuditEntry.objects.filter(action=Action.RECORDING_PLAYED).count() == 2
    assert "signature" not in caplog.text and "referral" not in caplog.text
