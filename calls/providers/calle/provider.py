"""CALL-E, as the contract asks for it."""

from collections.abc import Sequence

from calls.providers.base import Json, Press, Provider, Report
from calls.providers.calle import key_presses, prices, regions, replies, requests
from calls.providers.calle.client import Client
from gate.schema.records import Probe


class CallE(Client, Provider):
    kind = "calle"
    name = "CALL-E"
    local_regions = regions.LOCAL_LINES
    regions = regions.SUPPORTED_REGIONS
    most_questions = requests.MAX_PROBES
    resends_for = None
    worst_cost = prices.WORST_CASE
    cost_basis = "From CALL-E's US price and each call's length. Your bill may differ."

    likely_cost = staticmethod(prices.likely_cost)
    body_for = staticmethod(requests.body_for)
    read = staticmethod(replies.read)
    id_in_webhook = staticmethod(replies.id_in_webhook)

    @staticmethod
    def check_questions(probes: Sequence[Probe]) -> None:
        requests.result_schema(probes)

    @staticmethod
    def task_in(body: Json) -> str:
        return body.get("task", "")

    def place(self, body: Json, idempotency_key: str) -> Report:
        return self.read(self.start(body, idempotency_key))

    def look_up(self, provider_id: str) -> Report:
        return self.read(self.fetch(provider_id))

    def withdraw(self, provider_id: str) -> Report:
        return self.read(self.cancel(provider_id))

    def presses(self, provider_id: str) -> list[Press]:
        return key_presses.presses_in(self.events(provider_id))
