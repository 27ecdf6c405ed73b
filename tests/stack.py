"""Holdline in processes of its own, with a new database, and the stand-in as its live provider."""

import os
import secrets
import shlex
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import redis
import yaml
from cryptography.fernet import Fernet

from tests.processes import ROOT, environment, wait_until
from tests.servers import with_database

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
AREA_CODES = ("113", "114", "116", "117", "118", "121", "131", "141", "151", "161")

# Run with `holdline shell`: a hospital that may ring the stand-in, live, at any hour.
FOUND_HOSPITALS = """
from datetime import time
from calls.policy import accounts, keys, rules
from organisations.actors import Actor
from organisations.api_keys import create_key
from organisations.founding import add_member, create_organisation
from organisations.models import User
from organisations.roles import Permission
from organisations.scopes import within
for slug in {slugs!r}:
    organisation = create_organisation(name="Example Hospital", slug=slug, callback_number="+442079460999")
    with within(organisation.pk):
        user = User.objects.create_user(slug + "@example.org")
        by = Actor.of_member(add_member(user=user, role="admin", by=Actor.system(organisation)))
        keys.set_key(api_key="provider-secret-" + slug, kind={kind!r}, by=by)
        accounts.set_limits(concurrency={concurrency}, monthly_cap=None, by=by)
        always = dict(opens=time.min, closes=time.max, weekends=True)
        rules.set_rules(**always, cooldown_minutes=0, attempts_a_day=9, by=by)
        print(create_key(name="Load", scopes=Permission.values, by=by)[1])
"""
REPLACE_KEYS = """
import secrets
from calls.policy import keys
from organisations.actors import Actor
from organisations.models import Organisation
from organisations.scopes import within
for organisation in Organisation.objects.all():
    with within(organisation.pk):
        keys.set_key(api_key="provider-secret-" + secrets.token_hex(4), by=Actor.system(organisation))
"""


def homes(count, start=0):
    """Up to 10,000 places with distinct fictional numbers."""
    return [
        {"name": f"Example Home {n}", "phone": f"+44{AREA_CODES[n // 1000]}4960{n % 1000:03}"}
        for n in range(start, start + count)
    ]


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site:
    """What both ways of running it share."""

    def __init__(self, stand_in, settings):
        self.folder = Path(tempfile.mkdtemp(prefix="holdline-stack-"))
        self.log = self.folder / "processes.log"
        self.url = f"http://127.0.0.1:{_free_port()}"
        self.processes = {}
        shared = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "HOLDLINE_URL": self.url,
            "HOLDLINE_PROVIDER_ORIGINS": stand_in.url,
            "HOLDLINE_PROVIDER_WEBHOOKS": "true",
        }
        self.env = environment(self.folder, **shared | settings)

    def __enter__(self):
        try:
            self._set_up()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *failure):
        for name in list(self.processes):
            self.kill(name)
        if failure and failure[0] and self.log.exists():
            print(self.log.read_text()[-6000:], file=sys.stderr)
        shutil.rmtree(self.folder)

    def _answers(self, path):
        assert all(process.poll() is None for process in self.processes.values()), self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/{path}", trust_env=False, timeout=60).is_success

    def _spawn(self, name, command):
        with self.log.open("ab") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log, process_group=0
            )

    def run(self, *command, **settings):
        done = subprocess.run(
            command, env=self.env | settings, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def kill(self, name):
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def hospitals(self, count, concurrency=10, kind="calle"):
        """An API client for each of some new hospitals."""
        slugs = [f"hospital-{secrets.token_hex(3)}" for _ in range(count)]
        script = FOUND_HOSPITALS.format(slugs=slugs, concurrency=concurrency, kind=kind)
        return [
            httpx.Client(
                # gunicorn closes an idle connection after 2 s, perhaps just as it is used again.
                limits=httpx.Limits(max_keepalive_connections=0),
                base_url=f"{self.url}/api/v1/",
                headers={"Authorization": f"Bearer {key}"},
                timeout=120,
                trust_env=False,
            )
            for key in self.run("holdline", "shell", "-v", "0", "-c", script).split()
        ]

    def replace_keys(self):
        self.run("holdline", "shell", "-v", "0", "-c", REPLACE_KEYS)

    def running_batches(self):
        return self.query("SELECT count(*) FROM calls_batch WHERE state = 'running'")[0][0]


class Embedded(Site):
    """`holdline serve`, on SQLite."""

    def __init__(self, stand_in, **settings):
        super().__init__(stand_in, {"HOLDLINE_MODE": "embedded", **settings})

    def _set_up(self):
        self._spawn("serve", ["holdline", "serve", "--port", str(urlsplit(self.url).port)])
        wait_until(lambda: self._answers("healthz"), "serve to start")

    def kill_and_start_again(self):
        self.kill("serve")
        self._set_up()

    def query(self, statement):
        with closing(sqlite3.connect(self.folder / "holdline.sqlite3", timeout=30)) as connection:
            return connection.execute(statement).fetchall()


class Stack(Site):
    """compose.yaml's commands. Needs HOLDLINE_TEST_DATABASE_URL, and runs a Redis that it may freeze."""

    def __init__(self, stand_in, *, workers=2, **settings):
        self.server_url = os.environ["HOLDLINE_TEST_DATABASE_URL"]
        self.database = f"holdline_stack_{secrets.token_hex(4)}"
        self.database_url = with_database(self.server_url, self.database)
        self.redis_url = f"redis://127.0.0.1:{_free_port()}/0"
        self.redis = redis.Redis.from_url(self.redis_url)
        self.workers = [f"worker-{number}" for number in range(workers)]
        production = {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.redis_url,
            "SECRET_KEY": secrets.token_urlsafe(50),
            "HOLDLINE_ENCRYPTION_KEYS": Fernet.generate_key().decode(),
            "EMAIL_URL": "dummymail://",
            "HOLDLINE_REHEARSAL_URL": stand_in.url,
            "HOLDLINE_METRICS_TOKEN": "metrics-token",
        }
        super().__init__(stand_in, production | settings)
        self.env["GUNICORN_CMD_ARGS"] = f"--bind={urlsplit(self.url).netloc}"

    def _set_up(self):
        self.on_server(f"CREATE DATABASE {self.database}")
        self.start("redis", "--bind", "127.0.0.1", "--port", str(urlsplit(self.redis_url).port))
        self.run(*shlex.split(SERVICES["migrate"]["command"]))
        self._start_holdline()

    def __exit__(self, *failure):
        super().__exit__(*failure)
        self.on_server(f"DROP DATABASE IF EXISTS {self.database} WITH (FORCE)")

    def _start_holdline(self):
        for name in ("web", *self.workers, "judge", "outbound", "beat"):
            self.start(name)
        wait_until(lambda: self._answers("readyz") and self.redis.keys("*last-sweep"), "the stack to start")

    def start(self, name, *options):
        self._spawn(name, [*shlex.split(SERVICES[name.partition("-")[0]]["command"]), *options])

    @contextmanager
    def frozen(self, name):
        self.processes[name].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.processes[name].send_signal(signal.SIGCONT)

    def back_up(self):
        self.run("pg_dump", "--format=custom", "--file=holdline.dump", self.database_url)

    def restore(self):
        """As docs/deploy.md says, in place of the database in use."""
        for name in self.processes.keys() - {"redis"}:
            self.kill(name)
        self.redis.flushdb()
        self.on_server(f"DROP DATABASE {self.database} WITH (FORCE)")
        self.on_server(f"CREATE DATABASE {self.database}")
        self.run("pg_restore", "--no-owner", f"--dbname={self.database_url}", "holdline.dump")
        for command in ("migrate", "verify_trail", "after_restore"):
            self.run("holdline", command)
        self._start_holdline()

    def on_server(self, statement):
        with psycopg.connect(self.server_url, autocommit=True) as connection:
            connection.execute(statement)

    def query(self, statement):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            return connection.execute(statement).fetchall()

    def memory_mb(self, name):
        status = Path(f"/proc/{self.processes[name].pid}/status").read_text()
        return round(int(status.partition("VmRSS:")[2].split()[0]) / 1024)


BED = {"name": "bed_available", "type": "yes_no", "question": "Do you have a nursing bed free today?"}


def plan(client, targets, probes=None, *, simulated=False):
    """Plan a batch of the clinic set (or these probes), and give its address."""
    questions = (
        {"probes": probes}
        if probes
        else {
            "probe_set": "clinic-new-patients",
            "slots": {"service": "physiotherapy", "plan": "NHS referrals"},
        }
    )
    reply = client.post("batches/", json={"simulated": simulated, "targets": targets, **questions})
    assert reply.status_code == 201, reply.text[:2000]
    return f"batches/{reply.json()['id']}/"


def confirm(client, batch):
    reply = client.post(f"{batch}confirm/", json={"confirm": True})
    assert reply.is_success, reply.text
