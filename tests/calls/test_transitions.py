import ast
import re

import pytest

from calls import transitions
from calls.models import Call, State
from tests.processes import ROOT

EDGES = {(source.value, one.to.value, one.name) for one in transitions.TABLE for source in one.sources}
WRITERS = {"update", "create", "get_or_create", "update_or_create", "Call"}


@pytest.fixture
def calls(scoped, engine):
    scoped.start(1)
    return Call.objects.all()


def test_the_diagram_in_the_docs_is_the_table():
    drawn = re.findall(r"(\w+) --> (\w+): (.+)", (ROOT / "docs" / "calling.md").read_text("utf-8"))

    assert sorted(drawn) == sorted(EDGES)
    assert list(transitions.TABLE) == [
        one for one in vars(transitions).values() if isinstance(one, transitions.Transition)
    ]


def test_a_call_moves_only_from_the_states_that_the_table_gives(calls):
    for transition in transitions.TABLE:
        for state in State:
            calls.update(state=state)
            moved = transitions.move(calls, transition)

            expected = (1, transition.to) if state in transition.sources else (0, state)
            assert (moved, calls.get().state) == expected, (transition.name, state)


def test_a_call_that_may_have_rung_is_neither_queued_again_nor_dropped(calls):
    for transition in transitions.TABLE:
        calls.update(state=State.PLACING, open_sends=1, simulated=False)
        transitions.move(calls, transition)

        assert calls.get().state in (State.PLACING, State.UNDER_WAY, State.UNRESOLVED), transition.name


def test_a_stored_result_is_never_replaced(calls):
    calls.update(state=State.UNRESOLVED, encrypted_result="first")

    assert not transitions.move(calls, transitions.END, encrypted_result="second")
    assert calls.get().encrypted_result == "first"


def state_writes(source):
    """The lines that write any model's `state`, unless they name another model's kind of state."""
    for node in ast.walk(ast.parse(source)):
        written = []
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in WRITERS:
            written = [keyword.value for keyword in node.keywords if keyword.arg == "state"]
        elif isinstance(node, ast.Assign) and re.search(r"\.state\b", ast.unparse(node.targets[0])):
            written = [node.value]
        if any(not re.search(r"\w\.?State\.[A-Z]", ast.unparse(value)) for value in written):
            yield node.lineno


def test_nothing_else_writes_a_calls_state():
    sample = "rows.update(state=State.DONE)\ncall.state = new\nrows.update(state=BatchState.RUNNING)"
    assert sorted(state_writes(sample)) == [1, 2]

    apps = ("calls", "holdline_site", "integrations", "rehearsal")
    sources = {path: path.read_text("utf-8") for app in apps for path in (ROOT / app).rglob("*.py")}
    near_calls = {path: text for path, text in sources.items() if re.search(r"\bCall\.|\.calls\.", text)}
    assert [path.name for path, text in near_calls.items() if any(state_writes(text))] == []
