import json
from contextlib import redirect_stdout
from pathlib import Path

import pytest
import spacy

from spacy_greek_trf.cli.main import main
from spacy_greek_trf.compressions import COMPRESSIONS

GOLD = """\
# text = Πάμε στο σπίτι.
1	Πάμε	πάω	VERB	_	Number=Plur	0	root	_	_
2-3	στο	_	_	_	_	_	_	_	_
2	σ	σε	ADP	_	_	4	case	_	_
3	το	ο	DET	_	Case=Acc	4	det	_	_
4	σπίτι	σπίτι	NOUN	_	Case=Acc	1	obl	_	SpaceAfter=No
5	.	.	PUNCT	_	_	1	punct	_	_

# text = Ναι.
1	Ναι	ναι	ADV	_	_	0	root	_	SpaceAfter=No
2	.	.	PUNCT	_	_	1	punct	_	_

"""


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """Runs the command in a folder that holds gold.conllu; returns the JSON, if it succeeded."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.conllu").write_text(GOLD, encoding="utf-8")

    def run(*options, system=GOLD):
        (tmp_path / "system.conllu").write_bytes(system.encode())
        failed = main(["evaluate", "gold.conllu", "--json", "out/scores.json", *options])
        assert (tmp_path / "out").exists() != failed
        return None if failed else json.loads((tmp_path / "out/scores.json").read_bytes())

    return run


@pytest.fixture
def tagger(tmp_path):
    """A pipeline that knows two words, and neither splits sentences nor parses."""
    nlp = spacy.blank("el")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{"ORTH": "στο"}]], {"POS": "ADP", "MORPH": "Case=Acc"})
    ruler.add([[{"ORTH": "σπίτι"}]], {"POS": "NOUN"})
    nlp.to_disk(tmp_path / "tagger")
    return str(tmp_path / "tagger")


def correct(results, *metrics):
    return [results["systems"][0]["metrics"][metric]["correct"] for metric in metrics]


def test_prints_the_metrics_to_two_decimals(evaluate, capsys):
    results = evaluate("--system", "system.conllu", system=GOLD.replace("obl", "obj"))
    assert correct(results, "UAS", "LAS") == [7, 6]
    assert "LAS 85.71 85.71 85.71 85.71" in " ".join(capsys.readouterr().out.split())


def test_a_file_as_windows_saves_it_scores_the_same(evaluate):
    saved = "\ufeff" + GOLD.strip().replace("\n", "\r\n")
    assert correct(evaluate("--system", "system.conllu", system=saved), "LAS") == [7]


def test_gold_words_give_the_model_no_gold_labels(evaluate, tagger):
    results = evaluate("--model", tagger, "--gold-words")
    assert correct(results, "Sentences", "Words", "UPOS", "Lemmas", "UAS") == [2, 7, 3, 0, 0]


def test_a_model_reads_raw_text_and_its_output_scores_the_same(evaluate, tagger):
    results = evaluate("--model", tagger, "--conllu", "model.conllu")
    assert correct(results, "Sentences", "UPOS") == [0, 3]
    again = evaluate("--system", "model.conllu")
    assert again["systems"][0]["metrics"] == results["systems"][0]["metrics"]


def test_two_systems_are_compared_in_the_order_given(evaluate, tagger, tmp_path):
    results = evaluate("--model", tagger, "--system", "system.conllu", "--html", "report.html")
    assert results["difference"]["LAS"] == {"difference": 100, "low": 100, "high": 100}
    assert "+100.00" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("system", "messages"),
    [
        (
            "\n" + GOLD.replace("σπίτι", "σπιτι"),
            ["gold.conllu, line 6: 'ί' (U+03AF) in 'Πάμε στο σπίτι", "system.conllu, line 7: 'ι'"],
        ),
        (GOLD.split("\n\n")[0], ["gold.conllu, line 10: 'Ν'", "system.conllu, line 7: the end"]),
        (GOLD.replace("1\tobl", "31\tobl"), ["line 6: head 31 is outside a 5-word sentence"]),
        ("", ["system.conllu has no words"]),
    ],
)
def test_a_file_that_cannot_be_scored_is_refused_with_the_place(evaluate, capsys, system, messages):
    assert evaluate("--system", "system.conllu", system=system) is None
    error = capsys.readouterr().err
    assert all(message in error for message in messages), error


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--html", "./gold.conllu"], "would be overwritten"),
        (["--html", "."], "not a regular file"),
        (["--gold-words"], "needs a model"),
        (["--greedy"], "needs --gold-words"),
        (["--conllu", "copy.conllu"], "exactly one model"),
        (["--model", "a", "--model", "b"], "at most two"),
        (["--model", "missing"], "neither an installed spaCy pipeline"),
    ],
)
def test_options_that_make_no_sense_are_refused(evaluate, capsys, options, message):
    assert evaluate("--system", "system.conllu", *options) is None
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("name", ["gold.conllu", "system.conllu", "train.conllu"])
def test_the_scores_cannot_be_appended_to_an_input(evaluate, capsys, name):
    Path("train.conllu").write_text(GOLD, encoding="utf-8")
    with Path(name).open("a", encoding="utf-8") as file, redirect_stdout(file):
        assert evaluate("--system", "system.conllu", "--properties", "train.conllu") is None
    assert "standard output is also an input" in capsys.readouterr().err
    assert Path(name).read_text("utf-8") == GOLD


@pytest.mark.parametrize("extension", COMPRESSIONS)
def test_a_compressed_file_is_scored_unless_it_is_damaged(evaluate, capsys, extension):
    path, data = Path(f"system.conllu{extension}"), COMPRESSIONS[extension].compress(GOLD.encode())
    for damaged in data[:-9], GOLD.encode():
        path.write_bytes(damaged)
        assert evaluate("--system", path.name) is None
        assert f"{path} cannot be decompressed" in capsys.readouterr().err
    path.write_bytes(data)
    assert correct(evaluate("--system", path.name), "LAS") == [7]
