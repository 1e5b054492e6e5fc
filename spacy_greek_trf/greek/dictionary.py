"""Reads a dictionary of Greek forms, and brings it to the conventions of UD_Greek-GDT."""

import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..decoding.edits import letters
from ..decoding.lexicon import Entry
from ..errors import InputError
from . import inflection
from .spelling import clean

# Wiktionary's parts of speech. Its articles are left out: their rows mix every pronoun in.
_TAGS = {
    "noun": ["NOUN"],
    "name": ["PROPN"],
    "adj": ["ADJ"],
    "verb": ["VERB"],
    "adv": ["ADV"],
    "num": ["NUM"],
    "pron": ["PRON", "DET"],
    "det": ["PRON", "DET"],
    "prep": ["ADP"],
    "conj": ["SCONJ", "CCONJ"],
    "particle": ["PART"],
    "intj": ["INTJ"],
}
_CONTRACTED = re.compile("(.*[αεηιουω].*)άω")  # μιλάω, but not σπάω
_PARTICIPLE = re.compile(".*μ[έε]νος")
_ADVERB_DEGREE = re.compile("τ[εα][ρτ]α$")

_Words = dict[str, set[str]]  # the forms of each lemma


def read_dictionary(path: Path) -> set[Entry]:
    """Reads rows of form, lemma and Wiktionary's part of speech, separated by tabs."""
    words = _read_words(path)
    entries = set(_verbs(words.pop("verb", {})))
    for part_of_speech, lemmas in words.items():
        paradigms = {lemma: _inflected(lemma, lemmas[lemma], part_of_speech) for lemma in lemmas}
        inflected = {form for lemma, forms in paradigms.items() for form in forms - {lemma}}
        for tag in _TAGS.get(part_of_speech, ()):
            for lemma, forms in paradigms.items():
                # An inflected form may have a headword of its own, with no table.
                if len(forms) > 1 or lemma not in inflected:
                    entries.update(Entry(form, lemma, tag) for form in forms)
    irregular = {*_comparatives(), *_function_words()}
    settled = {(form, tag) for form, _, tag in irregular}
    return {entry for entry in entries if (entry.form, entry.tag) not in settled} | irregular


def _function_words() -> set[Entry]:
    return {
        Entry(form, lemma, tag)
        for tags, paradigms in inflection.FUNCTION_WORDS.items()
        for lemma, forms in paradigms.items()
        for form in forms.split()
        for tag in tags.split()
    }


def read_rows(path: Path) -> list[list[str]]:
    """The three fields of each row of a lexicon, in any language."""
    rows = []
    try:
        data = path.read_bytes()
        text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")
    except (OSError, lzma.LZMAError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: cannot read it as a UTF-8 lexicon ({error})") from error
    for number, line in enumerate(text.splitlines(), 1):
        if fields := line.split():
            if len(fields) != 3:
                raise InputError(
                    f"{path}, line {number}: expected a form, a lemma and a part of speech,"
                    " each one word, separated by tabs"
                )
            is_quoted = all(len(field) > 2 and field[0] == field[-1] == '"' for field in fields)
            rows.append(
                [field[1:-1].replace('""', '"') for field in fields] if is_quoted else fields
            )
    if not rows:
        raise InputError(f"{path} is empty: expected rows of form, lemma and part of speech")
    return rows


def _read_words(path: Path) -> dict[str, _Words]:
    words: dict[str, _Words] = defaultdict(lambda: defaultdict(set))
    for form, lemma, part_of_speech in read_rows(path):
        if "'" not in form:  # elided forms are traced to the full ones
            words[part_of_speech.lower()][clean(lemma)].add(clean(form))
    if _TAGS.keys().isdisjoint(words):
        raise InputError(f"{path}: no row has one of the parts of speech {', '.join(_TAGS)}")
    return words


def _inflected(lemma: str, forms: set[str], part_of_speech: str) -> set[str]:
    """Leaves out the variants, diminutives and feminines that are listed among a word's forms."""
    base = letters(lemma)
    if part_of_speech == "adv":
        return {lemma, *filter(_ADVERB_DEGREE.search, forms)}
    if part_of_speech == "pron" and base.endswith("δηποτε"):
        return forms
    is_noun = part_of_speech in ("noun", "name")
    paradigms = inflection.NOUN_ENDINGS if is_noun else inflection.ADJECTIVE_ENDINGS
    possible = {
        base.removesuffix(ending) + other
        for ending, others in paradigms.items()
        if base.endswith(ending)
        for other in others
    }
    return {lemma} | {form for form in forms if letters(form) in possible}


def _verbs(verbs: _Words) -> Iterator[Entry]:
    """Every form goes to the active verb if there is one, and participles to their verb."""
    active_of = {
        form: lemma
        for lemma in sorted(verbs)
        if lemma.endswith(("ω", "ώ"))
        for form in verbs[lemma]
        if form.endswith("μαι")
    }
    for lemma in sorted(verbs):
        if lemma.endswith("μαι"):  # a passive's table may list the active forms instead
            for form in sorted(verbs[lemma]):
                if form.endswith(("ω", "ώ")) and form in verbs:
                    active_of.setdefault(lemma, form)
    for lemma in inflection.DEPONENTS:
        active_of.pop(lemma, None)
        yield Entry(lemma, lemma, "VERB")
    for listed, forms in verbs.items():
        if listed.endswith("ος"):
            yield from (Entry(form, listed, "ADJ") for form in _inflected(listed, forms, "adj"))
            continue
        if not listed.endswith(("ω", "ώ", "μαι")) and len(forms) == 1:
            continue  # an impersonal use, such as μπορεί
        lemma = _CONTRACTED.sub(r"\1ώ", active_of.get(listed, listed))
        lemma = inflection.VERB_VARIANTS.get(lemma, lemma)
        for form in forms:
            if not _PARTICIPLE.fullmatch(form):
                yield Entry(form, lemma, "VERB")
            elif form.endswith("μένος") and letters(form[0]) == letters(lemma[0]):
                for ending in inflection.PARTICIPLE_ENDINGS:
                    yield Entry(form.removesuffix("ος") + ending, lemma, "VERB")


def _comparatives() -> Iterator[Entry]:
    for stem, (adjective, adverb) in inflection.COMPARATIVES.items():
        for ending in inflection.PARTICIPLE_ENDINGS:
            yield Entry(stem + ending, adjective, "ADJ")
        yield from (Entry(stem + ending, adverb, "ADV") for ending in "αο")
