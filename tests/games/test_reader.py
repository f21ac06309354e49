"""At a physical board."""

import pytest

from rigs.prompt_kinds import reader
from rigs.table import Talk
from voicegame.engine import PowerLap, Sheet
from voicegame.games.common.state import Mode, Rules


def request(talk, words):
    return talk.say(f"Hey Marshal, {words}")


def happened(talk):
    return [(event.type, event.player) for event in talk.response.events]


def score(talk, name):
    return talk.game.player(name).score


def test_a_request_needs_the_wake_phrase_and_a_reply_does_not():
    talk = reader()
    assert talk.response.patience is None
    for chatter in ("question for Ann", "give Ann fifteen Handling", "undo", "quit"):
        assert talk.say(chatter) is None
    request(talk, "Cool Wall for Bob")
    talk.say(talk.answer(True))
    talk.say("yes")
    assert score(talk, "Bob").coolness > 0
    assert talk.say("question") is None


def test_the_wake_phrase_alone_holds_attention_for_a_moment():
    talk = reader()
    talk.say("Hey Marshal")
    talk.say("give Ann ten Speed")
    assert score(talk, "Ann") == Sheet(speed=10)
    talk.say("Hey Marshal")
    assert talk.wait() == ""
    assert talk.say("give Ann ten Speed") is None


def test_it_follows_whose_turn_it_is():
    talk, asked = reader(), []
    for _ in range(4):
        request(talk, "question")
        asked.append(talk.ask.player)
        talk.type("one", "pass, final answer")
    assert asked == ["Ann", "Bob", "Cy", "Ann"]


def test_a_hazard_applies_points_and_leaves_movement_to_the_player():
    talk, effects = reader("give Ann fifty Speed"), set()
    for _ in range(48):
        said = request(talk, "hazard for Ann")
        (card,) = (event for event in talk.response.events if event.type == "hazard_drawn")
        effects.add(card.effect)
        if card.effect == "gain":
            assert ("scored", "Ann") in happened(talk)
        elif card.effect in ("forward", "back"):
            assert f"Go {card.effect}" in said
            assert (talk.game.turn, talk.game.player("Ann").space) == ("Ann", 0)
        talk.type("next player")
    assert len(effects) == 9


def test_a_power_lap_is_remembered():
    talk = reader()
    request(talk, "power lap for Bob, eleven to beat, ten Speed")
    assert ("lap_timed", "Bob") in happened(talk)
    assert "11 to beat, for 10 Speed" in request(talk, "power lap")
    talk.say("no")
    for detail in ("nine", "fifteen", "Handling"):
        talk.say(detail)
    assert ("lap_timed", "Cy") in happened(talk)
    assert "10 Speed" in request(talk, "power lap, eleven to beat")
    assert ("lap_timed", "Ann") in happened(talk)
    assert set(talk.state.laps) == {PowerLap(11, "speed", 10), PowerLap(9, "handling", 15)}


def test_conkers_moves_five_points():
    talk = reader("give Ann ten Speed", "give Bob ten Speed")
    request(talk, "conkers, Ann against Bob")
    assert sorted(score(talk, name).speed for name in ("Ann", "Bob")) == [5, 15]


def test_conkers_needs_two_players():
    talk = reader()
    game = talk.game
    request(talk, "conkers, Ann against Ann")
    assert talk.game == game


def test_points_are_given_taken_and_undone():
    talk = reader()
    request(talk, "give Ann fifteen Handling")
    request(talk, "take twenty Handling from Ann")
    assert score(talk, "Ann") == Sheet()
    assert "15 Handling" in request(talk, "undo")
    assert score(talk, "Ann") == Sheet(handling=15)


def test_it_asks_for_what_is_missing_and_can_be_called_off():
    talk = reader()
    request(talk, "give Bob some points")
    talk.say("ten Coolness")
    assert score(talk, "Bob") == Sheet(coolness=10)
    request(talk, "take five Speed")
    talk.say("never mind")
    assert talk.ask.kind == "request"


@pytest.mark.parametrize(
    "words",
    [
        "forty Speed, thirty Handling and fifty Coolness",
        "fifty Coolness, forty Speed and thirty Handling",
    ],
)
def test_crossing_the_line_wins_or_says_what_is_missing(words):
    talk = reader("give Ann forty Speed", "give Ann fifty Coolness")
    request(talk, f"Ann needs {words}")
    assert "30 Handling" in request(talk, "Ann crossed the line")
    assert not talk.game.winner
    request(talk, "give Ann thirty Handling")
    request(talk, "Ann crossed the line")
    assert talk.game.winner == "Ann"


def test_it_says_who_is_parked_and_asks_whether_they_got_out():
    talk = reader("send Bob to the Caravan Park")
    assert "Bob is parked" in request(talk, "next player")
    request(talk, "question")
    talk.say("no")
    assert talk.ask.player == "Cy"
    assert talk.game.player("Bob").parked


def test_a_called_roll_frees_a_parked_player():
    talk = reader("send Bob to the Caravan Park", "next player")
    request(talk, "I rolled a five")
    assert not talk.game.player("Bob").parked


def test_with_their_own_cards_it_only_keeps_score_and_rolls():
    talk = reader()
    request(talk, "we'll use our own cards")
    request(talk, "question for Ann")
    assert (talk.ask.kind, talk.state.hand.questions) == ("request", ())
    request(talk, "roll the die")
    assert happened(talk) == [("rolled", "Ann")]


def test_reader_mode_can_be_asked_for_at_the_start():
    talk = Talk("", length=None)
    talk.type("be our reader", "Ann", "Bob", "that's everyone", "no")
    assert talk.ask.kind == "request"
    talk = Talk()
    talk.say("be our reader")
    assert (talk.ask.kind, len(talk.game.players)) == ("request", 2)


def test_just_asking_questions_starts_a_quiz():
    talk = Talk("", length=None, mode=Mode.READER)
    talk.say("just ask us questions")
    talk.say("one team")
    assert (talk.state.mode, talk.ask.kind) == (Mode.QUIZ, "number")


def test_several_scores_change_in_one_sentence_and_one_undo():
    talk = reader("give Ann ten Speed and give Bob five Handling")
    assert (score(talk, "Ann").speed, score(talk, "Bob").handling) == (10, 5)
    talk.type("undo")
    assert score(talk, "Ann").total == score(talk, "Bob").total == 0


@pytest.mark.parametrize(
    "words", ["give Bob a question", "Bob needs a question", "Bob hit a hazard"]
)
def test_a_name_anywhere_in_a_request_says_who_it_is_for(words):
    talk = reader()
    request(talk, words)
    if talk.ask.kind == "confirm":
        talk.say("yes")
    assert ("landed", "Bob") in happened(talk)


def test_printed_hazards_can_be_recorded():
    talk = reader("we'll use our own cards", "give Ann three Speed and five Handling")
    talk.type("Bob steals five Speed from Ann", "Bob misses a turn", "Cy is parked")
    assert (score(talk, "Ann"), score(talk, "Bob")) == (Sheet(handling=5), Sheet(speed=3))
    assert request(talk, "who's parked") == "Bob will miss a turn. Cy is parked."
    talk.type("Cy is out of the Caravan Park", "next player")
    assert (talk.game.turn, talk.game.player("Cy").parked) == ("Cy", False)
    request(talk, "Bob's turn")
    assert talk.game.turn == "Bob"


def test_a_request_is_not_an_answer_to_an_open_card():
    talk = reader("Cool Wall for Bob")
    game = talk.game
    assert "Bob has a card open" in request(talk, "hazard for Ann")
    assert talk.game == game


def test_a_request_during_a_check_is_told_of_the_card_and_the_check_stands():
    talk = reader("Cool Wall for Bob")
    talk.say(talk.answer(True))
    assert "Bob has a card open" in request(talk, "next player")
    assert "Bob has a card open" in talk.type("hazard for Ann")
    talk.say("yes")
    assert score(talk, "Bob").coolness > 0


def test_changing_to_their_own_cards_puts_the_open_one_back():
    talk = Talk(mode=Mode.READER)
    talk.type("Cool Wall for Bob")
    request(talk, "we'll use our own cards")
    assert (talk.state.own_cards, talk.state.own_dice, talk.ask.kind) == (True, False, "request")


@pytest.mark.parametrize(("name", "following"), [("Ann", "Bob"), ("Bob", "Cy"), ("Cy", "Ann")])
def test_the_turn_goes_on_from_whoever_got_a_printed_card_wrong(name, following):
    talk = Talk("Ann,Bob,Cy", mode=Mode.READER)
    talk.type("we'll use our own cards", "next player", f"{name} got it wrong")
    assert talk.game.turn == following


def test_a_verdict_on_the_last_card_overrules_and_skips_nobody():
    talk = reader("Cool Wall for Bob")
    talk.type(talk.answer(False), "yes")
    turn = talk.game.turn
    talk.type("Bob got it wrong", "Bob got it right")
    assert (talk.game.turn, score(talk, "Bob").coolness > 0) == (turn, True)


def test_switching_to_the_quiz_asks_first_and_keeps_the_game():
    talk = reader("give Ann ten Speed")
    game = talk.game
    request(talk, "just ask us questions")
    assert talk.game == game
    talk.say("yes")
    assert talk.state.mode == Mode.QUIZ
    talk.say("be our reader")
    assert talk.game == game


def test_a_computer_rival_is_refused_with_the_reason():
    talk = reader()
    drivers = talk.state.drivers
    assert "computer rival" in talk.type("add a computer rival")
    assert talk.state.drivers == drivers


@pytest.mark.parametrize(("players", "words"), [("", "question"), ("Ann,Bob", "question two")])
def test_a_question_takes_three_things_said(players, words):
    talk = reader(players=players)
    if not players:
        talk.type("Ann and Bob", "that's everyone", "no")
    request(talk, words)
    talk.say(talk.answer(True))
    talk.say("yes")
    assert score(talk, "Ann").total


@pytest.mark.parametrize("typed", [("question for Bob",), ("Cool Wall", "cool"), ("power lap",)])
def test_cancel_puts_everything_back(typed):
    talk = reader()
    game = talk.game
    talk.type(*typed)
    talk.say("cancel")
    assert (talk.game, talk.ask.kind) == (game, "request")


def test_points_for_a_printed_card_move_the_turn_on():
    talk = reader("we'll use our own cards", "give Ann ten Speed")
    assert talk.game.turn == "Bob"
    talk.type("give Cy ten Speed")
    assert talk.game.turn == "Ann"


def test_crossing_the_line_too_soon_is_answered_under_party_rules_too():
    talk = Talk("Ann,Bob", mode=Mode.READER, rules=Rules.PARTY)
    assert "still needs" in request(talk, "Ann crossed the line")
