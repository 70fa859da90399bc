"""The socket's `tournament` message."""

import io
from collections import Counter

import chess.pgn
import pytest
from serving import HUMAN, serve, wait_for

RANDOM = {"type": "algorithm", "algorithm": "random"}
GREEDY = {"type": "algorithm", "algorithm": "greedy", "eval": "material"}
ENDLESS = {"type": "algorithm", "algorithm": "minimax", "depth": 20}
BROKEN = {"type": "engine", "engine": "Broken"}
# It passes the trial move that every engine is asked for, and crashes in a game.
PROGRAM = """while read line; do case $line in
uci) echo uciok;; isready) echo readyok;; go*) echo bestmove e8f7;; *h5f7) ;;
position*) exit 7;;
esac; done"""
ENGINE = ["--engine", f"command=sh,arg=-c,arg={PROGRAM},name=Broken"]


@pytest.fixture(scope="module")
def server(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("tournament") / "data", *ENGINE) as server:
        yield server


def play(socket, **request):
    """The last standings, and all games. Every message's standings count just the games sent so far."""
    socket.send("tournament", **{"id": 3, "position": {}, "games": 2} | request)
    games = []
    while True:
        update = socket.receive("tournament")
        games += update["finished"]
        assert (update["id"], update["standings"]["games"]) == (3, len(games))
        if update["done"]:
            return update["standings"], games


def test_the_standings_are_those_of_the_games_and_a_seed_repeats_them(server):
    with server.client().socket() as socket:
        standings, games = play(socket, players=[RANDOM, GREEDY, RANDOM], games=4, seed=1)
        assert play(socket, players=[RANDOM, GREEDY, RANDOM], games=4, seed=1)[0] == standings
    names = {player["entry"]: player["name"] for player in standings["players"]}
    points = Counter()
    for game in games:
        record = chess.pgn.read_game(io.StringIO(game["pgn"]))
        white, black = record.headers["White"], record.headers["Black"]
        assert (white, black) == (names[game["white"]], names[game["black"]])
        assert record.end().board().result(claim_draw=True) == game["result"]
        share = {"1-0": 1, "0-1": 0}.get(game["result"], 0.5)
        points.update({white: share, black: 1 - share})
    assert ([game["round"] for game in games], len(points)) == (list(range(1, 13)), 3)
    assert {player["name"]: player["points"] for player in standings["players"]} == points


def test_a_gauntlet_of_xiangqi(server):
    with server.client().socket() as socket:
        _, games = play(socket, position={"game": "xiangqi"}, players=[GREEDY, RANDOM, RANDOM], pairings="gauntlet")
    assert [(game["white"], game["black"]) for game in games] == [(0, 1), (1, 0), (0, 2), (2, 0)]


def test_a_forfeit_has_its_cause(server):
    with server.client().socket() as socket:
        standings, games = play(socket, players=[BROKEN, RANDOM], games=1, seed=1)
    [forfeit] = standings["players"][1]["forfeits"]
    assert (forfeit["cause"], forfeit["games"], games[0]["cause"]) == ("crash", 1, "crash")
    assert "exit status: 7" in forfeit["detail"]


def test_bad_requests_are_refused_with_the_cause(server):
    with server.client().socket() as socket:
        for request, cause in [
            ({"players": [RANDOM]}, "from 2 to 64 players"),
            ({"players": [RANDOM, HUMAN]}, "player 2: a person cannot"),
            ({"players": [RANDOM, {"type": "engine", "command": "engine"}]}, "unknown field"),
            ({"players": [RANDOM, RANDOM], "games": 0}, "from 1 to 1000"),
            ({"players": [RANDOM] * 4, "games": 1000}, "3000 games in all"),
        ]:
            socket.send("tournament", **{"id": 1, "position": {}, "games": 2} | request)
            assert cause in socket.receive("error")["error"]


def test_a_result_does_not_wait_behind_a_slow_game_and_leaving_stops_it(server):
    with server.client().socket() as socket:
        socket.send("tournament", id=1, position={}, players=[RANDOM, RANDOM, ENDLESS], games=2)
        socket.receive("tournament", lambda update: update["standings"]["games"] == 2)
        wait_for(server.is_computing)
    wait_for(lambda: not server.is_computing())


def test_a_public_server_limits_players_and_time_and_keeps_details_for_its_log(binary, tmp_path):
    with serve(binary, tmp_path / "data", "--public", *ENGINE) as server, server.client().socket() as socket:
        socket.send("tournament", id=1, position={}, players=[RANDOM] * 5, games=2)
        assert "from 2 to 4 players" in socket.receive("error")["error"]
        standings, games = play(socket, players=[RANDOM, BROKEN, ENDLESS], games=1, seed=1)
        assert ([game["cause"] for game in games], standings["total"]) == (["crash"], 3)
        assert "exit status" not in str((standings, games))
        assert "exit status: 7" in server.log.read_text()
