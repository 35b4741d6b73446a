import logging

from celery import shared_task

from games.members import audit, removal

logger = logging.getLogger(__name__)


@shared_task
def audit_coins() -> None:
    for fault in audit.run().faults:
        logger.error("Coin audit: %s", fault)


@shared_task
def remove_idle_guests() -> None:
    removal.remove_idle_guests()
