"""Reads the examples and the cards in prompts/."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

_HEADING = re.compile(r"\[([^@]+?)(?: @ (.+))?\]")
_PLAYED = re.compile(r"(not \d|\S+) (.+)")


@dataclass(frozen=True)
class Card:
    question: str
    # Empty at an open question.
    options: tuple[str, ...]
    # What may be said at an open question, right or wrong.
    answers: tuple[str, ...] = ()
    wordings: dict[str, list[str]] = field(default_factory=dict, compare=False)
    numeric: bool = False


@dataclass(frozen=True)
class Example:
    label: str
    text: str
    # The kinds of prompt, as its heading gives them.
    kinds: tuple[str, ...] = ()
    source: str = ""
    card: Card | None = None

    @property
    def held_out(self) -> bool:
        return is_held_out(self.card.question if self.card else self.text)


def is_held_out(text: str) -> bool:
    """By its own text, so that adding examples moves none in or out."""
    return crc32(text.encode()) % 100 < 8


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            yield number, line.strip()


def sections(folder: Path) -> list[Example]:
    found = []
    for path in sorted(folder.glob("*.txt")):
        heading = None
        for number, line in _lines(path):
            if new := _HEADING.fullmatch(line):
                heading = new
            elif heading:
                found.append(Example(heading[1], line, (*(heading[2] or "").split(),), path.stem))
            else:
                raise ValueError(f"{path}, line {number}: put a [label] above the examples.")
    return list(dict.fromkeys(found))


def played(folder: Path, box: list[Card]) -> list[Example]:
    wordings = {card.question: card.wordings for card in box}
    found = []
    for path in sorted(folder.glob("*.txt")):
        card = None
        for number, line in _lines(path):
            if line.startswith("? "):
                question, *options = (cell.strip() for cell in line[2:].split("|"))
                card = Card(question, tuple(options), wordings=wordings.get(question, {}))
            elif card and (reply := _PLAYED.fullmatch(line)):
                found.append(Example(reply[1], reply[2], source="played", card=card))
            else:
                raise ValueError(f"{path}, line {number}: expected a card, or a label and a reply.")
    return found


def open_questions(path: Path) -> list[Card]:
    rows = (line.split("\t") for _, line in _lines(path))
    return [Card(question, (), tuple(answers)) for question, *answers in rows]


def mishearings(path: Path) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for said, heard, times in (line.split("\t") for _, line in _lines(path)):
        found[said][heard] = int(times)
    return found


def cards(folder: Path) -> list[Card]:
    found = []
    for path in sorted(folder.glob("*.toml")):
        box = tomllib.loads(path.read_text("utf-8"))
        for card in box.get("either_or", ()):
            found.append(Card(card["question"], tuple(sorted((card["answer"], card["other"])))))
        for card in box.get("dilemma", ()):
            found.append(Card(card["question"].replace("{player}", "Sam"), (*card["options"],)))
        for card in box.get("ladder", ()):
            answers = tuple(sorted((*card["answers"], *card["decoys"])))
            found.append(Card(card["clues"][1], (), answers))
        for card in box.get("number", ()):
            guesses = [round(card["answer"] * by) for by in (0.5, 0.9, 0.98, 1.02, 1.2, 2)]
            units = (f"{guess} {card.get('unit', '')}".strip() for guess in guesses[::2])
            found.append(Card(card["question"], (), (*map(str, guesses), *units), numeric=True))
        for card in box.get("question", ()):
            # Sorted, so that nothing shows which is right.
            listed = tuple(sorted((card["answers"][0], *card["decoys"])))
            options = {"open": (), "true_false": ("True", "False")}.get(card["kind"], listed)
            answers = tuple(sorted((*card["answers"], *card["decoys"])))
            found.append(Card(card["question"], options, answers, card.get("wordings", {})))
    return found
