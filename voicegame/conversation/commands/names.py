"""Getting a name that can be told apart by ear from the other names and the commands."""

import re
from typing import Any

from voicegame.conversation.game import Game
from voicegame.conversation.listening import expectation
from voicegame.conversation.prompt import Kind, Prompt
from voicegame.conversation.request import COLOUR, HEARD_RIGHT, SENTENCE, VERBATIM, Request
from voicegame.language.expectation import Meaning
from voicegame.language.introductions.parser import Introductions, introductions
from voicegame.language.names import sound_alike
from voicegame.language.understanding.understand import understand

LONGEST_NAME = 40
MISSES_BEFORE_COLOUR = 2


def hear_name(game: Game[Any], request: Request, replacing: str | None = None) -> str:
    """Asks until there is a good name, which is said back if it was spoken."""
    if VERBATIM in request.details:
        if objection := object_to(game, request.details["name"], replacing):
            game.narrator.read(objection)
            request.give_up()
        return request.details["name"]
    while True:
        misses = int(request.get("misses") or 0)
        if misses >= MISSES_BEFORE_COLOUR:
            colour = free_colour(game)
            if request.agreed(COLOUR, "ask_colour", name=colour):
                return colour
            _try_again(request, COLOUR, "misses")
            continue
        words = request.need("name", Kind.NAME, "ask_name")
        names = introduced(game, request.get(SENTENCE) or words, one=True).names
        name = names[0] if names else ""
        if not name:
            game.say("name_wanted")
        elif objection := object_to(game, name, replacing):
            game.narrator.read(objection)
        elif not request.spoken or request.agreed(HEARD_RIGHT, "ask_name_right", name=name):
            return name
        else:
            game.say("name_missed")
        _try_again(request, SENTENCE, HEARD_RIGHT)
        request.details["misses"] = str(misses + 1)


def _try_again(request: Request, *stale: str) -> None:
    """Drops the name, for the one that came with the "no" if there was one."""
    request.forget("name", *stale)
    if instead := request.details.pop("instead", ""):
        request.details["name"] = instead


def introduced(game: Game[Any], text: str, one: bool = False) -> Introductions:
    """Who a sentence names, and what it says of them."""
    wake = "|".join(map(re.escape, game.narrator.wake))
    text = re.sub(rf"(?i)^\W*(?:{wake})\b", "", text)
    phrases = game.wording.phrases
    templates = (*phrases.commands.values(), *phrases.replies.values(), *phrases.requests.values())
    wordings = re.sub(r"\{.*?\}", "", " ".join(map(" ".join, templates)))
    vocabulary = set(re.findall(r"[a-z']+", wordings.lower()))
    return introductions(text, game.state.names, vocabulary, one)


def adds_to_yes(game: Game[Any], text: str) -> bool:
    """Whether agreeing to a name also tells of the players: "yes, and my brother Tom"."""
    said = introduced(game, text)
    # "Yes, that's it" only agrees, and "yes, thanks Marshal" names no player.
    if said.opening != "yes" or ((whole := _exact(game, text, "yes")) and whole.choice == "yes"):
        return False
    described = any(one.age or one.child or one.driving for one in (*said.people, *said.facts))
    return said.closed or described or bool(said.people and re.search(r"\band\b", text, re.I))


def object_to(game: Game[Any], name: str, replacing: str | None = None) -> str:
    """Why `name` will not do, or nothing if it will."""
    if not usable(name):
        return game.narrator.words("name_unusable")
    for person in game.state.seated:
        for other in (person.name, *person.members):
            if person.name != replacing and sound_alike(name, other):
                key = "name_same" if name.casefold() == other.casefold() else "name_taken"
                return game.narrator.words(key, name=name, other=other)
    wakes = sound_alike(name, game.narrator.wake[0].split()[-1])
    return game.narrator.words("name_reserved", name=name) if wakes or reserved(game, name) else ""


def usable(name: str) -> bool:
    return len(name) <= LONGEST_NAME and name.isprintable() and any(map(str.isalnum, name))


def reserved(game: Game[Any], words: str) -> bool:
    """Whether the words already mean something in the game."""
    return _exact(game, words, *game.reserved) is not None


def _exact(game: Game[Any], words: str, *replies: str) -> Meaning | None:
    """What the words mean, if they are wholly a command or one of these replies."""
    choices = game.wording.replies(*replies)
    prompt = Prompt(Kind.NAME, lambda again: None, lambda reply: None, choices)
    meaning = understand(words, expectation(game, prompt))
    return meaning if meaning and meaning.exact and not meaning.hedged else None


def free_colour(game: Game[Any]) -> str:
    taken = {word for name in game.state.names for word in name.split()}
    colours = game.wording.phrases.colours
    return next((colour for colour in colours if colour not in taken), colours[0])
