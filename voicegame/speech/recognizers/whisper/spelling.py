"""The grammar in Whisper's tokens, in each of the ways that Whisper might write it."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from text_to_num import alpha2digit
from tokenizers import Tokenizer

from voicegame.language.expectation import Meaning
from voicegame.language.grammar.phrases import Grammar, State

_LONGEST_HINT = 48
# The English-only models keep GPT-2's tokens, and the others have one more.
_ENGLISH_END = 50256
# How Whisper begins a note such as "[BLANK_AUDIO]", ">> [APPLAUSE]" or "(engine revving)".
_ASIDES = (">>", "[", "(", "*", "♪", "♪♪", "♫", ".", "...")


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        # A card could say "<|endoftext|>", and that is only text.
        self._tokenizer.encode_special_tokens = True
        self.end = self._special("endoftext")
        self.english_only = self.end == _ENGLISH_END
        self.full_stop = self.encode(".")[0]
        self.marks = frozenset(self.encode(mark)[0] for mark in (".", ",", "!", "?", "..."))
        self.asides = [self.encode(f" {mark}")[0] for mark in _ASIDES]
        self.spellings = lru_cache(maxsize=4096)(self._spellings)

    def encode(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def opening(self, hint: Sequence[str]) -> list[int]:
        """The tokens before a transcript, with the hint posing as what was said last."""
        language = () if self.english_only else ("en", "transcribe")
        task = [self._special(name) for name in ("startoftranscript", *language, "notimestamps")]
        if not hint:
            return task
        # Cut evenly, so that no option is favoured.
        share = max(_LONGEST_HINT // len(hint), 2)
        said = [self._tokenizer.decode(self.encode(f" {words}")[:share]) for words in hint]
        # Each is a sentence: after a list, Whisper is apt to recite the list.
        text = "".join(f"{words[:2].upper()}{words[2:]}." for words in said)
        tokens = self.encode(text)[: 2 * _LONGEST_HINT]
        return [self._special("startofprev"), *tokens, *task]

    def _special(self, name: str) -> int:
        token: int | None = self._tokenizer.token_to_id(f"<|{name}|>")
        assert token is not None
        return token

    def _spellings(self, word: str) -> tuple[tuple[int, ...], ...]:
        forms = [word, word.lower(), word.capitalize(), alpha2digit(word, "en", threshold=0)]
        if "-" in word:
            forms += [word.title(), word.replace("-", " "), word.replace("-", "")]
        return tuple(self.encode(f" {form}") for form in dict.fromkeys(forms))


_LOADED: WeakValueDictionary[bytes, Vocabulary] = WeakValueDictionary()


def shared_vocabulary(path: Path) -> Vocabulary:
    """Models of one family have the same file, which takes 11 MB to hold."""
    digest = hashlib.sha256(path.read_bytes()).digest()
    _LOADED[digest] = vocabulary = _LOADED.get(digest) or Vocabulary(path)
    return vocabulary


class _Way(NamedTuple):
    """The tokens left of a word, the state after it, and the phrase up to its end."""

    rest: tuple[int, ...]
    state: State
    words: tuple[str, ...]


class Place:
    """A point in the grammar, reached by some tokens."""

    def __init__(
        self, grammar: Grammar, vocabulary: Vocabulary, ways: list[_Way], marked: bool = False
    ) -> None:
        self._grammar = grammar
        self._vocabulary = vocabulary
        self._ways = ways
        self.marked = marked
        self._whole = [way for way in ways if not way.rest]

    @classmethod
    def start(cls, grammar: Grammar, vocabulary: Vocabulary) -> Place:
        return cls(grammar, vocabulary, [_Way((), grammar.start, ())], marked=True)

    @property
    def between_words(self) -> bool:
        return any(way.words for way in self._whole)

    @cached_property
    def phrase(self) -> tuple[str, Meaning] | None:
        """The whole phrase that ends here, if one does."""
        for way in self._whole:
            if meaning := self._grammar.meaning(way.state):
                return " ".join(way.words), meaning
        return None

    @cached_property
    def next(self) -> dict[int, Place]:
        ways = [way for way in self._ways if way.rest] + [
            _Way(tokens, state, (*way.words, word))
            for way in self._whole
            for word, state in self._grammar.follow(way.state).items()
            for tokens in self._vocabulary.spellings(word)
        ]
        by_token: dict[int, list[_Way]] = {}
        for way in ways:
            by_token.setdefault(way.rest[0], []).append(way._replace(rest=way.rest[1:]))
        places = {
            token: Place(self._grammar, self._vocabulary, ways) for token, ways in by_token.items()
        }
        if self._whole and not self.marked:
            after_mark = Place(self._grammar, self._vocabulary, self._whole, marked=True)
            places = dict.fromkeys(self._vocabulary.marks, after_mark) | places
        return places
