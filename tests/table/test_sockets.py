from tests.rig.tables import person, start_game


def test_two_people_play_to_the_durak_over_sockets(join):
    people = [person(), person()]
    game = start_game(people, stake=10)
    seats = [join(game.room, user) for user in people]
    while not seats[0].over:
        mover = next(seat for seat in seats if seat.moves)
        mover.play(mover.moves[0])
        for seat in seats:
            seat.wait_for_version(mover.version)
    game.refresh_from_db()
    assert game.ended_at is not None
