"""What the reader is taught. The training itself needs PyTorch, which the tests do without."""

from types import SimpleNamespace

from gate.training.batches import lesson_batches
from gate.training.contrasts import contrasts, examples_in
from gate.training.examples import CONTRADICTED, LEFT_OUT, SUPPORTED, UNCLEAR, examples_of, labelled_calls

WORDS = SimpleNamespace(encode=lambda text: tuple(text.split()), word=lambda word: (word,))


def test_each_question_of_each_twin_is_read_with_the_opening_and_what_came_after_it():
    line = "A bed? | ^ Hello. // Yes. // ? The fee? // Ten. {It has gone.||Or more.} | {N||Y} | {+Ten||?Ten}"
    bed, fee = "Staff: Hello. Agent: A bed? Staff: Yes.", "Agent: The fee? Staff: Ten."

    assert [(one.premise, one.hypothesis, one.label) for one in examples_in(line)] == [
        (f"{bed} {fee} It has gone.", 'The answer to "A bed?" is yes.', CONTRADICTED),
        (f"Staff: Hello. {fee} It has gone.", 'The answer to "The fee?" is Ten.', SUPPORTED),
        (f"{bed} {fee} Or more.", 'The answer to "A bed?" is yes.', SUPPORTED),
        (f"Staff: Hello. {fee} Or more.", 'The answer to "The fee?" is Ten.', UNCLEAR),
    ]


def test_every_written_exchange_parses_and_keeps_none_of_its_marks():
    examples = list(contrasts())

    assert len(examples) > 10_000
    assert [one for one in examples if {"{", "}", "|"} & {*one.premise, *one.hypothesis}] == []


def test_a_lesson_has_all_of_its_file_and_nothing_by_the_authors_left_out():
    def words(tokens):
        return " ".join(token for token in tokens if isinstance(token, str))

    def read(examples):
        return {words(f"{one.premise} {one.hypothesis}".split()) for one in examples}

    taught = {
        words(item.tokens)
        for batch in lesson_batches(WORDS, 1, LEFT_OUT, ["g", "pairs-d"])
        for item in batch.answers
    }
    unseen = read(one for data in labelled_calls("pairs-d.jsonl") for one in examples_of(data, data["truth"]))

    assert read(contrasts("g.txt")) < taught
    assert unseen and not unseen & taught
