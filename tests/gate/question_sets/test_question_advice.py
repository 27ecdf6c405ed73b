import pytest

from gate.question_sets.advice import advise


@pytest.mark.parametrize(
    ("question", "answer_type", "kind"),
    [
        ("Do you have a bed and can you admit today?", "yes_no", "two_in_one"),
        ("Do you have a bed? How much is the fee?", "text", "two_in_one"),
        ("Do you have a bed, and if so when?", "date", "two_in_one"),
        ("Do you take nursing or dementia residents?", "yes_no", "two_in_one"),
        ("Do you have it, can you deliver?", "yes_no", "two_in_one"),
        ("Is there a bed free - when could she move in?", "date", "two_in_one"),
        ("What's the weekly fee, does that include laundry?", "text", "two_in_one"),
        ("What is the price and expiry date?", "text", "two_in_one"),
        ("What's your name, role and extension?", "text", "two_in_one"),
        ("What is the price of a pack and the expiry date?", "text", "two_in_one"),
        ("What day and time could you collect?", "date", "two_in_one"),
        ("How many single and double rooms are free?", "number", "two_in_one"),
        ("You have a bed free, don’t you?", "yes_no", "leading"),
        ("The bed is free today, right?", "yes_no", "leading"),
        ("Isn't there a bed free today?", "yes_no", "leading"),
        ("Are you not taking new patients?", "yes_no", "negative"),
        ("Could you admit someone soon?", "yes_no", "vague"),
        ("How much is it?", "number", "vague"),
        ("Beds?", "yes_no", "vague"),
        ("How many beds are free?", "yes_no", "wrong_type"),
        ("Do you have beds free?", "number", "wrong_type"),
        ("Can you admit this week?", "date", "wrong_type"),
        ("Can you reserve a bed for tomorrow?", "yes_no", "commits"),
        ("Can you take Mrs Example today?", "yes_no", "personal"),
        ("Do you have " + "very " * 25 + "large rooms?", "yes_no", "long"),
    ],
)
def test_a_question_that_a_call_cannot_prove_is_warned_about(question, answer_type, kind):
    assert [advice.kind for advice in advise(question, answer_type)] == [kind]


@pytest.mark.parametrize(
    ("question", "answer_type"),
    [
        ("Do you have a {suitable} bed free today?", "yes_no"),
        ("Do you offer nursing care, residential, or both?", "choice"),
        ("How soon could you admit a new resident?", "date"),
        ("When a resident needs oxygen, can you provide that care?", "yes_no"),
        ("When a resident is on oxygen, can you provide that care?", "yes_no"),
        ("Can you tell me, do you have a bed free today?", "yes_no"),
        ("Do you have a side room, which is what we need?", "yes_no"),
        ("What is the weekly fee for bed and board?", "number"),
        ("How many days are there between the assessment and the admission?", "number"),
        ("What is your weekly fee?", "number"),
        ("What are your opening and closing times?", "text"),
    ],
)
def test_a_plain_question_gets_no_warning(question, answer_type):
    assert advise(question, answer_type) == []
