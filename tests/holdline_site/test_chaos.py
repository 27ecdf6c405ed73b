import pytest

from tests.benchmarks import chaos


@pytest.mark.services
@pytest.mark.parametrize("provider", ["calle", "retell"])
def test_under_chaos_nobody_is_rung_twice_nothing_is_lost_and_every_batch_ends(provider):
    figures = chaos.run(targets=80, organisations=2, kills=4, seed=1, provider=provider)

    assert {name: figures[name] for name in chaos.MUST_BE_ZERO} == dict.fromkeys(chaos.MUST_BE_ZERO, 0)
    assert min(figures["kills"], figures["faults_fired"], figures["rows_that_shared_a_call"]) > 0
    assert figures["numbers_rung"] > 60
    assert 200 in figures["replies_to_floods"]
