from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="provisional",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
