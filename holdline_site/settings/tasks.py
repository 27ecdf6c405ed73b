"""Celery. Rows are the queue, so no message needs to survive and no result is kept."""

from typing import Any

from holdline_site.settings.storage import REDIS_TIMEOUTS, REDIS_URL


def _every(seconds: float, task: str, *, expires: int) -> dict[str, Any]:
    return {"task": task, "schedule": seconds, "options": {"expires": expires}}


CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# A sender tries once. Workers reconnect for ever, by the settings below.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    REDIS_TIMEOUTS | {"max_retries": 0} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_DB_REUSE_MAX = 10_000  # holdline_site.celery drops old and broken connections instead.
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_DEFAULT_QUEUE = "calls"
CELERY_TASK_ROUTES = {
    "integrations.tasks.*": {"queue": "outbound"},
    "calls.tasks.judge_call": {"queue": "judge"},
    "calls.tasks.hear_call": {"queue": "hearing"},
    "rehearsal.tasks.play_aloud": {"queue": "hearing"},
    "rehearsal.tasks.play_rehearsal": {"queue": "judge"},
}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep": _every(1, "calls.tasks.sweep", expires=5),
    "sweep-ended-searches": _every(600, "calls.tasks.sweep_ended_searches", expires=600),
    "sweep-uploads": _every(30, "ledger.tasks.sweep_uploads", expires=30),
    "sweep-rehearsals": _every(30, "rehearsal.tasks.sweep_rehearsals", expires=30),
    "sweep-cases": _every(30, "placements.tasks.sweep_cases", expires=30),
    # It purges once a day. Beat forgets its timings at a restart, so it asks far more often than that.
    "purge-speech": _every(600, "calls.tasks.purge_speech", expires=600),
    "sweep-outbound": _every(1, "integrations.tasks.sweep_outbound", expires=5),
    "prune-deliveries": _every(600, "integrations.tasks.prune_deliveries", expires=600),
    "statistics": _every(300, "calls.tasks.refresh_statistics", expires=300),
    "clear-sessions": {"task": "organisations.tasks.clear_sessions", "schedule": 3600.0},
    "send-mail": _every(5, "calls.tasks.send_mail", expires=10),
}
