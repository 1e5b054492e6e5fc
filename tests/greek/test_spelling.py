import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_greek_trf.greek.cache import SpellingCache
from spacy_greek_trf.greek.spelling import clean, clean_words, fold


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (unicodedata.normalize("NFD", "ευρωπαϊκά Μαΐου Ένωση"), "ευρωπαϊκά Μαΐου Ένωση"),
        ("κ\u1f79σμος \u1fc9λα", "κόσμος Έλα"),
        ("Ὁ ἥλιος τῆς αὐγῆς θὰ βγεῖ γιὰ ὅλους", "Ο ήλιος της αυγής θα βγει για όλους"),
        ("ποῦ ποὺ πῶς πὼς ἢ ἡ ᾠδὴ", "πού που πώς πως ή η ωδή"),
        ("\u2206ρό\u00b5ος \u2126κεανός", "Δρόμος Ωκεανός"),
        ("κaλός λόγoς Eλλάδα Μicrosoft", "καλός λόγος Ελλάδα Microsoft"),
        ("προ\xadσφορά λέ\u200bξη \ufeffναι", "προσφορά λέξη ναι"),
        ("απ’ σ΄ ν᾽ ’χω", "απ' σ' ν' 'χω"),
        ("΄Αρθρο 'Ενωση ᾿Αθήνα", "Άρθρο Ένωση Αθήνα"),
        ("\u037e \u0387 “ ” – …", '; · " " - ...'),
        ("λόγοσ ϐιϐλίο", "λόγος βιβλίο"),
        ("O δρόμος . H Deutsche Bank είπε ?", "Ο δρόμος . Η Deutsche Bank είπε ;"),
        ("το 21o έτος", "το 21ο έτος"),
    ],
)
def test_odd_spellings_are_cleaned(written, expected):
    assert clean_words(written.split()) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "To be or not to be ?",
        "O amor é o fogo , 1o",
        "Az öreg tűzoltó",
        "το άλμπουμ Back To Black βγήκε",
        "το laptop και το e-mail του κράτους-μέλους",
        "ο πατέρας μού είπε πού και πώς ή ό,τι",
        "ο συνάδελφός του ήπιε τσάι",
    ],
)
def test_clean_and_foreign_words_stay(text):
    assert clean_words(text.split()) == text.split()


def test_a_hyphen_at_the_end_of_a_line_stays_only_in_compounds():
    broken = ["προ-\nτάσεις", "κράτη-\r\nμέλη", "2011-\n2012"]
    assert clean_words(broken) == ["προτάσεις", "κράτη-μέλη", "2011-2012"]


def test_folding_drops_case_accents_and_final_sigma():
    assert {fold(word) for word in ["ΜΑΪΟΣ", "Μάιος", "μαιος"]} == {"μαιοσ"}


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.text(min_size=1) | st.text("αΆὖς'΄\u0301\u200bOo-\n", min_size=1)))
def test_every_token_has_a_spelling_that_folds_to_its_own_length(tokens):
    words = clean_words(tokens)
    assert len(words) == len(tokens)
    assert all(0 < len(word) == len(fold(word)) for word in words)


def test_the_cache_is_bounded():
    cache = SpellingCache(len)
    assert cache["α" * 1000] == 1000
    assert not cache
    assert sum(cache[str(number)] > 0 for number in range(120_000)) > 2 * len(cache)


def test_a_pile_of_accents_is_cut_short():
    assert clean("α" + "\u0323\u0301" * 50_000) == "α"


@pytest.mark.parametrize(
    "word", ["ΚΡΑΤΗ-ΜΕΛΗ", "ΧΩΡΩΝ-ΜΕΛΩΝ", "κρατους-μελους", "ΑΠΟΦΑΣΗ-ΠΛΑΙΣΙΟ", "ΣΙΓΑ-ΣΙΓΑ"]
)
def test_a_compound_without_accents_keeps_its_hyphen(word):
    assert clean(word.replace("-", "-\n")) == word


@pytest.mark.parametrize("word", ["ΠΡΟ-ΤΑΣΕΙΣ", "ΠΕΝΤΑ-ΜΕΛΟΥΣ", "ΑΝΤΙ-ΚΛΕΙΔΙ", "ΠΟΛΥ-ΜΕΛΗ"])
def test_a_broken_word_in_capitals_is_mended(word):
    assert clean(word.replace("-", "-\n")) == word.replace("-", "")
