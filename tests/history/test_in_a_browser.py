import json
import time

import pytest
from django.db import transaction
from playwright.sync_api import expect

from games.bots import Level
from games.history.records import record_of
from games.lobby import seating, starting
from games.lobby.models import Room, new_seed
from games.rules.cards import names
from games.rules.record import Record, proof
from games.rules.settings import Rules
from games.rules.shuffle import commitment, shuffled_deal
from games.rules.view import seat_view
from games.table.loading import load
from games.table.models import Game
from games.table.state import By, advance
from games.table.turns import first_awaited
from tests.rig.accessibility import check_page
from tests.rig.processes import eventually
from tests.rig.table_page import PHONE, TablePage, play_to_the_end
from tests.rig.tables import make_moves, person, play_out, start_game

AS_ON_PLAIN_HTTP = "delete Crypto.prototype.subtle"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def expect_verdict(page, verdict, **checks):
    expect(page.locator(".verdict:visible h2")).to_have_text(verdict)
    for check, outcome in checks.items():
        expect(page.locator(f"#check-{check}")).to_have_attribute("data-outcome", outcome)


def check_file(page, record):
    content = record if isinstance(record, bytes) else json.dumps(record).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("Check a record from a file").set_input_files(file)


def skip_to_the_last_moves(game, tables):
    """Whole games in a browser are tested elsewhere, and take long."""
    states = [load(game.pk)]
    while not (state := states[-1]).over:
        move = seat_view(state.position, first_awaited(state)).moves[0]
        states.append(advance(state, str(move), By.PLAYER, state.at))
    version = make_moves(game, *[str(state.step) for state in states[1:-4]], at=time.time()).version
    for table in tables:
        table.wait_for_version(version)


def test_a_staked_game_through_to_both_wallets_the_replay_and_the_verified_deal(visit):
    people = [person(), person("Борис")]
    room = seating.open_room(people[0], rules=Rules(deck=24, draws=False), size=3, stake=25, clock=60)
    pages = host, guest = [visit(room.get_absolute_url(), user) for user in people]
    press(guest, "Sit down")
    press(guest, "Agree to stake 25 coins")
    eventually(lambda: room.seats.exclude(entropy="").count() == 2)
    press(host, "Start now")
    tables = [TablePage(page) for page in pages]
    dealt = [set(table.hand) for table in tables]
    game = Game.objects.get(room=room)
    skip_to_the_last_moves(game, tables)
    play_to_the_end(tables)
    game.refresh_from_db()

    for seat, page in enumerate(pages):
        page.add_init_script(AS_ON_PLAIN_HTTP)
        expect(page.locator("#result")).to_contain_text("1439" if seat == game.durak else "1561")
        press(page, "Replay and review", "link")
        page.wait_for_url(f"**/game/{game.pk}/**")
        assert set(TablePage(page).hand) == dealt[seat]
        press(page, "To the end")
        expect(page.locator("#result h2")).to_have_text(f"{people[game.durak].username} is the durak")
        press(page, "Verify the deal", "link")
        expect_verdict(page, "The deal is verified", seen="true", seed="true", sent="true", cards="true")
        assert page.evaluate("crypto.subtle") is None
        assert set(tables[seat].cards(".dealt-hand:has(.yours:visible)")) == dealt[seat]
        wallet = page.context.new_page()
        wallet.goto("/wallet/")
        expect(wallet.locator("#balance")).to_have_text("975" if seat == game.durak else "1,025")

    with host.expect_download() as download:
        press(host, "Download the record", "link")
    record = json.loads(download.value.path().read_text())
    (first, *hand), other_hand = record["hands"]
    top, *stock = record["stock"]
    check_file(host, record | {"hands": [[top, *hand], other_hand], "stock": [first, *stock]})
    expect_verdict(host, "The deal fails the check", seed="true", cards="false")

    # A server that cheats with care makes its record agree with itself.
    def redealt(seed, entropy):
        return Record(shuffled_deal(Rules(deck=24), seed, entropy)).as_dict() | {"shuffle": proof(seed, entropy)}

    check_file(host, redealt(bytes.fromhex(game.seed), ["ab", game.entropy[1]]))
    expect_verdict(host, "The deal fails the check", sent="false", cards="true")
    other_seed = redealt(bytes(32), game.entropy)
    check_file(host, other_seed)
    expect_verdict(host, "The deal fails the check", seen="false", seed="true", cards="true")
    check_file(host, redealt(bytes(32), ["ab", "cd"]))
    expect_verdict(host, "The deal matches its record", seen="unknown")
    other_seed["shuffle"]["hash"] = record["shuffle"]["hash"]
    check_file(host, other_seed)
    expect_verdict(host, "The deal fails the check", seed="false", cards="true")


def seated_with_randomness(visit):
    people = [person(), person()]
    room = seating.open_room(people[0], size=4, clock=60)
    seating.sit(room, people[1])
    pages = [visit(room.get_absolute_url(), user) for user in people]
    eventually(lambda: room.seats.exclude(entropy="").count() == 2)
    return room, people, pages


def open_proof(page, game):
    page.goto(f"/game/{game.pk}/deal/")
    return page


@pytest.mark.parametrize("keeps_randomness", [True, False])
def test_a_server_that_swaps_its_seed_at_the_deal_is_caught(visit, keeps_randomness):
    room, people, (page, _) = seated_with_randomness(visit)
    shown = commitment(bytes.fromhex(room.seed))
    with transaction.atomic():
        Room.objects.filter(pk=room.pk).update(seed=new_seed())
        if not keeps_randomness:
            room.seats.update(entropy="")
        game = starting.start(room, people[0])
    expect(page.locator("#room")).to_have_attribute("data-last-game", str(game.pk))
    make_moves(game, "0 resign")
    expect_verdict(open_proof(page, game), "The deal fails the check", seen="false", seed="true", cards="true")
    expect(page.locator("#hash")).to_have_text(shown)


@pytest.mark.parametrize("watching", [True, False])
def test_a_server_that_uses_a_revealed_seed_again_is_caught(visit, watching):
    room, (host, other), (page, _) = seated_with_randomness(visit)
    with transaction.atomic():
        first = starting.start(room, host)
        Room.objects.filter(pk=room.pk).update(seed=first.seed)
    expect(page.locator("#room")).to_have_attribute("data-last-game", str(first.pk))
    make_moves(first, "0 resign")
    if not watching:
        page.goto("/rules/")
    Game.objects.filter(pk=first.pk).update(seed=new_seed())  # or the database would refuse
    room.seats.filter(user=host).update(entropy=first.entropy[0])
    starting.agree(room, other)
    second = starting.start(room, host)
    if watching:
        expect(page.locator("#room")).to_have_attribute("data-last-game", str(second.pk))
    make_moves(second, "0 resign")
    expect_verdict(open_proof(page, second), "The deal fails the check", seen="false", sent="true", cards="true")


def test_a_player_who_copies_our_old_randomness_cannot_make_a_deal_fail(visit):
    room, (host, copier), (page, copiers_page) = seated_with_randomness(visit)
    copiers_page.goto("/rules/")
    first = starting.start(room, host)
    expect(page.locator("#room")).to_have_attribute("data-last-game", str(first.pk))
    make_moves(first, "0 resign")
    eventually(room.seats.filter(user=host).exclude(entropy="").exists)
    room.seats.filter(user=copier).update(entropy=first.entropy[0])
    starting.agree(room, copier)
    make_moves(second := starting.start(room, host), "0 resign")
    expect_verdict(open_proof(page, second), "The deal is verified")
    check_file(page, record_of(Game.objects.get(pk=second.pk)))
    expect(page.locator("#subject")).to_have_text("game.json")
    expect_verdict(page, "The deal is verified")


def test_leaving_before_a_deal_or_missing_one_accuses_nobody(visit):
    room, (host, leaver), pages = seated_with_randomness(visit)
    for page in pages:
        page.goto("/rules/")
    seating.leave(room, leaver)
    make_moves(first := starting.start(room, host, fill_with=Level.NOVICE), "0 resign")
    make_moves(second := starting.start(room, host), "0 resign")
    pages[0].goto(room.get_absolute_url())
    expect(pages[0].locator("#room")).to_have_attribute("data-last-game", str(second.pk))
    expect_verdict(open_proof(pages[0], second), "The deal matches its record", seen="unknown")
    expect_verdict(open_proof(pages[0], first), "The deal is verified")
    expect_verdict(open_proof(pages[1], first), "The deal matches its record", seen="true", sent="unknown")


def test_a_replay_that_was_refused_says_why_and_catches_up_by_itself(visit):
    people = [person(), person()]
    game = start_game(people)
    make_moves(game, "0 resign")
    page = visit(f"/game/{game.pk}/")
    page.wait_for_selector("#transport[data-ready]")
    page.route("**/moments/*", lambda route: route.fulfill(status=429, body="Not so fast."), times=1)
    page.get_by_role("radio", name=people[1].username).check()
    expect(page.locator(".toast.error")).to_have_text("Not so fast.")
    press(page, "Next move")
    expect(page.locator('#table[data-seat="1"] #turn')).to_have_attribute("data-version", "1", timeout=15_000)


def test_a_replay_steps_plays_and_scrubs_without_the_server_and_its_link_keeps_the_place(visit):
    people = [person() for _ in range(3)]
    game = start_game(people)
    play_out(game)
    record = Record.from_dict(record_of(game))
    page = visit(f"/game/{game.pk}/")
    table = TablePage(page)

    def expect_moment(moment, seat=0):
        expect(page.locator(f'#table[data-seat="{seat}"] #turn')).to_have_attribute("data-version", str(moment))
        hands = Record(record.deal, record.moves[:moment]).play_through().position.hands
        assert set(table.hand) == set(names(hands[seat]))
        return hands

    page.wait_for_selector("#transport[data-ready]")
    page.context.set_offline(True)
    press(page, "Next move")
    expect_moment(1)
    page.get_by_role("slider").fill("20")
    expect_moment(20)
    press(page, "Previous move")
    page.keyboard.press("ArrowLeft")
    expect_moment(18)
    page.get_by_role("slider").fill(str(len(record.moves) - 2))
    press(page, "Play")
    expect_moment(len(record.moves))
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("slider").fill("7")
    page.context.set_offline(False)

    page.get_by_role("radio", name=people[2].username).check()
    expect_moment(7, seat=2)
    assert table.cards("#seat-1") == []
    page.get_by_label("All hands open").check()
    page.wait_for_url("**/?move=7&seat=2&open=1")
    for _ in ("as changed", "as reloaded"):
        assert set(names(expect_moment(7, seat=2)[1])) == set(table.cards("#seat-1"))
        page.reload()
    check_page(page)


def test_a_review_runs_in_the_worker_and_shows_a_mistake_on_the_table(visit):
    anna = person()
    game = start_game([person(), anna], hands="AC KD | 6C 8H", trump="H", attacker=1)
    make_moves(game, "1 attack 6C", "0 cover AC 6C", "1 pass", "0 attack KD", "1 cover 8H KD")
    page = visit(f"/game/{game.pk}/?seat=0&move=4", anna, **PHONE)
    press(page, "Review")
    press(page, "Review my moves")
    expect(page.locator(".remark")).to_have_count(1)
    check_page(page)
    page.locator(".remark").click()
    expect(page.locator("#hint")).to_contain_text("You led 6♣.")
    expect(page.locator("#hand .hinted")).to_have_attribute("data-card", "8H")


def test_the_pages_of_results_fit_a_phone_and_say_what_a_stranger_s_browser_cannot_prove(visit):
    anna = person("W" * 13)
    game = start_game([anna, person(), person()], stake=10)
    make_moves(game, "0 resign")
    page = visit(f"/game/{game.pk}/deal/", **PHONE)
    expect_verdict(page, "The deal matches its record", seen="unknown", seed="true", sent="unknown", cards="true")
    expect(page.get_by_text("This seat sent no randomness.")).to_have_count(3)
    check_page(page)
    check_file(page, b"not a record")
    expect_verdict(page, "The record could not be read")
    for path in (f"/player/{anna.username}/", "/leaderboard/"):
        page.goto(path)
        check_page(page)
