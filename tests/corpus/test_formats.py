import json
from pathlib import Path

import conllu
import pyarrow.parquet as pq
import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_greek_trf.compressions import COMPRESSIONS
from spacy_greek_trf.corpus import models, outputs, records
from spacy_greek_trf.corpus.formats import docbin

TEXTS = [
    "Η Μαρία Παπαδοπούλου μένει στη Θεσσαλονίκη. Θα πάει στην Ιταλία;",
    "",
    '  Είπε "ναι" \\ 😀\u2028και\tέφυγε.\n\nΕλλάδα',
    "Αθήνα",
]
TREEBANK = """\
# newdoc id = ταξίδι
# sent_id = ταξίδι-7
# text = Πήγα στην Αθήνα. Έμεινα στο κέντρο
# ένα σχόλιο
1	Πήγα	_	_	_	_	_	_	_	Gloss=went
2-3	στην	_	_	_	_	_	_	_	_
2	σ	_	_	_	_	_	_	_	_
3	την	_	_	_	_	_	_	_	_
4	Αθήνα.	_	_	_	_	_	_	_	_
5	Έμεινα	_	_	_	_	_	_	_	_
6	στο	_	_	_	_	_	_	_	_
7	κέντρο	_	_	_	_	_	_	_	_

"""


def write_jsonl(rows):
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture(autouse=True)
def small_shards(annotate, monkeypatch):
    monkeypatch.setattr(records, "PIECE", 150)
    write_jsonl({"id": number, "text": text} for number, text in enumerate(TEXTS))


def analysis(doc):
    tokens = [(t.text, t.idx, t.pos_, str(t.morph), t.lemma_, t.dep_, t.head.i) for t in doc]
    entities = [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]
    return doc.text, tokens, entities


def test_jsonl_is_what_spacy_would_write(annotate, nlp):
    rows = annotate("in.jsonl", "--format", "jsonl").rows
    assert [row["id"] for row in rows] == [0, 1, 2, 3]
    assert rows[0]["ents"]
    for row, doc in zip(rows, nlp.pipe(TEXTS), strict=True):
        assert analysis(Doc(nlp.vocab).from_json(row)) == analysis(doc)
        assert row["sents"] == doc.to_json().get("sents", [])
        assert [row["text"][t["start"] : t["end"]] for t in row["tokens"]] == [t.text for t in doc]


def test_parquet_has_the_rows_of_jsonl(annotate):
    assert annotate("in.jsonl", "-o", "out.parquet").status == 0
    assert pq.read_table("out.parquet").to_pylist() == annotate("in.jsonl", "--format=jsonl").rows


def test_parquet_columns_hold_the_fields_of_every_shard(annotate):
    first = {"n": 1, "mixed": 1, "tags": ["α"], "nested": {"α": 1}}
    last = {"n": 2.5, "mixed": "ένα", "late": True}
    write_jsonl(row | {"text": TEXTS[0]} for row in [first, last])
    annotate("in.jsonl", "-o", "out.parquet")
    assert pq.read_table("out.parquet", columns=[*first, "late"]).to_pydict() == {
        "n": [1, 2.5],
        "mixed": ["1", "ένα"],
        "tags": [["α"], None],
        "nested": ['{"α": 1}', None],
        "late": [None, True],
    }


@pytest.mark.parametrize(("output", "files"), [("out.spacy", 1), ("out.spacy/", 2)])
def test_docbins_open_in_spacy_with_an_empty_vocabulary(annotate, nlp, monkeypatch, output, files):
    monkeypatch.setattr(outputs, "_SHARDS_PER_DOCBIN", 2)
    assert annotate("in.jsonl", "-o", output).status == 0
    paths = sorted(path for path in Path().rglob("*.spacy") if path.is_file())
    docs = [doc for path in paths for doc in DocBin().from_disk(path).get_docs(Vocab())]
    assert len(paths) == files
    assert list(map(analysis, docs)) == list(map(analysis, nlp.pipe(TEXTS)))
    assert [doc.user_data for doc in docs] == [{"id": number} for number in range(4)]


def test_an_overfull_docbin_is_refused_and_its_shards_serve_a_folder(annotate, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(docbin, "_LARGEST", 100)
        assert "folder of DocBins" in annotate("in.jsonl", "-o", "out.spacy").errors
    assert "resuming" in annotate("in.jsonl", "-o", "out.spacy/").errors
    assert len(DocBin().from_disk("out.spacy/000000.spacy")) == len(TEXTS)


def test_conllu_has_ranges_entities_fields_and_distinct_ids(annotate):
    write_jsonl([{"title": "Δύο\nγραμμές", "text": TEXTS[0]}] * 3)
    output = annotate("in.jsonl").output
    sentences = conllu.parse(output)
    assert len({sentence.metadata["sent_id"] for sentence in sentences}) == len(sentences) >= 3
    assert sentences[0].metadata["meta::title"] == "Δύο γραμμές"
    assert "5-6\tστη\t" in output
    assert "NER=B-" in output


def test_conllu_input_keeps_its_words_comments_and_ids(annotate):
    Path("in.conllu").write_text(TREEBANK, "utf-8")
    output = annotate("in.conllu").output
    assert [line.split("\t")[:2] for line in output.split("\n")] == [
        line.split("\t")[:2] for line in TREEBANK.split("\n")
    ]
    (sentence,) = conllu.parse(output)
    assert [word["head"] for word in sentence].count(0) == 1
    assert sentence[0]["misc"]["Gloss"] == "went"
    (row,) = annotate("in.conllu", "--format", "jsonl").rows
    assert (row["sent_id"], len(row["sents"])) == ("ταξίδι-7", 1)


def test_a_malformed_conllu_sentence_is_named_and_the_others_are_written(annotate):
    Path("in.conllu").write_text(TREEBANK + "# a\n1\tΝαι\n\n" + TREEBANK, "utf-8")
    status, output, errors = annotate("in.conllu")
    assert (status, len(conllu.parse(output))) == (1, 2)
    assert errors.startswith("el-greek-trf: in.conllu, line 15: CoNLL-U has 10 columns")


def test_a_field_named_like_an_annotation_is_kept(annotate):
    write_jsonl([{"body": "Ναι.", "text": "τίτλος", "tokens": 2}])
    (row,) = annotate("in.jsonl", "--field", "body", "--format", "jsonl").rows
    assert (row["text"], row["input_text"], row["input_tokens"]) == ("Ναι.", "τίτλος", 2)


def test_a_record_that_cannot_be_stored_is_named(annotate):
    write_jsonl([{"text": "Ναι."}, {"text": "Όχι.", "id": 10**30}])
    status, _, errors = annotate("in.jsonl", "-o", "out.spacy")
    assert (status, len(DocBin().from_disk("out.spacy"))) == (1, 1)
    assert "in.jsonl, line 2: " in errors


def test_a_long_text_becomes_rows_with_offsets(annotate):
    text = "Το τρένο έφτασε στην ώρα του. " * 20
    write_jsonl([{"id": 1, "text": text}])
    rows = annotate("in.jsonl", "--format", "jsonl").rows
    assert len(rows) > 1
    assert "".join(row["text"] for row in rows) == text
    assert all(
        row["id"] == 1 and text.startswith(row["text"], row.get("offset", 0)) for row in rows
    )
    assert annotate("in.jsonl").output.count("# newdoc") == 1


@pytest.mark.parametrize("extension", COMPRESSIONS)
def test_output_is_compressed_as_its_name_says(annotate, extension):
    annotate("in.jsonl", "-o", f"out.conllu{extension}")
    with Path(f"out.conllu{extension}").open("rb") as file:
        assert COMPRESSIONS[extension].open(file).read().decode() == annotate("in.jsonl").output


def test_empty_input_gives_files_that_open(annotate):
    write_jsonl([])
    assert [annotate("in.jsonl", "-o", name).status for name in ["o.spacy", "o.parquet"]] == [0, 0]
    assert len(DocBin().from_disk("o.spacy")) == pq.read_table("o.parquet").num_rows == 0


@pytest.mark.parametrize("format", ["conllu", "jsonl"])
def test_a_full_vocabulary_stops_growing_and_changes_nothing(annotate, monkeypatch, format):
    write_jsonl([{"text": f"Οι καινοφανέστατοι {format}οειδείς ήρθαν στη Λάρισα."}] * 3)
    vocab = models.load_pipeline(models.DEFAULT_MODEL, ()).vocab
    with monkeypatch.context() as patch:
        patch.setattr(models, "_COMMON_WORDS", -1)
        output = annotate("in.jsonl", "--format", format).output
    assert f"{format}οειδείς" not in vocab.strings
    assert annotate("in.jsonl", "--format", format).output == output


def test_a_conllu_sentence_is_parsed_as_it_would_be_alone(annotate):
    def block(*forms):
        return "".join(f"{i}\t{form}" + "\t_" * 8 + "\n" for i, form in enumerate(forms, 1)) + "\n"

    blocks = [block("Ήρθε", "ο", "Νίκος"), block("\u200b", "Γελά", "."), block("\u200b"), TREEBANK]
    outputs = []
    for text in [*blocks, "".join(blocks)]:
        Path("in.conllu").write_text(text, "utf-8")
        outputs.append(annotate("in.conllu").output)
    assert outputs[-1] == "".join(outputs[:-1]) != ""
