"""When a reply is over. The voice detector is real, and the recogniser says what it is told to."""

from dataclasses import replace

import numpy as np
import pytest

from rigs.acoustics import at_level, mix
from rigs.fixtures import pause, speech
from voicegame.hearing.detector import prominence
from voicegame.hearing.events import Began, Heard, Provisional, Resumed
from voicegame.hearing.listener import Listener
from voicegame.language.confidence import trails_off
from voicegame.language.expectation import TALK, Choice, Decision, Expectation, Meaning
from voicegame.sound.samples import LISTENING_RATE as RATE

PICK = Expectation((Choice("two", ("two",)), Choice("stop", ("stop",), command=True)))
ANSWER = replace(PICK, changeable=True)
WORD = speech("answer/ferrari.ljspeech")


def made_out(choice, decision=Decision.ACCEPT, unfinished=False):
    return Meaning(choice, decision=decision, heard=choice, unfinished=unfinished)


class Scripted:
    """Stands in for both the recogniser and the interpreter."""

    def __init__(self, *recognitions):
        self.recognitions = list(recognitions)
        self.given = []

    def read(self, meaning, expectation):
        return meaning

    def prepare(self, expectation):
        pass

    def stream(self, samples, expectation):
        pass

    def recognize(self, samples, expectation):
        self.given.append((samples, expectation))
        return self.recognitions[min(len(self.given), len(self.recognitions)) - 1]


def listening(expectation, *recognitions):
    recognizer = Scripted(*recognitions)
    listener = Listener(recognizer, recognizer)
    listener.expect(expectation, 1)
    listener.feed(pause(0.5))
    return listener, recognizer


def kinds(events):
    return [type(event) for event in events]


@pytest.mark.parametrize(
    ("expectation", "recognition", "not_by", "by"),
    [
        (PICK, made_out("two"), 0.55, 0.8),
        (PICK, made_out("stop"), 0, 0.25),
        (ANSWER, made_out("stop"), 0, 0.25),
        (PICK, made_out("two", Decision.CONFIRM), 0.55, 0.8),
        (PICK, replace(made_out("two"), tentative=True), 0.55, 0.8),
        (ANSWER, made_out("two"), 0.55, 0.8),
        (PICK, made_out("two", unfinished=True), 1.0, 1.3),
    ],
)
def test_the_wait_depends_on_what_was_said(expectation, recognition, not_by, by):
    listener, recognizer = listening(expectation, recognition)
    assert Heard not in kinds(listener.feed(WORD) + listener.feed(pause(not_by)))
    assert listener.speaking
    assert listener.feed(pause(by - not_by))[-1] == Heard(1, recognition)
    assert not listener.speaking
    assert len(recognizer.given) == 1


def test_a_word_is_noticed_after_a_long_stretch_of_road():
    listener = Listener(*[Scripted(made_out("three"))] * 2)
    listener.expect(PICK, 1)
    road = at_level(np.resize(speech("noise/road"), 23 * RATE), -30)
    assert listener.feed(road[: 20 * RATE]) == []
    word = at_level(speech("pick/three.kristin"), -30)
    assert kinds(listener.feed(mix(road[20 * RATE :], word))) == [Began, Provisional, Heard]


def test_a_host_that_cannot_listen_while_it_talks_takes_a_sure_pick_at_once():
    listener, _ = listening(PICK, made_out("two"))
    listener.interruptible = False
    assert kinds(listener.feed(WORD) + listener.feed(pause(0.25))) == [Began, Heard]


@pytest.mark.parametrize(("expectation", "gap"), [(ANSWER, 0.4), (PICK, 0.25)])
def test_a_reply_is_offered_at_once_and_can_still_be_changed(expectation, gap):
    first, second = made_out("two"), made_out("three")
    listener, recognizer = listening(expectation, first, second)
    assert listener.feed(WORD) + listener.feed(pause(gap)) == [
        Began(1),
        Provisional(1, first),
    ]
    assert (listener.feed(WORD) + listener.feed(pause(1)))[-1] == Heard(1, second)
    assert len(recognizer.given[-1][0]) > 2 * len(WORD)


def test_a_live_host_is_given_a_head_start_that_settles_nothing():
    first, second = made_out("two"), made_out("three")

    def until_offered(live):
        listener, _ = listening(PICK, first, second)
        listener.live, frames = live, 0
        events = listener.feed(WORD)
        while Provisional not in kinds(events):
            events, frames = events + listener.feed(pause(0.032)), frames + 1
        return frames, events + listener.feed(pause(1))

    (sooner, events), (later, _) = until_offered(True), until_offered(False)
    assert sooner < later
    assert kinds(events) == [Began, Provisional, Resumed, Provisional, Heard]
    assert events[-1] == Heard(1, second)


def test_a_glance_at_half_a_phrase_starts_nothing():
    listener, _ = listening(PICK, made_out("two", unfinished=True))
    listener.live = True
    assert kinds(listener.feed(WORD) + listener.feed(pause(1.5))) == [Began, Heard]


def test_a_reply_belongs_to_the_prompt_that_was_open_when_it_began():
    listener, recognizer = listening(PICK, made_out("two"))
    listener.feed(WORD[: RATE // 3])
    listener.expect(ANSWER, 2)
    *_, heard = listener.feed(WORD[RATE // 3 :]) + listener.feed(pause(1))
    assert (heard.prompt, recognizer.given[0][1]) == (1, PICK)


@pytest.mark.parametrize("size", [7, 320, 100_000])
@pytest.mark.parametrize("gain", [1, 0.01])
def test_the_whole_word_is_kept_however_faint_and_however_it_arrives(size, gain):
    listener, recognizer = listening(PICK, made_out("two"))
    word = speech("die/six.kristin") * gain
    audio = np.concatenate([word, pause(0.8)])
    events = [e for at in range(0, len(audio), size) for e in listener.feed(audio[at : at + size])]
    assert kinds(events) == [Began, Provisional, Heard]
    assert np.sum(recognizer.given[0][0] ** 2) == pytest.approx(np.sum(word**2), rel=1e-3)


def test_flush_ends_an_utterance_and_reset_drops_it():
    listener, _ = listening(ANSWER, made_out("two"))
    listener.feed(WORD)
    assert kinds(listener.flush()) == [Heard]
    listener.feed(WORD)
    listener.reset()
    assert listener.feed(pause(1)) + listener.flush() == []


def test_nothing_is_heard_before_a_prompt_is_open():
    listener = Listener(Scripted(), Scripted())
    assert listener.feed(WORD) + listener.flush() == []


@pytest.mark.parametrize("gap", [0, 0.25])
def test_a_radio_costs_bounded_work_and_its_last_word_is_no_reply(gap):
    listener, recognizer = listening(PICK, TALK)
    sentence = speech("table-talk/has-anyone-seen-the-colander.ljspeech")
    radio = np.resize(np.concatenate([sentence, pause(gap)]), 28 * RATE)
    events = listener.feed(radio) + listener.feed(pause(1))
    assert kinds(events) == [Began, Heard] * (len(events) // 2)
    assert sum(len(samples) for samples, _ in recognizer.given) < len(radio)
    assert all(len(samples) < 9 * RATE for samples, _ in recognizer.given)
    recognizer.recognitions = [made_out("two")]
    assert (listener.feed(WORD) + listener.feed(pause(0.3)))[-1].meaning.heard == "two"


def test_a_reply_is_picked_out_of_endless_talk_in_the_background():
    listener, recognizer = listening(PICK, TALK)
    talk = np.resize(speech("table-talk/has-anyone-seen-the-colander.ljspeech"), 14 * RATE) / 10
    listener.feed(talk[: 11 * RATE])
    recognizer.recognitions = [made_out("two")]
    rest = talk[11 * RATE :].copy()
    rest[: len(WORD)] += WORD
    heard = [event for event in listener.feed(rest) if isinstance(event, Heard)]
    assert "two" in [event.meaning.heard for event in heard]
    assert max(np.abs(samples).max() for samples, _ in recognizer.given) > np.abs(WORD).max() / 2


@pytest.mark.parametrize(("woken", "utterances"), [(True, 1), (False, 2)])
def test_a_louder_word_does_not_cut_off_the_wake_phrase(woken, utterances):
    listener, _ = listening(PICK, Meaning(None, woken=woken, unfinished=True).checked())
    talk = np.resize(speech("table-talk/has-anyone-seen-the-colander.ljspeech"), 2 * RATE) / 10
    events = listener.feed(np.concatenate([talk, pause(0.3), talk, WORD, pause(1.5)]))
    assert kinds(events) == [Began, Heard] * utterances


@pytest.mark.parametrize("gain", [1, 0.01])
def test_prominence_is_the_word_over_the_room_at_any_volume(gain):
    word = np.pad(WORD, RATE // 3)
    room = np.random.default_rng(0).normal(0, WORD.std() / 10, len(word))
    clear, buried = (prominence(gain * (word + times * room)) for times in (1, 10**0.5))
    assert clear - buried == pytest.approx(10, abs=1.5)
    assert prominence(gain * room) < 3


@pytest.mark.parametrize(
    ("text", "meaning", "expected"),
    [
        ("Um...", None, True),
        ("Ferrari, or", Meaning("Ferrari", words="Ferrari"), True),
        ("Hey Marshal", Meaning(None, woken=True), True),
        ("Drum", None, False),
        ("Ferrari.", Meaning("Ferrari", words="Ferrari"), False),
    ],
)
def test_trailing_off(text, meaning, expected):
    assert trails_off(text, meaning) == expected
