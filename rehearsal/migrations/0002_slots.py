from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rehearsal", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="rehearsal",
            name="slots",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
