from typing import Any

from django.core.management.base import BaseCommand

from calls.dialling.recovery import doubt_waiting_calls
from organisations.actors import Actor
from organisations.models import Organisation
from organisations.scopes import within


class Command(BaseCommand):
    help = "Mark as unknown the calls that a restored backup shows as waiting. Run it before the workers."

    def handle(self, *args: Any, **options: Any) -> None:
        for organisation in Organisation.objects.order_by("slug"):
            with within(organisation.pk):
                count = doubt_waiting_calls(by=Actor.system(organisation, "Command line"))
            self.stdout.write(f"{organisation.slug}: {count:,} marked as “Outcome unknown”")
        self.stdout.write("Searches and do-not-call requests made since the backup are not known here.")
