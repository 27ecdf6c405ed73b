"""The provider, the judge, and the clocks of a call's life."""

from django.core.exceptions import ImproperlyConfigured

from holdline_site.settings.environment import MODE, SITE_URL, env, number, safe_origin
from organisations.loopback import is_loopback

PROVIDERS_OWN = ["https://api.heycall-e.com", "https://api.retellai.com"]
# The demo has no approved origin, so no key can be sent anywhere whatever the environment says.
HOLDLINE_LIVE_ALLOWED = MODE in ("production", "embedded", "test")
HOLDLINE_PROVIDER_ORIGINS: list[str] = (
    [
        safe_origin("HOLDLINE_PROVIDER_ORIGINS", origin)
        for origin in env.list("HOLDLINE_PROVIDER_ORIGINS", default=PROVIDERS_OWN)
    ]
    if MODE in ("production", "embedded")
    else []
)
# Where else a provider may keep recordings. No key goes there.
HOLDLINE_RECORDING_ORIGINS = [
    safe_origin("HOLDLINE_RECORDING_ORIGINS", origin)
    for origin in env.list("HOLDLINE_RECORDING_ORIGINS", default=[])
]
# The one-process modes start their own stand-in and fill this in.
HOLDLINE_REHEARSAL_URL: str = (
    env.str("HOLDLINE_REHEARSAL_URL", "").rstrip("/") if MODE == "production" else ""
)
HOLDLINE_PROVIDER_WEBHOOKS: bool = env.bool("HOLDLINE_PROVIDER_WEBHOOKS", SITE_URL.startswith("https://"))
# Numbers that a persona answers. A live rehearsal rings only these, at any hour and with no cooldown.
HOLDLINE_OWN_LINES: list[str] = [line.strip() for line in env.list("HOLDLINE_OWN_LINES", default=[])]
HOLDLINE_PERSONA_SECRET: str = env.str("HOLDLINE_PERSONA_SECRET", "")

# The most that the provider asks in one call. A saved set may hold more, so its page warns.
HOLDLINE_QUESTIONS_A_CALL = 31
HOLDLINE_TASK_MAX_CHARACTERS = int(number("HOLDLINE_TASK_MAX_CHARACTERS", 6000, minimum=1))
HOLDLINE_MAX_TARGETS = int(number("HOLDLINE_MAX_TARGETS", 10_000, minimum=1))
HOLDLINE_PLAN_SECONDS = number("HOLDLINE_PLAN_SECONDS", 30 * 60, minimum=1)
HOLDLINE_PROVIDER_TIMEOUT_SECONDS = number("HOLDLINE_PROVIDER_TIMEOUT_SECONDS", 45, minimum=0.1)
HOLDLINE_POLL_SECONDS = number("HOLDLINE_POLL_SECONDS", 1 if MODE == "demo" else 2, minimum=0.1)
HOLDLINE_LEASE_SECONDS = number("HOLDLINE_LEASE_SECONDS", 2 * HOLDLINE_PROVIDER_TIMEOUT_SECONDS, minimum=1)
# Long enough for a call that the provider queues for 49 minutes and then holds for 15.
HOLDLINE_DEADLINE_SECONDS = number("HOLDLINE_DEADLINE_SECONDS", 300 if MODE == "demo" else 75 * 60, minimum=1)
HOLDLINE_OUTAGE_SECONDS = number("HOLDLINE_OUTAGE_SECONDS", 5 * 60, minimum=1)

HOLDLINE_MODEL_DIR: str | None = env.str("HOLDLINE_MODEL_DIR", "") or None
HOLDLINE_HEARING_MODEL_DIR: str | None = env.str("HOLDLINE_HEARING_MODEL_DIR", "") or None
HOLDLINE_HEARING_LARGER_MODEL = env.bool("HOLDLINE_HEARING_LARGER_MODEL", True)
HOLDLINE_HEARING_LARGER_MODEL_DIR: str | None = env.str("HOLDLINE_HEARING_LARGER_MODEL_DIR", "") or None
HOLDLINE_VOICES_DIR: str | None = env.str("HOLDLINE_VOICES_DIR", "") or None
# A call waits this long at most for its second hearing to begin, which then has as long again.
HOLDLINE_HEARING_SECONDS = number("HOLDLINE_HEARING_SECONDS", 120, minimum=1)
HOLDLINE_READER: str = env.str("HOLDLINE_READER", "quick" if MODE == "test" else "model")
if HOLDLINE_READER not in ("model", "quick"):
    raise ImproperlyConfigured("HOLDLINE_READER must be 'model' or 'quick'.")
if HOLDLINE_READER == "quick" and not all(map(is_loopback, HOLDLINE_PROVIDER_ORIGINS)):
    raise ImproperlyConfigured(
        "HOLDLINE_READER=quick is for load runs. It cannot judge real calls, "
        "so every origin in HOLDLINE_PROVIDER_ORIGINS must be a loopback address."
    )
