import re

import pytest

from spacy_greek_trf.errors import InputError
from spacy_greek_trf.layers.analyses import Analyses, read_analyses

ROWS = "várnak\tvár\tNOUN|Case=Dat\nvárnak\tvár\tVERB\nPéternek\tPéter\tPROPN|Case=Dat\n"


def read(tmp_path, text):
    (tmp_path / "lexicon.tsv").write_bytes(text.encode())
    return read_analyses(tmp_path / "lexicon.tsv")


def test_a_form_has_the_parts_of_all_its_analyses_however_the_file_was_saved(tmp_path):
    expected = {"várnak": "Case=Dat|NOUN|VERB", "péternek": "Case=Dat|PROPN"}
    assert read(tmp_path, ROWS) == expected
    assert read(tmp_path, "\ufeff" + ROWS.replace("\n", "\r\n\r\n")) == expected
    assert read(tmp_path, re.sub(r"\S+", r'"\g<0>"', ROWS)) == expected
    assert read(tmp_path, ROWS.replace("á", "a\u0301")) == expected


def test_words_share_the_rows_of_the_parts_that_they_share(tmp_path):
    slots = Analyses(read(tmp_path, ROWS)).slots
    assert slots("Várnak") == slots("várnak")
    assert len(set(slots("várnak")) & set(slots("Péternek")) - {0}) == 1
    assert set(slots("ismeretlen")) & set(slots("várnak") + slots("Péternek")) == {0}
    assert any(slots("ismeretlen"))


def test_no_part_of_a_very_ambiguous_form_is_dropped():
    analyses = Analyses({"a": "|".join(map(str, range(40))), "b": "0"})
    assert len(set(analyses.slots("a"))) == 40 == len(analyses.slots("b"))


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), (ROWS + "a\tb\n", "line 4")])
def test_a_faulty_lexicon_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)
