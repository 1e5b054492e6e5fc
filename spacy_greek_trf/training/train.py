"""From a config with a `[recipe]` to a trained pipeline on disk."""

from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, get_sourced_components, load_model_from_config
from thinc.api import Config

from ..corpus.models import fingerprint_model, pipeline_folder
from ..corpus.shards import fingerprint_files
from ..errors import InputError
from ..layers.encoder import vocabulary_of
from ..layers.runtime import runtime_of
from ..pipeline.encoder import EncoderPipe
from ..pipeline.parser import Parser
from .docbins import bare_words, docbin_files, read_docs
from .folders import atomic_pipeline_folder, save_pipeline
from .lessons import Lessons
from .loop import fit
from .recipe import Recipe, read_section
from .sentences import complete, heads_of, join, tabulate

_SCORES = ("pos_acc", "morph_acc", "lemma_acc", "dep_uas", "dep_las", "ents_f")


def train(config: Config, output: Path) -> dict[str, float]:
    """Returns the scores on the dev corpora's own words and sentences."""
    recipe = _read_recipe(config)
    corpora = [corpus for corpus in recipe.corpora.values() if corpus.passes]
    files = [file for corpus in corpora for file in docbin_files(corpus.path)]
    fingerprint = config.to_str() + fingerprint_files(files)
    output = output.absolute()
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    with atomic_pipeline_folder(output) as draft:
        fix_random_seed(recipe.seed)
        nlp, encoder = _assemble(config)
        sourced = get_sourced_components(config)
        if encoder.name in sourced:
            base = sourced[encoder.name]["source"]
            fingerprint += fingerprint_model(base)
            # The weights stay under the terms of what they were first trained on.
            meta = srsly.read_json(pipeline_folder(base) / "meta.json")
            nlp.meta.update({key: meta[key] for key in ("license", "sources") if key in meta})
        heads = heads_of(nlp)
        if unknown := recipe.weights.keys() - heads.keys():
            raise InputError(f"recipe.weights names {sorted(unknown)}: choose from {list(heads)}")
        dev = [read_docs(path, nlp.vocab) for path in recipe.dev]
        docs = {path: read_docs(path, nlp.vocab) for path in dict.fromkeys(c.path for c in corpora)}
        examples = [Example(doc, doc) for part in docs.values() for doc in part]
        # Our heads keep their weights through `initialize`; other components would lose them.
        kept = [name for name in nlp.pipe_names if name in sourced and name not in heads]
        with nlp.select_pipes(disable=kept):
            nlp.initialize(lambda: examples)

        completed = {corpus.path for corpus in corpora if corpus.complete}
        parts = {
            path: complete(part, nlp)
            if path in completed
            else tabulate(part, heads, soft=recipe.soft_targets)
            for path, part in docs.items()
        }
        ends = np.cumsum([len(part.lengths) for part in parts.values()])
        numbers = dict(zip(parts, np.split(np.arange(ends[-1]), ends[:-1]), strict=True))
        shares = [(corpus, numbers[corpus.path]) for corpus in corpora]
        parsers = [name for name, head in heads.items() if isinstance(head, Parser)]
        vocabulary = vocabulary_of(encoder.model)
        network = _network(encoder)
        by_pieces = 2 * network.pool_after > len(network.layers)
        sentences = join(parts.values())
        lessons = Lessons(sentences, shares, vocabulary, recipe, parsers, by_pieces=by_pieces)
        docs.clear()
        examples.clear()
        parts.clear()

        networks = {name: _network(head) for name, head in heads.items()}
        fit(network, networks, lessons, recipe, checkpoint, fingerprint)
        scores = _score(nlp, dev)
        nlp.meta["performance"] = scores
        save_pipeline(nlp, draft)
    checkpoint.unlink(missing_ok=True)
    return scores


def _read_recipe(config: Config) -> Recipe:
    recipe = read_section(Recipe, config, "recipe")
    if not any(corpus.passes for corpus in recipe.corpora.values()):
        raise InputError("the config's [recipe.corpora] needs a corpus with passes above 0")
    return recipe


def _assemble(config: Config) -> tuple[Language, EncoderPipe]:
    for component in get_sourced_components(config).values():
        pipeline_folder(component["source"])
    try:
        nlp = load_model_from_config(config, auto_fill=True)
    except ValueError as error:  # spaCy's, for an unknown name or a wrong setting
        raise InputError(f"the config does not make a pipeline: {str(error).strip()}") from None
    encoders = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, EncoderPipe)]
    if len(encoders) != 1 or not heads_of(nlp):
        raise InputError(
            "the config's pipeline needs one greek_trf_tok2vec and a head that listens to it:"
            " train any other with `spacy train`"
        )
    return nlp, encoders[0]


def _network(component: Any) -> Any:
    runtime: Any = runtime_of(component.model)
    return runtime.start_training()


def _score(nlp: Language, corpora: list[list[Doc]]) -> dict[str, float]:
    """Each score comes from the first corpus that has its layer."""
    scores: dict[str, float] = {}
    for docs in corpora:
        found = nlp.evaluate([Example(bare_words(doc), doc) for doc in docs])
        scores = {name: round(found[name], 4) for name in _SCORES if found.get(name)} | scores
    return scores
