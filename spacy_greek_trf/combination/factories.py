"""spaCy imports this whenever it loads any pipeline, so the components are imported on demand."""

from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..pipeline.head import Scorer

COMBINER = "greek_trf_combiner"
_ASSIGNS = ["token.head", "token.dep"]


@Language.factory(
    "greek_trf_transition_parser",
    assigns=_ASSIGNS,
    default_config={"scorer": {"@scorers": "spacy.parser_scorer.v1"}},
)
def make_transition_parser(nlp: Language, name: str, model: Model, scorer: Scorer | None) -> Any:
    from .transition_parser import TransitionParser

    return TransitionParser(nlp.vocab, model, name, scorer)


@Language.factory(COMBINER, assigns=_ASSIGNS)
def make_combiner(nlp: Language, name: str) -> Any:
    from .combiner import Combiner

    return Combiner(nlp, name)


def is_combination(nlp: Language) -> bool:
    return COMBINER in nlp.pipe_factories.values()
