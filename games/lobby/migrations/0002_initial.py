import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("lobby", "0001_initial"),
        ("table", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="game",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="table.game"
            ),
        ),
        migrations.AddField(
            model_name="chatline",
            name="room",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="lobby.room"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="room",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="lobby.room"),
        ),
        migrations.AddField(
            model_name="seat",
            name="user",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="seat", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(fields=["status", "private"], name="rooms_by_status"),
        ),
        migrations.AddIndex(
            model_name="chatline",
            index=models.Index(fields=["room", "-id"], name="lines_of_a_room"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_sitter_a_seat"),
        ),
    ]
