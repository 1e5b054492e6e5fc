import os
import pty
import resource
import signal
import sys
import termios
from pathlib import Path

import conllu
import pytest

from spacy_greek_trf.corpus import job
from spacy_greek_trf.corpus.shards import workspace


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding)


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture
def interrupted(annotate, corpus, monkeypatch):
    """A job for out.jsonl that stopped after two shards."""
    work = job._work

    def stop_at_third(task, shard):
        if shard.first == 3:
            raise KeyboardInterrupt
        return work(task, shard)

    with monkeypatch.context() as patch:
        patch.setattr(job, "_work", stop_at_third)
        assert annotate(corpus, "-o", "out.jsonl") == (130, "", "")


def test_standard_input_gives_what_a_file_gives(annotate, start):
    write("in.txt", "Πήγαμε στην Αθήνα.\n")
    output, errors = start().communicate(Path("in.txt").read_bytes())
    assert (0, output.decode(), errors.decode()) == annotate("in.txt")


def test_a_folder_is_read_in_order_and_its_records_name_their_files(annotate):
    for name in ["in/b.txt", "in/a.TXT", "in/.hidden.txt", "in/photo.jpg", "in/z/c.txt"]:
        write(name, "Ναι.")
    run = annotate("in", "--format", "jsonl")
    assert [row["file"] for row in run.rows] == ["in/a.TXT", "in/b.txt", "in/z/c.txt"]
    assert run.status == 0
    assert "in/photo.jpg" in run.errors


def test_each_line_can_be_one_sentence(annotate):
    lines = ["Ήρθε νωρίς. Έφυγε αργά.", "χωρίς τελεία", "και άλλη"]
    write("in.txt", "\n".join(lines))
    write("in.csv", 'text\n"' + "\n".join(lines) + '"\n')
    for name in ["in.txt", "in.csv"]:
        sentences = conllu.parse(annotate(name, "--sentence-per-line").output)
        assert [sentence.metadata["text"] for sentence in sentences] == lines


def test_a_sentence_past_the_pipelines_limit_is_a_bad_record(annotate):
    write("in.txt", "Ναι.\n" + "λέξη " * 5000 + "\nΌχι.\n")
    status, output, errors = annotate("in.txt", "--sentence-per-line")
    assert (status, len(conllu.parse(output))) == (1, 2)
    assert errors.startswith("el-greek-trf: in.txt, line 2: ")


def test_a_disabled_pipe_leaves_its_columns_empty(annotate):
    write("in.txt", "Η Μαρία μένει στην Αθήνα.")
    (row,) = annotate("in.txt", "--disable", "ner,parser", "--format", "jsonl").rows
    assert row["ents"] == []
    assert all(token["pos"] and not token["dep"] for token in row["tokens"])


def test_a_bad_record_is_named_and_the_others_are_written(annotate):
    write("in.jsonl", '{"text": "Ναι."}\n{"text":\n{"text": "Όχι."}\n')
    status, output, errors = annotate("in.jsonl", "-o", "out.conllu")
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert "in.jsonl, line 2: " in errors
    assert Path("out.conllu").read_text("utf-8").count("# newdoc") == 2


def test_the_wrong_encoding_writes_nothing_and_the_right_one_reads_it(annotate):
    write("in.txt", "Καλημέρα σας.", "cp1253")
    status, _, errors = annotate("in.txt", "-o", "out.conllu")
    assert (status, names()) == (1, ["in.txt"])
    assert all(part in errors for part in ["in.txt, line 1", "--encoding", "cp1253"])
    assert "\tΚαλημέρα\t" in annotate("in.txt", "--encoding", "cp1253").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.txt -o out.conllu", "missing.txt: No such file"),
        ("in.docx -o out.conllu", "save it as text"),
        ("in.txt -o in.txt", "is also an input"),
        (". -o link.txt", "is also an input"),
        ("in.txt -o nowhere/out.conllu", "there is no folder nowhere"),
        ("in.txt -o out.xlsx", "--format"),
        ("in.txt -o out.parquet.gz", "compressed already"),
        ("in.txt -o .", "is a folder"),
        ("in.txt -o out.conllu --encoding greeklish", "unknown encoding"),
        ("in.txt -o out.conllu --model nowhere", "neither an installed spaCy pipeline"),
        ("in.txt -o out.conllu --disable nerr", "cannot disable 'nerr'"),
        ("in.txt -o out.conllu --disable tok2vec", "tok2vec"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing_behind(annotate, arguments, message):
    write("in.txt", "Ναι.")
    Path("link.txt").symlink_to("in.txt")
    status, output, errors = annotate(*arguments.split())
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert message in errors
    assert (names(), Path("in.txt").read_text("utf-8")) == (["in.txt", "link.txt"], "Ναι.")


def test_output_cannot_be_appended_to_an_input(annotate, start):
    write("in.txt", "Ναι.")
    with Path("in.txt").open("ab") as file:
        assert b"is also an input" in start("in.txt", stdout=file).communicate()[1]


def test_a_missing_extra_is_named(annotate, monkeypatch):
    write("in.txt", "Ναι.")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "[parquet]" in annotate("in.txt", "-o", "out.parquet").errors


@pytest.mark.parametrize("output", ["out.parquet", "out.spacy"])
def test_two_jobs_give_the_bytes_of_one(annotate, corpus, output):
    assert annotate(corpus, "-o", output).status == 0
    assert annotate(corpus, "-o", f"two-{output}", "--jobs", 2).status == 0
    assert Path(f"two-{output}").read_bytes() == Path(output).read_bytes()


def test_a_killed_job_resumes_to_the_same_bytes(annotate, start, corpus, wait_for_shard):
    process = start(corpus, "-o", "out.jsonl.gz", "--jobs", 2)
    wait_for_shard("out.jsonl.gz")
    process.kill()
    process.communicate(timeout=60)  # the pipes stay open for as long as any worker lives
    assert names() == ["corpus.jsonl", "out.jsonl.gz.partial"]
    status, _, errors = annotate(corpus, "-o", "out.jsonl.gz")
    assert status == 0
    assert "resuming" in errors
    assert names() == ["corpus.jsonl", "out.jsonl.gz"]
    annotate(corpus, "-o", "unbroken.jsonl.gz")
    assert Path("out.jsonl.gz").read_bytes() == Path("unbroken.jsonl.gz").read_bytes()


@pytest.mark.parametrize("room", [1000, 2**20], ids=["for a shard", "for the output"])
def test_a_job_resumes_after_a_full_disk(annotate, corpus, room):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        status = annotate(corpus, "-o", "out.jsonl").status
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert status == 1
    assert set(names()) <= {"corpus.jsonl", "out.jsonl.partial"}
    assert annotate(corpus, "-o", "out.jsonl").status == 0
    assert Path("out.jsonl").read_text("utf-8") == annotate(corpus, "--format", "jsonl").output


def test_a_changed_job_is_refused_by_name(annotate, corpus, interrupted, nlp):
    assert "--disable)" in annotate(corpus, "-o", "out.jsonl", "--disable", "ner").errors
    nlp.to_disk("other")
    assert "the model)" in annotate(corpus, "-o", "out.jsonl", "--model", "other").errors
    corpus.write_bytes(corpus.read_bytes().replace(b'"id": 7', b'"id": 8'))
    assert "the inputs' contents)" in annotate(corpus, "-o", "out.jsonl").errors
    assert not Path("out.jsonl").exists()


def test_two_runs_cannot_share_an_output(annotate, corpus):
    with workspace(Path("out.jsonl.partial")):
        assert "another run is using" in annotate(corpus, "-o", "out.jsonl").errors


def test_a_users_folder_is_not_taken_for_shards(annotate, corpus):
    write("out.jsonl.partial/2024.txt", "Σημειώσεις")
    assert "move it away" in annotate(corpus, "-o", "out.jsonl").errors
    assert Path("out.jsonl.partial/2024.txt").exists()


def test_ctrl_c_ends_every_process_quietly(start, corpus, wait_for_shard):
    def heed_interrupts():  # a shell's background job, such as this run may be, ignores them
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start(corpus, "-o", "out.jsonl", "--jobs", 2, preexec_fn=heed_interrupts)
    wait_for_shard("out.jsonl")
    os.killpg(process.pid, signal.SIGINT)
    assert (*process.communicate(timeout=60), process.returncode) == (b"", b"", 130)


def test_a_closed_pipe_ends_it_quietly(start, corpus):
    process = start(corpus)
    assert process.stdout.readline().startswith(b"# newdoc")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_terminal_gets_a_progress_bar_and_the_output_does_not(annotate, monkeypatch):
    write("in.txt", "Ναι.")
    expected = annotate("in.txt")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with os.fdopen(terminal, "w", encoding="utf-8") as stderr, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stderr)
        assert annotate("in.txt") == expected
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    assert all(part in shown for part in ["100%", "words/s", "left"])


def test_linked_folders_are_read_once(annotate, tmp_path):
    for name in "articles", "elsewhere":
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(name)
    (tmp_path / "articles" / "2024").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "back").symlink_to(tmp_path / "articles")
    run = annotate("articles", "--format", "jsonl")
    assert [row["text"] for row in run.rows] == ["articles", "elsewhere"]


def test_a_field_is_not_ignored(annotate, tmp_path):
    (tmp_path / "dump").write_text('{"body": "Ναι."}', encoding="utf-8")
    run = annotate("dump", "--field", "body")
    assert (run.status, run.output) == (1, "") and "--input-format" in run.errors


def test_a_file_whose_first_line_is_bad_starts_a_document(annotate, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xff\n" + "Ναι.\n".encode() + b"\xff\n" + "Όχι.".encode())
    output = annotate("a.txt").output
    assert output.startswith("# newdoc") and output.count("# newdoc") == 1
