"""Starts and stops all that a smart speaker needs."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from voicegame.frontends.printing import progress
from voicegame.frontends.session import Session
from voicegame.frontends.smart_speaker import Address
from voicegame.frontends.smart_speaker.discovery import announced
from voicegame.frontends.smart_speaker.front_end import SmartSpeaker
from voicegame.frontends.smart_speaker.server import Server


@contextmanager
def serving(
    session: Session,
    address: Address,
    recognizer: str,
    as_json: bool,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[tuple[SmartSpeaker, Address]]:
    """Gives the front end, and the address at which it listens. `clock` is the session's."""
    with Server(address) as server, SmartSpeaker(session, recognizer, as_json, clock) as speaker:
        server.serve(speaker)
        progress(f"Waiting for Home Assistant at {server.bound}")
        progress("Add voicegame under its Settings, Devices & services, and then to an assistant.")
        with announced(server.bound):
            yield speaker, server.bound
