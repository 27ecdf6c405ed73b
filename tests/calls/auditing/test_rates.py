import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from calls.admin.pages import url
from calls.auditing.estimates import Stratum, kept_rate, wrong_rate
from calls.auditing.rates import measure
from calls.auditing.reviews import review_field
from calls.dialling.settling import judge_again
from gate.models import Finding
from organisations.models import AuditEntry
from tests.calls.auditing.calls import CONTRADICTED, HEDGED, PROVEN
from tests.processes import holdline
from tests.world import BED, FUNDING


@pytest.fixture
def mark(hospital):
    def mark(field, finding):
        with hospital.scope():
            review_field(field=field, finding=finding, by=hospital.actor("auditor"))
        return field

    return mark


def test_no_wrong_answer_in_a_small_sample_is_not_a_rate_of_zero():
    wrong = wrong_rate(Stratum("verified", 1000, decided=10, established=10))

    assert (wrong.rate, wrong.low, round(wrong.high, 3)) == (0, 0, 0.278)


def test_kept_weighs_each_verdict_by_its_size_not_by_its_reviews():
    verified = Stratum("verified", 900, decided=45, established=45)
    withheld = [Stratum("contradicted", 50, 50, 0), Stratum("asked_but_unclear", 200, 10, 5)]

    assert kept_rate(verified, withheld).rate == 900 / (900 + 100)


def test_a_verdict_that_nobody_reviewed_may_all_have_been_established():
    verified = Stratum("verified", 100, 100, 100)

    kept = kept_rate(verified, [Stratum("contradicted", 50, 50, 0), Stratum("unattributed", 100)])

    assert kept.low < 0.5
    assert kept.high == 1
    assert kept_rate(verified, [Stratum("unattributed", 100)]) is None


def test_the_interval_for_kept_covers_the_truth_in_95_of_100_random_audits():
    chance = random.Random(1)
    groups = [(4000, 0.98, 200), (300, 0.02, 150), (200, 0.1, 40), (900, 0.3, 25)]  # size, share, reviews
    truth = 4000 * 0.98 / sum(size * share for size, share, _ in groups)

    covered = 0
    for _ in range(1000):
        verified, *withheld = (
            Stratum("", size, reviews, sum(chance.random() < share for _ in range(reviews)))
            for size, share, reviews in groups
        )
        kept = kept_rate(verified, withheld)
        covered += kept.low <= truth <= kept.high
        assert kept.high - kept.low < 0.15

    assert covered >= 950


def test_rates_count_only_the_random_sample_and_each_answers_latest_review(scoped, ring, mark):
    mark(mark(ring(PROVEN), Finding.CANT_TELL), Finding.RIGHT)
    mark(ring(PROVEN), Finding.WRONG)
    mark(ring(PROVEN), Finding.CANT_TELL)
    mark(ring(PROVEN, sample=0), Finding.WRONG)
    mark(ring(HEDGED), Finding.SHOULD_RETURN)
    mark(ring(HEDGED, {"bed_available": "unknown"}), Finding.RIGHTLY_WITHHELD)

    rates = measure(simulated=True)

    assert rates.verified == Stratum("verified", size=4, decided=2, established=1, undecided=1)
    assert rates.withheld == (Stratum("asked_but_unclear", size=1, decided=1, established=1),)
    assert (rates.wrong.rate, rates.kept.rate) == (0.5, 2 / 3)
    assert measure(simulated=True, since=timezone.now() + timedelta(days=1)).wrong is None


def test_rehearsal_and_other_organisations_never_count_in_live_rates(ring, mark, live, outsider):
    mark(ring(PROVEN), Finding.WRONG)
    mark(ring(PROVEN, simulated=False, business_lines=True), Finding.RIGHT)

    with live.scope():
        assert measure(simulated=False).verified == Stratum("verified", 1, 1, 1)
    with outsider.scope():
        assert measure(simulated=False).verified == Stratum("verified", 0)
    assert "0.0% to 79.3%" in live.client("auditor").get(url("rates")).text


def test_judging_again_does_not_change_the_rates(scoped, ring, mark):
    field = mark(ring(PROVEN), Finding.WRONG)
    before = measure(simulated=True)

    again = judge_again(call=field.judgement.call, by=scoped.actor()).fields.get()
    mark(again, Finding.WRONG)

    assert measure(simulated=True) == before


def test_holdline_evaluate_reads_the_labelled_calls(hospital, ring, mark, tmp_path):
    mark(ring(PROVEN), Finding.RIGHT)
    mark(ring(PROVEN, {"bed_available": "yes", "takes_funding": "yes"}, [BED, FUNDING]), Finding.RIGHT)
    mark(ring(PROVEN), Finding.RIGHT)
    mark(ring(PROVEN), Finding.WRONG)
    mark(ring([("bot", BED["question"]), ("user", "Maybe, ring 020 7946 0321.")]), Finding.SHOULD_RETURN)
    mark(ring(HEDGED), Finding.SHOULD_RETURN)
    mark(ring(CONTRADICTED), Finding.RIGHTLY_WITHHELD)
    mark(ring(HEDGED), Finding.CANT_TELL)
    ring(HEDGED)

    download = hospital.client("auditor").post(url("labelled_calls"))
    (path := tmp_path / "reviewed.jsonl").write_bytes(download.getvalue())
    result = holdline(tmp_path, "evaluate", "--totals", path)

    assert (result.returncode, result.stderr) == (0, "")
    assert re.search(r"\b1/4\b.*\b3/5\b", result.stdout), result.stdout
    assert len(path.read_text().splitlines()) == 7
    assert "7946" not in path.read_text()
    with hospital.scope():
        assert AuditEntry.objects.get(action="exported").details["calls"] == 7
