"""Whole games by ear, on the replay link. Each reply is said once, and must be heard."""

from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from filelock import FileLock

from rigs.acoustics import from_onset
from rigs.by_ear import ByEar
from rigs.players import read_clip
from rigs.shared import shared
from rigs.table import prompts
from rigs.takes import saying
from voicegame.games.common.game import Options
from voicegame.games.common.state import Driver, Length, Mode
from voicegame.hearing.listener import Listener
from voicegame.hosting import Home, new_opening
from voicegame.turns import look_ahead

pytestmark = pytest.mark.models

# One right answer completes a car, and a lap takes about two turns.
SHORT_GAME = "\n".join(
    [
        *(f'[[space]]\nkind = "{kind}"' for kind in ["start", *["question"] * 5, "caravan_park"]),
        *(
            f'[[ultimate_car]]\nname = "a {car}"\nspeed = 5\nhandling = 0\ncoolness = 0'
            for car in ("kart", "van")
        ),
        *(
            f'[[question]]\nquestion = "What is in box {n}?"\nanswer = "Lamborghini"\n'
            'decoys = ["Ferrari"]\ncolumn = "speed"'
            for n in range(20)
        ),
    ]
)


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path))
    (pack := tmp_path / "short.toml").write_text(SHORT_GAME)

    def start(*players, **choices):
        options = Options(tuple(map(Driver, players)), Length.QUICK if players else None, str(pack))
        opening = replace(new_opening(2, Mode.RACE), rematch=False, **choices)
        home = stack.enter_context(closing(Home(tmp_path, FileLock, print)))
        return ByEar(home.host(prompts(), opening, options), tmp_path)

    with ExitStack() as stack:
        yield start


def line(game):
    return game.response.as_json()


def kind(game):
    return line(game)["ask"] and line(game)["ask"]["kind"]


def speeds(game):
    return [player["score"]["speed"] for player in line(game)["players"]]


def reply(game, words):
    """A check of what was heard is part of the game, but being ignored is a failure."""
    assert game.say(words), words
    if kind(game) == "confirm":
        assert game.say("yes please")


def reach(game, wanted, give=reply):
    while kind(game) != wanted:
        assert len(game.responses) < 60
        options = line(game)["ask"]["options"]
        give(game, "Lamborghini" if "Lamborghini" in options else options[0])


def test_from_the_first_start_to_the_win_by_ear_alone(start):
    with start() as game:
        for words in ("Alice", "Oliver", "that's everyone", "a quick game"):
            reply(game, words)
        assert [player["name"] for player in line(game)["players"]] == ["Alice", "Oliver"]
        reach(game, "answer")
        asked = line(game)["ask"]
        reply(game, "pause the game")
        assert kind(game) == "paused"
        reply(game, "Hey Marshal, quit")
        assert kind(game) is None
    with start() as game:
        assert game.say("yes please")
        assert line(game)["ask"] | {"id": 0} == asked | {"id": 0}
        reach(game, None)
        assert line(game)["winner"]
        assert any("wins" in clause for clause in game.spoken)


@pytest.mark.slow
def test_a_reader_game_is_played_to_a_winner_amid_real_table_talk(start):
    talk = sorted((shared("recordings") / "chatter").glob("coffee_*.flac"))[:4]
    with start("Ann", "Bob", mode=Mode.READER) as game:

        def request(words):
            assert game.say(read_clip(talk.pop())) is None
            reply(game, f"Hey Marshal, {words}")

        request("give Ann fifteen Handling")
        assert line(game)["players"][0]["score"]["handling"] == 15
        request("Bob crossed the line")
        assert "5 Speed" in game.response.say
        request("question for Bob")
        reply(game, "Lamborghini")
        assert speeds(game)[1] > 0
        request("Bob crossed the line")
        assert (line(game)["winner"], kind(game)) == ("Bob", None)


def test_a_second_voice_answers_nothing_with_lock_in_or_push_to_talk(start):
    with start("Ann", "Bob") as game:
        game.type("lock-in on")
        reach(game, "answer", ByEar.type)
        player = line(game)["ask"]["player"]
        game.say("Ferrari")
        assert (kind(game), line(game)["ask"]["player"]) == ("confirm", player)
        assert not line(game)["events"]
        for words in ("no", "lock-in off", "push to talk on"):
            game.type(words)
        assert game.say("Ferrari") is None
        game.type("")
        assert game.say("Lamborghini")
        assert any(speeds(game))


@pytest.mark.parametrize("going_on", [None, "What did you have for lunch"])
def test_a_roll_is_begun_at_once_and_dropped_if_it_was_the_start_of_talk(start, going_on):
    with start("Ann", "Bob") as game:
        asked, before = game.response, len(game.spoken)
        game.link.speak(saying("roll"))
        while not game.link.playing:
            game.wait(0.02)
        assert game.response is asked
        if going_on:
            assert game.say(from_onset(saying(going_on))) is None
            assert game.spoken[before:] == []
        else:
            game.wait(1)
            game.listen()
            assert " ".join(game.spoken[before:]).split()[:3] == game.response.say.split()[:3]
            assert game.spoken[before:].count(game.spoken[before]) == 1


def test_an_answer_is_said_back_before_it_is_final_and_only_once(start):
    with start("Ann", "Bob") as game:
        reach(game, "answer", ByEar.type)
        asked, before = game.response, len(game.spoken)
        game.link.speak(saying("Lamborghini"))
        while not game.link.playing:
            game.wait(0.02)
        assert game.response is asked
        game.wait(1)
        game.listen()
        assert any(speeds(game))
        assert game.spoken[before].startswith("Lamborghini")
        assert game.spoken[before:].count(game.spoken[before]) == 1


@pytest.mark.parametrize("corrected", [False, True])
def test_a_check_begins_early_and_gives_way_to_a_correction(start, monkeypatch, corrected):
    read = Listener.read

    def doubting_ferrari(*arguments):
        meaning = read(*arguments)
        return meaning.checked() if meaning.heard == "Ferrari" else meaning

    monkeypatch.setattr(Listener, "read", doubting_ferrari)
    with start("Ann", "Bob") as game:
        reach(game, "answer", ByEar.type)
        asked, before = game.response, len(game.spoken)
        game.link.speak(saying("Ferrari"))
        while not game.link.playing:
            game.wait(0.02)
        assert game.response is asked
        if corrected:
            game.say(from_onset(saying("No, Lamborghini")))
            assert any(speeds(game))
            assert game.spoken[before].startswith("Lamborghini")
        else:
            game.wait(1)
            assert kind(game) == "confirm"
            assert game.spoken[before:] == [game.response.say]
            assert not game.link.playing


@pytest.mark.parametrize("part", ["next_lines", "opening"])
def test_a_bug_in_a_foreseen_reply_costs_only_the_head_start(start, tmp_path, monkeypatch, part):
    monkeypatch.setattr(look_ahead, part, lambda *_: 1 / 0)
    with start("Ann", "Bob") as game:
        reach(game, "answer", ByEar.type)
        before = len(game.spoken)
        assert game.say("Lamborghini")
        assert any(speeds(game))
        assert game.spoken[before].startswith("Lamborghini")
    assert "ZeroDivisionError" in (tmp_path / "last-error.txt").read_text()


def test_silence_is_timed_from_the_end_of_the_line_and_not_while_the_link_is_lost(start):
    with start("Ann", "Bob") as game:
        asked = game.response
        game.link.lose()
        game.wait(asked.patience + 1)
        assert game.response is asked
        game.link.restore()
        game.listen()
        repeated = game.response
        assert repeated is not asked
        game.wait(repeated.patience - 0.5)
        assert game.response is repeated
        game.wait(0.5)
        assert game.response is not repeated


def test_a_reply_is_printed_if_the_host_answers_it(start, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    with start("Ann", "Bob") as game:
        assert game.say("Has anyone seen the colander?") is None
        assert "Heard" not in capsys.readouterr().out
        reply(game, "Who is winning?")
        assert "heard: who" in capsys.readouterr().out.lower()
