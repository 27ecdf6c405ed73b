"""A large search, confirmed and stopped in Slack, as one of the things that `chaos` does."""

from contextlib import suppress

from tests.integrations.slack_stand_in import SIGNING_SECRET, TOKEN, Person, over_http, words
from tests.processes import wait_until
from tests.stack import BED, homes

FIRST_HOME = 5000  # The other searches ring those before it.
CONNECT = """
from gate.models import ProbeSet
from integrations.slack import links, workspaces
from ledger.models import ListEntry, Target, TargetList
from ledger.targets import find_or_create
from organisations.actors import Actor
from organisations.models import Membership, Organisation
from organisations.scopes import within
from tests.stack import homes
organisation = Organisation.objects.latest("created_at")
with within(organisation.pk):
    by = Actor.of_member(Membership.objects.get())
    workspaces.connect(bot_token={token!r}, signing_secret={secret!r}, by=by)
    ours = dict(organisation=organisation)
    listed = TargetList.objects.create(**ours, name="Homes", region="GB")
    targets = find_or_create(organisation, [Target(**home, region="GB") for home in homes({size}, {first})])
    ListEntry.objects.bulk_create(ListEntry(**ours, target_list=listed, target=one) for one in targets)
    ProbeSet.objects.create(**ours, name="Our beds", slug="ours", definition=[{probe!r}])
    print(organisation.pk, links.new_code(by=by))
"""


class SearchInSlack:
    """In a hospital of its own, so that it starts at once. It is planned here, before anything breaks."""

    def __init__(self, stack, stand_in, slack, *, size, provider):
        self.stack, self.stand_in, self.homes = stack, stand_in, homes(size, FIRST_HOME)
        [self.client] = stack.hospitals(1, kind=provider)
        script = CONNECT.format(token=TOKEN, secret=SIGNING_SECRET, size=size, first=FIRST_HOME, probe=BED)
        self.organisation, code = stack.run("holdline", "shell", "-v", "0", "-c", script).split()
        self.clerk = Person(slack, over_http(f"{stack.url}/hooks/slack/{self.organisation}/"))
        self.clerk.type(f"link {code}")
        self.clerk.type()
        wait_until(lambda: slack.views, "the form")
        assert self.clerk.submit({"probe_set": "Our beds"}) == self.clerk.submit({"mode": "Live"}) == {}
        self.message = wait_until(lambda: slack.messages, "the plan")[0]
        self.waiting_at_the_stop = []

    def confirm_and_stop(self, timed):
        wait_until(lambda: "Confirm:" not in words(self.message) or self._press("Confirm"), "Confirm", 60)
        wait_until(self._ringing, "the search in Slack to ring")
        with timed("for Slack's Stop"):
            wait_until(lambda: self._press("Stop"), "Stop", 60)
        self.waiting_at_the_stop = self._ours("phone", "calls_call", "started_at IS NULL")
        wait_until(lambda: "Stopped" in self.message["text"], "Slack to say that it has stopped")

    def _press(self, label):
        """A person presses again after a server error, which the first request after a restart may meet."""
        with suppress(AssertionError):
            self.clerk.press(label, self.message)
            return True

    def _ringing(self):
        self.client.post("calling/resume/", json={"confirm": True, "simulated": False})
        return "Stop" in words(self.message).splitlines() and self._rung(home["phone"] for home in self.homes)

    def _rung(self, phones):
        return len(self.stand_in.dials.keys() & phones)

    def _ours(self, column, table, condition):
        statement = (
            f"SELECT {column} FROM {table} WHERE organisation_id = '{self.organisation}' AND {condition}"
        )
        return [value for [value] in self.stack.query(statement)]

    def figures(self):
        return {
            "waiting_at_slacks_stop": len(self.waiting_at_the_stop),
            "rung_after_slacks_stop": self._rung(self.waiting_at_the_stop),
            "rows_left_open_by_slacks_stop": len(self._ours("id", "calls_row", "NOT done")),
        }
