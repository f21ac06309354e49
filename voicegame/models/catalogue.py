"""What can be fetched, from where, and what it must add up to."""

import hashlib
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from pydantic import TypeAdapter

from voicegame.ports import AudioError

Kind = Literal["whisper", "vosk", "piper", "kokoro", "encoder"]

_PIPER_VOICES = "piper-voices.tsv"
_PIPER_REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"


@dataclass(frozen=True)
class PublishedFile:
    path: str
    size: int
    sha256: str = ""
    # All that Piper's makers publish for their voices.
    md5: str = ""

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    def is_at(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as stream:
            found = hashlib.file_digest(stream, "md5" if self.md5 else "sha256")
        return found.hexdigest() == (self.md5 or self.sha256)


@dataclass(frozen=True)
class Published:
    name: str
    kind: Kind
    about: str
    licence: str
    revision: str
    files: tuple[PublishedFile, ...]
    repository: str = ""
    site: str = ""
    aliases: tuple[str, ...] = ()
    # Our own change to its weights: a file beside the catalogue.
    adaptation: Path | None = None
    # A Piper voice to be stored with 8-bit weights.
    rounded: bool = False

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(file.size for file in self.files)

    @property
    def voices(self) -> dict[str, str]:
        """Each name that a speaker goes by, and its file. Kokoro's bm_george.bin is george."""
        suffix = {"piper": ".onnx", "kokoro": ".bin"}.get(self.kind)
        files = [file.name for file in self.files if suffix and file.name.endswith(suffix)]
        short = {self.name if self.kind == "piper" else file[3:-4]: file for file in files}
        return short | {file.rpartition(".")[0]: file for file in files}


class Catalogue:
    """The listed models. Any other Piper voice is known by its own name."""

    def __init__(self, path: Path) -> None:
        self._piper_voices = path.with_name(_PIPER_VOICES)
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            self._models = TypeAdapter(list[Published]).validate_python(
                [{**table, "name": name, **_located(table, path)} for name, table in tables.items()]
            )
        except (OSError, TypeError, ValueError) as error:
            raise AudioError(
                f"The list of models, {path}, cannot be read. Install voicegame again. ({error})"
            ) from error

    def __iter__(self) -> Iterator[Published]:
        return iter(self._models)

    def __getitem__(self, name: str) -> Published:
        if model := self.get(name):
            return model
        names = ", ".join(model.name for model in self)
        raise AudioError(f"There is no model called {name!r}. The models are: {names}.")

    def get(self, name: str) -> Published | None:
        """The model with this name or alias, or the voice with a file or speaker of that name."""
        wanted = name.strip().casefold()
        for model in self:
            if wanted in map(str.casefold, (model.name, *model.aliases, *model.voices)):
                return model
        return _piper_voice(wanted, self._piper_voices)

    def include(self, names: Iterable[str]) -> None:
        """List the Piper voices among these names too."""
        for name in sorted(names):
            if (model := self.get(name)) and model not in self._models:
                self._models.append(model)

    def of_kind(self, kind: Kind) -> list[Published]:
        """The default comes first."""
        return [model for model in self if model.kind == kind]


def _located(table: dict[str, Any], catalogue: Path) -> dict[str, Path]:
    return {"adaptation": catalogue.with_name(table["adaptation"])} if "adaptation" in table else {}


def _piper_voice(wanted: str, listing: Path) -> Published | None:
    lines = listing.read_text("utf-8").splitlines() if "-" in wanted and listing.exists() else ()
    line = next((line for line in lines if line.casefold().startswith(f"{wanted}\t")), None)
    if line is None:
        return None
    name, size, md5, settings_size, settings_md5 = line.split("\t")
    weights = f"{name.partition('_')[0]}/{name.replace('-', '/')}/{name}.onnx"
    return Published(
        name=name,
        kind="piper",
        about="Piper voice",
        licence="see the MODEL_CARD beside it in rhasspy/piper-voices",
        revision=_PIPER_REVISION,
        files=(
            PublishedFile(f"{weights}.json", int(settings_size), md5=settings_md5),
            PublishedFile(weights, int(size), md5=md5),
        ),
        repository="rhasspy/piper-voices",
    )


def megabytes(size: int) -> str:
    return f"{max(1, round(size / 1e6)):,} MB"
