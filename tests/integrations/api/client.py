"""A key's view of the API."""

import json

from django.test import Client

from calls.models import Batch
from organisations.roles import Permission
from tests.world import BED, phone


def homes(count, start=1):
    return [
        {"name": f"Example Home {number}", "phone": phone(number)} for number in range(start, start + count)
    ]


def search(targets=1, **changes):
    given = homes(targets) if isinstance(targets, int) else targets
    return {"reference": "Ward 7", "simulated": True, "targets": given, "probes": [BED], **changes}


def error_of(response, status):
    """The error, once its status and its shape are checked."""
    assert response.status_code == status, response.content
    assert response["Content-Type"] == "application/json"
    [error] = response.json().values()
    assert set(response.json()) == {"error"}
    assert set(error) == {"code", "message", "details"}
    assert error["code"] and error["message"]
    return error


class Api:
    def __init__(self, hospital, engine, scopes=tuple(Permission), client=None):
        self.hospital, self.engine = hospital, engine
        self.key = hospital.api_key(scopes)
        self.client = client or Client(enforce_csrf_checks=True)

    def limited_to(self, *scopes):
        return Api(self.hospital, self.engine, scopes)

    def send(self, method, path, body=None, *, raw=None, content_type="application/json", headers=None):
        url = path if path.startswith(("/", "http")) else f"/api/v1/{path}"
        content = raw if raw is not None else "" if body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {self.key}", **(headers or {})}
        return self.client.generic(method, url, content, content_type, headers=headers)

    def ok(self, method, path, body=None, status=200, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.content
        return response.json() if response.content else None

    def get(self, path):
        return self.ok("GET", path)

    def every(self, path):
        rows = []
        while path:
            page = self.get(path)
            rows, path = rows + page["results"], page["next"]
        return rows

    def plan(self, targets=1, **changes):
        return self.ok("POST", "batches/", search(targets, **changes), 201)

    def finish(self, batch):
        """Confirm a planned batch, run its calls, and give its result rows."""
        self.ok("POST", f"batches/{batch['id']}/confirm/", {"confirm": True})
        with self.hospital.scope():
            stored = Batch.objects.get(pk=batch["id"])
        self.engine.finish(stored)
        return self.every(f"batches/{batch['id']}/results/")
