"""A pipeline's analysis of a treebank, as CoNLL-U."""

from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from ..greek.contractions import ARTICLE
from ..layers.batches import Numbers
from ..layers.runtime import Floats
from ..pipeline.parser import Parser
from ..treebank.conllu import to_conllu, write_back
from ..treebank.docs import group_sentences, to_doc
from ..treebank.lines import read_lines
from ..treebank.raw_text import raw_documents
from ..treebank.sentences import DEPREL, HEAD, ID, LEMMA, MISC, Row, Sentence, read_sentences


def predict_from_text(nlp: Language, treebank: Path) -> str:
    texts = raw_documents(treebank)
    if max(map(len, texts)) > nlp.max_length:
        raise InputError(
            f"{treebank} has a document of more than {nlp.max_length:,} characters:"
            " divide it with `# newdoc` lines"
        )
    return "".join(to_conllu(doc, str(number)) for number, doc in enumerate(nlp.pipe(texts), 1))


def read_words(treebank: Path) -> list[list[Sentence]]:
    """The sentences of each Doc, with their analyses blanked."""
    sentences = list(read_sentences(read_lines(treebank), str(treebank)))
    # `write_back` keeps a column that the Doc has nothing for, which would then score 100.
    for sentence in sentences:
        for row in sentence.rows:
            row[LEMMA:MISC] = ["_"] * (MISC - LEMMA)
            row[MISC] = "SpaceAfter=No" if "SpaceAfter=No" in row[MISC] else "_"
    return list(group_sentences(sentences))


def predict_from_words(nlp: Language, treebank: Path, *, greedy: bool = False) -> str:
    """The pipeline gets the treebank's tokens and sentence starts, and nothing else.

    greedy: each word takes its best head, even where that makes cycles or several roots.
    """
    groups = read_words(treebank)
    docs = (to_doc(group, nlp.vocab, annotated=False) for group in groups)
    if not greedy:
        return "".join(map(write_back, groups, nlp.pipe(docs), strict=True))
    place, parser = _greedy_parser(nlp)
    # The parser runs in its turn, since a later pipe may drop the encoder's vectors.
    up_to_parser, from_parser = nlp.pipe_names[: place + 1], nlp.pipe_names[place:]
    texts = []
    for group, doc in zip(groups, nlp.pipe(docs, disable=from_parser), strict=True):
        _write_arcs(group, *parser.arcs(doc))
        texts.append(write_back(group, nlp(doc, disable=up_to_parser)))
    return "".join(texts)


class _GreedyParser(Parser):
    """Its heads never go on a Doc, where spaCy needs trees."""

    def choose_heads(self, scores: Floats, lengths: Numbers) -> Numbers:
        return scores.argmax(axis=2)

    def arcs(self, doc: Doc) -> tuple[dict[int, int], dict[int, str]]:
        """The head and the relation of each token that is a word."""
        view, decoded = self.predict([doc])
        heads, labels = decoded or ([], [])
        tokens, relations = view.positions.tolist(), self.get_labels()
        return (
            {token: tokens[head] for token, head in zip(tokens, heads, strict=True)},
            {token: relations[label] for token, label in zip(tokens, labels, strict=True)},
        )


def _greedy_parser(nlp: Language) -> tuple[int, _GreedyParser]:
    for place, (name, pipe) in enumerate(nlp.pipeline):
        if isinstance(pipe, Parser):
            parser = _GreedyParser(nlp.vocab, pipe.model, name, None)
            parser.set_labels(pipe.get_labels())
            return place, parser
    raise InputError("--greedy needs a pipeline with el-greek-trf's own parser")


def _write_arcs(
    sentences: Sequence[Sentence], heads: dict[int, int], relations: dict[int, str]
) -> None:
    tokens: list[list[Row]] = []  # the rows of each: two for a contraction
    for sentence in sentences:
        for i, row in enumerate(sentence.words):
            if i - 1 in sentence.contractions:
                tokens[-1].append(row)
            else:
                tokens.append([row])
    for token, head in heads.items():
        first, *article = tokens[token]
        is_root = head == token
        first[HEAD] = "0" if is_root else tokens[head][0][ID]
        first[DEPREL] = "root" if is_root else relations[token]
        for row in article:
            row[HEAD], row[DEPREL] = first[ID] if is_root else first[HEAD], ARTICLE.dep
