"""Steps that the Slack tests share."""

import re

from gate.models import ProbeSet
from ledger.models import ListEntry, Target, TargetList
from ledger.targets import find_or_create
from organisations.roles import Role
from tests.integrations.slack_stand_in import settings_for
from tests.processes import running_demo
from tests.world import BED, phone

SLOTTED = {**BED, "question": "Do you have a {care_type} bed free today?"}


def demo_with(slack, data_dir):
    """A demo whose Slack is the stand-in, and whose webhooks may reach this machine."""
    return running_demo(data_dir, HOLDLINE_WEBHOOK_PRIVATE_NETWORKS="127.0.0.1/32", **settings_for(slack))


def code_for(hospital, role=Role.COORDINATOR):
    return re.search(r"/holdline (link [-0-9a-f]+)", hospital.client(role).post("/you/slack/").text)[1]


def stock(hospital, names, probes=(SLOTTED,), list_name="Homes"):
    organisation = hospital.organisation
    with hospital.scope():
        homes = TargetList.objects.create(organisation=organisation, name=list_name, region="GB")
        drafts = [Target(name=name, phone=phone(number)) for number, name in enumerate(names, 1)]
        for target in find_or_create(organisation, drafts):
            ListEntry.objects.create(organisation=organisation, target_list=homes, target=target)
        ProbeSet.objects.create(
            organisation=organisation, name="Our beds", slug="ours", definition=list(probes)
        )


def fill_in(person, **details):
    """Gives the errors on the second step."""
    assert person.type() == ""
    assert person.submit({"probe_set": "Our beds"}) == {}
    return person.submit({"slot:care_type": "nursing", "mode": "Rehearsal", **details})
