"""How sure the host must be, with a classifier whose chances the test sets."""

from dataclasses import replace

import pytest

from voicegame.language.expectation import TALK, Choice, Decision, Expectation, Meaning
from voicegame.language.learnt import labels
from voicegame.language.learnt.labels import Guess
from voicegame.language.learnt.weighing import Transcript, Utterance, learnt, names_in

ACCEPT, CONFIRM, UNCLEAR, IGNORE = Decision
COMMANDS = tuple(Choice(name, command=True) for name in ("score", "louder", "give_points", "undo"))
CARS = Expectation(
    (Choice("Fiat", ("Fiat",)), Choice("Audi", ("Audi",)), *COMMANDS),
    wake=("Hey Marshal",),
    changeable=True,
)
OPEN = Expectation(COMMANDS, free=True, changeable=True)
SENTENCE = "some words of our own"


class Scripted:
    """Whatever chance a text's guesses leave over is that it was talk."""

    def __init__(self, guesses):
        self._guesses = guesses

    def guess(self, text, said, expectation, addressed):
        guesses = self._guesses[text]
        return [*guesses, Guess(labels.TALK, 1 - sum(one.chance for one in guesses))]


def command(name, chance):
    return Guess(name, chance, Meaning(name))


def option(name, chance):
    return Guess(labels.CHOOSE, chance, Meaning(name))


def offer(chance, exact=True):
    return Guess(labels.OFFER, chance, Meaning(None, words="a spanner", exact=exact))


def weighed(*guesses, text=SENTENCE, at=CARS, heard=TALK, **hearing):
    utterance = Utterance([Transcript(text)], **hearing)
    return learnt(lambda: Scripted({text: guesses}), utterance, at, heard)


@pytest.mark.parametrize(("chance", "decision"), [(0.8, CONFIRM), (0.95, ACCEPT)])
def test_a_sentence_with_a_negation_must_be_surer(chance, decision):
    assert weighed(option("Fiat", chance)).decision == ACCEPT
    assert weighed(option("Fiat", chance), text="that is not our sort").decision == decision


@pytest.mark.parametrize(("changeable", "decision"), [(True, ACCEPT), (False, CONFIRM)])
def test_a_question_answers_a_card_but_is_checked_as_a_move(changeable, decision):
    at = replace(CARS, changeable=changeable)
    assert weighed(option("Fiat", 0.8), text="is it the little one", at=at).decision == decision


@pytest.mark.parametrize(("spoken", "decision"), [(True, CONFIRM), (False, ACCEPT)])
def test_a_stray_word_is_checked_if_it_may_have_been_overheard(spoken, decision):
    stray = replace(offer(0.95), stray=True)
    assert weighed(stray, at=OPEN, spoken=spoken).decision == decision


@pytest.mark.parametrize(("chance", "done"), [(0.55, 1), (0.7, 2), (0.85, 3), (0.95, 4)])
def test_the_dearer_a_mistake_the_surer_the_host_must_be(chance, done):
    decisions = [weighed(command(one.name, chance)).decision for one in COMMANDS]
    assert decisions == [ACCEPT] * done + [CONFIRM] * (len(COMMANDS) - done)


def test_a_faint_chance_of_something_drastic_is_not_even_checked():
    assert not weighed(command("undo", 0.4)).heeded
    assert weighed(option("Fiat", 0.4)).decision == CONFIRM


def test_a_command_that_was_only_overheard_needs_more_certainty():
    guess = command("louder", 0.7)
    assert weighed(guess, spoken=True).decision == CONFIRM
    assert weighed(guess, spoken=True, text=f"Hey Marshal, {SENTENCE}").decision == ACCEPT


def test_a_question_is_answered_or_left_but_never_checked():
    guess = command("ask:why", 0.6)
    assert (weighed(guess).choice, weighed(guess).decision) == ("ask:why", ACCEPT)
    assert not weighed(guess, spoken=True).heeded


def test_doubt_about_which_question_it_is_does_not_silence_the_host():
    meaning = weighed(command("ask:why", 0.35), command("ask:word", 0.25))
    assert (meaning.choice, meaning.decision) == ("ask:why", ACCEPT)


@pytest.mark.parametrize(
    ("runner_up", "choice", "decision"),
    [("Fiat", "Fiat", ACCEPT), ("Audi", "Fiat", CONFIRM), (None, "Fiat", CONFIRM)],
)
def test_the_runners_up_are_pooled(runner_up, choice, decision):
    others = [option(runner_up, 0.95)] if runner_up else []
    model = Scripted({"the first hearing": [option("Fiat", 0.95)], "the second hearing": others})
    hearings = [Transcript("the first hearing", 0.6), Transcript("the second hearing", 0.4)]
    meaning = learnt(lambda: model, Utterance(hearings, spoken=True), CARS, TALK)
    assert (meaning.choice, meaning.decision) == (choice, decision)


def test_runners_up_that_agree_outweigh_the_first_transcript():
    hearings = [Transcript("a b c", 0.4), Transcript("d e f", 0.3), Transcript("g h i", 0.3)]
    names = ("Fiat", "Audi", "Audi")
    model = Scripted({h.text: [option(n, 1)] for h, n in zip(hearings, names, strict=True)})
    assert learnt(lambda: model, Utterance(hearings, spoken=True), CARS, TALK).choice == "Audi"


def test_the_grammar_s_agreement_settles_a_doubt_unless_there_is_a_negation():
    guess, heard = option("Fiat", 0.5), Meaning("Fiat", words="Fiat")
    assert weighed(guess).decision == CONFIRM
    assert weighed(guess, heard=heard).decision == ACCEPT
    assert weighed(guess, heard=heard, text="surely not the Fiat").decision == CONFIRM


@pytest.mark.parametrize(
    ("guess", "clear", "decision"),
    [
        (offer(0.95), True, ACCEPT),
        (offer(0.95), False, CONFIRM),
        (offer(0.95, exact=False), True, CONFIRM),
        (offer(0.55), True, CONFIRM),
    ],
)
def test_an_open_answer_is_checked_if_anything_about_it_is_unclear(guess, clear, decision):
    meaning = weighed(guess, at=OPEN, spoken=True, clear=clear)
    assert (meaning.words, meaning.decision) == ("a spanner", decision)


def test_an_answer_that_is_not_on_offer_chooses_nothing():
    meaning = weighed(offer(0.95))
    assert (meaning.choice, meaning.hedged) == (None, True)


@pytest.mark.parametrize(
    ("text", "spoken", "decision"),
    [
        (SENTENCE, False, IGNORE),
        (SENTENCE, True, IGNORE),
        ("flibble", False, UNCLEAR),
        ("flibble", True, IGNORE),
        (f"Hey Marshal, {SENTENCE}", True, UNCLEAR),
    ],
)
def test_talk_gets_silence_unless_it_was_plainly_for_the_host(text, spoken, decision):
    assert weighed(text=text, spoken=spoken).decision == decision


def test_a_bare_phrase_of_the_grammar_does_not_load_the_model():
    heard = Meaning("Fiat", words="Fiat")
    assert learnt(pytest.fail, Utterance([Transcript("Fiat")]), CARS, heard) is heard


def test_without_a_model_the_grammar_s_reading_stands():
    heard = Meaning("Fiat", words="Fiat", exact=False).checked()
    assert learnt(lambda: None, Utterance([Transcript(SENTENCE)]), CARS, heard) is heard


@pytest.mark.parametrize(("chance", "names"), [(0.95, ["Ann"]), (0.5, None), (0.05, [])])
def test_the_model_overrules_the_rules_for_names_only_when_it_is_sure(chance, names):
    model = Scripted({SENTENCE: [Guess(labels.NAME, chance, names=("Ann",))]})
    assert names_in(model, SENTENCE, Expectation((), kind="name")) == names
