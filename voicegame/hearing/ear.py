"""Listens to every microphone, allowing for the moments when the host is deaf."""

from dataclasses import replace

from voicegame.hearing.events import (
    Began,
    Drained,
    Drop,
    Expect,
    Flush,
    Heard,
    Order,
    Provisional,
    Report,
    Resumed,
)
from voicegame.hearing.listener import Listener
from voicegame.hearing.silero import FRAME
from voicegame.language.expectation import TALK, Meaning
from voicegame.ports import Block, Captured, Source, Stopped

# Speech that is noticed within this many samples of deafness ending had probably begun already.
_CLIPPED_START = 3 * FRAME


class Ear:
    """Every microphone has a listener of its own, so that voices do not mix."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._gates: dict[Source, Gate] = {}
        self._expect: Expect | Drop = Drop()

    def obey(self, order: Order) -> list[Report | Drained]:
        gates = self._gates
        match order:
            case Captured(source, blocks, time):
                if source not in gates:
                    gates[source] = Gate(self._listener.another(), source)
                    gates[source].obey(self._expect)
                return [event for block in blocks for event in gates[source].obey(block, time)]
            case Stopped(source, gone):
                gate = gates.pop(source, None) if gone else gates.get(source)
                return [*(gate.obey(Flush()) if gate else ()), Drained(source, gone)]
        self._expect = order if isinstance(order, Expect) else self._expect
        return [event for gate in gates.values() for event in gate.obey(order)]


class Gate:
    """Feeds one listener. Every `Began` ends in a `Heard`, even if the host goes deaf meanwhile."""

    def __init__(self, listener: Listener, source: Source | None = None) -> None:
        self._listener, self._source = listener, source
        listener.live = True
        self._last: Report | None = None
        self._hearing_for = _CLIPPED_START + 1
        self._clipped = False
        self._began = self._now = 0.0

    def obey(self, order: Block | Expect | Flush | Drop, time: float | None = None) -> list[Report]:
        self._now = time or self._now
        events: list[Report] = []
        match order:
            case Expect(expectation, prompt):
                self._listener.expect(expectation, prompt)
            case Flush():
                events += self._listener.flush()
            case Block(samples) if samples is not None:
                self._listener.interruptible = order.interruptible
                # A frame at a time, to know how soon after deafness the speech began.
                for start in range(0, len(samples), FRAME):
                    self._hearing_for += len(frame := samples[start : start + FRAME])
                    events += (new := self._listener.feed(frame))
                    if any(isinstance(event, Began) for event in new):
                        self._clipped = self._hearing_for <= _CLIPPED_START
                if order.host_only and events and not self._last:
                    self._listener.reset()
                    self._hearing_for, events = 1, []
            case _ if self._hearing_for:
                self._hearing_for = 0
                self._listener.reset()
                events = [broken_off(self._last)] if self._last else []
        return [passed for event in events if (passed := self._pass(event))]

    def _pass(self, event: Report) -> Report | None:
        if isinstance(event, Heard):
            # Without its beginning, "uncool" is a sure "cool". So ask.
            meaning = _doubted(event.meaning) if self._clipped else event.meaning
            self._last = None
            return Heard(event.prompt, meaning, self._began, source=self._source)
        if self._clipped and isinstance(event, Provisional | Resumed):
            return None
        self._began = self._now if isinstance(event, Began) else self._began
        self._last = replace(event, source=self._source)
        return self._last


def broken_off(last: Report) -> Heard:
    """Closes an utterance of which nothing more will be heard."""
    meaning = _doubted(last.meaning) if isinstance(last, Provisional) else TALK
    return Heard(last.prompt, meaning, source=last.source)


def _doubted(meaning: Meaning) -> Meaning:
    return meaning.checked() if meaning.sure else meaning
