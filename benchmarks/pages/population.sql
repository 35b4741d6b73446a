-- Copies the few real games in the database until there are `size` more, among as many more players.
-- One player sits in every 19th game, and another in many private ones. The rest play less and less often.
SET LOCAL session_replication_role = replica;  -- no triggers: the audit checks the books afterwards
SET LOCAL work_mem = '256MB';
SET LOCAL jit = off;
SELECT setseed(0);

CREATE TEMP TABLE originals ON COMMIT DROP AS
SELECT *, row_number() OVER (ORDER BY id) - 1 AS turn, jsonb_array_length(entropy) AS seats FROM table_game;
CREATE TEMP TABLE original_steps ON COMMIT DROP AS SELECT * FROM table_step ORDER BY game_id, number;
CREATE INDEX ON original_steps (game_id);
ANALYZE originals, original_steps;

-- People. One in six is a guest, and the idlest of those are due to be removed.
INSERT INTO accounts_user (id, username, skeleton_key, password, email, is_guest, is_active, is_staff, is_superuser,
                           date_joined, last_seen, four_colours, sound, auto_pass)
SELECT %(first)s + n, 'Player ' || n, %(skeleton)s || n, '!', '', n >= %(size)s, true, false, false,
       now() - interval '90 days', now() - interval '721 hours' * random(), false, true, false
FROM generate_series(0, %(size)s * 6 / 5 - 1) n;

INSERT INTO accounts_session (session_key, session_data, expire_date, user_id, auth_hash)
SELECT md5(id::text), repeat(md5(username), 7), now() + interval '8761 hours' * random() - interval '1 hour', id, ''
FROM accounts_user WHERE id >= %(first)s;

INSERT INTO accounts_block (blocker_id, blocked_id)
SELECT %(first)s + n, %(first)s + n + 1 FROM generate_series(0, %(size)s - 2, 10) n;

-- Games: sixty days of finished ones, then the live ones. The last copies are only rooms, waiting for players.
CREATE TEMP TABLE copies ON COMMIT DROP AS
SELECT %(first)s + n AS id, n, o.id AS original, o.room_id, o.seats, o.private, o.deal, o.entropy, o.clock, o.rated,
       n < %(size)s AS ended, n < %(size)s + %(live)s AS dealt, CASE WHEN n < %(size)s THEN o.stake ELSE 0 END AS stake,
       o.durak, now() - interval '60 days' * greatest(0, 1 - n::float / %(size)s) - interval '5 minutes' AS at,
       CASE WHEN n < %(size)s THEN 2 + ((%(size)s - 8) * random() ^ 3)::int ELSE 2 + 6 * (n - %(size)s) END AS first_sitter
FROM generate_series(0, %(size)s + 2 * %(live)s - 1) n JOIN originals o ON o.turn = mod(n, (SELECT count(*) FROM originals));
ANALYZE copies;

INSERT INTO lobby_room (id, code, rules, size, stake, clock, private, mentor, seed, game_id, version, status,
                        deals, games_played, removed, opened_at)
SELECT c.id, left(md5(c.id::text), 16), r.rules, r.size, c.stake, r.clock, r.private, false, r.seed,
       CASE WHEN dealt AND NOT ended THEN c.id END, 1,
       CASE WHEN ended THEN 'closed' WHEN dealt THEN 'playing' ELSE 'waiting' END, dealt::int, ended::int, '[]', at
FROM copies c JOIN lobby_room r ON r.id = c.room_id WHERE at > now() - interval '721 hours' ORDER BY c.id;

INSERT INTO lobby_seat (room_id, number, user_id, bot, entropy, seen_at, agreed, away, duraks)
SELECT id, seat, %(first)s + first_sitter + seat, '', '', now() + interval '1 day', true, false, 0
FROM copies, generate_series(0, seats - 1 - (NOT dealt)::int) seat WHERE NOT ended;

INSERT INTO table_game (id, room_id, deal, seed, entropy, stake, clock, private, rated, mentor, started_at, ended_at,
                        durak, closed)
SELECT id, CASE WHEN at > now() - interval '721 hours' THEN id END, deal, md5(id::text) || md5(n::text), entropy, stake,
       clock, private, rated, false, at, CASE WHEN ended THEN at + interval '4 minutes' END,
       CASE WHEN ended THEN durak END, ''
FROM copies WHERE dealt ORDER BY id;

INSERT INTO table_player (game_id, seat, user_id, bot, coins, "left", rating, rating_change)
SELECT c.id, seat,
       %(first)s + CASE WHEN ended AND seat = 0 AND mod(n, 19) = 0 THEN 0
                        WHEN ended AND seat = 1 AND private AND mod(n, 7) < 2 THEN 1 ELSE first_sitter + seat END,
       '', coins * ended::int, false, CASE WHEN ended THEN rating END, CASE WHEN ended THEN rating_change END
FROM copies c JOIN table_player p ON p.game_id = original WHERE dealt ORDER BY c.id, seat;

INSERT INTO table_step (game_id, number, text, by, at, due_at)
SELECT id, number, text, by, began + 2 * number, began + 86400
FROM (SELECT *, date_part('epoch', at) AS began FROM copies WHERE dealt ORDER BY id OFFSET 0) c,
     LATERAL (SELECT number, text, by FROM original_steps WHERE game_id = original OFFSET 0) s WHERE ended OR number < 20;

CREATE TEMP TABLE plays ON COMMIT DROP AS
SELECT p.*, c.stake, c.durak, c.seats, c.rated, c.private, c.at
FROM table_player p JOIN copies c ON c.id = p.game_id WHERE ended;
ANALYZE plays;

INSERT INTO history_standing (user_id, games, duraks, fair_duraks, rated_games, rating, deviation)
SELECT user_id, count(*), count(*) FILTER (WHERE seat = durak), sum(1.0 / seats), count(*) FILTER (WHERE rated),
       1200 + 600 * random(), 100
FROM plays GROUP BY user_id;

INSERT INTO lobby_chatline (room_id, author_id, text, phrase, hidden, said_at)
SELECT game_id, user_id, 'Good luck, and may the trumps be with you', '', false, at
FROM plays WHERE at > now() - interval '721 hours' ORDER BY game_id;

INSERT INTO moderation_examined (game_id, ended_at) SELECT id, ended_at FROM table_game
WHERE ended_at > now() - interval '1 hour';

-- Coins. Whoever stakes more than the starting coins in all is given the rest first.
INSERT INTO coins_pot (game_id, balance) SELECT id, 0 FROM copies WHERE stake > 0;

INSERT INTO coins_entry (wallet_id, pot_id, key, kind, amount, balance, reason, at)
SELECT wallet, pot, key, kind, amount, sum(amount) OVER (PARTITION BY wallet ORDER BY at), reason, at FROM (
    SELECT id, NULL::bigint, 'welcome', 'welcome', 1000, '', date_joined
    FROM accounts_user WHERE id >= %(first)s AND NOT is_guest
    UNION ALL SELECT user_id, NULL, 'correction:prize', 'correction', sum(stake), 'A prize', now() - interval '80 days'
    FROM plays GROUP BY user_id HAVING sum(stake) > 1000
    UNION ALL SELECT user_id, game_id, 'stake:' || game_id, 'stake', -stake, '', at FROM plays WHERE stake > 0
    UNION ALL SELECT user_id, game_id, 'settle:' || game_id, 'share', stake + coins, '', at + interval '1 second'
    FROM plays WHERE stake + coins > 0
) movements (wallet, pot, key, kind, amount, reason, at) ORDER BY at;

INSERT INTO coins_wallet (id, user_id, balance)
SELECT wallet_id, wallet_id, sum(amount) FROM coins_entry WHERE wallet_id >= %(first)s GROUP BY wallet_id;

-- Moderation. One player in twenty has had a case, and one case in twenty is open.
INSERT INTO moderation_case (id, player_id, name, urgency, opened_at, closed_at)
SELECT %(first)s + n, %(first)s + n, 'Player ' || n, 10 + mod(n, 110), at, CASE WHEN mod(n, 400) > 0 THEN at END
FROM copies WHERE ended AND mod(n, 20) = 0 AND n > 0;

INSERT INTO moderation_report (case_id, kind, reporter_id, weight, note, game_id, chat, payers, made_at)
SELECT id, kind, player_id + 1, 30, 'Again and again', id, '[]', '[]', opened_at
FROM moderation_case, unnest(ARRAY['abuse', 'collusion', 'stalling']) kind;

INSERT INTO accounts_sanction (user_id, kind, reason, imposed_at, until, acknowledged_at)
SELECT player_id, (ARRAY['warn', 'mute', 'ban'])[1 + mod(id, 3)], 'Insults in chat', closed_at,
       closed_at + interval '30 days', closed_at
FROM moderation_case WHERE closed_at IS NOT NULL;

INSERT INTO moderation_action (at, by_id, kind, player_id, reason, subject_id, details)
SELECT imposed_at, %(first)s + 2, kind, user_id, reason, id, '{}'::jsonb FROM accounts_sanction
UNION ALL SELECT closed_at, %(first)s + 2, 'close-case', player_id, 'Dealt with', id, '{}'
FROM moderation_case WHERE closed_at IS NOT NULL ORDER BY 1;

SELECT setval(pg_get_serial_sequence(name, 'id'), %(first)s + 2 * %(size)s)
FROM unnest(ARRAY['accounts_user', 'lobby_room', 'table_game', 'coins_wallet', 'moderation_case']) name;
