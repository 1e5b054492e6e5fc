import csv
import gzip
import io
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from spacy_greek_trf.compressions import COMPRESSIONS
from spacy_greek_trf.corpus.readers import Reading, read
from spacy_greek_trf.corpus.records import PIECE, Problem

QUESTION, ANSWER = "Ήρθες, Νίκο;", "Ναι."
EXPECTED = [(QUESTION, {"id": "1"}), (ANSWER, {"id": "2"})]
JSONL = f'{{"id": "1", "text": "{QUESTION}"}}\n{{"id": "2", "text": "{ANSWER}"}}\n'
CSV = f'id,text\n1,"{QUESTION}"\n2,{ANSWER}\n'
CONLLU = "# sent_id = a\n1\tΝαι" + "\t_" * 8 + "\n\n"


def items(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return [
        str(item) if isinstance(item, Problem) else (item.text, item.fields)
        for item in read(Path(name), io.BytesIO(data), Reading(**options))
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "Ένα.\nΔύο.\n"), ("a.jsonl", JSONL), ("a.csv", CSV), ("a.conllu", CONLLU * 2)],
)
def test_every_format_reads_the_same_however_it_was_saved(name, text):
    clean = items(name, text)
    assert not any(isinstance(item, str) for item in clean)
    assert items(name.upper(), "\ufeff" + text.replace("\n", "\r\n")) == clean
    for encoding in ["cp1253", "utf-16"]:
        assert items(name, text.encode(encoding), encoding=encoding) == clean
    for extension, compression in COMPRESSIONS.items():
        assert items(name + extension, compression.compress(text.encode())) == clean


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        f'id;text\n1;"{QUESTION}"\n2;{ANSWER}\n',
        f'sep=;\nΆρθρα;\n;\nid;Text\n1;"{QUESTION}"\n;\n\n2;{ANSWER}',
        f"id\ttext\t\n1\t{QUESTION}\t\n2\t{ANSWER}\t\n",
        f'id, text\n1, "{QUESTION}"\nid, text\n2, {ANSWER}\n',
        f'"id","text"\n"1","{QUESTION}"\n"2","{ANSWER}"\n',
    ],
)
def test_a_spreadsheets_csv_reads_like_a_clean_one(text):
    assert items("a.csv", text) == EXPECTED


def test_a_single_column_keeps_its_commas_and_question_marks():
    assert items("a.csv", f'text\n{QUESTION}\n"{QUESTION}"\n') == [(QUESTION, {})] * 2


def test_columns_without_a_name_of_their_own_are_kept():
    fields = {"column_1": "0", "a": "x", "a_4": "y"}
    assert items("a.csv", ",a,text,a\n0,x,Ναι.,y\n") == [(ANSWER, fields)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text('α ,;"\n\t', max_size=8)), st.sampled_from(",;\t"))
def test_any_cell_survives_any_separator(texts, separator):
    # A cell whose last line looks like a row between tabs is reported instead.
    assume(separator != "\t" or not any(re.search("\n[^\t\n]+\t", text) for text in texts))
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert items("a.csv", file.getvalue()) == [(t, {"id": str(i)}) for i, t in enumerate(texts)]


def test_blank_lines_are_not_records():
    assert items("a.jsonl", "\n" + JSONL.replace("\n", "\n \n")) == EXPECTED
    assert items("a.conllu", "\n" + CONLLU.replace("\n", "\n\n") * 2) == items(
        "a.conllu", CONLLU * 2
    )
    assert items("a.txt", " Ένα.\n\nΔύο", sentence_per_line=True) == [("Ένα.", {}), ("Δύο", {})]


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("a.jsonl", '{"text": "Ναι', "not valid JSON"),
        ("a.jsonl", "[" * 100_000, "not valid JSON"),
        ("a.jsonl", '["Ναι"]', "one JSON object"),
        ("a.jsonl", '{"body": "Ναι"}', "no field 'text' among 'body': name one with --field"),
        ("a.jsonl", '{"text": null}', "must be a string"),
        ("a.jsonl", r'{"text": "\ud83d"}', "surrogate"),
        ("a.jsonl", '{"text": "Ναι"}'.encode("cp1253"), "--encoding"),
        ("a.csv", "3,Ναι, βέβαια", "the header has 2 columns and this row has 3"),
        ("a.csv", "3,Ναι\0", "NUL"),
        ("a.csv", "3", "this row has 1"),
        ("a.csv", '3,"Ναι', "quotation marks"),
        ("a.csv", "3,Ναι".encode("cp1253"), "cp1253"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_record_is_named_and_the_others_are_read(name, line, message):
    *before, last = (JSONL if name == "a.jsonl" else CSV).encode().splitlines()
    line = line.encode() if isinstance(line, str) else line
    first, problem, second = items(name, b"\n".join([*before, line, last]))
    assert [first, second] == EXPECTED
    assert problem.startswith(f"{name}, line {len(before) + 1}: ")
    assert message in problem


def test_text_loses_only_its_undecodable_line():
    data = "Ένα.\n".encode() + "Δύο.\n".encode("cp1253") + "Τρία.".encode()
    first, problem, last = read(Path("a.txt"), io.BytesIO(data), Reading())
    assert (first.text, problem.line, last.text, last.offset) == ("Ένα.\n", 2, "Τρία.", 10)


@pytest.mark.parametrize("encoding", ["cp1253", "utf-16"])
def test_a_file_in_another_encoding_gets_a_few_messages(encoding):
    problems = items("a.txt", "\n".join([QUESTION] * 1000).encode(encoding))
    assert len(problems) == 6
    assert "--encoding" in problems[0]
    assert problems[-1] == "a.txt, line 6: the same, for every record up to line 1000"


def test_a_csv_without_the_field_names_its_columns():
    assert items("a.csv", "id;κείμενο\n1;Ναι.\n") == [
        "a.csv, line 1: no field 'text' among 'id;κείμενο': name one with --field"
    ]
    assert items("a.csv", "id;Κείμενο\n2;Ναι.\n", field="κείμενο") == EXPECTED[1:]


def test_a_truncated_archive_gives_what_it_has_and_a_problem():
    *records, problem = items("a.jsonl.gz", gzip.compress(JSONL.encode() * 5000)[:-20])
    assert records[:2] == EXPECTED
    assert f"line {len(records) + 1}: cannot be read from here on" in problem


def test_an_endless_line_is_not_one_sentence():
    problem, record = items("a.txt", "α " * 2 * PIECE + "\nΝαι.", sentence_per_line=True)
    assert problem.startswith("a.txt, line 1: a line may have")
    assert record == (ANSWER, {})


def test_one_huge_line_is_read_in_flat_memory():
    stream = io.BytesIO("Μία ακόμη πρόταση. ".encode() * 500_000)
    tracemalloc.start()
    size = sum(len(record.text) for record in read(Path("a.txt"), stream, Reading()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size == 19 * 500_000
    assert peak < 30 * PIECE


def test_quotation_marks_between_tabs_may_be_text():
    texts = ['"Πάμε, είπε.', "Ήρθε.", 'Οθόνη 15"', '"Ναι" είπε.']
    table = "id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts))
    doubtful, *rest = items("a.tsv", table)
    assert doubtful.startswith("a.tsv, line 2: not valid CSV (a quoted cell runs into")
    assert rest == [(text, {"id": str(i)}) for i, text in enumerate(texts)][1:]
    assert items("a.tsv", 'id\ttext\n1\t"Ένα\nδύο"\n') == [("Ένα\nδύο", {"id": "1"})]


def test_a_header_may_be_in_capitals_and_hold_a_line_break():
    table = 'ΚΕΙΜΕΝΟ;"Ημέρα\nέκδοσης";id\nΝαι.;Τρίτη;1\n'
    fields = {"Ημέρα\nέκδοσης": "Τρίτη", "id": "1"}
    assert items("a.csv", table, field="κείμενο") == [("Ναι.", fields)]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.txt", ("Ναι.\r\n" * 99).encode("utf-16")), ("a.json", '{\n"text": "α"\n},\n' * 99)],
)
def test_a_file_of_the_wrong_kind_gets_few_messages(name, data):
    assert 0 < len(items(name, data)) < 10


@pytest.mark.parametrize(
    "title", ["text", "Text;", "Στήλη: ,text", "text;\nΜάιος 2024;\n;", "Εξαγωγή;text;Μάιος;2024"]
)
def test_a_title_that_has_the_field_is_not_the_header(title):
    assert items("a.csv", f'{title}\nid;text\n1;"{QUESTION}"\n2;{ANSWER}\n') == EXPECTED


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ("kind,text\ntext,Ναι.\ntext,Όχι.\n", ["Ναι.", "Όχι."]),
        (",text\n0,text\n1,Ναι.\n", ["text", "Ναι."]),
        ("text\nΝαι, text\nΌχι.\n", ["Ναι, text", "Όχι."]),
        ('id,text\n1,"α\nβ,text,γ,δ\nε,ζ,η,θ"\n', ["α\nβ,text,γ,δ\nε,ζ,η,θ"]),
    ],
)
def test_a_row_that_has_the_field_is_not_the_header(table, texts):
    assert [text for text, _ in items("a.csv", table)] == texts


@pytest.mark.parametrize("encoding", ["cp1253", "iso-8859-7"])
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.conllu"])
def test_a_file_that_is_marked_as_utf8_is_not_read_as_something_else(name, encoding):
    assert items(name, "\ufeffΝαι.\nΝαι.\n", encoding=encoding) == [
        f"{name}, line 1: starts with UTF-8's byte order mark: read it without --encoding"
    ]


def test_a_wrong_encoding_is_not_suggested_again():
    assert items("a.txt", "Ήρθε.", encoding="cp1253") == [
        "a.txt, line 1: not CP1253 text: name another with --encoding, or none for UTF-8"
    ]
