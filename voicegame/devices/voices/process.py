"""Keeps a voice busy in its own process: what is needed now, then what may be needed next."""

import queue
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegame.devices.onnx import Cancelled
from voicegame.devices.voices import open_voice
from voicegame.devices.voices.cache import SpeechCache
from voicegame.devices.worker import Ended, Pipe, Spawn, release_memory
from voicegame.ports import Fault
from voicegame.sound.samples import SPEAKING_RATE, Samples, from_pcm, silence, to_pcm
from voicegame.turns.events import Rendered
from voicegame.voices.rendering import render_clause
from voicegame.voices.stretch import FASTEST, SLOWEST, stretch

_TIME_LIMIT = 15.0
_IDLE_SECONDS = 0.3
_KEPT_IN_MEMORY = 64
_TRIES_A_CLAUSE = 2
_FAILURES_A_VOICE = 3
# Seconds of work for a second of speech, clause after clause, at which a voice is given up.
# The system's voice is so much worse that some waiting is put up with first.
_TOO_SLOW = 0.8
_TOO_SLOW_FOR_LAST_PIPER = 1.5


@dataclass(frozen=True)
class Loaded:
    pass


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Spoken:
    # None if it was cancelled.
    samples: Samples | None
    seconds: float


def serve(parent: Pipe, model: Path | None, folder: Path) -> None:
    wanted: queue.SimpleQueue[str] = queue.SimpleQueue()
    voice = open_voice(model)
    cache = SpeechCache(folder)
    parent.listen(lambda order: voice.cancel() if order == Cancel() else wanted.put(order))
    parent.send(Loaded())
    while True:
        try:
            clause = wanted.get(timeout=_IDLE_SECONDS)
        except queue.Empty:
            # Rendering leaves up to 70 MB behind, which is worth keeping only for the next clause.
            release_memory()
            clause = wanted.get()
        start = time.monotonic()
        try:
            samples = render_clause(voice, clause)
        except Cancelled:
            parent.send(Spoken(None, 0))
            continue
        parent.send(Spoken(samples, time.monotonic() - start))
        cache.put(model, clause, samples)


class SynthesisProcess:
    """Answers each `need` at once, and again when its first clause is ready if it was not."""

    def __init__(
        self,
        models: Sequence[Path],
        folder: Path,
        spawn: Spawn,
        report: Callable[[Rendered | Fault], object],
    ) -> None:
        self.rate = 1.0
        self._folder = folder
        self._cache = SpeechCache(folder)
        self._spawn = spawn
        self._report = report
        self._needed: list[str] = []
        self._likely: deque[str] = deque()
        self._held = False
        self._chosen = tuple(models)
        self._use([*models, None])

    def choose(self, models: Sequence[Path]) -> None:
        if tuple(models) != self._chosen:
            self._chosen = tuple(models)
            self._worker.stop()
            self._use([*models, None])

    def get(self, clause: str) -> Samples | None:
        """The clause if it is ready. One that cannot be rendered is ready, and empty."""
        if clause in self._recent:
            self._recent.move_to_end(clause)
            return from_pcm(self._recent[clause])
        if not self._voices or self._tries[clause] >= _TRIES_A_CLAUSE:
            return silence(0)
        return self._cache.get(self._voices[0], clause)

    def need(self, clauses: Sequence[str], rate: float) -> None:
        self._needed, self.rate = list(clauses), min(max(rate, SLOWEST), FASTEST)
        if clauses and not self._deliver():
            self._report(Rendered(clauses[0], None))
        self._work()

    def prepare(self, clauses: Sequence[str]) -> None:
        self._likely = deque(clauses)
        self._work()

    def hold(self, held: bool) -> None:
        """While somebody is speaking, leave the processor to the recogniser."""
        if held != self._held:
            self._held = held
            self._work()

    def _deliver(self) -> bool:
        if not self._needed or (samples := self.get(self._needed[0])) is None:
            return False
        self._report(Rendered(self._needed.pop(0), stretch(samples, self.rate)))
        return True

    def _use(self, voices: list[Path | None]) -> None:
        self._voices = voices
        self._recent: OrderedDict[str, bytes] = OrderedDict()
        self._tries: Counter[str] = Counter()
        self._paces: deque[float] = deque(maxlen=4)
        self._failures = 0
        self._start()

    def _start(self) -> None:
        self._loaded = False
        self._in_hand: str | None = None
        if self._voices:
            self._worker = self._spawn(serve, (self._voices[0], self._folder), self._handle, 0)

    def _work(self) -> None:
        if not self._loaded:
            return
        urgent = next((clause for clause in self._needed if self.get(clause) is None), None)
        if self._in_hand is not None:
            if urgent not in (None, self._in_hand) and self._in_hand not in self._needed:
                self._worker.send(Cancel())
            return
        self._in_hand = urgent or self._next_likely()
        if self._in_hand is not None:
            self._worker.send(self._in_hand)
            self._worker.limit(_TIME_LIMIT)

    def _next_likely(self) -> str | None:
        while self._likely and not self._held:
            if self.get(clause := self._likely.popleft()) is None:
                return clause
        return None

    def _handle(self, message: Loaded | Spoken | Ended) -> None:
        self._worker.limit(None)
        match message:
            case Loaded():
                self._loaded = True
            case Spoken(samples, seconds):
                clause, self._in_hand = self._in_hand, None
                if clause is not None and samples is not None:
                    self._keep(clause, samples, seconds)
            case Ended(reason):
                self._recover(reason)
        self._deliver()
        self._work()

    def _keep(self, clause: str, samples: Samples, seconds: float) -> None:
        self._failures = 0
        self._recent[clause] = to_pcm(samples)
        if len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        # A single word is mostly fixed cost, and says little about the pace.
        if len(samples) > SPEAKING_RATE * 0.7:
            self._paces.append(seconds * self.rate * SPEAKING_RATE / len(samples))
        if len(self._paces) == self._paces.maxlen and len(self._voices) > 1:
            limit = _TOO_SLOW if self._voices[1] else _TOO_SLOW_FOR_LAST_PIPER
            if min(self._paces) > limit:
                self._worker.stop()
                self._use(self._voices[1:])

    def _recover(self, reason: str) -> None:
        self._failures += 1
        if self._in_hand is not None:
            self._tries[self._in_hand] += 1
        last_resort = len(self._voices) == 1
        if self._loaded and (last_resort or self._failures < _FAILURES_A_VOICE):
            self._start()
            return
        self._use(self._voices[1:])
        outcome = "I have no voice left" if last_resort else "I have changed to another voice"
        self._report(Fault(f"{outcome}, because of a fault: {reason}", of_microphone=False))
