import pytest

from tests.benchmarks import chaos, chaos_embedded


@pytest.mark.services
@pytest.mark.parametrize("provider", ["calle", "retell"])
def test_under_chaos_nobody_is_rung_twice_nothing_is_lost_and_every_batch_ends(provider):
    figures = chaos.run(targets=80, organisations=2, kills=4, seed=1, provider=provider)

    assert {name: figures[name] for name in chaos.MUST_BE_ZERO} == dict.fromkeys(chaos.MUST_BE_ZERO, 0)
    assert min(figures["kills"], figures["faults_fired"], figures["rows_that_shared_a_call"]) > 0
    assert figures["numbers_rung"] > 60
    assert 200 in figures["replies_to_floods"]
    assert figures["waiting_at_slacks_stop"] > 0


@pytest.mark.services
def test_embedded_mode_outlasts_being_killed_and_heeds_blocks_made_while_it_plans_10000_places():
    figures = chaos_embedded.run(targets=30, kills=2, plan_size=10_000, seed=1)

    assert [name for name in chaos_embedded.MUST_BE_ZERO if figures[name]] == []
    assert min(figures["faults_fired"], figures["blocks_during_the_plan"]) > 0
    assert figures["numbers_rung"] > 20
