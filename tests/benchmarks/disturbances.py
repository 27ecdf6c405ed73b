"""What `chaos` does to a running stack."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.processes import wait_until
from tests.stack import BED, confirm, plan

AWAY_SECONDS = 3
FLOOD = 12
LARGE_CALL = {
    "probes": [BED | {"name": f"bed_{n}", "question": f"Is room {n} free today?"} for n in range(40)],
    "transcript": [
        {"speaker": speaker, "text": text}
        for n in range(40)
        for speaker, text in (("bot", f"Is room {n} free today?"), ("user", "Let me look. Yes, it is."))
    ],
    "result": {f"bed_{n}": "yes" for n in range(40)},
}
LONDON_HOMES = [{"name": f"Example House {n}", "phone": f"+442079460{n:03}"} for n in range(500)]
RESTORED = 60  # The first of those.


class Disturbances:
    def __init__(self, stack, chance, searches, colleagues, in_slack, kills):
        self.stack, self.chance, self.searches, self.colleagues = stack, chance, searches, colleagues
        self.in_slack = in_slack
        self.killed_at, self.flood_replies, self.longest_waits = [], Counter(), Counter()
        self.kills, self.others, client = kills, max(kills // 4, 1), searches[0][0]
        self.for_freezes = [
            (client, plan(client, [home], [BED])) for home in LONDON_HOMES[RESTORED:][: self.others]
        ]

    @contextmanager
    def timed(self, name):
        began = time.monotonic()
        yield
        self.longest_waits[name] = max(self.longest_waits[name], round(time.monotonic() - began, 1))

    def shuffled(self):
        lesser = {
            "flushes": self.stack.redis.flushdb,
            "freezes": self.freeze_redis,
            "restarts": self.restart_database,
            "stops": self.stop_all,
            "floods": self.flood_the_judge,
        }
        events = [
            *[("kills", self.kill)] * self.kills,
            *[*lesser.items()] * self.others,
            *[("colleagues", self.confirm_a_colleagues)] * len(self.colleagues),
            ("keys_replaced", self.stack.replace_keys),
            ("stops_in_slack", lambda: self.in_slack.confirm_and_stop(self.timed)),
        ]
        self.chance.shuffle(events)
        return events

    def kill(self):
        name = self.chance.choice([*self.stack.workers, "judge"])
        self.stack.kill(name)
        self.killed_at.extend([time.monotonic()] * (name != "judge"))
        self.stack.start(name)

    def restart_database(self):
        """As its clients see one. The server may be other tests' too."""
        on_server, name = self.stack.on_server, self.stack.database
        on_server(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        on_server(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        time.sleep(AWAY_SECONDS)
        on_server(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    def stop_all(self):
        client = self.chance.choice(self.searches)[0]
        for switch in ("stop", "start"):
            press(client, f"calling/{switch}/")
            time.sleep(2)

    def freeze_redis(self):
        """It thaws only once a search has been confirmed, and calling stopped and started, without it."""
        client, batch = self.for_freezes.pop()
        with self.stack.frozen("redis"):
            with self.timed("to confirm in a freeze"):
                press(client, f"{batch}confirm/")
            self.stop_all()

    def flood_the_judge(self):
        flooder, *_, neighbour = [self.searches[0][0], *dict(self.searches)]
        with ThreadPoolExecutor(FLOOD) as pool:
            sent = [pool.submit(flooder.post, "judge/", json=LARGE_CALL) for _ in range(FLOOD)]
            while not all(request.done() for request in sent):
                with self.timed("for /healthz in a flood"):
                    httpx.get(f"{self.stack.url}/healthz", trust_env=False, timeout=120).raise_for_status()
                for switch in ("stop", "start"):
                    with self.timed("for a neighbour's stop or start in a flood"):
                        press(neighbour, f"calling/{switch}/")
                time.sleep(2)
        self.flood_replies.update(request.result().status_code for request in sent)

    def confirm_a_colleagues(self):
        client, batch = self.colleagues.pop()
        press(client, f"{batch}confirm/")
        self.searches.append((client, batch))


def press(client, address):
    """Again after a server error, as the first request after a restart may meet one."""
    wait_until(lambda: client.post(address, json={"confirm": True}).is_success, address, 60)


def restore_in_mid_search(stack, stand_in, client):
    """Calls are made after the backup. Then someone presses Ask again, and someone plans the same list."""

    def rung():
        return {
            home["phone"]: times
            for home in LONDON_HOMES[:RESTORED]
            if (times := stand_in.dials.get(home["phone"]))
        }

    batch = plan(client, LONDON_HOMES[:RESTORED], [BED])
    confirm(client, batch)
    wait_until(rung, "the first call")
    with (
        stack.frozen(stack.workers[0]),
        stack.frozen(stack.workers[1]),
    ):  # Or a slow dump could miss the search.
        stack.back_up()
    before = len(rung())
    wait_until(lambda: len(rung()) > before + 10, "calls after the backup")
    stack.restore()
    wait_until(lambda: not stack.running_batches(), "the restored search to end")

    rows = stack.query(
        f"SELECT id::text, phone, outcome FROM calls_row WHERE batch_id = '{batch.split('/')[1]}'"
    )
    unknown = {row: phone for row, phone, outcome in rows if outcome == "unresolved"}
    client.post(f"{batch}ask-again/", json={"rows": list(unknown)}).raise_for_status()
    plan(client, [home for home in LONDON_HOMES if home["phone"] in unknown.values()], [BED])
    offered = stack.query(
        "SELECT r.phone FROM calls_row r JOIN calls_batch b ON b.id = r.batch_id "
        "WHERE b.state = 'planned' AND r.disposition = 'ring'"
    )
    # A provider that can be searched may have given back the very call that rang, which is then no secret.
    dialled = {call.id for call in stand_in._api.calls.values() if call.state["call_id"]}
    stored = stack.query("SELECT phone, provider_id FROM calls_call WHERE encrypted_result <> ''")
    found = {phone for phone, provider_id in stored if provider_id in dialled} & set(unknown.values())
    return {
        "found_after_a_restore": len(found),
        "rung_after_the_backup": len(rung()) - before,
        "rung_twice_after_a_restore": sum(times > 1 for times in rung().values()),
        "rung_but_restored_as_not_rung": sum(
            phone in rung() and ended in ("", "cancelled") for _, phone, ended in rows
        ),
        "offered_unwarned_after_a_restore": sum(phone in rung().keys() - found for [phone] in offered),
    }
