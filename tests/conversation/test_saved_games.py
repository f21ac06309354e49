"""No game is lost or out of reach."""

import re
from contextlib import closing

import pytest
from filelock import FileLock

from rigs.in_process import InProcessGame
from rigs.prompt_kinds import closed_question, reader
from rigs.table import Talk
from voicegame.conversation.state import Household
from voicegame.engine import Column
from voicegame.games.common.state import Mode
from voicegame.packs.pack import Pack, Question, QuestionKind
from voicegame.store.saves import Saves

START = ("--new", "--players", "Ann,Bob", "--seed", "1")


def test_the_race_is_there_after_a_quiz_and_another_race(tmp_path):
    with InProcessGame(tmp_path, *START) as game:
        game.reply("roll")
        race = game.reply("roll")
        for words in ("just ask us questions", "yes", "new game", "yes", "yes", "standard"):
            game.reply(words)
        assert game.line["players"] != race["players"]
        listed = game.reply("what games are saved")["say"]
        assert "One: the race for Ann and Bob. Two: the quiz for Ann and Bob, thrown away" in listed
        assert game.reply("back to the race")["players"] == race["players"]
        assert game.ask == race["ask"] | {"id": game.ask["id"]}


def test_a_reader_game_with_no_points_keeps_its_cars():
    talk = reader("Ann needs ten Speed twenty Handling and thirty Coolness")
    state = talk.state
    assert "to one side" in talk.type("just ask us questions")
    talk.type("be our reader")
    assert talk.state == state


def test_a_quiz_is_offered_again_and_hides_no_race(tmp_path):
    with InProcessGame(tmp_path, *START) as game:
        race = game.reply("roll")
        game.reply("just ask us questions")
        if game.ask["kind"] == "confirm":
            game.reply("yes")
        quiz = game.reply("12" if game.ask["kind"] == "number" else "pass final answer")
        assert "points" in quiz["players"][0]
        game.finish()
    with InProcessGame(tmp_path) as game:
        assert "quiz" in game.line["say"]
        assert game.reply("back to the race")["players"] == race["players"]
        assert game.reply("back to the quiz")["players"] == quiz["players"]
        assert game.ask == quiz["ask"] | {"id": game.ask["id"]}


def test_a_quiz_keeps_the_chosen_pack():
    question = Question("Well?", ("Aye",), ("Nay",), QuestionKind.CHOICE, Column.SPEED, 10)
    talk = Talk(packs=[Pack("family", (question,))])
    talk.type("use the family pack", "just ask us questions")
    assert (talk.state.mode, talk.state.pack) == (Mode.QUIZ, "family")


@pytest.mark.parametrize("way_back", ["undo", "back to the race", "open game one"])
def test_throwing_a_game_away_can_be_undone(way_back):
    talk = closed_question()
    state = talk.state
    assert '"undo"' in talk.type("new game", "yes")
    assert talk.game is None
    talk.type(way_back)
    assert (talk.state, talk.ask.kind) == (state, "answer")


def test_a_game_thrown_away_at_the_start_comes_back_after_a_restart(tmp_path):
    with InProcessGame(tmp_path, *START) as game:
        race = game.reply("roll")
    with InProcessGame(tmp_path) as game:
        game.reply("no")
        game.reply("yes")
    with InProcessGame(tmp_path) as game:
        assert "saved" not in game.line["say"]
        assert game.reply("bring back the old game")["players"] == race["players"]


def test_new_game_twice_over_throws_nothing_away():
    saved = closed_question().host.saved
    talk = Talk("", saved=saved)
    talk.type("new game", "new game", "new game")
    assert (talk.host.saved, talk.host.lobby.left) == (saved, ())


def test_a_number_past_the_list_opens_nothing():
    talk = Talk()
    state = talk.state
    assert "not that many" in talk.type("open game two")
    assert talk.state == state


def test_a_game_that_was_played_is_never_pushed_out(tmp_path):
    race, board = closed_question().host.saved.copy(), reader("next player").host.saved
    with closing(Saves(tmp_path, pytest.fail, FileLock)) as saves:
        saves.save([board], Household())
        for number in range(25):
            race.id = f"race{number}"
            saves.save([race], Household())
        kept = [game.id for game in saves.archive()]
    assert kept == [*(f"race{n}" for n in range(24, -1, -1)), board.id]


def test_games_with_no_move_in_them_do_not_bury_one_that_was_played(tmp_path):
    with InProcessGame(tmp_path, *START) as game:
        game.reply("roll")
    for _ in range(11):
        with InProcessGame(tmp_path, "--new", "--players", "Cat,Dev") as game:
            listed = game.reply("what games are saved")["say"]
    assert listed.startswith('One: the race for Ann and Bob. To carry on with one, say "open')


def test_a_long_list_is_read_newest_first_a_few_at_a_time(tmp_path):
    names = ["Ann", "Bob", "Cy", "Dora", "Ed", "Flo", "Gus"]
    for name in names:
        with InProcessGame(tmp_path, "--new", "--players", f"{name},Zed") as game:
            game.reply("roll")
    with InProcessGame(tmp_path, *START) as game:
        pages = [game.reply(words)["say"] for words in ("saved games", "older games")]
        assert [re.findall(r"for (\w+) and Zed", page) for page in pages] == [
            names[:1:-1],
            names[1::-1],
        ]
        assert ["older games" in page for page in pages] == [True, False]
        assert game.reply("open game seven")["players"][0]["name"] == "Ann"


@pytest.mark.parametrize("another", [True, False])
def test_undo_after_a_restart_brings_back_what_was_thrown_away(tmp_path, another):
    if another:
        with InProcessGame(tmp_path, *START) as game:
            race = game.reply("roll")
    with InProcessGame(tmp_path, "--new", "--players", "Cat,Dev") as game:
        theirs = game.reply("roll")
        for words in ("new game", "yes", "quit"):
            game.reply(words)
    with InProcessGame(tmp_path) as game:
        game.finish()
    with InProcessGame(tmp_path) as game:
        assert game.reply("undo")["players"] == theirs["players"]
        if another:
            assert game.reply("open game one")["players"] == race["players"]


def test_a_game_in_play_elsewhere_cannot_be_opened(tmp_path):
    with InProcessGame(tmp_path, *START), InProcessGame(tmp_path, *START) as second:
        assert "Only this one" in second.reply("what games are saved")["say"]


def test_the_old_game_is_the_one_just_thrown_away():
    talk = Talk()
    talk.type("roll", "just ask us questions", "pass", "yes", "back to the race")
    race = talk.state
    talk.type("new game", "yes", "bring back the old game")
    assert talk.state == race


def test_only_the_games_that_are_looked_for_are_opened(tmp_path):
    race, board = closed_question().host.saved.copy(), reader("next player").host.saved
    race.id = "race"
    with closing(Saves(tmp_path, pytest.fail, FileLock)) as saves:
        saves.save([board, race], Household())
        assert [game.id for game in saves.archive(mode=Mode.READER)] == [board.id]
        assert [game.id for game in saves.archive("race")] == ["race"]
        assert [*saves.archive(mode=Mode.QUIZ)] == []
