"""What can be known of compose.yaml without a Docker engine."""

import json
import shlex
from urllib.parse import urlsplit

from tests.processes import ROOT
from tests.stack import SERVICES

OURS = {name: service for name, service in SERVICES.items() if service["image"] == "holdline"}


def test_one_service_builds_the_image_and_the_rest_wait_for_it():
    [builder] = [name for name, service in SERVICES.items() if "build" in service]

    for name, service in OURS.items():
        assert name == builder or (builder in service["depends_on"] and service["pull_policy"] == "never")


def test_no_service_needs_the_rehearsal_container_or_shares_anothers_network():
    command = shlex.split(SERVICES["rehearsal"]["command"])
    listens_at = ":".join(command[command.index(option) + 1] for option in ("--host", "--port"))

    for service in OURS.values():
        assert "network_mode" not in service and "rehearsal" not in service["depends_on"]
        assert urlsplit(service["environment"]["HOLDLINE_REHEARSAL_URL"]).netloc == listens_at


def test_the_image_starts_the_same_web_command():
    [command] = [line for line in (ROOT / "Dockerfile").read_text().splitlines() if line.startswith("CMD ")]

    assert json.loads(command.removeprefix("CMD ")) == SERVICES["web"]["command"].split()
