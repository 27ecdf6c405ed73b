"""Work that talks to other people's servers has a queue of its own, so it can never delay dialling."""

from uuid import UUID

from holdline_lib.queueing import send_on_commit

# The sweep sends again whatever is still due, so an old message is only in the way.
EXPIRES_SECONDS = 30


def enqueue(task: str, organisation_id: UUID, row_id: UUID) -> None:
    send_on_commit(f"integrations.tasks.{task}", organisation_id, row_id, expires=EXPIRES_SECONDS)
