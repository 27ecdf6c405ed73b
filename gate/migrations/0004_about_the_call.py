from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gate", "0003_not_a_patient"),
    ]

    operations = [
        migrations.AddField(
            model_name="fieldverdict",
            name="by_assistant",
            field=models.BooleanField(
                db_default=False, default=False, help_text="The place's own AI replied."
            ),
        ),
        migrations.AddField(
            model_name="judgement",
            name="answered_by",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Blank if this judge did not say.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="judgement",
            name="call_back_at",
            field=models.DateTimeField(blank=True, help_text="When they asked us to ring back.", null=True),
        ),
    ]
