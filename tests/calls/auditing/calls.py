"""Ended calls with chosen words, passed through the real judge, ledger and queue."""

import json
from itertools import count

from django.utils import timezone

from calls.dialling import settling
from calls.models import Call, State
from gate.models import FieldVerdict
from organisations.encryption import encrypt
from tests.world import BED, places

GREETING = "Hello, I am an AI assistant calling for Northmere Example Hospital. This call is recorded."
OPENING = [("user", "Good morning, Example Home."), ("bot", GREETING), ("user", "Go ahead.")]

PROVEN = [("bot", BED["question"]), ("user", "Yes, we do.")]
CONTRADICTED = [("bot", BED["question"]), ("user", "No, we are full.")]
HEDGED = [("bot", BED["question"]), ("user", "I'm not sure, I would have to check.")]
NEVER_ASKED = [("bot", "Thank you, goodbye.")]


class Caller:
    def __init__(self, hospital):
        self.hospital = hospital
        self.numbers = count(1)

    def __call__(self, turns, result=None, probes=(BED,), *, opening=OPENING, sample=100, **options):
        """Returns the verdict on the first probe."""
        organisation = self.hospital.organisation
        organisation.review_sample_percent = sample
        organisation.save(update_fields=["review_sample_percent"])
        batch = self.hospital.start(places(1, next(self.numbers)), probes, **options)
        reply = {
            "status": "completed",
            "transcript": [
                {"speaker": speaker, "text": text, "offset_seconds": 4 * index}
                for index, (speaker, text) in enumerate([*opening, *turns])
            ],
            "result": {"bed_available": "yes"} if result is None else result,
        }
        with self.hospital.scope():
            call = Call.objects.get(batch=batch)
            Call.objects.filter(pk=call.pk).update(
                state=State.ENDED,
                definition=batch.definition,
                started_at=timezone.now(),
                ended_at=timezone.now(),
                encrypted_result=encrypt(json.dumps(reply)),
            )
            settling.judge_call(call.pk)
            verdicts = FieldVerdict.objects.select_related("judgement__call__batch")
            return verdicts.get(judgement__call_ref=call.pk, name=batch.probes[0].name)
