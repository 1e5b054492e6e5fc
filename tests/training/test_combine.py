"""A whole combination on a tiny encoder: every kind of member, the folds and self-training."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_greek_trf.cli.main import main
from spacy_greek_trf.combination.choices import RankerTrials
from spacy_greek_trf.combination.opinions import ask
from spacy_greek_trf.greek.view import View
from spacy_greek_trf.training.combine import assemble
from spacy_greek_trf.training.config import read_config
from spacy_greek_trf.training.members import stored_opinions
from spacy_greek_trf.training.plan import Plan
from spacy_greek_trf.training.recipe import read_section
from spacy_greek_trf.training.runs import fold_runs, member_runs, read_folds, read_gold

CONFIG = Path(__file__).parents[2] / "configs" / "combination.cfg"
TEXT = "Ο σκύλος τρώει ψάρια."
TREE = [(1, "det"), (2, "nsubj"), (2, "ROOT"), (2, "obj"), (2, "punct")]
MEMBERS = ["biaffine", "easy_first", "transition", "supertags", "analyser", "gold_and_silver"]


@pytest.fixture(scope="module")
def folder(samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("combination")
    treebank = (samples / "treebank.conllu").read_text(encoding="utf-8")
    (folder / "train.conllu").write_text(f"# newdoc\n{treebank}" * 2, encoding="utf-8")
    (folder / "lexicon.tsv").write_text("ψάρια\tψάρι\tnoun|plural\n", encoding="utf-8")
    (folder / "texts.txt").write_text(f"{TEXT}\n" * 30, encoding="utf-8")
    assert main(["convert", f"{folder}/train.conllu", f"{folder}/train.spacy"]) == 0
    assert main(["splitter", f"{folder}/train.spacy", f"{folder}/splitter"]) == 0
    return folder


@pytest.fixture(scope="module")
def settings(folder, tiny_encoder):
    plan = {
        **dict.fromkeys(["train", "dev"], folder / "train.spacy"),
        **dict.fromkeys(["encoder", "fold_encoder"], tiny_encoder),
        "work": folder / "members",
        "lexicon": folder / "lexicon.tsv",
        "texts": folder / "texts.txt",
        "folds": 2,
        "fold_settings": json.dumps({"recipe.scale": 0.5}),
        "members.gold_and_silver.settings": "{}",
        **{f"members.{name}.silver": 0.2 for name in ("silver", "gold_and_silver")},
    }
    recipe = [
        "batch_words=34",
        "encoder_rate=0.003",
        "head_rate=0.005",
        "frozen_layers=0",
        "scale=25",
    ]
    return [
        f"paths.splitter={folder}/splitter",
        *(f"components.tok2vec.model.{name}=2" for name in ("depth", "pool_after")),
        *(f"combination.{name}={value}" for name, value in plan.items()),
        *(f"recipe.{setting}" for setting in recipe),
    ]


@pytest.fixture(scope="module")
def command(folder, settings):
    return lambda *changes: ["combine", str(CONFIG), f"{folder}/out", "--set", *settings, *changes]


@pytest.fixture(scope="module")
def members(folder, command):
    """Each member's folder, once the command has run."""
    assert main(command()) == 0
    return {name: str(folder / "members" / name / "pipeline") for name in MEMBERS}


@pytest.fixture(scope="module", params=["blend", "ranker"])
def combination(request, members, settings, tmp_path_factory):
    """One parser of each kind, whatever the development set would choose."""
    voters, ranker = MEMBERS[:3], None
    if request.param == "ranker":
        config = read_config([CONFIG], settings)
        plan = read_section(Plan, config, "combination")
        opinions = stored_opinions(member_runs(config, plan, self_train=False))
        folds = read_folds(fold_runs(config, plan))
        ranker = RankerTrials(folds, opinions, voters, read_gold(plan.dev)).best()
    folder = tmp_path_factory.mktemp(request.param)
    assemble({name: members[name] for name in voters}, ranker, folder)
    return spacy.load(folder)


def tree(doc):
    return [(token.head.i, token.dep_) for token in doc]


@pytest.mark.parametrize("name", MEMBERS)
def test_each_member_learns_the_samples_and_gives_one_tree_for_any_words(members, name):
    nlp = spacy.load(members[name])
    assert tree(nlp(TEXT)) == TREE
    for length in 1, 2, 40:
        words = (TEXT.split() * 10)[::-1][:length]
        doc = nlp(Doc(nlp.vocab, words=words, sent_starts=[True] + [False] * (length - 1)))
        [root] = [token for token in doc if token.dep_ == "ROOT"]
        assert all(token == root or root.is_ancestor(token) for token in doc)


@pytest.mark.parametrize("name", ["easy_first", "transition"])
def test_crossing_arcs_are_learned(members, name):
    nlp = spacy.load(members[name])
    assert [token.head.i for token in nlp("Ποιανού διάβασες το βιβλίο;")] == [3, 1, 3, 1, 1]


def test_the_encoder_reads_the_lexicon_without_its_file(members):
    nlp = spacy.load(members["analyser"])
    before = nlp(TEXT).tensor
    nlp.get_pipe("tok2vec").model.layers[-1].shims[0].module.analyses.weight.data[2:] = 0
    changed = (nlp(TEXT).tensor != before).any(axis=1)
    assert changed.tolist() == [False, False, False, True, False]


def test_the_result_loads_and_a_second_run_trains_nothing(members, folder, command):
    def written():
        return {path: path.stat().st_mtime_ns for path in folder.glob("members/**/0*.*")}

    before = {path: time for path, time in written().items() if path.suffix != ".spacy"}
    assert main(command()) == 0
    assert before and before.items() <= written().items()
    assert tree(spacy.load(folder / "out")(TEXT)) == TREE


def test_two_parsers_outvote_the_first(members, tmp_path, folder):
    lead = spacy.load(members["biaffine"])
    lead.get_pipe("parser").runtime.module.labels.linear.bias.data[0] = 1e3
    assert tree(lead(TEXT)) != TREE
    lead.to_disk(folder / "spoiled")
    voters = {"lead": str(folder / "spoiled")} | {name: members[name] for name in MEMBERS[1:3]}
    assemble(voters, None, tmp_path)
    assert tree(spacy.load(tmp_path)(TEXT)) == TREE


def test_whitespace_empty_texts_and_batches_change_nothing(combination):
    texts = ["", " ", TEXT, f"\n{TEXT.replace(' ', '  ')}\n\n{TEXT}"]
    with combination.memory_zone():
        docs = list(combination.pipe(texts))
        assert [doc.text for doc in docs] == texts
        assert [tree(doc) for doc in docs] == [tree(combination(text)) for text in texts]
        words = [token for token in docs[-1] if not token.is_space]
        assert [token.dep_ for token in words] == [dep for _, dep in TREE] * 2
        assert len(list(docs[-1].sents)) == 2
    assert tree(combination(TEXT)) == TREE
    assert not combination(TEXT, disable=["parser"]).has_annotation("DEP")


def test_threads_may_share_a_combination(combination):
    texts = [f"{TEXT} Λέξη{number}." for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(tree, pool.map(combination, texts))) == [
            tree(combination(t)) for t in texts
        ]


def test_a_member_is_not_kept_when_its_encoder_has_changed(members, tiny_encoder, command, refusal):
    (extra := tiny_encoder / "extra.json").write_text("{}")
    try:
        assert "changed since then: encoder" in refusal(*command())
    finally:
        extra.unlink()


def test_a_combination_survives_bytes_and_pickling(combination):
    copy = spacy.util.load_model_from_config(combination.config).from_bytes(combination.to_bytes())
    for nlp in copy, pickle.loads(pickle.dumps(combination)):
        assert nlp.get_pipe("combiner").ranker == combination.get_pipe("combiner").ranker
        assert list(nlp.get_pipe("combiner").members) == MEMBERS[1:3]
        assert tree(nlp(TEXT)) == TREE


def test_an_opinion_counts_heads_in_words_not_in_whitespace(members):
    nlp = spacy.load(members["biaffine"])
    [opinion] = ask(nlp, View([nlp.make_doc(f" {TEXT.replace(' ', '  ')}")]))
    assert opinion.parse.heads == [head for head, _ in TREE]
    assert opinion.tags[1] == ("NOUN", "Case=Nom|Gender=Masc")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("recipe.scale=4", "changed since then: config"),
        ("combination.folds=3", "too few for 3 folds"),
        ("combination.folds=1", "2 folds or more"),
        ("combination.lexicon=nowhere.tsv", "no file nowhere.tsv"),
        (f"combination.lexicon={CONFIG}", "line 1: expected a form"),
        ("combination.texts=nowhere.txt", "no file nowhere.txt"),
        ("combination.lead=nowhere", "neither an installed"),
        ("combination.encoder=nowhere", "no encoder in nowhere"),
    ],
)
def test_a_faulty_plan_is_refused_and_the_last_result_stays(
    members, folder, command, refusal, change, cause
):
    assert cause in refusal(*command(change))
    assert (folder / "out" / "combiner" / "state").is_file()


@pytest.mark.parametrize("name", [*MEMBERS[1:5], "out"])
def test_what_has_no_int8_form_is_not_exported(members, folder, refusal, name):
    assert "no int8 form" in refusal("export", members.get(name, folder / name), folder / "int8")


def test_the_shipped_pipeline_imports_only_the_factories():
    code = "import spacy, sys; spacy.load('el_greek_trf')('Ναι.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in modules if "trf.combination." in name or name == "lightgbm"] == [
        "spacy_greek_trf.combination.factories"
    ]
