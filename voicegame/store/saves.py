"""Saved games, and what the household keeps between them."""

import contextlib
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from voicegame.conversation.state import Household, Person, SavedGame, Settings
from voicegame.ports import Lock, StoreError
from voicegame.store import migrations
from voicegame.store.database import Database, Warn, newer, spare_name
from voicegame.store.shapes import SETTINGS, STATES, NewerFormat, Shapes, decode, encode, to_json

TRIES_TO_RESUME = 2
# Of the games that have been thrown away, the latest are kept.
DISCARDED_KEPT = 10
_DISCARDED = "discarded"
# After the mode of a game with no move in it, of which only the latest is kept.
_UNPLAYED = "/unplayed"
# Updating the row in place writes fewer pages than replacing it.
_WRITE = """INSERT INTO games (id, mode, played, crc32, save)
    VALUES (?1, ?2, (SELECT 1 + coalesce(max(played), 0) FROM games), ?3, ?4)
    ON CONFLICT (id) DO UPDATE
    SET mode = ?2, failures = 0, crc32 = ?3, save = ?4,
        played = CASE crc32 WHEN ?3 THEN played ELSE excluded.played END"""
_PRUNE = """DELETE FROM games WHERE mode = ?1 AND id NOT IN
    (SELECT id FROM games WHERE mode = ?1 ORDER BY played DESC LIMIT ?2)"""
_LATEST_FIRST = "SELECT CAST(id AS TEXT), CAST(mode AS TEXT) FROM games ORDER BY played DESC"
_HOUSEHOLD = "SELECT section, CAST(key AS TEXT), CAST(value AS TEXT) FROM household"
_PERSON = TypeAdapter(Person)

Saved = SavedGame[Any]
_Rows = dict[tuple[str, str], str]


class Saves:
    """Each running copy locks its own game, and writes only the settings that it has changed."""

    def __init__(self, folder: Path, warn: Warn, lock: Lock, states: Shapes = STATES) -> None:
        self._folder, self._states = folder, states
        self._warn, self._file_lock = warn, lock
        self._database = Database(folder / "voicegame.db", warn, lock)
        self._written: _Rows = {}
        self._written_to = 0
        self._lock = contextlib.ExitStack()
        self._claimed: str | None = None

    def household(self) -> Household:
        household = _household(self._database.read(_HOUSEHOLD))
        self._written, self._written_to = _rows(household), self._database.replaced
        return household

    def latest(self, modes: Collection[str], rehearse: Callable[[Saved], object]) -> Saved | None:
        """The newest game that no other copy is playing, and that `rehearse` can resume."""
        for name, mode in self._database.read(_LATEST_FIRST):
            wanted = mode.removesuffix(_UNPLAYED) in modes and self._claim(name)
            # Read only once it is ours, since another copy may have been playing it until now.
            if wanted and (saved := self._resume(name, rehearse)):
                return saved
        self._release()
        return None

    def thrown_away(self) -> str | None:
        """The latest game of all, if it has been thrown away."""
        latest = self._database.read(f"{_LATEST_FIRST} LIMIT 1")
        return next((name for name, mode in latest if mode == _DISCARDED), None)

    def archive(self, only: str | None = None, mode: str | None = None) -> Iterator[Saved]:
        """Every game that opens and that no other copy is playing, the latest first."""
        query = "SELECT crc32, CAST(save AS BLOB) FROM games WHERE id = ?"
        for name, kept in self._database.read(_LATEST_FIRST):
            kinds = (mode, _DISCARDED)
            if only not in (None, name) or (mode and kept.removesuffix(_UNPLAYED) not in kinds):
                continue
            games = []
            # One that will not open is reported when it is the one to be offered.
            with contextlib.suppress(Exception), self._hold(name):
                games = [self._decode(save, crc) for crc, save in self._database.read(query, name)]
            yield from games

    def save(self, games: Sequence[Saved], household: Household) -> bool:
        """The last of `games` is the one being played. False if nothing could be written."""
        rows = _rows(household)
        if games:
            self._claim(games[-1].id)

        def change(connection: sqlite3.Connection) -> None:
            old = self._written if self._written_to == self._database.replaced else {}
            gone = old.keys() - rows.keys()
            connection.executemany("DELETE FROM household WHERE section = ? AND key = ?", gone)
            connection.executemany(
                "REPLACE INTO household VALUES (?, ?, ?)",
                ((*key, value) for key, value in rows.items() - old.items()),
            )
            for game in games:
                self._write(connection, game)

        if saved := self._database.write(change):
            self._written, self._written_to = rows, self._database.replaced
        return saved

    def close(self) -> None:
        self._release()
        self._database.close()

    def _write(self, connection: sqlite3.Connection, game: Saved) -> None:
        if not game.state.resumable:
            connection.execute("DELETE FROM games WHERE id = ?", (game.id,))
            return
        # A fifth of the size, which spares a Pi's card.
        save = zlib.compress(encode(game, self._states).encode(), 1)
        mode = _DISCARDED if game.discarded else game.state.mode + _UNPLAYED * (not game.played)
        connection.execute(_WRITE, (game.id, mode, zlib.crc32(save), save))
        if game.discarded or not game.played:
            connection.execute(_PRUNE, (mode, DISCARDED_KEPT if game.discarded else 1))

    def _decode(self, save: bytes, crc32: int) -> Saved:
        try:
            game = decode(migrations.save_text(save).decode(), self._states)
        except NewerFormat:
            raise newer(self._database.path) from None
        if zlib.crc32(save) != crc32:
            raise ValueError("the save is not as it was written")
        return game

    def _resume(self, name: str, rehearse: Callable[[Saved], object]) -> Saved | None:
        # As bytes, so that a scribble on one save costs that save and not the whole file.
        query = "SELECT CAST(failures AS INTEGER), crc32, CAST(save AS BLOB) FROM games WHERE id=?"
        for failures, crc32, save in self._database.read(query, name):
            try:
                saved = self._decode(save, crc32)
                rehearse(saved)
            except StoreError:
                raise
            except Exception:
                # Whatever is wrong with a save, the next game must still start.
                self._failed(name, failures + 1, save)
            else:
                return saved
        return None

    def _failed(self, name: str, failures: int, save: bytes) -> None:
        if failures >= TRIES_TO_RESUME:
            kept = spare_name(self._folder / "game.json", "set-aside")
            with contextlib.suppress(OSError):
                with kept.open("xb") as file:
                    file.write(migrations.save_text(save))
                    file.flush()
                    os.fsync(file.fileno())
                self._database.write(lambda db: db.execute("DELETE FROM games WHERE id=?", (name,)))
                self._warn(f"A saved game would not open. It has been set aside as {kept.name}.")
                return
        update = "UPDATE games SET failures = ? WHERE id = ?"
        self._database.write(lambda db: db.execute(update, (failures, name)))
        self._warn("A saved game would not open. It has been kept, to try again next time.")

    def _claim(self, name: str) -> bool:
        if name != self._claimed:
            self._release()
            try:
                self._lock.enter_context(self._hold(name))
            except TimeoutError:
                return False
            self._claimed = name
        return True

    def _release(self) -> None:
        self._lock.close()
        self._claimed = None

    @contextlib.contextmanager
    def _hold(self, name: str) -> Iterator[None]:
        """Locks a game, or raises `TimeoutError` if another copy has."""
        path = self._folder / "playing" / f"{''.join(filter(str.isalnum, name))}.lock"
        with contextlib.ExitStack() as stack:
            try:
                if name != self._claimed:
                    stack.enter_context(self._file_lock(path, 0))
                    stack.callback(_remove, path)
            except TimeoutError:
                raise
            except (OSError, NotImplementedError):
                # Where no lock can be made, nothing can be saved either.
                pass
            yield


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def remembered_settings(folder: Path) -> Settings:
    """For a command that plays no game. It makes and mends nothing: a fault gives the defaults."""
    address = f"{(folder / 'voicegame.db').as_uri()}?mode=ro"
    with (
        contextlib.suppress(sqlite3.Error, UnicodeDecodeError),
        contextlib.closing(sqlite3.connect(address, uri=True)) as database,
    ):
        return _household(database.execute(f"{_HOUSEHOLD} WHERE section = 'settings'")).settings
    return Settings()


def _household(rows: Iterable[tuple[Any, ...]]) -> Household:
    household = Household()
    stored = migrations.household({(section, key): value for section, key, value in rows})
    for (section, key), value in stored.items():
        # One unreadable setting goes back to its default, and spoils no other.
        with contextlib.suppress(ValueError, TypeError):
            if section in ("heard", "taught"):
                getattr(household, section).add(key)
            elif section in ("records", "wins"):
                getattr(household, section)[key] = value
            elif section == "people":
                household.people[key] = _PERSON.validate_json(value)
            else:
                _read_setting(household, key, json.loads(value))
    return household


def _read_setting(household: Household, key: str, value: object) -> None:
    if key in SETTINGS.paths:
        (name,) = SETTINGS.paths[key]
        setattr(household.settings, name, getattr(SETTINGS.read({key: value}), name))
    elif isinstance(value, bool):
        household.switches[key] = value


def _rows(household: Household) -> _Rows:
    settings = household.switches | SETTINGS.write(household.settings)
    return {
        **{("settings", key): to_json(value) for key, value in settings.items()},
        **{("heard", key): "" for key in household.heard},
        **{("taught", key): "" for key in household.taught},
        **{("records", key): text for key, text in household.records.items()},
        **{("people", key): to_json(vars(one)) for key, one in household.people.items()},
        **{("wins", key): winner for key, winner in household.wins.items()},
    }
