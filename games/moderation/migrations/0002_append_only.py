from django.db import migrations

from accounts.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]
    operations = append_only("moderation_action")
