"""The echo guard and the real listener, in a simulated room, faster than real time."""

from functools import cache

import numpy as np
import pytest
import soundfile

from tests.support.acoustics import RATE, EchoPath, mix, room_response
from tests.support.fixtures import pause
from tests.support.players import speech_models, synthetic
from tests.support.rooms import one_of
from tests.support.shared import shared
from voicegame.speech.attention import Attention, Expect, Resumed
from voicegame.speech.cancellers import Subtractor, Suppressor
from voicegame.speech.echo import EchoGuard, Reference
from voicegame.speech.listening.hearing import Began, Decision, Heard, Provisional
from voicegame.speech.listening.listener import Listener
from voicegame.speech.listening.recognizer import open_recognizer
from voicegame.speech.samples import SPEAKING_RATE, resample
from voicegame.speech.voices import open_voice, render

pytestmark = pytest.mark.models

CARS = one_of("Ferrari", "Lamborghini", "Maserati", changeable=True)
QUESTION = "Which maker's badge is a raging bull? Ferrari. Lamborghini. Maserati."


@cache
def recognizer():
    return open_recognizer(*speech_models()[:2])


@cache
def host(text):
    return resample(render(open_voice(speech_models()[2][0]), text), SPEAKING_RATE, RATE)


class Scene:
    def __init__(self, echo):
        self.echo = echo
        self.guard = EchoGuard()
        self._attention = Attention(Listener(recognizer()))
        self._attention.obey(Expect(CARS, 1))
        self._hiss = np.random.default_rng(1)
        self.play(pause(0.5))

    def play(self, played, reply=None, at=0.0, then=0.0):
        """The events while the host plays this, with a reply starting `at` seconds in."""
        near = np.concatenate([pause(at), reply]) if reply is not None else pause(0)
        length = -(-(max(len(played), len(near)) + len(pause(then))) // 320) * 320
        played = mix(played, np.zeros(length, np.float32))
        raw = mix(self.echo(played), near, self._hiss.normal(0, 3e-4, length)).astype(np.float32)
        pairs = zip(raw.reshape(-1, 320), played.reshape(-1, 320), strict=True)
        return [e for pair in pairs for e in self._attention.obey(self.guard.process(*pair))]


def choices(events):
    heard = [event.hearing for event in events if isinstance(event, Heard)]
    return [hearing.meaning.choice for hearing in heard if hearing.decision != Decision.IGNORE]


@pytest.fixture
def no_cancelling(monkeypatch):
    for canceller in (Subtractor, Suppressor):
        monkeypatch.setattr(canceller, "process", lambda self, raw, *_: raw)


@pytest.mark.parametrize("delay", [0.02, 0.3])
def test_the_host_is_not_heard_and_a_reply_over_it_is(delay):
    scene = Scene(EchoPath(delay))
    assert choices(scene.play(host(QUESTION), then=1)) == []
    assert scene.guard.delay == pytest.approx(delay, abs=0.03)
    # Some replies over the host are missed, so the player may try again. The benchmark counts them.
    tries = (
        choices(scene.play(host(QUESTION), synthetic("Maserati", take), at=1.5, then=1.5))
        for take in range(4)
    )
    assert next(filter(None, tries), []) == ["Maserati"]


def test_where_cancelling_fails_the_host_listens_between_lines_from_its_last_word(no_cancelling):
    scene = Scene(EchoPath(0.3))
    end = len(host(QUESTION)) / RATE + 0.3
    events = scene.play(host(QUESTION), synthetic("Ferrari"), at=end + 0.1, then=1.5)
    assert choices(events) == ["Ferrari"]
    assert not scene.guard.interruptible


def test_a_reply_whose_beginning_was_missed_is_never_sure(no_cancelling):
    scene = Scene(EchoPath(0.1))
    end = len(host(QUESTION)) / RATE + 0.1
    events = scene.play(host(QUESTION), synthetic("Lamborghini"), at=end - 0.15, then=1.5)
    assert [e.hearing.decision for e in events if isinstance(e, Heard)] == [Decision.CONFIRM]


@pytest.mark.parametrize("before", [EchoPath(0.05, gain=-90), EchoPath(0.05)])
def test_a_speaker_that_is_suddenly_moved_or_turned_up_is_not_a_reply(before):
    scene = Scene(before)
    scene.play(host(QUESTION), then=0.6)
    scene.play(host("Ferrari."), then=0.6)
    assert scene.guard.interruptible
    scene.echo = EchoPath(0.28, gain=3, response=room_response(seed=2))
    for option in ("Maserati.", "Ferrari."):
        assert choices(scene.play(host(option), then=1.6)) == []


def test_nor_is_it_in_a_real_ringing_room():
    room = soundfile.read(shared("recordings/rir/seminar_room_clap.flac"))[0][:8000]
    scene = Scene(EchoPath(0.1, response=room))
    assert choices(scene.play(host(QUESTION), then=1)) == []
    scene.echo = EchoPath(0.16, gain=0, response=room)
    for option in ("Maserati.", "Ferrari."):
        assert choices(scene.play(host(option), then=1.6)) == []


def test_an_echo_that_suddenly_comes_a_second_later_is_not_a_reply(no_cancelling):
    scene = Scene(EchoPath(0.1))
    scene.play(host(QUESTION), then=0.6)
    scene.echo = EchoPath(1.2)
    assert choices(scene.play(host("Ferrari."), then=2.5)) == []


def test_saying_back_is_not_the_player_going_on_but_a_change_of_mind_is():
    scene = Scene(EchoPath(0.06))
    scene.play(host(QUESTION), then=1)
    first = np.concatenate([synthetic("Ferrari"), pause(0.3)])
    said_back = np.concatenate([first * 0, host("Ferrari.")])
    events = scene.play(said_back, first, then=1)
    assert list(map(type, events)) == [Began, Provisional, Heard]
    changed = np.concatenate([first, pause(0.1), synthetic("No, Maserati")])
    events = scene.play(said_back, changed, then=1.5)
    assert list(map(type, events[:3])) == [Began, Provisional, Resumed]
    assert choices(events) == ["Maserati"]


def test_a_real_loudspeakers_echo_is_not_taken_for_speech():
    played, raw = (
        soundfile.read(shared(f"recordings/echo/aec_farend_singletalk_{side}.flac"), dtype="f4")[0]
        for side in ("ref", "mic")
    )
    scene = Scene(EchoPath(0))
    scene.echo = lambda _: raw[: len(played)]
    assert scene.play(played) == []
    assert scene.guard.interruptible


@pytest.mark.parametrize("drift", [-0.002, 0.002])
def test_the_reference_stays_in_step_when_the_clocks_drift_apart(drift):
    reference, written = Reference(), 0
    for block in range(1, 15_000):
        while written < block * 320 * (1 + drift):
            reference.add(np.arange(written, written + 320, dtype=np.float32))
            written += 320
        if (taken := reference.take()).any():
            assert written - taken.max() < 0.08 * RATE
