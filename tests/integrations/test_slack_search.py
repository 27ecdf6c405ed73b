"""From /holdline to answers, against the stand-in."""

import copy
import json

import pytest
from django_scopes import scopes_disabled

from calls.models import Batch, Call
from calls.results.answers import SIMULATED_NOTICE
from calls.results.by_hand import record_answer, retract_fact
from integrations.models import SlackWorkspace
from integrations.slack import app, blocks
from ledger.models import Fact, TargetList
from organisations.models import Membership
from organisations.roles import Role
from tests.integrations.slack_stand_in import parts, words
from tests.integrations.slack_steps import SLOTTED, code_for, fill_in, stock
from tests.world import phone

HOMES = {
    "Alder House": "always_yes",
    "Birch Lodge": "always_no",
    "Cedar Court": "agent_skips",
    "Elm View": "no_answer",
}


@pytest.fixture
def clerk(hospital, person_at, clock):
    clerk = person_at(hospital)
    clerk.type(code_for(hospital))
    return clerk


@pytest.fixture
def homes(hospital, stand_in):
    stock(hospital, HOMES)
    for number, other_end in enumerate(HOMES.values(), 1):
        stand_in.set_other_end(phone(number), other_end)


@pytest.fixture
def plan(clerk, homes, slack, outbound):
    assert fill_in(clerk, reference="BED-7") == {}
    outbound.tick()
    return slack.messages[0]


@pytest.fixture
def run(hospital, outbound, engine):
    def run():
        outbound.tick()
        with hospital.scope():
            batch = Batch.objects.latest("created_at")
        engine.finish(batch)
        outbound.tick()
        return batch

    return run


def test_a_clerk_sees_the_plan_confirms_it_and_gets_the_answers(plan, clerk, slack, stand_in, run):
    shown = copy.deepcopy(plan)
    assert "Will be rung: 4 places\n• Alder House (+44••••••01)" in words(shown)
    assert "Do you have a nursing bed free today?" in words(shown)
    assert run().state == "planned" and not stand_in.dials

    clerk.press("Confirm: rehearse 4 places", shown)
    clerk.press("Confirm", shown)
    batch = run()
    clerk.press("Confirm", shown)
    run()

    assert stand_in.dials == {phone(number): 1 for number in range(1, 5)}
    assert batch.confirmed_by.endswith("(in Slack)") and "coordinator" in batch.confirmed_by
    status, answers = slack.messages
    assert "Confirm" not in words(status)
    assert answers["text"] == "Rehearsal: Finished: 1 match among 4 places."
    alder, birch, cedar, elm = (
        words(b) for b in answers["blocks"] if words(b).removeprefix("Match: ").startswith(tuple(HOMES))
    )
    assert alder.startswith("Match: ") and "today? Yes (From this search's call, 12 Jan 2027" in alder
    assert "today? No (" in birch
    assert "today? Withheld: " in cedar and "Yes" not in cedar
    assert elm.startswith("Elm View\n○ ") and "today?" not in elm
    assert [part["url"] for part in parts(answers) if "url" in part] == [
        f"http://127.0.0.1:8000/searches/{batch.pk}/"
    ]
    for message in (shown, status, answers):
        assert SIMULATED_NOTICE in words(message) and message["to"] == clerk.user
        assert "2079460" not in json.dumps(message)


def test_a_live_plan_must_be_chosen_and_says_that_it_calls(live, clerk, homes, slack, outbound):
    assert fill_in(clerk, mode="Live", stop_after="2") == {}
    outbound.tick()

    assert not [part for part in parts(slack.views[1]) if "initial_option" in part]
    assert "Confirm: call 4 places" in words(slack.messages) and "stops after 2 matches" in words(
        slack.messages
    )
    assert "ehearsal" not in json.dumps(slack.messages)


def test_a_request_is_answered_before_any_planning_or_posting(clerk, homes, hospital, slack, outbound):
    fill_in(clerk)
    clerk.submit({"slot:care_type": "nursing"}, slack.views[1])  # The same form, sent twice.

    with hospital.scope():
        assert (Batch.objects.count(), slack.calls) == (0, ["auth.test", "views.open"])
        outbound.messages.clear()  # The broker loses them, too.
        outbound.tick()
        assert (Batch.objects.count(), len(slack.messages)) == (1, 1)


def test_the_command_is_answered_while_slack_itself_hangs(clerk, homes, slack, monkeypatch):
    monkeypatch.setattr(app, "OPENING_SECONDS", 0.05)
    slack.trouble = lambda handler: slack.closing.wait()

    assert "slow to open" in clerk.type()


def test_discarding_rings_nobody_even_after_a_confirm_that_is_still_queued(plan, clerk, stand_in, run):
    clerk.press("Confirm", plan)
    clerk.press("Discard", plan)

    assert run().state == "cancelled" and not stand_in.dials
    assert "discarded" in plan["text"]


def test_stop_takes_effect_without_waiting_for_a_worker(plan, clerk, outbound, engine, stand_in):
    clerk.press("Confirm", plan)
    outbound.tick()

    with scopes_disabled():
        waiting = Call.objects.filter(state="queued").count()
        clerk.press("Stop", plan)
        assert Call.objects.filter(state="queued").count() == waiting > 0  # That slow part is the sweep's.
    engine.tick()
    outbound.tick()

    assert not stand_in.dials and "Stopped" in plan["text"]


def test_a_stale_plan_is_not_rung_and_its_button_does_not_confirm_the_next(plan, clerk, clock, stand_in, run):
    old = copy.deepcopy(plan)
    clock.shift(3600)
    clerk.press("Confirm", old)
    run()
    assert "out of date" in plan["text"]

    clerk.press("Plan again", plan)
    run()
    clerk.press("Confirm", old)
    assert run().state == "planned" and not stand_in.dials

    clerk.press("Confirm", plan)
    assert run().state == "finished"


def test_confirming_needs_the_role_that_the_member_has_now(plan, clerk, hospital, stand_in, run):
    with hospital.scope():
        Membership.objects.filter(role=Role.COORDINATOR).update(role=Role.VIEWER)

    clerk.press("Confirm", plan)

    assert run().state == "planned" and not stand_in.dials
    assert "needs the permission" in words(plan)


def test_only_the_member_who_asked_can_confirm(plan, hospital, person_at, stand_in, run):
    colleague, stranger = person_at(hospital, "U0ADMIN"), person_at(hospital, "U0STRANGER")
    colleague.type(code_for(hospital, Role.ADMIN))

    colleague.press("Confirm", plan)
    stranger.press("Confirm", plan)

    assert run().state == "planned" and not stand_in.dials


def test_a_withdrawn_answer_leaves_the_message(plan, clerk, hospital, slack, outbound, run):
    clerk.press("Confirm", plan)
    run()
    with hospital.scope():
        retract_fact(
            fact=Fact.objects.get(target__name="Alder House"), why=Fact.Retraction.GONE, by=hospital.actor()
        )

    outbound.tick()

    assert "free today? Gone" in words(slack.messages[1]) and "Yes" not in words(slack.messages[1])


def test_a_member_who_has_been_deactivated_is_sent_no_answers(plan, clerk, hospital, slack, outbound, run):
    clerk.press("Confirm", plan)
    outbound.tick()
    user = hospital.actor(Role.COORDINATOR).user
    user.is_active = False
    user.save()

    assert run().state == "finished" and len(slack.messages) == 1


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("reference", "NHS number 999 000 0018"),
        ("slot:care_type", "NHS number 999 000 0018"),
        ("slot:care_type", "{x}"),
        ("area", "Nowhere"),
        ("stop_after", "99999"),
    ],
)
def test_bad_input_is_shown_beside_its_field_and_goes_no_further(clerk, homes, slack, outbound, field, typed):
    assert list(fill_in(clerk, **{field: typed})) == [field]
    outbound.tick()
    assert slack.messages == []


def test_names_and_answers_are_never_markup(clerk, hospital, slack, outbound, engine):
    markup = "<!channel> *Oak* & <https://example.org|Ash> :smile:"
    stock(
        hospital,
        [markup],
        [SLOTTED, {"name": "hours", "type": "text", "question": "When are you open?"}],
        markup,
    )
    fill_in(clerk, reference=markup)
    outbound.tick()
    clerk.press("Confirm", slack.messages[0])
    shown = copy.deepcopy(slack.messages)
    outbound.tick()
    with hospital.scope():
        batch = engine.finish(Batch.objects.get())
        record_answer(row=batch.rows.get(), name="hours", value="<!here>\n• Beds? Yes", by=hospital.actor())
    outbound.tick()

    sent = [slack.views, shown, slack.messages]
    assert markup in words(slack.messages[1]) and "<!here> • Beds? Yes" in words(slack.messages[1])
    assert "<" not in json.dumps(sent) and "mrkdwn" not in json.dumps(sent)
    assert not [message for message in slack.messages if "Oak" in message["text"]]


def test_a_big_search_with_long_names_fits_slacks_limits(clerk, hospital, slack, outbound, run):
    stock(hospital, [f"{number} {'& ' * 140}" for number in range(12)], list_name="&" * 200)
    fill_in(clerk, reference="&" * 200)
    outbound.tick()
    assert "and 2 more" in words(slack.messages)

    clerk.press("Confirm", slack.messages[0])
    run()

    assert "places more, and the words spoken, are in Holdline" in words(slack.messages[1])


def test_text_is_never_cut_inside_an_escape():
    assert blocks.text("ab&cd", limit=6)["text"] == "ab…"


def test_with_more_lists_than_a_menu_holds_words_find_one(clerk, scoped, slack):
    TargetList.objects.bulk_create(
        TargetList(organisation=scoped.organisation, name=f"List {n:03}") for n in range(101)
    )

    clerk.type()
    clerk.type("list 100")

    assert "Not every list" in words(slack.views[0]) and "List 100" not in words(slack.views[0])
    assert "List 100" in words(slack.views[1])
    assert "No list has" in clerk.type("pharmacies")


@pytest.mark.parametrize("trouble", ["rate limit", "html", "revoked"])
def test_a_message_that_slack_refuses_is_posted_later_and_planned_once(
    clerk, homes, hospital, slack, outbound, clock, trouble
):
    fill_in(clerk)
    slack.trouble = {
        "rate limit": lambda h: slack.reply_json(
            h, {"ok": False, "error": "ratelimited"}, 429, **{"Retry-After": 30}
        ),
        "html": lambda h: slack.reply(h, 502, body=b"<html>Bad gateway</html>"),
        "revoked": lambda h: slack.reply_json(h, {"ok": False, "error": "token_revoked"}),
    }[trouble]
    outbound.tick()
    assert "could not be posted" in hospital.client().get("/settings/slack/").text

    slack.trouble = None
    clock.shift(31)
    outbound.tick()

    with hospital.scope():
        assert (len(slack.messages), Batch.objects.count(), SlackWorkspace.objects.get().problem) == (
            1,
            1,
            "",
        )


def test_words_that_might_be_a_name_bring_a_tick_box_that_must_be_ticked(
    clerk, homes, slack, outbound, hospital
):
    typed = {"slot:care_type": "nursing", "mode": "Rehearsal", "reference": "Hester Blakemore"}
    assert fill_in(clerk, **typed) == {}
    question = slack.views[-1]["blocks"][0]
    assert "“Hester Blakemore”" in words(question)

    assert list(clerk.submit(typed)) == ["reference"]
    assert clerk.submit({**typed, question["block_id"]: "This is not a patient"}) == {}
    outbound.tick()

    with hospital.scope():
        assert Batch.objects.get().reference == "Hester Blakemore"
