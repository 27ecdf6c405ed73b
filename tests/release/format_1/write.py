"""Uses the first release as two fictional hospitals would, and keeps what it stored and what it showed.

    PYTHONPATH=CHECKOUT python write.py FOLDER [EMPTY_POSTGRESQL_DATABASE_URL]

CHECKOUT is commit 7082911. Run it once for SQLite and once for PostgreSQL, which needs `pg_dump`.
It is here to show where the data came from. A later format gets a folder and a writer of its own.
"""

import gzip
import io
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

import django
import environ
import time_machine
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from django.test.client import MULTIPART_CONTENT

OUT, DATABASE_URL = Path(sys.argv[1]), "".join(sys.argv[2:])
SCRATCH = tempfile.TemporaryDirectory()
os.environ.update(
    DJANGO_SETTINGS_MODULE="holdline_site.settings",
    HOLDLINE_MODE="embedded",
    HOLDLINE_DATA=SCRATCH.name,
    HOLDLINE_READER="quick",
    HOLDLINE_PROVIDER_ORIGINS="http://127.0.0.1:1",
    HOLDLINE_WEBHOOK_PRIVATE_NETWORKS="127.0.0.1/32",
)
if DATABASE_URL:
    settings.DATABASES["default"] = environ.Env.db_url_config(DATABASE_URL)
django.setup()

# ruff: noqa: E402
import doors
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from doors import PASSWORD, PROVIDER, RECEIVER, Api

from calls.models import Call
from integrations.slack import workspaces
from ledger.models import Upload
from organisations import api_keys, invitations
from organisations.actors import Actor
from organisations.founding import add_member, create_organisation
from organisations.models import User
from organisations.roles import Permission, Role
from organisations.scopes import within
from organisations.signin import providers
from rehearsal.standin import StandIn
from tests.integrations import slack_stand_in, slack_steps
from tests.integrations.servers import Receiver

TUESDAY_MORNING = datetime(2026, 1, 13, 10, tzinfo=UTC)
PROVIDER_KEY = "fictional-provider-key"
BED = {
    "name": "bed",
    "type": "yes_no",
    "question": "Do you have a nursing bed free today?",
    "ttl_seconds": 3600,
}
BEDS = {
    "probe_set": "care-home-beds",
    "slots": {"care_type": "nursing", "funding": "council funding"},
    "wanted": {"bed_available": "yes"},
}
# Who answers at each home on the list.
HOMES = {
    "Alder Example House": "always_yes",
    "Birch Example Lodge": "always_no",
    "Cedar Example Court": "hedges",
    "Tŷ Enghraifft, “Example” O'Home": "always_yes",
    "Elm Example Grange": "agent_skips",
    "Fir Example Home": "voicemail",
    "Gorse Example View": "menu",
    "Hazel Example Park": "no_answer",
    "Ivy Example Cottage": "do_not_call",
    "Juniper Example Hall": "menu",
}
# Each call of a running search, in order, and the state that it is left in.
RUNNING = {
    "judged": "done",
    "ended": "ended",
    "under way": "under_way",
    "sent, reply lost": "placing",
    "sent, request lost": "placing",
    "given up, result comes late": "unresolved",
    "given up, never acknowledged": "unresolved",
    "admitted": "placing",
    "queued": "queued",
}


def phone(number):
    """A London number reserved for fiction."""
    return f"+442079460{number:03}"


def directory(names, first):
    rows = [f'"{name}",{phone(n)},EX-{n},"{n} Example Road",Northmere' for n, name in enumerate(names, first)]
    file = io.BytesIO("\n".join(["Name,Phone,ID,Address,Area", *rows, "Mistyped Court,0207,EX-0,,"]).encode())
    file.name = "homes.csv"
    return file


class Team:
    def __init__(self, slug, **details):
        self.organisation = create_organisation(
            name=f"{slug.title()} Example Hospital", slug=slug, callback_number=phone(999), **details
        )
        self.id = str(self.organisation.pk)
        with within(self.id):
            self.admin = self.member(Role.ADMIN)
            key = api_keys.create_key(name="Ward system", scopes=Permission.values, by=self.admin)[1]
        self.api = Api(key)
        self.notes = {"id": self.id, "email": self.admin.user.email, "api_key": key}

    def member(self, role):
        email = f"{role}@{self.organisation.slug}.example.org"
        user = User.objects.create_user(email, PASSWORD, name=f"Example {role}")
        return Actor.of_member(add_member(user=user, role=role, by=Actor.system(self.organisation)))

    def sign_in(self):
        self.browser = doors.browser()
        self.submit("/accounts/login/", login=self.notes["email"], password=PASSWORD)
        self.notes["session"] = self.browser.cookies["sessionid"].value

    def submit(self, path, **form):
        reply = self.browser.post(path, form)
        assert reply.status_code == 302, (path, reply.status_code)
        return reply["Location"]

    def start(self, search, **options):
        batch = self.api.post("batches/", search, **options)["id"]
        self.api.post(f"batches/{batch}/confirm/", {"confirm": True})
        return batch

    def finish(self, batch):
        for _ in range(50):
            workers.run("calls.tasks.sweep")
            if self.api.get(f"batches/{batch}/")["state"] == "finished":
                return batch
            clock.shift(11)
        raise AssertionError("The search did not finish.")

    def upload(self, name, file):
        form = {"file": file, "list_name": name, "region": "GB"}
        return self.api.post("imports/", form, content_type=MULTIPART_CONTENT)

    def paths(self, until):
        """Looking at claims and downloading add to the trail, so it is read only up to `until`."""
        both = ("simulated=true", "simulated=false")
        lists = ["batches/", "calls/", "targets/", "targets/?archived=true", "lists/", "webhooks/"]
        lists += ["webhook-deliveries/", *(f"{kind}/?{m}" for kind in ("facts", "verdicts") for m in both)]
        paths = [
            f"audit-trail/?limit=500&until={until:%Y-%m-%dT%H:%M:%SZ}",
            "key/",
            "calling/",
            "do-not-call/",
            "menu-routes/",
        ]
        paths += ["reviews/", *lists]
        for path in [*lists[:7], "probe-sets/"]:
            paths += [f"{path.partition('?')[0]}{found['id']}/" for found in self.api.every(path)]
        paths += [f"targets/{target['id']}/facts/" for target in self.api.every("targets/")]
        for batch in self.api.every("batches/"):
            parts = ["plan/", "results/"]
            parts += ["export/?format=csv", "export/?format=xlsx"] if batch["state"] != "planned" else []
            paths += [f"batches/{batch['id']}/{part}" for part in parts]
        with within(self.id):
            paths += [f"imports/{u.pk}/{part}" for u in Upload.objects.all() for part in ("", "skipped/")]
        return list(dict.fromkeys(paths))


def set_up_access(team):
    with within(team.id):
        team.member(Role.COORDINATOR)
        auditor, secret = team.member(Role.AUDITOR).user, generate_totp_secret()
        TOTP.activate(auditor, secret)
        code = RecoveryCodes.activate(auditor).get_unused_codes()[0]
        revoked, revoked_key = api_keys.create_key(name="Old system", scopes=["view"], by=team.admin)
        api_keys.revoke_key(key=revoked, by=team.admin)
        link = invitations.invite(email="newcomer@example.org", role=Role.VIEWER, by=team.admin)[1]
        with mock.patch.object(providers, "discover"):
            providers.set_provider(
                issuer="https://sign-in.example.org",
                client_id="holdline",
                secret="fictional-client-secret",
                asks_second_factor=True,
                by=team.admin,
            )
        team.notes.update(
            auditor={"email": auditor.email, "totp_secret": secret, "recovery_code": code},
            viewing_key=api_keys.create_key(name="Screen", scopes=["view"], by=team.admin)[1],
            revoked_key=revoked_key,
            invitation=link.removeprefix(settings.HOLDLINE_URL),
        )
    team.submit("/settings/calling/", save="key", api_key=PROVIDER_KEY)
    team.submit("/settings/calling/", save="limits", concurrency=12, monthly_cap="250.50")
    rules = {"opens": "08:30", "closes": "18:00", "weekends": True, "cooldown_minutes": 45}
    team.api.send("put", "calling/rules/", {**rules, "attempts_a_day": 3})


def search_and_review(team):
    api = team.api
    upload = team.upload("Care homes", directory(HOMES, 1))
    api.post(f"imports/{upload['id']}/confirm/", {"confirm": True, "version": upload["version"]})
    homes = api.get(f"imports/{upload['id']}/")["list"]
    for number, other_end in enumerate(HOMES.values(), 1):
        stand_in.set_other_end(phone(number), other_end)
    search = {"reference": "WARD-7", "simulated": False, "list": homes, **BEDS}
    batch = team.finish(team.start(search, headers={"Idempotency-Key": "ward-7"}))
    team.finish(team.start({**search, "reference": "PRACTICE", "simulated": True, "stop_after": 1}))
    team.notes["finished"] = {"id": batch, "request": search, "idempotency_key": "ward-7"}

    rows = {row["target"]["name"].split()[0]: row for row in api.every(f"batches/{batch}/results/")}
    by_hand = {"row": rows["Fir"]["id"], "probe": "bed_available", "value": "yes", "note": "They rang back."}
    api.post(f"batches/{batch}/answers/", by_hand)
    verdicts = api.every("verdicts/?simulated=false")
    withheld = [verdict for verdict in verdicts if verdict["verdict"] != "verified"]
    proved = [verdict for verdict in verdicts if verdict["verdict"] == "verified"]
    api.post(f"verdicts/{withheld[0]['id']}/reviews/", {"finding": "cant_tell"})
    api.post(f"verdicts/{withheld[0]['id']}/reviews/", {"finding": "rightly_withheld", "note": "A guess."})
    api.post(f"verdicts/{proved[0]['id']}/reviews/", {"finding": "right"})
    fact = api.every(f"facts/?simulated=false&target={rows['Tŷ']['target']['id']}&probe=takes_funding")[0]
    api.post(f"facts/{fact['id']}/retract/", {"why": "gone"})
    [call] = api.every(f"calls/?batch={batch}&target={rows['Birch']['target']['id']}")
    api.post(f"calls/{call['id']}/judge-again/")

    learned, _ = api.every("menu-routes/?state=proposed&simulated=false")
    api.post(f"menu-routes/{learned['id']}/approve/", {})
    steps = [{"prompt": "For admissions", "keys": "2"}, {"keys": "1#"}]
    typed = {"target": rows["Elm"]["target"]["id"], "simulated": False, "goal": "care-home-beds"}
    api.post(f"menu-routes/{api.post('menu-routes/', {**typed, 'steps': steps})['id']}/retire/")
    api.post("do-not-call/", {"phone": phone(90), "simulated": False, "note": "Asked by letter."})
    api.send("patch", f"targets/{rows['Hazel']['target']['id']}/", {"archived": True, "note": "Closed."})

    one = {"simulated": False, "probes": [BED], "targets": [{"name": "Example Annexe", "phone": phone(50)}]}
    api.post(f"batches/{api.post('batches/', {**one, 'reference': 'MISTAKE'})['id']}/cancel/")
    team.notes["planned"] = api.post("batches/", {**one, "reference": "WARD-9"})["id"]
    team.notes["upload"] = team.upload("Pharmacies", directory(["Abbey Example Pharmacy"], 60))["id"]


def rehearse(team):
    probes = [slack_steps.SLOTTED]
    ours = team.api.post("probe-sets/", {"name": "Our beds", "probes": probes, "avoid_lunch": True})
    team.notes["rehearsal"] = team.submit(f"/questions/{ours['id']}/rehearse/", care_type="nursing")
    workers.run()


def plan_in_slack(team):
    with slack_stand_in.Slack() as slack, override_settings(HOLDLINE_SLACK_ORIGIN=slack.url):
        with within(team.id):
            token, secret = slack_stand_in.TOKEN, slack_stand_in.SIGNING_SECRET
            workspaces.connect(bot_token=token, signing_secret=secret, by=team.admin)

        def post(body, headers):
            form = "application/x-www-form-urlencoded"
            return doors.browser().post(f"/hooks/slack/{team.id}/", body, form, headers=headers)

        person = slack_stand_in.Person(slack, post)
        person.type(re.search(r"link [-0-9a-f]{27}", team.browser.post("/you/slack/").text)[0])
        assert slack_steps.fill_in(person) == {}
        workers.run("integrations.tasks.sweep_outbound")
        assert slack.messages


def leave_a_webhook_waiting(team, hook, receiver):
    """One delivery has been refused once. The secret has just been replaced, so two sign."""
    newer = team.api.post(f"webhooks/{hook['id']}/rotate-secret/")["secret"]
    [fact] = team.api.every("facts/?simulated=false&place=Alder&probe=care_level")
    team.api.post(f"facts/{fact['id']}/retract/", {"why": "wrong"})
    receiver.status, before = 503, len(receiver.received)
    workers.run("integrations.tasks.sweep_outbound")
    [refused] = receiver.received[before:]
    team.notes["webhook"] = {
        "secrets": [hook["secret"], newer],
        "message_id": refused.headers["webhook-id"],
        "body": json.loads(refused.body),
    }


def leave_running(team, *, simulated, first):
    """As if every process were killed in mid-search, and the broker's messages lost."""
    phones = {name: phone(number) for number, name in enumerate(RUNNING, first)}
    places = [{"name": f"Example Home {number[-3:]}", "phone": number} for number in phones.values()]
    for number in phones.values():
        stand_in.set_other_end(number, "always_yes")
    search = {"simulated": simulated, "targets": places, "probes": [BED], "wave_size": len(RUNNING) - 1}
    batch = team.start(search)
    workers.do("calls.tasks.admit_calls", team.id, simulated)
    with within(team.id):
        ids = {name: str(Call.objects.get(batch=batch, phone=number).pk) for name, number in phones.items()}

    def step(name, *tasks, fault=None):
        if fault:
            stand_in.set_fault(fault, phone=phones[name], times=1)
        for task in tasks:
            workers.do(f"calls.tasks.{task}_call", team.id, ids[name])

    with override_settings(HOLDLINE_DEADLINE_SECONDS=1):
        step("given up, result comes late", "place", fault="never_ends")
        step("given up, never acknowledged", "place", fault="reply_lost")
    clock.shift(10)
    step("given up, result comes late", "check")
    step("given up, never acknowledged", "place")
    step("judged", "place", "check", "judge")
    step("ended", "place", "check")
    step("under way", "place", fault="never_ends")
    step("sent, reply lost", "place", fault="reply_lost")
    step("sent, request lost", "place", fault="request_lost")
    workers.messages.clear()
    assert {name: team.api.get(f"calls/{pk}/")["state"] for name, pk in ids.items()} == RUNNING
    calls = {name: {"id": ids[name], "phone": phones[name], "state": RUNNING[name]} for name in RUNNING}
    return {"id": batch, "probes": search["probes"], "calls": calls}


def provider_memory(running):
    """What the provider knows of the running searches' calls, and will say once they have ended."""
    stand_in.release()
    phones = {call["phone"] for search in running.values() for call in search["calls"].values()}
    return {
        "dials": stand_in.dials,
        "calls": [
            {"api_key": key, "idempotency_key": idempotency_key, "request": call.body, "reply": call.state}
            for (key, idempotency_key), call in stand_in._api._by_idempotency_key.items()
            if call.phone in phones
        ],
    }


def dump():
    if DATABASE_URL:
        command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", DATABASE_URL]
        lines = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.split("\n")
        return "\n".join(line for line in lines if not line.startswith(("\\restrict", "\\unrestrict")))
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        return "\n".join(database.iterdump())


def keep(name, text):
    assert SCRATCH.name not in text and str(settings.BASE_DIR) not in text
    (OUT / name).write_bytes(gzip.compress(text.encode(), mtime=0))


with ExitStack() as stack:
    clock = stack.enter_context(time_machine.travel(TUESDAY_MORNING - timedelta(days=42), tick=True))
    stand_in = stack.enter_context(StandIn(call_seconds=(0, 0)))
    receiver = stack.enter_context(Receiver())
    workers = stack.enter_context(doors.Workers())
    stack.enter_context(doors.rerouted({PROVIDER: stand_in.url, RECEIVER: receiver.url}))
    settings.HOLDLINE_REHEARSAL_URL = PROVIDER
    call_command("migrate", verbosity=0)

    # The second hospital has a place in common with the first, a purged search, and has stopped calling.
    other = Team("southwold", retention_days=30, timezone="Europe/Dublin")
    alder = {"name": "Alder Example House", "phone": phone(1)}
    stand_in.set_other_end(phone(1), "always_no")
    other.finish(other.start({"simulated": True, "targets": [alder], "probes": [BED]}))
    workers.run("integrations.tasks.sweep_outbound", "calls.tasks.send_mail")
    clock.move_to(TUESDAY_MORNING)
    call_command("purge", stdout=io.StringIO())
    other.sign_in()
    other.api.post("calling/stop/")

    team = Team("northmere", review_sample_percent=50)
    team.sign_in()
    set_up_access(team)
    hook = team.api.post("webhooks/", {"url": f"{RECEIVER}/hooks/ward", "rehearsals": False})
    search_and_review(team)
    workers.run("integrations.tasks.sweep_outbound", "calls.tasks.send_mail")
    rehearse(team)
    plan_in_slack(team)
    leave_a_webhook_waiting(team, hook, receiver)
    running = {
        "live": leave_running(team, simulated=False, first=101),
        "rehearsed": leave_running(team, simulated=True, first=201),
    }
    ours = [app for app in apps.get_app_configs() if Path(app.path).is_relative_to(settings.BASE_DIR)]
    assert not [model for app in ours for model in app.get_models() if not model._base_manager.exists()]

    teams = {one.organisation.slug: one for one in (team, other)}
    moment = (datetime.now(UTC) + timedelta(minutes=2)).replace(microsecond=0)
    paths = {slug: one.paths(until=moment - timedelta(seconds=1)) for slug, one in teams.items()}
    checkpoints = Path(SCRATCH.name, "checkpoints.json")
    call_command("verify_trail", checkpoints=checkpoints, stdout=io.StringIO())
    vendor = "postgresql" if DATABASE_URL else "sqlite"
    keep(f"{vendor}.sql.gz", dump())

    with time_machine.travel(moment, tick=False):
        record = {
            "moment": moment.isoformat(),
            "secrets.json": Path(SCRATCH.name, "secrets.json").read_text(),
            "checkpoints.json": checkpoints.read_text(),
            "teams": {slug: one.notes for slug, one in teams.items()},
            "running": running,
            "provider": {"api_key": PROVIDER_KEY, **provider_memory(running)},
            "decrypted": doors.decrypted(),
            "shown": {slug: doors.read(slug, one.notes, paths[slug], moment) for slug, one in teams.items()},
        }
    keep(f"{vendor}.json.gz", json.dumps(record, indent=1, ensure_ascii=False))

    if not DATABASE_URL:
        personas = [part for name in ("cooperative", "menu", "misheard") for part in ("--persona", name)]
        rows = Path(SCRATCH.name, "rows.jsonl")
        call_command("rehearse", "run", "--set", "care-home-beds", *personas, "--save", str(rows))
        keep("rehearsal-rows.jsonl.gz", rows.read_text("utf-8"))
