import pytest

from calls.menus.reading import menus_heard, mismatch, options_heard, way_through, why_stuck
from calls.providers.base import Press
from calls.providers.calle.key_presses import presses_in
from gate.schema.records import Turn

MAIN = "For accounts, press 1. For admissions, press 2. For jobs, press 3."
INNER = "For new enquiries, press 1. For a brochure, press 2."
ROUTE = [{"prompt": "for admissions", "keys": "2"}, {"prompt": "for new enquiries", "keys": "1"}]


def heard(*lines):
    """Ten seconds a turn; a line that starts with > is the agent's."""
    return [
        Turn("bot" if line[0] == ">" else "user", line.lstrip(">"), 10 * n) for n, line in enumerate(lines)
    ]


def pressed(keys, *offsets):
    return [Press(key, offsets[n] if offsets else None) for n, key in enumerate(keys)]


@pytest.mark.parametrize(
    "lines",
    [
        ["For accounts, press 1. For admissions, press 2."],
        ["Press one for accounts, or press two for admissions."],
        ["Thank you for calling Oak House. Please press 1 for accounts. Press 2 for admissions."],
        ["thank you for calling oak house for accounts press 1 for admissions press 2"],
        ["thanks for calling press 1 for accounts press 2 for admissions"],
        ["For accounts,", "please dial 1, and for", "admissions, select option 2 now."],
        ["In an emergency, hang up and dial 999. For accounts press the 1 key. For admissions press 2."],
    ],
)
def test_options_are_read_however_the_menu_words_them(lines):
    options = [(option.prompt, option.key) for option in options_heard(heard(*lines))]

    assert options == [("for accounts", "1"), ("for admissions", "2")]


@pytest.mark.parametrize(
    "line",
    ["We have 2 beds.", "You can choose one of two rooms.", "Just dial 020 7946 0000.", ">I will press 2."],
)
def test_ordinary_talk_is_no_menu(line):
    assert options_heard(heard(line)) == []


def test_a_wrong_turn_is_left_out_of_the_route():
    menus = menus_heard(heard(MAIN, "That office is closed. " + MAIN, INNER, "Hello."))

    assert way_through(menus, pressed("321")) == ROUTE


def test_times_place_the_presses_when_a_menu_was_heard_twice_and_without_them_nothing_is_guessed():
    menus = menus_heard(heard(MAIN, MAIN, INNER, "Hello."))

    assert way_through(menus, pressed("21", 18, 27)) == ROUTE
    assert way_through(menus, pressed("21")) == []


def test_an_extension_keyed_digit_by_digit_is_one_step():
    menus = menus_heard(heard("If you know the extension, enter it now. For reception, press 0.", "Hello."))

    assert way_through(menus, pressed("214", 5, 6, 7)) == [{"prompt": "", "keys": "214"}]


def test_events_of_any_shape_are_survived():
    events = [
        {"type": "call.connected", "created_at": "2027-01-12T10:00:00Z"},
        {"type": "call.dtmf", "created_at": "2027-01-12T10:00:07Z", "details": {"digits": 2}},
        {"type": "call.dtmf", "created_at": "soon", "details": {"key": "#"}},
        {"type": "call.dtmf", "details": {"digit": "press 9"}},
        {"type": "call.dtmf", "details": None},
    ]

    assert presses_in(events) == [Press("2", 7), Press("#", None)]


def test_a_press_that_was_recorded_late_is_timed_by_when_it_happened():
    late = {"digit": "2", "occurred_at": "2027-01-12T10:00:07Z"}
    events = [
        {"type": "call.connected", "created_at": "2027-01-12T10:00:00Z"},
        {"type": "call.dtmf", "created_at": "2027-01-12T10:00:40Z", "details": late},
    ]

    assert presses_in(events) == [Press("2", 7)]


@pytest.mark.parametrize(
    ("lines", "keys", "reason"),
    [
        ([MAIN, INNER], "21", ""),
        (["For accounts, press 1. For the admissions team, press 2.", INNER], "21", ""),
        ([MAIN, ">Two.", MAIN], "", ""),
        (
            ["For admissions, press 1. For jobs, press 2."],
            "",
            "The menu now says to press 1 “for admissions”.",
        ),
        (["For sales, press 1. For jobs, press 2."], "", "The menu no longer says “for admissions”."),
        ([MAIN, "For a brochure, press 1."], "2", "The menu no longer says “for new enquiries”."),
    ],
)
def test_only_a_menu_that_was_reached_can_show_a_route_wrong(lines, keys, reason):
    assert mismatch(ROUTE, menus_heard(heard(*lines)), pressed(keys)) == reason


def test_a_bare_key_is_wrong_only_if_the_menu_was_heard_out_without_it():
    route = [{"prompt": "", "keys": "4"}]

    assert mismatch(route, menus_heard(heard(MAIN)), pressed("4")) == ""
    assert mismatch(route, menus_heard(heard(MAIN)), pressed("2")) == "The menu no longer offers 4."


def test_a_spoken_digit_or_a_loop_is_stuck_unless_a_person_came_afterwards():
    assert "instead of pressing" in why_stuck(heard(MAIN, ">Two.", "Sorry, I did not get that. Goodbye."))
    assert "loop" in why_stuck(heard(MAIN, MAIN, MAIN))
    assert why_stuck(heard(MAIN, ">Two.", "Hello, Oak House.", ">Do you have a bed?", "I can't say.")) == ""
    assert why_stuck(heard(MAIN, INNER)) == ""
