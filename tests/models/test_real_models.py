import json
import re
from pathlib import Path

import pytest

from voicegame import folders
from voicegame.models import building
from voicegame.models.catalogue import Catalogue
from voicegame.models.choosing import find_recognizer, find_voice, models
from voicegame.models.manifest import Manifest


def test_every_model_in_the_catalogue_is_pinned():
    catalogue = Catalogue(folders.shipped("models") / "catalogue.toml")
    for model in catalogue:
        assert model.site.startswith("https://") or re.fullmatch("[0-9a-f]{40}", model.revision)
        assert all(re.fullmatch("[0-9a-f]{64}", file.sha256) for file in model.files)
        assert all(catalogue[name] == model for name in (model.name, *model.aliases))


def test_the_default_voice_is_british_and_a_voice_is_known_by_its_files_too():
    catalogue = models().catalogue
    assert catalogue.of_kind("piper")[0] == catalogue["en_GB-cori-medium"]
    assert catalogue["cori"] == catalogue["british"] == catalogue["en_GB-cori-high"]
    assert catalogue["bm_george"] == catalogue["george"] == catalogue["kokoro"]


@pytest.mark.parametrize("name", ["john"])
def test_models_installed_by_the_first_release_are_up_to_date(name):
    sample = Path(__file__).parent / "samples" / "manifests-1" / f"{name}.json"
    manifest = Manifest.model_validate_json(sample.read_bytes())
    assert building.recipe(models().catalogue[name]) in ("", manifest.recipe)


@pytest.mark.models
def test_a_voice_and_whisper_install_and_load():
    import onnxruntime

    whispers = find_recognizer("whisper", print).models
    graphs = [graph for folder in whispers for graph in folder.glob("*.onnx")]
    assert graphs
    assert all(onnxruntime.InferenceSession(graph).get_inputs() for graph in graphs)
    voice = find_voice("john", print)[0]
    assert json.loads(voice.with_suffix(".onnx.json").read_bytes())["dataset"] == "john"
