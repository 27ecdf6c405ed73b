"""Restoring a database that a release wrote, and the provider as it stood that day."""

import gzip
import json
import shutil
import sqlite3
import uuid
from collections import Counter
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from django.contrib.contenttypes.models import ContentType
from django.db import connection, connections

from tests.integrations.servers import Loopback

FOLDER = Path(__file__).with_name("format_1")


def text_of(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes()).decode()


def restore_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(text_of("sqlite.sql"))


def _postgresql(sql, **other):
    with psycopg.connect(**{**connection.get_connection_params(), **other}, autocommit=True) as database:
        database.execute(sql)


@contextmanager
def database(folder, copy_of=None):
    """The name of a new database: the release's, tables and all, or a copy of another."""
    if connection.vendor == "sqlite":
        path = folder / "holdline.sqlite3"
        if copy_of:
            shutil.copy(copy_of, path)
        else:
            restore_sqlite(path)
        yield str(path)
        return
    name = f"holdline_release_{uuid.uuid4().hex}"
    _postgresql(f"CREATE DATABASE {name} TEMPLATE {copy_of or 'template0'}")
    try:
        if not copy_of:
            _postgresql(text_of("postgresql.sql"), dbname=name)
        yield name
    finally:
        _postgresql(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def using(name):
    """Django works on that database, with real commits, and the tests' own is left as it is."""
    usual = connections["default"]
    connections["default"] = other = usual.copy()
    other.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        other.close()
        connections["default"] = usual
        ContentType.objects.clear_cache()


def losses(then, now, where=""):
    """All that was lost or changed. A new key is neither."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from losses(value, now[key], f"{where} > {key}") if key in now else [f"{where} lost {key}"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from losses(old, new, f"{where} > {index}")
    elif (type(then), then) != (type(now), now):
        yield f"{where} was {then!r:.200} and is {now!r:.200}"


class Provider(Loopback):
    """A stand-in forgets its calls when it stops, and CALL-E does not.

    This knows the release's calls only by the same key and id, or the same key and idempotency key.
    Any other request goes on to a new stand-in, which rings whom it is asked to.
    """

    def __init__(self, memory, stand_in):
        super().__init__()
        self.memory, self.stand_in, self.keys_used = memory, stand_in, {}

    @property
    def dials(self):
        return Counter(self.memory["dials"]) + Counter(self.stand_in.dials)

    def answer(self, handler, body):
        key = handler.headers["Authorization"].removeprefix("Bearer ")
        status, reply = self._remembered(handler, key, body) or self._passed_on(handler, key, body)
        self.reply(handler, status, {"Content-Type": "application/json"}, json.dumps(reply).encode())

    def _remembered(self, handler, key, body):
        for call in (call for call in self.memory["calls"] if call["api_key"] == key):
            if (handler.command, handler.path) == ("GET", f"/v2/calls/{call['reply']['id']}"):
                return 200, call["reply"]
            if handler.headers["Idempotency-Key"] == call["idempotency_key"]:
                conflict = {"error": {"code": "idempotency_conflict", "message": "Another request had it."}}
                return (202, call["reply"]) if json.loads(body) == call["request"] else (409, conflict)
        return None

    def _passed_on(self, handler, key, body):
        if handler.path == "/v2/calls":
            self.keys_used[json.loads(body)["phone"]] = key
        with closing(HTTPConnection(urlsplit(self.stand_in.url).netloc)) as line:
            line.request(handler.command, handler.path, body, dict(handler.headers))
            reply = line.getresponse()
            return reply.status, json.load(reply)
