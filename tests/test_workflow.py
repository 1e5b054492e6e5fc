"""project.yml and the configs as they are, on a tiny encoder and a few sentences."""

import hashlib
import json
import lzma
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
import spacy
import srsly
from weasel.cli.run import project_run

from spacy_greek_trf.cli.main import main
from spacy_greek_trf.corpus.models import load_pipeline

ROOT = Path(__file__).parent.parent
TEXT = "Ο σκύλος τρώει ψάρια."
TREE = [("DET", 1, "det"), ("NOUN", 2, "nsubj"), ("VERB", 2, "ROOT"), ("NOUN", 2, "obj")]


def sample_for(name, samples):
    if name.endswith(".conllu"):
        return (samples / "treebank.conllu").read_bytes()
    if "train_elNER" in name:
        return (samples / "entities.iob2").read_bytes()
    if name.endswith(".iob2"):
        return "Η O\nΆννα B-PERSON\nήρθε O\n".encode()
    text = "είδα\tβλέπω\tverb" if "lexicon" in name else f"{TEXT}\nΠού είναι η Άννα;"
    return lzma.compress(f"{text}\n".encode())


@pytest.fixture(scope="module")
def project(samples, tmp_path_factory):
    """A checkout whose assets, with their checksums, are the samples."""
    folder = tmp_path_factory.mktemp("project")
    config = srsly.read_yaml(ROOT / "project.yml")
    for asset in config["assets"]:
        content = sample_for(asset["dest"], samples)
        asset["sha256"] = hashlib.sha256(content).hexdigest()
        for data in ["full"] if asset.get("extra") else ["full", "public"]:
            path = folder / asset["dest"].replace("assets", data, 1)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    srsly.write_yaml(folder / "project.yml", config)
    for name in "configs", "spacy_greek_trf":
        (folder / name).symlink_to(ROOT / name)
    return folder


def run_command(command, capture):
    """Our commands run in this process: each would spend seconds on importing torch."""
    if command[1:3] == ["-m", "spacy_greek_trf"]:
        try:
            assert main(command[3:]) == 0
        finally:
            load_pipeline.cache_clear()
    else:
        subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def run(project, tiny_encoder):
    def run(workflow, *settings, **variables):
        encoders = dict.fromkeys(
            ["small_encoder", "base_encoder", "large_encoder"], str(tiny_encoder)
        )
        variables = {**encoders, "settings": " ".join(settings), **variables}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("weasel.cli.run.run_command", run_command)
            patch.setenv("PIP_NO_INDEX", "1")  # spaCy then builds with the setuptools that is here
            project_run(project, workflow, overrides={f"vars.{k}": v for k, v in variables.items()})

    return run


@pytest.fixture(scope="module")
def settings(tiny_settings):
    passes = {"treebank": 150, "entities": 150, "everyday": 0.05}
    shares = [f"recipe.corpora.{name}.passes={count}" for name, count in passes.items()]
    return [*tiny_settings, *shares, "recipe.batch_words=64", "recipe.scale=1"]


@pytest.fixture(scope="module")
def gold(project, run, settings):
    run("all", *settings, data="public")
    return project / "training" / "gold-int8"


def tree(nlp):
    return [(token.pos_, token.head.i, token.dep_) for token in nlp(TEXT)[:-1]]


def entities(nlp, text):
    return [(entity.text, entity.label_) for entity in nlp(text).ents]


def test_all_goes_from_the_public_assets_to_a_wheel(project, gold, tmp_path):
    assert json.loads((project / "metrics" / "gold.json").read_bytes())
    [wheel] = project.glob("packages/el_greek_gold-*/dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    [metadata] = tmp_path.glob("*.dist-info/METADATA")
    assert "Requires-Dist: el-greek-trf" in metadata.read_text(encoding="utf-8")
    nlp = spacy.load(next(tmp_path.glob("el_greek_gold/el_greek_gold-*")))
    assert not nlp.get_pipe("parser").is_trainable
    assert tree(nlp) == TREE
    assert entities(nlp, "Η Ελένη είδε την Πάτρα.") == [("Ελένη", "PERSON"), ("Πάτρα", "GPE")]


def test_a_teacher_needs_only_public_assets_and_its_student_can_be_shipped(project, run, settings):
    run("teacher", *settings, data="public")
    assert tree(spacy.load(project / "training" / "teacher")) == TREE

    run("student", *settings, data="full")
    package = project / "el_greek_trf"
    package.mkdir()
    shutil.copy(ROOT / "el_greek_trf" / "__init__.py", package)
    run("ship", shipped="training/student-int8")
    meta = spacy.util.get_model_meta(package)
    assert (meta["name"], meta["license"]) == ("greek_trf", "CC BY-NC-SA 4.0")
    assert tree(spacy.util.load_model_from_path(package / "model", meta=meta)) == TREE


def test_finetune_adds_an_entity_type_and_keeps_the_rest(project, run, gold):
    rows = "Ο O|σκύλος B-ANIMAL|τρώει O|ψάρια B-ANIMAL|. O||Η O|Ελένη O|είδε O|την O|Πάτρα O|. O"
    (project / "my pets.iob2").write_text(rows.replace("|", "\n"), encoding="utf-8")
    changes = ["recipe.batch_words=16", "recipe.head_rate=0.02", "recipe.scale=4"]
    run("finetune", *changes, base=str(gold), own="my pets.iob2", name="pets")
    nlp = spacy.load(project / "training" / "own" / "pets")
    assert entities(nlp, TEXT) == [("σκύλος", "ANIMAL"), ("ψάρια", "ANIMAL")]
    assert entities(nlp, "Η Ελένη είδε την Πάτρα.") == [("Ελένη", "PERSON"), ("Πάτρα", "GPE")]
    assert tree(nlp) == TREE
    assert list(project.glob("packages/el_pets-*/dist/*.whl"))


def test_combine_takes_another_language_by_its_variables(project, run, capfd):
    words = ["A DET 2 det", "kutya NOUN 3 nsubj", "ugat VERB 0 root", ". PUNCT 3 punct"]
    rows = (
        "{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t_\n".format(i, *w.split()) for i, w in enumerate(words, 1)
    )
    text = "".join(["# newdoc\n", *rows, "\n"])
    for split in "train", "dev":
        (project / f"hu-{split}.conllu").write_text(text * 3, encoding="utf-8")
    (project / "benchmarks").symlink_to(ROOT / "benchmarks")
    changes = ["recipe.batch_words=8", "recipe.head_rate=0.005", "combination.folds=0"]
    changes += [f"components.tok2vec.model.{name}=2" for name in ("depth", "pool_after")]
    changes += ["recipe.frozen_layers=1", "recipe.scale=5"]
    run("combine", *changes, treebank="hu", language="hu", alphabet="Latin")
    nlp = spacy.load(project / "training" / "hu" / "combination")
    assert nlp.lang == "hu"
    assert [token.dep_ for token in nlp("A kutya ugat.")] == ["det", "nsubj", "ROOT", "punct"]
    assert "| blend | 100.00 | 100.00 | 100.00 | 100.00 |" in capfd.readouterr().out
