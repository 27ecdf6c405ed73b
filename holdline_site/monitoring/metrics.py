"""Prometheus metrics, worked out when they are scraped so that any web process gives the same figures."""

from collections.abc import Iterator

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from calls.models import Outcome
from calls.reporting import vitals

MODES = {"live": False, "simulated": True}


class Vitals(Collector):
    def collect(self) -> Iterator[Metric]:
        calls = GaugeMetricFamily("holdline_open_calls", "Calls that are not done.", labels=["state"])
        ages = GaugeMetricFamily("holdline_queue_age_seconds", "Wait of the oldest call.", labels=["state"])
        for state, (count, age) in vitals.open_calls().items():
            calls.add_metric([state], count)
            ages.add_metric([state], age)
        ended = GaugeMetricFamily("holdline_calls_last_hour", "Calls that ended.", labels=["mode", "outcome"])
        withheld = GaugeMetricFamily(
            "holdline_withheld_share", "Answers withheld, last hour.", labels=["mode"]
        )
        for mode, simulated in MODES.items():
            outcomes = vitals.recent_outcomes(simulated=simulated)
            for outcome in Outcome.values:
                ended.add_metric([mode, outcome], outcomes[outcome])
            if (share := vitals.withheld_share(simulated=simulated)) is not None:
                withheld.add_metric([mode], share)
        errors = CounterMetricFamily(
            "holdline_provider_errors", "Failed requests to the voice provider.", labels=["failure"]
        )
        for failure, count in vitals.provider_errors().items():
            errors.add_metric([failure], count)
        paused = GaugeMetricFamily(
            "holdline_paused_organisations", "Whose live calls are paused.", labels=["why"]
        )
        for why, count in vitals.paused_accounts().items():
            paused.add_metric([why], count)
        swept = GaugeMetricFamily(
            "holdline_last_sweep_timestamp_seconds", "When a sweep ran.", vitals.last_sweep()
        )
        yield from (calls, ages, ended, withheld, errors, paused, swept)


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.HOLDLINE_METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.HOLDLINE_METRICS_TOKEN}"
    ):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(Vitals()), content_type=CONTENT_TYPE_LATEST)
