# Imported with the project so that every task binds to this app.
from durak_site.celery import app as celery_app

__all__ = ["celery_app"]
