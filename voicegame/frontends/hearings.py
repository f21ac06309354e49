"""From what the listener heard to what the host is told."""

from voicegame.dialogue.host import Host
from voicegame.dialogue.response import Response
from voicegame.language.expectation import Meaning
from voicegame.speech.listening.hearing import Decision, Hearing


def heeded(hearing: Hearing) -> Meaning | None:
    return None if hearing.decision == Decision.IGNORE else hearing.meaning


def is_sure(hearing: Hearing) -> bool:
    return hearing.decision == Decision.ACCEPT


def tell(host: Host, hearing: Hearing) -> Response | None:
    """An ignored hearing is passed on too, since its words may dictate a name."""
    return host.hear(heeded(hearing), is_sure(hearing), hearing.text)
