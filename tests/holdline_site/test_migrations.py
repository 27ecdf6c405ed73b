from io import StringIO

from django.core.management import call_command


def test_every_model_change_has_its_migration(db):
    out = StringIO()

    call_command("makemigrations", dry_run=True, stdout=out)

    assert "No changes detected" in out.getvalue()
