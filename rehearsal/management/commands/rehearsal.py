"""`holdline rehearsal`: the CALL-E stand-in on its own."""

import signal
import threading
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rehearsal.standin import StandIn
from rehearsal.standin.faults import NAMES


def wait_until_stopped() -> None:
    stopped = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopped.set())
    stopped.wait()


class Command(BaseCommand):
    help = "Serve a stand-in for CALL-E. It rings nobody and needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="only on a private network: it asks no password"
        )
        parser.add_argument("--port", type=int, default=8765, help="0 picks a free one (default 8765)")
        parser.add_argument(
            "--call-seconds",
            type=float,
            nargs=2,
            default=(2.0, 5.0),
            metavar=("MIN", "MAX"),
            help="default 2 5",
        )
        parser.add_argument(
            "--concurrency", type=int, help="calls at once for each API key (default no limit)"
        )
        parser.add_argument("--seed", type=int, default=0, help="changes who answers each number")
        parser.add_argument(
            "--fault",
            action="append",
            default=[],
            metavar="NAME[=RATE]",
            help=f"repeatable: {', '.join(NAMES)}",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        shortest, longest = options["call_seconds"]
        if not 0 <= shortest <= longest:
            raise CommandError("--call-seconds takes the shortest length, then the longest, neither below 0.")
        if options["concurrency"] is not None and options["concurrency"] < 1:
            raise CommandError("--concurrency must be at least 1.")
        stand_in = StandIn(
            options["port"], (shortest, longest), options["concurrency"], options["seed"], options["host"]
        )
        for fault in options["fault"]:
            name, _, rate = fault.partition("=")
            try:
                stand_in.set_fault(name, rate=float(rate) if rate else None)
            except ValueError as problem:
                raise CommandError(f"--fault {fault}: {problem}") from None
        try:
            stand_in.start()
        except (OSError, OverflowError) as problem:
            raise CommandError(
                f"Cannot listen on port {options['port']} of {options['host']}: {problem}"
            ) from None
        self.stdout.write(f"The CALL-E stand-in is at {stand_in.url}. Press Ctrl+C to stop it.")
        self.stdout.flush()
        wait_until_stopped()
        stand_in.stop()
