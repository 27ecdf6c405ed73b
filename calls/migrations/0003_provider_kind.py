from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="kind",
            field=models.CharField(db_default="calle", default="calle", max_length=16),
        ),
        migrations.AddField(
            model_name="provideraccount",
            name="kind",
            field=models.CharField(db_default="calle", default="calle", max_length=16),
        ),
        migrations.AlterField(
            model_name="provideraccount",
            name="pause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("key", "The voice provider refused your key. An admin needs to check or replace it."),
                    ("balance", "Your voice provider balance has run out. Top it up, then resume calling."),
                    (
                        "outage",
                        "The voice provider is not responding. Calls will go on by themselves when it does.",
                    ),
                    (
                        "spend_cap",
                        "This month's spend cap leaves no room for another call. An admin can raise it.",
                    ),
                ],
                max_length=16,
            ),
        ),
    ]
