from celery import shared_task

from games.history import reviews


@shared_task
def review_moves(player_id: int, judged: int) -> None:
    reviews.judge_next(player_id, judged)
