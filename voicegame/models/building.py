"""Turns files as their makers publish them into a folder that the game can load."""

import hashlib
import shutil
from pathlib import Path

from voicegame.models import archive, vosk_folder
from voicegame.models.catalogue import Published
from voicegame.models.manifest import Manifest, write_manifest
from voicegame.ports import AudioError

CONVERSION = 1
"""Raise this when Whisper's converted files must be made again. Every user then fetches it anew."""


def recipe(model: Published) -> str:
    """Changes with the model's files, its adaptation and `CONVERSION`."""
    if model.kind in ("vosk", "piper", "kokoro"):
        # Any whole one will do, and the one that the user has must stay.
        return ""
    files = hashlib.sha256("".join(file.sha256 for file in model.files).encode()).hexdigest()[:16]
    name = f"{files}-{CONVERSION}" if model.kind == "whisper" else files
    if model.adaptation:
        name += "-" + hashlib.sha256(model.adaptation.read_bytes()).hexdigest()[:8]
    return name


def build(model: Published, source: Path, origin: Path, target: Path) -> bool:
    """False if `source` does not hold this model. `origin` is the zip or folder that it came in."""
    manifest, made, english = Manifest.read(source), recipe(model), True
    published = bool(model.adaptation) and all(f.is_at(source / f.name) for f in model.files)
    if manifest and manifest.name == model.name and not published:
        if fault := manifest.fault(source, thorough=True):
            raise AudioError(f"{model.name} in {origin} is damaged: {fault}. Export it again.")
        _copy(source, [source / name for name in manifest.files], target)
        made, english = manifest.recipe, manifest.english
    elif model.kind == "vosk" and vosk_folder.is_model(source):
        if fault := vosk_folder.fault(source):
            raise AudioError(
                f"The Vosk model in {origin} cannot be used: {fault}. "
                f"Get a small model from {model.site}."
            )
        _copy(source, [path for path in source.rglob("*") if path.is_file()], target)
        english = vosk_folder.is_english(source, origin.name)
    elif not all(file.is_at(source / file.name) for file in model.files):
        return False
    elif model.kind == "vosk":
        archive.unpack(zipped := source / model.files[0].name, inner := target.with_name("zip"))
        return build(model, inner / zipped.stem, zipped, target)
    elif model.kind == "whisper":
        from voicegame.models.whisper.convert import convert

        convert(source, target, model.adaptation)
    elif model.kind == "encoder" and model.adaptation:
        from voicegame.models import sentence_graph

        sentence_graph.build(source, target, model.adaptation)
    else:
        _copy(source, [source / file.name for file in model.files], target)
        if model.rounded:
            from voicegame.models.rounding import round_voice

            round_voice(target / model.voices[model.name])
    write_manifest(target, model.name, made, english=english)
    return True


def _copy(source: Path, files: list[Path], target: Path) -> None:
    archive.check_size(source, len(files), sum(file.stat().st_size for file in files))
    for file in files:
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
