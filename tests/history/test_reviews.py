import pytest
from django.db.models import F

from accounts.rates import RATES, Rate
from games.history import reviews
from games.history.models import Review
from games.history.tasks import review_moves
from games.table.commit import commit
from games.table.models import Player
from games.table.state import By, advance
from tests.rig.tables import make_moves, person, start_game

HTMX = {"HX-Request": "true"}


@pytest.fixture
def queue(monkeypatch, db):
    """The arguments of the tasks sent, for a test to run, repeat or lose."""
    sent = []
    monkeypatch.setattr(reviews.current_app, "send_task", lambda name, arguments, **options: sent.append(arguments))
    monkeypatch.setattr(reviews.transaction, "on_commit", lambda send, **options: send())
    monkeypatch.setattr(reviews, "MOVES_A_TASK", 1)
    return sent


def thrown_away_win(anna):
    """Leading the trump wins by force. The six lets the opponent go out first."""
    game = start_game([anna, person()], hands="6C 7D 8H | AC 6D", trump="H")
    make_moves(game, "0 attack 6C", "1 cover AC 6C", "0 pass", "1 attack 6D", "0 cover 7D 6D")
    return game


def ask(client, user, game):
    client.force_login(user)
    return client.post(f"/game/{game.pk}/review/", headers=HTMX)


def poll(client, game):
    return client.get(f"/game/{game.pk}/review/", headers=HTMX).text


def work_through(queue):
    while queue:
        review_moves(*queue.pop(0))


def test_a_review_shows_its_progress_and_then_the_mistake_with_a_better_move(queue, client):
    anna = person()
    game = thrown_away_win(anna)
    assert "0 of 3" in ask(client, anna, game).text
    review_moves(*queue.pop())
    assert "1 of 3" in poll(client, game)
    work_through(queue)
    html = poll(client, game)
    assert "hx-trigger" not in html
    assert "You led 6♣." in html
    (remark,) = reviews.remarks(Review.objects.get())
    assert remark.moment == 0
    assert remark.better.action in ("attack 8H", "attack 7D")
    assert remark.why in html
    assert "You led 6♣." in client.get(f"/game/{game.pk}/").text


def test_asking_twice_and_repeating_tasks_judges_each_move_once(queue, client):
    anna = person()
    game = thrown_away_win(anna)
    ask(client, anna, game)
    ask(client, anna, game)
    (first,) = queue
    queue.append(first)
    work_through(queue)
    review_moves(*first)
    assert queue == []
    assert [(review.judged, len(review.mistakes)) for review in Review.objects.all()] == [(3, 1)]


def test_a_lost_task_is_sent_again_once_and_the_review_goes_on_from_where_it_was(queue, client):
    anna = person()
    game = thrown_away_win(anna)
    ask(client, anna, game)
    review_moves(*queue.pop())
    lost = queue.pop()
    poll(client, game)
    assert queue == []
    Review.objects.update(queued_at=F("queued_at") - reviews.LOST_AFTER)
    poll(client, game)
    poll(client, game)
    assert queue == [lost]
    work_through(queue)
    assert "You led 6♣." in poll(client, game)


def test_a_move_is_judged_by_what_its_player_could_see(db):
    def judged(hands, stock):
        game = start_game([person(), person()], hands=hands, stock=stock)
        make_moves(game, "0 attack AS", "1 take", "0 pass", "0 resign")
        return reviews.decisions(Player.objects.get(game=game, seat=0))

    assert judged("AS 6C 7D | 9H KC", stock="8D QH 6S") == judged("AS 6C 7D | QH 8D", stock="KC 9H 6S")


def test_the_clock_s_moves_and_a_resignation_are_not_judged(queue, client):
    anna = person()
    game = start_game([anna, person()], hands="AS 6C | 9H KC")
    commit(advance(make_moves(game), "0 attack AS", By.CLOCK, 0))
    make_moves(game, "0 resign")
    assert "nothing to judge" in ask(client, anna, game).text
    assert queue == []


def test_only_its_players_get_a_review_of_a_game(queue, client):
    game = thrown_away_win(person())
    assert client.post(f"/game/{game.pk}/review/").status_code == 302
    assert "only the games that you played" in ask(client, person(), game).text
    assert not Review.objects.exists()


def test_reviews_are_rate_limited_but_reading_one_again_is_free(queue, client, monkeypatch):
    monkeypatch.setitem(RATES, "reviews", [Rate(1, 3600, "user")])
    anna = person()
    first, second = thrown_away_win(anna), thrown_away_win(anna)
    assert [ask(client, anna, game).status_code for game in (first, second, first)] == [200, 429, 200]
    assert Review.objects.count() == 1
