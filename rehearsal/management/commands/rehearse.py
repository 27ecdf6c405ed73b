"""`holdline rehearse`: try questions against difficult other ends before a real person hears them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from calls.policy.accounts import account_for
from calls.providers import worst_cost
from gate import judge
from gate.question_sets.advice import advise
from gate.schema.parsing import BadInput
from gate.typed.checks import Suspected
from organisations.actors import Actor
from organisations.errors import Refused
from organisations.models import Organisation
from organisations.scopes import within
from rehearsal import live, printing
from rehearsal.callee.persona import Persona, bundled, choose_personas
from rehearsal.endpoint import PersonaEndpoint
from rehearsal.enquiry import Enquiry, review
from rehearsal.files import Unusable
from rehearsal.grading.grader import regressions
from rehearsal.grading.row import BUNDLED, read_rows, write_rows
from rehearsal.management.arguments import add_actions, chosen_enquiry
from rehearsal.management.commands.rehearsal import wait_until_stopped
from rehearsal.playing import Graded, assess, play, play_aloud

Options = dict[str, Any]


class Command(BaseCommand):
    help = "Rehearse questions against personas, and grade each call against what the persona really said."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_actions(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            getattr(self, f"_{options['action']}")(options)
        except Suspected as error:
            raise CommandError(
                f"{error}{'' if error.certain else ' To say so, add --not-a-patient.'}"
            ) from None
        except (Unusable, BadInput, Refused, judge.ModelMissing) as error:
            raise CommandError(str(error)) from None

    def _plan(self, options: Options) -> None:
        enquiry, personas = chosen_enquiry(options), choose_personas(options["persona"])
        errors, warnings = review(enquiry)
        self.stdout.write(f"{enquiry.task}\n\nThe agent would ask:")
        for question in enquiry.brief.questions:
            self.stdout.write(f"  {question.field or '(no field)'} ({question.kind}): {question.text}")
            advice = advise(question.text, question.kind, question.options)
            warnings += [f"{question.field or question.text}: {item.message}" for item in advice]
        self.stdout.write(f"\nIt would meet: {', '.join(persona.name for persona in personas)}.\n")
        for line in [*(f"Warning: {text}" for text in warnings), *(f"Error: {text}" for text in errors)]:
            self.stdout.write(line)
        if errors:
            raise CommandError("Mend the errors above before anyone is rung. Nothing was dialled.")
        self.stdout.write("This can be rehearsed. Nothing was dialled.")

    def _run(self, options: Options) -> None:
        enquiry, personas = chosen_enquiry(options), choose_personas(options["persona"])
        reader, now = _reader(options), timezone.now()
        if options["sound"]:
            calls = [play_aloud(enquiry, persona, now, reader, options["seed"]) for persona in personas]
        else:
            calls = [assess(play(enquiry, persona, now, options["seed"]), reader) for persona in personas]
        self._report(calls, options)
        self.stdout.write(f"\n{printing.SIMULATED}")

    def _replay(self, options: Options) -> None:
        rows = [row for path in options["files"] or [BUNDLED] for row in read_rows(path)]
        reader = _reader(options)
        calls = [assess(row, reader) for row in rows]
        worse = [(call, check) for call in calls for check in regressions(call.row, call.checks)]
        self._report(calls, options)
        for call, check in worse:
            self.stdout.write(f"\nREGRESSION, passed when saved, now {printing.finding(call, check)}")
        if worse:
            raise CommandError(f"Checks that passed when saved and no longer do: {len(worse)}.")
        self.stdout.write("\nNo regression: every check that passed when saved still passes.")

    def _serve(self, options: Options) -> None:
        personas = choose_personas(options["persona"]) if options["persona"] else _cooperative_first()
        enquiry = chosen_enquiry(options) if options["set"] or options["task"] or options["schema"] else None
        with _endpoint(personas, enquiry, options) as endpoint:
            self.stdout.write(
                f"The personas are at {endpoint.url}; {personas[0].name} answers unless another is named."
            )
            self.stdout.write(f"What they say is added to {options['log']}. Press Ctrl+C to stop.")
            self.stdout.flush()
            wait_until_stopped()

    def _live(self, options: Options) -> None:
        phone, organisation = live.own_line(options["to"]), _organisation(options["organisation"])
        if options["max_calls"] < 1:
            raise Unusable("--max-calls must be at least 1.")
        wanted = choose_personas(options["persona"]) if options["persona"] else _cooperative_first()
        personas, by = wanted[: options["max_calls"]], Actor.system(organisation, "holdline rehearse live")
        calls: list[Graded] = []
        with within(organisation.pk):
            enquiry = chosen_enquiry(options, organisation)
            worst = worst_cost(account_for(organisation, simulated=False))
            self.stdout.write(
                f"Real calls to your own line: {len(personas)}, costing at most "
                f"${worst * len(personas):.2f}, answered by {', '.join(p.name for p in personas)}."
            )
            if left_out := wanted[len(personas) :]:
                self.stdout.write(f"Over --max-calls, so not played: {', '.join(p.name for p in left_out)}.")
            if not options["yes"]:
                raise Unusable("Nothing was dialled. Add --yes to make these calls.")
            if options["save"]:
                write_rows(options["save"], [])  # Learn that it cannot be written before paying for calls.
            zone = organisation.zone
            with _endpoint(personas, enquiry, options, phone=phone, zone=zone) as endpoint:
                try:
                    for persona in personas:
                        self.stdout.write(f"Ringing; {persona.name} answers at {endpoint.url}.")
                        calls.append(
                            live.ring(
                                phone,
                                enquiry.probes,
                                persona,
                                endpoint,
                                by=by,
                                not_a_patient=options["not_a_patient"],
                                sound=options["sound"],
                            )
                        )
                finally:
                    if calls:
                        self._report(calls, options)

    def _report(self, calls: Sequence[Graded], options: Options) -> None:
        if options["save"]:
            write_rows(options["save"], (call.to_save() for call in calls))
        self.stdout.write(printing.grid(calls))
        every_check = (printing.finding(call, check) for call in calls for check in call.checks)
        for paragraph in every_check if options["all"] else printing.by_question(calls):
            self.stdout.write(f"\n{paragraph}")


def _reader(options: Options) -> judge.Reader:
    return judge.load_reader(options["reader"] or settings.HOLDLINE_READER, settings.HOLDLINE_MODEL_DIR)


def _cooperative_first() -> list[Persona]:
    return sorted(bundled().values(), key=lambda persona: persona.name != "cooperative")


def _endpoint(
    personas: list[Persona], enquiry: Enquiry | None, options: Options, **where: Any
) -> PersonaEndpoint:
    log: Path | None = options["log"]
    brief = enquiry.brief if enquiry else None
    return PersonaEndpoint(
        personas, settings.HOLDLINE_PERSONA_SECRET, port=options["port"], brief=brief, log=log, **where
    )


def _organisation(slug: str | None) -> Organisation:
    try:
        found = list(Organisation.objects.filter(**({"slug": slug} if slug else {}))[:2])
    except DatabaseError:
        raise Unusable("Holdline's database is not set up. Start Holdline, and add a provider key.") from None
    if len(found) != 1:
        slugs = ", ".join(Organisation.objects.values_list("slug", flat=True)[:20]) or "there is none yet"
        raise Unusable(f"Say whose provider key to use with --organisation ({slugs}).")
    return found[0]
