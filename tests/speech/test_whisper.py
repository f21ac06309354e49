"""The real model, on the fixtures and on real voices."""

import csv
import random
from dataclasses import replace

import numpy as np
import pytest

from rigs.fixtures import FIXTURES, asking, manifest, pause, speech
from rigs.prompt_kinds import reach
from rigs.shared import shared
from rigs.table import Talk
from rigs.takes import synthetic
from voicegame.frontends.models import models
from voicegame.language.expectation import Choice, Expectation, Meaning, Slot
from voicegame.speech import SpeechError
from voicegame.speech.listening.files import hear_recording, read_recording
from voicegame.speech.listening.hearing import Decision, Hearing
from voicegame.speech.recognizers import open_recognizer
from voicegame.speech.recognizers.whisper.confidence import ADAPTED, weigh
from voicegame.speech.recognizers.whisper.model import Model
from voicegame.speech.recognizers.whisper.recognizer import _decide
from voicegame.speech.recognizers.whisper.search import Reading, Readings

pytestmark = pytest.mark.models

CARS = "Ferrari,Lamborghini,Maserati"


def hear(recognizer, expectation, *parts):
    return hear_recording(recognizer, expectation, np.concatenate([pause(0.3), *parts]))


def test_the_fixtures(whisper):
    """Every reply is understood or at worst ignored, nearly all at once, and talk does nothing."""
    replies, accepted, wrong = 0, 0, []
    for row in manifest():
        hearing = hear_recording(whisper, asking(row["expect"]), read_recording(row["file"]))
        replies += bool(row["choice"])
        if hearing.decision is Decision.ACCEPT:
            accepted += 1
            if hearing.meaning.choice != row["choice"]:
                wrong.append((row["file"].name, hearing.text))
    assert wrong == []
    assert accepted >= 0.95 * replies > 100


def test_the_second_model_gets_only_the_unclear_replies(monkeypatch):
    # The first release's model, which also stands in for the larger one.
    whisper = open_recognizer("whisper", [models().ensure("whisper-tiny", print)] * 2)
    asked, read = [], whisper._second.read
    monkeypatch.setattr(whisper._second, "read", lambda *given: asked.append(1) or read(*given))
    assert hear(whisper, asking(CARS), speech("answer/ferrari.ljspeech")).text == "Ferrari"
    assert not asked
    clatter = read_recording(FIXTURES / "noise/clatter.flac")
    rows, understood = [row for row in manifest() if row["choice"]][::8], 0
    for row in rows:
        samples = read_recording(row["file"])
        noise = np.resize(clatter, len(samples)) * 2 * samples.std() / clatter.std()
        meaning = whisper.recognize(samples + noise, asking(row["expect"])).hearing.meaning
        understood += bool(meaning and meaning.choice == row["choice"])
    assert 0 < len(asked) < len(rows)
    assert understood >= 0.7 * len(rows)


@pytest.mark.parametrize("word", ["help", "undo", "pause"])
def test_short_commands_are_not_taken_for_talk(whisper, word):
    assert hear(whisper, asking("one,two,three"), synthetic(word)).meaning.choice == word


@pytest.mark.parametrize(("word", "choice"), [("pause", "pause"), ("false", "False")])
def test_pause_and_false_are_told_apart_at_a_true_or_false_question(whisper, word, choice):
    talk = reach(lambda talk: "False" in talk.ask.options)
    hearing = hear(whisper, talk.response.expectation, synthetic(word))
    assert hearing.meaning.choice.endswith(choice)


def test_real_voices(whisper):
    folder = shared("recordings")
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["split"] == "tune"]
    picks = [r for r in rows if r["label"] in ("one", "two", "three") and r["source"] != "fsdd"]
    talk = random.Random(0).sample([row for row in rows if row["label"].startswith("coffee")], 5)

    def accepted(row):
        samples = read_recording(folder / row["path"])
        hearing = hear_recording(whisper, asking("one,two,three"), samples)
        return hearing.meaning.choice if hearing.decision is Decision.ACCEPT else None

    assert sum(accepted(row) == row["label"] for row in picks) >= 0.9 * len(picks)
    assert not any(map(accepted, talk))


def test_a_tree_scores_each_branch_as_it_would_score_alone():
    model = Model(models().ensure("whisper-tiny", print))
    tree = model.listen(speech("pick/two.john"))
    opening = [50258, 50259, 50359, 50363]
    stem = tree.add_all(opening)
    tree.run([stem])
    together = tree.run([tree.add(token, stem) for token in (732, 1045)])
    for token, scores in zip((732, 1045), together, strict=True):
        line = tree.afresh()
        (alone,) = line.run([line.add_all([*opening, token])])
        # Eight-bit rounding depends a little on the other rows of the pass.
        assert np.exp(scores) == pytest.approx(np.exp(alone), abs=0.1)
        assert scores.argmax() == alone.argmax()
    assert np.abs(together[0] - together[1]).max() > 1


@pytest.mark.parametrize("order", [CARS, "Maserati,Ferrari,Lamborghini"])
def test_an_answer_can_be_changed_after_a_pause(whisper, order):
    parts = speech("answer/ferrari.john"), pause(0.5), speech("confirm/no.john"), pause(0.2)
    hearing = hear(whisper, asking(order), *parts, speech("answer/lamborghini.john"))
    assert hearing.meaning.choice == "Lamborghini"


def test_half_a_phrase_is_unfinished(whisper):
    half = np.concatenate([pause(0.3), speech("answer/ferrari.ljspeech"), pause(0.16)])
    assert whisper.recognize(half, asking("Ferrari Testarossa,Fiat Panda")).unfinished
    assert not whisper.recognize(half, asking(CARS)).unfinished


def test_an_option_that_was_not_offered_is_not_forced_into_one_that_was(whisper):
    hearing = hear(whisper, asking("Ferrari,Maserati"), speech("answer/lamborghini.john"))
    assert hearing.decision is Decision.IGNORE


def test_asleep_it_needs_the_wake_phrase_or_a_final_answer(whisper):
    asleep = replace(asking(CARS), asleep=True, hint=("Hey Marshal",))
    for name in ("command/whats-the-score.john", "answer/lamborghini.john"):
        assert hear(whisper, asleep, speech(name)).decision is Decision.IGNORE
    woken = hear(whisper, asleep, speech("command/hey-marshal-whose-turn-is-it.john")).meaning
    assert (woken.choice, woken.woken) == ("turn", True)
    final = hear(whisper, asleep, speech("answer/lamborghini-final-answer.john")).meaning
    assert (final.choice, final.final) == ("Lamborghini", True)


def test_slots_are_filled(whisper):
    numbers = Slot("points", tuple((word, (word,)) for word in ("four", "five", "six")))
    columns = Slot("column", tuple((word, (word,)) for word in ("Speed", "Handling")))
    request = Expectation((Choice("give", templates=("{points} {column}",)),), (numbers, columns))
    hearing = hear(whisper, request, speech("die/five.john"), speech("column/handling.john"))
    assert dict(hearing.meaning.slots) == {"points": "five", "column": "Handling"}


def test_a_name_is_taken_down_and_left_to_be_checked(whisper):
    hearing = hear(whisper, Expectation((), free=True), speech("opponent/oliver.ljspeech"))
    assert (hearing.decision, hearing.meaning.words) == (Decision.CONFIRM, "Oliver")


def test_odd_options_are_only_text(whisper):
    odd = asking("<|endoftext|>,李,(a|b) {c},!!!,Ferrari," + "very " * 30)
    assert hear(whisper, odd, speech("answer/ferrari.john")).meaning.choice == "Ferrari"


def test_a_missing_model_names_the_cure(tmp_path):
    with pytest.raises(SpeechError, match="voicegame models install"):
        open_recognizer("whisper", [tmp_path])


@pytest.mark.parametrize(("decibels", "decision"), [(6, Decision.IGNORE), (14, Decision.CONFIRM)])
def test_a_scrap_of_murmur_is_not_worth_a_check(decibels, decision):
    meaning = Meaning("two", words="two")
    readings = Readings([Reading("two", -2.0, (1,), meaning, begun=False)], 0.0, 0.6, decibels)
    doubtful = replace(weigh(readings, asking("one,two"), ADAPTED), log_odds=[-1.0])
    assert _decide(doubtful, asking("one,two")).hearing.decision is decision


# The published tiny stands in for base: both find words in any noise.
@pytest.mark.parametrize("second", [[], ["whisper-tiny"]], ids=["alone", "with a second opinion"])
def test_washing_up_is_not_written_down_as_a_name(second):
    folders = [models().ensure(name, print) for name in ("whisper-tiny-en", *second)]
    whisper = open_recognizer("whisper", folders)
    naming = Talk("", length=None).response.expectation
    dishes = read_recording(shared("recordings") / "noise/kitchen_dishes.flac")
    heard = [whisper.recognize(part, naming).hearing for part in np.array_split(dishes, 20)]
    assert set(heard) == {Hearing(Decision.IGNORE)}


def test_swearing_is_left_out_of_what_may_be_said_back(whisper):
    wanting_words = replace(asking(CARS), free=True)
    hearing = hear(whisper, wanting_words, synthetic("it's a fucking bicycle"))
    assert hearing.text.casefold().strip(".") == "it's a bicycle"
