import pytest

from gate.redaction import find_identifier, identifiers, mask_phone

ORDINARY = [
    "",
    "CASE-2041",
    "case 20261225-0007",
    "Ward 7 bed 12",
    "week 52 search",
    "search 3f2b8c1e-9a4d-4e6b-8f21-943476591900",
    "run-1798197406",
    "run 1798197406123",
    "test-20261225T111546",
    "2026-12-25T11:15:46.123456+00:00",
    "Discharge 25/12/2026",
    "ref-a1b2c3",
    "batch-e45fa",
    "amoxicillin 500 mg capsules",
    "co-careldopa 25/100 tablets",
    "Vitamin B12 1mg injection",
    "Vitamin D3 800iu",
    "Calcichew D3 1gm",
    "gliclazide MR 30 mg",
    "MS Contin 10 mg",
    "NHS Continuing Healthcare",
    "Blue Cross Blue Shield",
    "Kaiser Permanente",
    "Harvard Pilgrim",
    "Johns Hopkins Advantage MD",
    "Medicare Part B",
    "LS6",
    "SW1A",
    "Milton Keynes",
    "Do you cover Glen Ellyn?",
    "Chapel Allerton",
    "St Mary's Hospital",
    "What is your street address?",
    "Has order 48213 shipped?",
    "Has order 9434765919 shipped?",
    "Do you have a {care_type} bed free today?",
    "Can you take on 4 visits a day in LS6?",
    "Is there a 2 bed ground floor place?",
    "Are you within a 20 minute drive?",
    "Can you take a patient with Parkinson's?",
    "Is Dr Sarah Patel taking new patients?",
    "Do you need the patient's date of birth or NHS number?",
    "Do you take children born after 2015?",
    "Call the discharge team on 020 7946 0312 or discharge@example.org.",
    "Our call-back number is 415 555 0134.",
    "An 84-year-old woman needs a nursing bed from 4 January.",
    "Ask for Karen Mills in admissions.",
    "Friday bed search",
    "Rose ward winter search",
    "Virginia Medicaid",
    "Do you accept Marie Curie?",
    "Sue Ryder",
    "Burgess Hill",
    "Do you cover Newton Aycliffe?",
    "Can you manage a Jackson Pratt drain?",
    "Is this the branch at 14 High Street, LS6 2AB?",
    "We are at 120 Main Street.",
]
IDENTIFYING = [
    ("943 476 5919", "an NHS number"),
    ("9434765919", "an NHS number"),
    ("CASE-9434765919", "an NHS number"),
    ("Bed for NHS no. 943-476-5919", "an NHS number"),
    ("NHS9434765919", "an NHS number"),
    ("123-45-6789", "a Social Security number"),
    ("MRN 00482913", "a health, record or identity number"),
    ("MRN-48291", "a health, record or identity number"),
    ("QQ123456C", "a health, record or identity number"),
    ("4111 1111 1111 1111", "a card number"),
    ("DOB 12/03/1941", "a date of birth"),
    ("bed search 12/03/1941", "a date of birth"),
    ("born 3 March 2019", "a date of birth"),
    ("Do you have a bed for Mrs Edith Crawley?", "a patient's name"),
    ("bed for mr okafor", "a patient's name"),
    ("John Smith", "a patient's name"),
    ("john_smith_discharge", "a patient's name"),
    ("Margaret Thompson ward 7", "a patient's name"),
    ("SMITH, John", "a patient's name"),
    ("Patient: Xolani Mthethwa", "a patient's name"),
    ("Do you cover LS6 2AB?", "a full postcode"),
    ("sw1a1aa", "a full postcode"),
    ("K1A 0B1", "a full postcode"),
    ("Can you visit 14 Elm Road?", "a street address"),
    ("221B Baker Street", "a street address"),
    ("Her mobile is 07700 900123", "a patient's phone number"),
]


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_not_refused(text):
    assert find_identifier(text) is None


@pytest.mark.parametrize(("text", "what"), IDENTIFYING)
def test_an_identifier_is_named_in_plain_words(text, what):
    assert find_identifier(text) == what


@pytest.mark.parametrize(
    ("text", "words", "certain"),
    [
        ("Can you take Mrs. O'Dowd today?", "Mrs. O'Dowd", True),
        ("Do you have a bed for Edith Crawley?", "Edith Crawley", True),
        ("Edna Threlfall, aged 84", "Edna Threlfall", True),
        ("She lives at 14 Elm Road", "14 Elm Road", True),
        ("run-1798197406 DOB 12/03/1941", "12/03/1941", True),
        ("Mrs Crawley", "Mrs Crawley", True),
        ("Edith Crawley", "Edith Crawley", False),
        ("john_smith_discharge", "john_smith", False),
        ("221B Baker Street", "221B Baker Street", False),
    ],
)
def test_the_words_are_given_as_typed_and_only_what_is_plain_is_certain(text, words, certain):
    assert [(found.words, found.certain) for found in identifiers(text)] == [(words, certain)]


def test_a_title_alone_does_not_bar_a_question_about_a_surgeon():
    assert not any(found.certain for found in identifiers("Is Mr Patel taking new patients?"))


def test_a_places_own_name_is_not_a_patients():
    assert identifiers("Edith Crawley") and not identifiers("Edith Crawley", ours=["Edith Crawley"])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("bed for mr okafor", [True]),
        ("NHS 943 476 5919", [True]),
        ("John Smith", [False]),
        ("Marie Curie", []),
        ("MS Contin 10 mg", []),
    ],
)
def test_without_the_model_the_word_lists_still_check_typed_text(no_names_model, text, found):
    assert [one.certain for one in identifiers(text)] == found


@pytest.mark.parametrize(
    ("number", "masked"),
    [
        ("+442079460001", "+44••••••01"),
        ("+14155550134", "+1••••••34"),
        ("+353209123456", "+353••••••56"),
        ("02079460001", "••••••01"),
        ("999", "••••••"),
        ("", "••••••"),
    ],
)
def test_a_masked_number_shows_only_its_country_and_last_two_digits(number, masked):
    assert mask_phone(number) == masked
