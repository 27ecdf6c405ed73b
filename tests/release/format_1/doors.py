"""Ways into Holdline that the writer uses on the release, and the tests on the code of today."""

import csv
import io
import json
import socket
import tempfile
from collections import deque
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit
from zipfile import ZipFile

from celery import Celery, current_app
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from openpyxl import load_workbook

from organisations.encryption import decrypt

# The addresses in the stored rows. Nothing listens on them: see `rerouted`.
PROVIDER = "http://127.0.0.1:1"
RECEIVER = "http://127.0.0.1:2"

PASSWORD = "a long fictional password"
HOST = {"Host": "127.0.0.1:8000"}


@contextmanager
def rerouted(servers):
    """Connections to a stored address reach a server on a free port, so no row need be edited."""
    ports = {("127.0.0.1", urlsplit(stored).port): urlsplit(url).port for stored, url in servers.items()}
    connect = socket.socket.connect

    def connect_instead(line, address):
        return connect(line, ("127.0.0.1", ports[address]) if address in ports else address)

    with mock.patch.object(socket.socket, "connect", connect_instead):
        yield


class Workers:
    """In place of the broker, workers and beat: it runs the real tasks, by name, when told to."""

    def __init__(self):
        self.messages = deque()
        self._broker = mock.patch.object(Celery, "send_task", self._keep)

    def __enter__(self):
        self._broker.start()
        return self

    def __exit__(self, *error):
        self._broker.stop()

    def _keep(self, name, args=(), kwargs=None, **options):
        self.messages.append((name, *args))

    def do(self, name, *arguments):
        import_module(name.rpartition(".")[0])
        current_app.tasks[name].run(*arguments)

    def run(self, *names):
        """These tasks, and all that follows from them."""
        self.messages.extend((name,) for name in names)
        while self.messages:
            self.do(*self.messages.popleft())


class Api:
    def __init__(self, key):
        self.client = Client(headers={**HOST, "Authorization": f"Bearer {key}"})

    def send(self, method, path, body=None, content_type="application/json", **options):
        reply = getattr(self.client, method)(f"/api/v1/{path}", body, content_type=content_type, **options)
        assert reply.status_code < 300, (path, reply.status_code, reply.content)
        return reply

    def get(self, path):
        return self.send("get", path).json()

    def post(self, path, body=None, **options):
        return self.send("post", path, body, **options).json()

    def every(self, path):
        page = self.get(path)
        assert page["next"] is None
        return page["results"]


def browser(session=None):
    client = Client(headers=HOST)
    if session:
        client.cookies["sessionid"] = session
    return client


def _json_lines(content):
    return [json.loads(line) for line in content.splitlines()]


def _download(api, path):
    content = api.send("get", path).content
    if path.endswith("format=csv"):
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    headings, *lines = load_workbook(io.BytesIO(content)).active.values
    return [dict(zip(headings, line, strict=False)) for line in lines]


def _export(slug, moment):
    """By file and id, less what the export itself adds to the trail."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.zip")
        call_command("export_organisation", slug, output=path, stdout=io.StringIO())
        with ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith(".jsonl")]
            files = {name: _json_lines(archive.read(name)) for name in names}
    del files["organisations.trailhead.jsonl"]
    return {
        name: {row["id"]: row for row in rows if row["created_at"] != moment.isoformat()}
        for name, rows in files.items()
    }


def _trail_file(session, moment):
    lines = _json_lines(browser(session).get("/trail/export/?format=jsonl").getvalue())
    return [line for line in lines if line["created_at"] != moment.isoformat()]


def read(slug, team, paths, moment):
    """All that an organisation can be shown. The clock must stand at `moment`."""
    api = Api(team["api_key"])
    return {
        "export": _export(slug, moment),
        "trail file": _trail_file(team["session"], moment),
        "api": {path: _download(api, path) if "/export/" in path else api.get(path) for path in paths},
    }


def decrypted():
    """No door shows these, by design."""
    return {
        f"{model._meta.label_lower}.{field.name}": {
            str(pk): token and decrypt(token)
            for pk, token in model._base_manager.values_list("pk", field.name)
        }
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.name.startswith("encrypted_") and not model._meta.proxy
    }
