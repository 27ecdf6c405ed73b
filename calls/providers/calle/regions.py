"""Where CALL-E can dial, as of November 2026, and in which voices."""

SUPPORTED_REGIONS = frozenset(
    {"AU", "BD", "BR", "CA", "DE", "ES", "FI", "GB", "ID", "IN", "JP"}
    | {"MX", "MY", "NL", "PH", "PK", "PL", "SG", "TH", "TR", "US", "VN"}
)
LOCAL_LINES = frozenset({"CA", "US"})
ENGLISH_VOICES = frozenset({"AU", "CA", "GB", "ID", "IN", "MY", "PH", "SG", "US"})


def english_locale(region: str) -> str:
    return f"en-{region if region in ENGLISH_VOICES else 'US'}"
