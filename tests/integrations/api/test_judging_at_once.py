from contextlib import ExitStack
from uuid import uuid4

import pytest
from rest_framework.exceptions import Throttled

from integrations.api.throttles import turn_to_judge
from tests.world import BED

CALL = {"probes": [BED], "transcript": [], "result": {}}


def judge(client, hospital):
    headers = {"Authorization": f"Bearer {hospital.api_key()}"}
    return client.post("/api/v1/judge/", CALL, content_type="application/json", headers=headers)


def test_a_tenant_with_its_turns_taken_gets_a_429_and_its_neighbour_is_served(client, hospital, outsider):
    with turn_to_judge(hospital.organisation.pk), turn_to_judge(hospital.organisation.pk):
        refused = judge(client, hospital)
        assert (refused.status_code, refused["Retry-After"]) == (429, "5")
        assert "at once" in refused.text
        assert judge(client, outsider).status_code == 200

    assert judge(client, hospital).status_code == 200


def test_all_tenants_together_are_bounded_and_a_failure_gives_its_turn_back():
    for _ in range(2):
        with pytest.raises(Throttled), ExitStack() as stack:
            turns = []
            while len(turns) < 10:
                turns.append(stack.enter_context(turn_to_judge(uuid4())))

        assert len(turns) == 3
