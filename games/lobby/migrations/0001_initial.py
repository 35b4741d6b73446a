import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.lobby.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=games.lobby.models.new_code, max_length=16, unique=True)),
                ("rules", models.JSONField(default=dict)),
                ("size", models.PositiveSmallIntegerField()),
                ("stake", models.PositiveIntegerField(default=0)),
                ("clock", models.PositiveSmallIntegerField(default=30)),
                ("private", models.BooleanField(default=False)),
                ("mentor", models.BooleanField(default=False)),
                ("seed", models.CharField(default=games.lobby.models.new_seed, max_length=64)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("playing", "Playing"), ("closed", "Closed")],
                        default="waiting",
                        max_length=7,
                    ),
                ),
                ("games_played", models.PositiveIntegerField(default=0)),
                ("removed", models.JSONField(default=list)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField(null=True)),
                ("emptied_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=8)),
                ("entropy", models.CharField(blank=True, max_length=64)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("agreed", models.BooleanField(default=True)),
                ("away", models.BooleanField(default=False)),
                ("duraks", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=200)),
                ("phrase", models.CharField(blank=True, max_length=12)),
                ("hidden", models.BooleanField(default=False)),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
