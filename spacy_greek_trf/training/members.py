"""Trains the members of a combination, each in a folder that keeps its finished work."""

import gc
import shutil
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import spacy
import torch
from spacy.util import get_sourced_components
from thinc.api import Config

from ..combination.opinions import Opinion, ask, pack_opinions, unpack_opinions
from ..corpus.models import fingerprint_model
from ..corpus.shards import fingerprint_files, run_shards
from ..corpus.workers import map_in_order
from ..greek.view import View
from .docbins import docbin_files, read_docs
from .train import train

PIPELINE = "pipeline"
_SUFFIX = ".opinions"


class Run(NamedTuple):
    """
    recipe: a config to train, or the name of a pipeline that is trained already.
    held_out: the DocBin that it then parses.
    keep: whether the pipeline is needed after that.
    """

    folder: Path
    recipe: Config | str
    held_out: Path
    keep: bool = True

    @property
    def pipeline(self) -> str:
        return self.recipe if isinstance(self.recipe, str) else str(self.folder / PIPELINE)


def finish(runs: Sequence[Run], jobs: int) -> None:
    """Does the runs that are not done."""
    for run in map_in_order(_unless_done, runs, jobs):
        print(f"{run.folder} is ready", flush=True)


def stored_opinions(runs: Mapping[str, Run]) -> dict[str, list[Opinion]]:
    """What each finished run made of its held-out sentences."""
    return {
        name: unpack_opinions(next(run.folder.glob(f"[0-9]*{_SUFFIX}")).read_bytes())
        for name, run in runs.items()
    }


def _unless_done(run: Run) -> Run:
    list(run_shards([run], _do, run.folder, fingerprint=_fingerprint(run), suffix=_SUFFIX))
    if not run.keep:
        shutil.rmtree(run.pipeline, ignore_errors=True)
    return run


def _fingerprint(run: Run) -> dict[str, str]:
    held_out = {"held-out sentences": fingerprint_files(docbin_files(run.held_out))}
    if isinstance(run.recipe, str):
        return held_out | {"pipeline": fingerprint_model(run.recipe)}
    corpora = [Path(each["path"]) for each in run.recipe["recipe"]["corpora"].values()]
    encoder = run.recipe["components"]["tok2vec"]["model"]
    sourced = get_sourced_components(run.recipe)
    return {
        **held_out,
        **{name: fingerprint_model(each["source"]) for name, each in sourced.items()},
        "config": run.recipe.to_str(),
        "data": fingerprint_files(file for corpus in corpora for file in docbin_files(corpus)),
        "encoder": fingerprint_files(
            sorted(filter(Path.is_file, Path(encoder["source"]).iterdir()))
        ),
        "lexicon": fingerprint_files([Path(encoder["lexicon"])] if encoder.get("lexicon") else []),
    }


def _do(run: Run) -> bytes:
    if not isinstance(run.recipe, str):
        # Several runs may share the terminal.
        with (run.folder / "log.txt").open("a") as log, redirect_stdout(log):
            train(run.recipe, Path(run.pipeline))
    nlp = spacy.load(run.pipeline)
    opinions = pack_opinions(ask(nlp, View(read_docs(run.held_out, nlp.vocab))))
    del nlp
    gc.collect()
    torch.cuda.empty_cache()  # the process lives on, and others share its GPU
    return opinions
