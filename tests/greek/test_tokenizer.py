import pickle
import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_greek_trf.errors import InputError

CONFIG = {"nlp": {"tokenizer": {"@tokenizers": "spacy-greek-trf.Tokenizer.v1"}}}
blank = spacy.blank("el", config=CONFIG)

# A bar stands where a token ends with no space after it.
TEXTS = [
    "Τι|\u037e Ναι|\u0387 όχι|· ίσως|;|Ποιος|.|Αυτός|,|εκείνος",
    "απ' το απ’|τον σ΄ ένα δώσ' μου Γι᾽ αυτό",
    "το 'χω θα ’ναι το|'πε μου ‘φερε το '80 στο 44' ΄Αρθρο 'Ενωση",
    "το '|καλό σπίτι|' και το ‘|ναι|’ του Ο'Νιλ της Moody's",
    "ό,τι Ό,τι Ο,ΤΙ ό,τιδήποτε αυτό|,|τι",
    "ο κ. Νίκος π.χ. 5 εκατ. το 330 μ.Χ. κ.λπ. κ.ά. στην Ε.Ε. ΠΑ.ΣΟ.Κ. ΕΛ.ΑΣ κ.|Παπάς",
    "ο Καθηγ. Νικολάου και ο Παναγ. Δήμου|, οικονομ. σύμβουλος",
    "στο ΔΝΤ|. Μετά στον ΕΟΤ|. Πολλοί έβαλαν γκολ|. Ο Μπλερ|. Τέλος|.",
    "1.250,50|€ 15% 3/4/2021 25.3.1821|. 14:30 21ος ν.|4412/2016 10|μ.μ. -5 (|2011–2012|)",
    "1. Ένα|. 2. Δύο|: α|) τρία|. ιβ. Κατά την παρ. 4|. Το άρθρο 5|. Τέλος",
    "κράτη-μέλη 25χρονος ΑΚΕ/ΕΕ 1_Μαΐου_1945 -|όπως είπε|- ναι|—|όχι",
    "(|https://el.wikipedia.org/wiki/Α_(β)|)|, www.example.org/a?b=1&c|. in.gr|, a.b@example.org|.",
    "@dokimi_news #καλοκαίρι|! ναι|👩🏽‍🚀|🇬🇷|🇨🇾 ❤️ 1️⃣ :) (|γιατί|;|)",
    "νίκησε|&nbsp;|2-0 &laquo;|ναι|&#187; Α &amp; Β R&D|;",
    "χαλασε το ιντερνετ|. θα παω στο μπαρ|. 3 φίλοι του Άλεξ|. Ο Αλέξ. Νικολάου",
    "www.in.gr|,|είναι εδώ https://in.gr/a|.|Μετά https://el.wikipedia.org/wiki/Α.Β,γ",
    "3.000 γεν|. Ακολούθησε το γεν|. Η αξία 5 δισ. γεν|. Πολλά|, δύο εκατομμύρια γεν|. Τέλος",
    "ο γεν. γραμματέας|, το 1990 Γεν. Διευθυντής και γεν. Πρόξενος (|γεν. 1982|) σε γεν|.",
    "ξέχασα το πιν|. Θα τα πούμε τετ α τετ|. Ο πίν. 3 της Τετ. 5 Μαΐου",
    "Ε|...|ναι|… «|όχι|»|!|!",
]


def words(text):
    return [token.text for token in blank(text)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("marked", TEXTS)
def test_tokens(marked, form):
    marked = marked if form == "NFC" else unicodedata.normalize(form, marked)
    assert words(marked.replace("|", "")) == marked.replace("|", " ").split(" ")


def test_invisible_characters_are_whitespace_except_inside_a_word():
    doc = blank("\ufeffΗ τροπο\xadλογία.\u200b 40\xa0ευρώ")
    assert [token.text for token in doc if not token.is_space] == [
        "Η", "τροπο\xadλογία", ".", "40", "ευρώ",
    ]  # fmt: skip


def test_a_word_broken_over_two_lines_is_one_token():
    assert words("οι προ-\r\nτάσεις -είπε-\nμένουν") == [
        "οι", "προ-\r\nτάσεις", "-", "είπε", "-", "\n", "μένουν",
    ]  # fmt: skip


def test_a_wrapped_number_is_no_list_mark():
    assert words("το άρθρο\n5. Μετά")[3:5] == ["5", "."]


def test_half_a_surrogate_pair_becomes_the_replacement_character():
    assert blank("α\ud83d β").text == "α\ufffd β"


@settings(derandomize=True, max_examples=200)
@given(st.text("ab \n\t\xa0"))
def test_whitespace_is_divided_as_spacy_does(text):
    stock = spacy.tokenizer.Tokenizer(blank.vocab)
    assert [t.text_with_ws for t in blank(text)] == [t.text_with_ws for t in stock(text)]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text() | st.text("αΑκσ1.,'’΄-\xad\u0301\u200d\ufe0f😀 \n@#/:w"))
def test_the_text_is_kept(text):
    assert blank(text).text == text


def test_copies_of_a_pipeline_keep_the_tokenizer_and_its_attributes(tmp_path):
    blank.to_disk(tmp_path)
    from_bytes = spacy.blank("el", config=CONFIG).from_bytes(blank.to_bytes())
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(blank)), from_bytes:
        assert [token.norm_ for token in copy("Ό,τι ΘΕΣ;")] == ["ο,τι", "θες", ";"]
        assert copy.vocab.get_noun_chunks is blank.vocab.get_noun_chunks


def test_special_cases_are_applied_and_saved(tmp_path):
    nlp = spacy.blank("el", config=CONFIG)
    nlp("Πριν")
    nlp.tokenizer.add_special_case("C++", [{"ORTH": "C++"}])
    nlp.tokenizer.add_special_case("πάμεκει", [{"ORTH": "πάμε"}, {"ORTH": "κει", "NORM": "εκει"}])
    nlp.to_disk(tmp_path)
    for copy in nlp, spacy.load(tmp_path):
        doc = copy("(C++) πάμεκει πάμεκειπέρα")
        assert [token.norm_ for token in doc] == ["(", "c++", ")", "παμε", "εκει", "παμεκειπερα"]
    with pytest.raises(ValueError, match="add up"):
        nlp.tokenizer.add_special_case("στο", [{"ORTH": "σε"}, {"ORTH": "το"}])


def test_a_memory_zone_leaves_no_strings_behind():
    before = len(blank.vocab.strings)
    for _ in range(2):
        with blank.memory_zone():
            assert blank("Ανεπανάληπτος ιπποπόταμος")[0].norm_ == "ανεπαναληπτος"
    assert len(blank.vocab.strings) == before


@pytest.mark.parametrize("setting", ["infix_finditer", "suffix_search", "token_match", "rules"])
def test_a_setting_of_the_stock_tokenizer_is_refused(setting):
    with pytest.raises(InputError, match=f"no {setting}: use add_special_case"):
        setattr(blank.tokenizer, setting, None)
