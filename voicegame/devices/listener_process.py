"""The ear, in a process of its own."""

import queue
from collections.abc import Callable

from voicegame.devices.recognizers import Recognition
from voicegame.devices.worker import Ended, Pipe, Spawn, release_memory, retry_delay
from voicegame.hearing.ear import Ear, broken_off
from voicegame.hearing.events import Drained, Drop, Expect, Heard, Order, Report
from voicegame.ports import Fault, Source

_TIME_LIMIT = 15.0
# Batches waiting, beyond which the recogniser is never going to catch up.
_BACKLOG = 500


def serve(parent: Pipe, recognition: Recognition) -> None:
    orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
    parent.listen(orders.put)
    ear = Ear(recognition.open())
    while True:
        parent.send(ear.obey(order := orders.get()))
        if isinstance(order, Expect):
            release_memory()


class ListenerProcess:
    """The game's end. A hang or crash loses the utterances under way and no more."""

    def __init__(
        self,
        recognition: Recognition,
        spawn: Spawn,
        report: Callable[[Report | Drained | Fault], object],
    ) -> None:
        self._recognition, self._spawn, self._report = recognition, spawn, report
        self._expect: Expect | None = None
        self._under_way: dict[Source | None, Report] = {}
        self._failures = 0
        self._start()

    def send(self, order: Order) -> None:
        if isinstance(order, Expect):
            self._expect = order
        elif self._unanswered > _BACKLOG:
            return
        elif self._unanswered == _BACKLOG:
            order = Drop()
        if self._working and not self._unanswered:
            self._worker.limit(_TIME_LIMIT)
        self._unanswered += 1
        self._worker.send(order)

    def _start(self) -> None:
        self._working = False
        self._unanswered = 0
        delay = retry_delay(self._failures) if self._failures < 5 else 30
        self._worker = self._spawn(serve, (self._recognition,), self._handle, delay)
        self.send(self._expect or Drop())

    def _handle(self, message: list[Report | Drained] | Ended) -> None:
        if isinstance(message, Ended):
            self._failures += 1
            if self._failures == 2 and not self._working:
                self._report(Fault(f"I cannot listen, because of a fault: {message.reason}", False))
            self._start()
            message = [*map(broken_off, self._under_way.values())]
        else:
            self._working = True
            self._unanswered -= 1
            self._worker.limit(_TIME_LIMIT if self._unanswered else None)
            if message:
                self._failures = 0
        for event in message:
            if isinstance(event, Heard | Drained):
                self._under_way.pop(event.source, None)
            else:
                self._under_way[event.source] = event
            self._report(event)
