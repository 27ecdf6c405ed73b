"""A hospital, and a way to run its calls without Celery."""

import time
from collections import deque
from dataclasses import dataclass, field
from datetime import timedelta

from celery import current_app
from django.db.models import Max
from django.test import Client
from django.utils import timezone
from django_scopes import scopes_disabled

from calls import tasks
from calls.models import BatchState, Call, State
from calls.planning.batches import confirm_batch
from calls.planning.plans import plan_batch
from calls.planning.searches import Place, Search
from gate.schema.parsing import parse_probes
from organisations.actors import Actor
from organisations.api_keys import create_key
from organisations.founding import add_member, create_organisation
from organisations.models import Organisation, User
from organisations.roles import Permission, Role
from organisations.scopes import within

NEXT_LOOK = timedelta(seconds=0.2)
PASSWORD = "a long test password"

BED = {"name": "bed_available", "type": "yes_no", "question": "Do you have a nursing bed free today?"}
BEDS_FREE = {
    "name": "beds_free",
    "type": "number",
    "question": "How many nursing beds are free?",
    "unit": "beds",
    "required": False,
    "only_if": {"probe": "bed_available", "equals": "yes"},
}
FUNDING = {
    "name": "takes_funding",
    "type": "yes_no",
    "question": "Do you accept council funding?",
    "required": False,
    "ttl_seconds": 3600,
}


def phone(number):
    """A London number reserved for fiction, for 0 to 999."""
    return f"+442079460{number:03}"


def places(count, start=1):
    return [Place(f"Example Home {number}", phone(number)) for number in range(start, start + count)]


@dataclass
class Hospital:
    organisation: Organisation
    actors: dict = field(default_factory=dict)

    @classmethod
    def create(cls, slug):
        name = f"{slug.title()} Example Hospital"
        return cls(create_organisation(name=name, slug=slug, callback_number=phone(999)))

    def scope(self):
        return within(self.organisation.pk)

    def actor(self, role=Role.ADMIN):
        if role not in self.actors:
            user = User.objects.create_user(f"{role}@{self.organisation.slug}.example.org", PASSWORD)
            with self.scope():
                membership = add_member(user=user, role=Role(role), by=Actor.system(self.organisation))
            self.actors[role] = Actor.of_member(membership)
        return self.actors[role]

    def client(self, role=Role.ADMIN):
        client = Client()
        client.force_login(self.actor(role).user)
        return client

    def api_key(self, scopes=tuple(Permission)):
        with self.scope():
            return create_key(name="Test key", scopes=scopes, by=self.actor())[1]

    def plan(self, targets=1, probes=(BED,), *, simulated=True, **options):
        """`targets` is a count of example homes, or Places and Targets."""
        search = Search(
            targets=places(targets) if isinstance(targets, int) else targets,
            probes=parse_probes(list(probes)) if probes else (),
            simulated=simulated,
            **options,
        )
        with self.scope():
            return plan_batch(search, by=self.actor(Role.COORDINATOR))

    def start(self, *args, **options):
        batch = self.plan(*args, **options)
        with self.scope():
            confirm_batch(batch=batch, by=self.actor(Role.COORDINATOR))
        return batch


class Engine:
    """In place of the broker, workers and beat: it runs the real tasks, in this thread, when told to."""

    def __init__(self):
        self.messages = deque()

    def enqueue(self, task, organisation_id, *arguments):
        plain = [argument if isinstance(argument, bool) else str(argument) for argument in arguments]
        self.messages.append((task, [str(organisation_id), *plain]))

    def step(self):
        task, arguments = self.messages.popleft()
        current_app.tasks[f"calls.tasks.{task}"].run(*arguments)

    def drain(self):
        while self.messages:
            self.step()

    def sweep(self):
        tasks.sweep.run()

    def tick(self):
        # A call is looked at again after a hundredth of its age, which two quick ticks can outrun.
        with scopes_disabled():
            soon = Call.objects.filter(state=State.UNDER_WAY, due_at__lt=timezone.now() + NEXT_LOOK)
            last = soon.aggregate(due=Max("due_at"))["due"]
        if last:
            time.sleep(max((last - timezone.now()).total_seconds(), 0))
        self.sweep()
        self.drain()

    def finish(self, batch, clock=None, seconds=3):
        """Run until the batch ends. With a time-machine `clock`, each turn moves time on by `seconds`."""
        for _ in range(400):
            self.tick()
            with within(batch.organisation_id):
                batch.refresh_from_db()
            if batch.state != BatchState.RUNNING:
                return batch
            if clock:
                clock.shift(seconds)
            else:
                time.sleep(0.02)
        raise AssertionError(f"The batch was still running at {timezone.now()}.")
