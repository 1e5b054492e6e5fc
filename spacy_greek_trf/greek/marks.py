"""Decides which full stops, apostrophes and hyphens belong to the word beside them."""

import re
from collections.abc import Iterator

from . import words
from .characters import APOSTROPHES, DASHES, HYPHENS, LOOSE_ACCENTS, LOOSE_BREATHINGS
from .layout import Gap, gap_of
from .spelling import clean, fold, is_blank

_MARKS = frozenset("." + APOSTROPHES + LOOSE_ACCENTS + LOOSE_BREATHINGS)
_OPENING_QUOTES = "'‘`"
_LONGEST_QUOTATION = 60  # tokens
_STOPS = frozenset([".", ":", ";", "!", "?", "·", "..."])
_LIST_NUMBER = re.compile(r"(?:[0-9]{1,2}\.){0,3}([0-9]{1,2})")
_LETTER_NUMERAL = re.compile(words.LETTER_NUMERAL)
_CITING = words.ABBREVIATIONS | frozenset("νπσ")  # the number after these is no list mark
_NO_VOWEL = re.compile("[βγδζθκλμνξπρστφχψ]+")
# Only loanwords end in these.
_CUT_SHORT = re.compile("[α-ω]+[βγδζθκλμπρτφχ]")
_TWO_SYLLABLES = re.compile("[αεηιουω][^αεηιουω]{1,4}[αεηιουω]")


def _has_accent(word: str) -> bool:
    return fold(word) != word.lower().replace("ς", "σ")


class Pieces:
    """A text's pieces, each with the space or the empty string that follows it."""

    def __init__(self, texts: list[str], spaces: list[str]) -> None:
        self.texts = texts
        self.spaces = spaces
        self._quote_opened = -_LONGEST_QUOTATION
        self._list_item = 0

    def attach_marks(self, *, hyphenated: bool) -> None:
        """hyphenated: whether any line ends in a hyphen."""
        texts, spaces = self.texts, self.spaces
        joins: set[int] = set()  # the pieces that join the one before them
        for i in [i for i, text in enumerate(texts) if text in _MARKS]:
            before = self._word(i - 1) if i and not spaces[i - 1] else ""
            if texts[i] != ".":
                after = "" if spaces[i] else self._word(i + 1)
                joins.update(self._apostrophe_joins(i, before, after))
            elif before and self._takes_stop(i - 1, before):
                joins.add(i)
        if hyphenated:
            joins.update(self._hyphenation_joins())
        if joins:
            for i in sorted(joins):
                if i - 1 not in joins:
                    first, parts = i - 1, [texts[i - 1]]
                parts += spaces[i - 1], texts[i]
                if i + 1 not in joins:
                    texts[first], spaces[first] = "".join(parts), spaces[i]
            self.texts = [text for i, text in enumerate(texts) if i not in joins]
            self.spaces = [space for i, space in enumerate(spaces) if i not in joins]

    def _hyphenation_joins(self) -> Iterator[int]:
        """Mends a word that is broken over two lines, but not a dash that closes an aside."""
        texts, spaces = self.texts, self.spaces
        aside_opened = -_LONGEST_QUOTATION
        for i, text in enumerate(texts[:-1]):
            soft = text[0] == "\xad"
            if not soft and (len(text) > 1 or text not in HYPHENS + DASHES):
                continue
            if not i or spaces[i - 1] or not self._word(i - 1):
                aside_opened = i if i and not spaces[i] and self._word(i + 1) else aside_opened
            elif not soft and i - aside_opened < _LONGEST_QUOTATION // 2:
                aside_opened = -_LONGEST_QUOTATION
            elif text not in DASHES:
                blank = i if soft else i + 1
                broken = is_blank(texts[blank]) and gap_of(texts[blank]) == Gap.LINE
                if broken and self._word(blank + 1) not in ("", "και", "ή"):
                    yield from range(i, blank + 2)

    def _word(self, i: int) -> str:
        """The clean spelling of a piece that is a word or a number, or else an empty string."""
        word = clean(self.texts[i]) if i < len(self.texts) else ""
        return word if word[:1].isalnum() else ""

    def _neighbour(self, i: int, step: int) -> tuple[str, Gap]:
        """The next piece in one direction that is not blank, and the gap up to it."""
        i += step
        gap = Gap.NONE
        if 0 <= i < len(self.texts) and is_blank(self.texts[i]):
            gap = gap_of(self.texts[i])
            i += step
        return (clean(self.texts[i]), gap) if 0 <= i < len(self.texts) else ("", Gap.PARAGRAPH)

    def _takes_stop(self, i: int, word: str) -> bool:
        if word[0].isdigit():
            return self._is_list_mark(i, word)
        key = fold(word)
        if len(word) == 1:
            return word not in "ήΉ"
        if key in words.LOANWORDS or word.lower() in words.NOT_ABBREVIATIONS:
            return False
        if _LETTER_NUMERAL.fullmatch(key):
            previous, gap = self._neighbour(i, -1)
            if gap == Gap.PARAGRAPH or previous[-1] in ".:":
                return True
        # A word in capitals is more often an acronym at the end of a sentence: ΔΝΤ.
        acronym = word.isupper() and (len(word) < 4 or key not in words.ABBREVIATIONS)
        loanword = word in words.LOANWORDS_LIKE_ABBREVIATIONS
        if not (acronym or loanword) and (key in words.ABBREVIATIONS or _NO_VOWEL.fullmatch(key)):
            return True
        doubtful = key in words.DOUBTFUL_ABBREVIATIONS or key in words.ABBREVIATIONS
        if not (doubtful or key in words.TITLES or _CUT_SHORT.fullmatch(key)):
            return False
        following, gap = self._neighbour(i + 1, 1)
        if gap == Gap.PARAGRAPH or (loanword and following[0].isupper() and self._is_counted(i)):
            return False
        if following[0].isupper() and fold(following) not in words.MORE_STOP_WORDS:
            # A whole word of two syllables would have an accent, as the next one has.
            clipped = _TWO_SYLLABLES.search(word.lower()) and not _has_accent(word)
            listed = key in words.TITLES or key in words.ABBREVIATIONS
            return listed or bool(clipped and not acronym and _has_accent(following))
        if following[0].isdigit():
            return doubtful or key == word
        return following[0].islower() or following == ","

    def _is_counted(self, i: int) -> bool:
        """Whether an amount comes before: 3.000, δύο εκατομμύρια, 5 δισ."""
        previous, gap = self._neighbour(i, -1)
        if previous == ".":
            previous = self._neighbour(i - 1 - bool(gap), -1)[0] + "."
        return previous[-1:].isdigit() or fold(previous) in words.NUMERALS

    def _is_list_mark(self, i: int, word: str) -> bool:
        number = _LIST_NUMBER.fullmatch(word)
        following, gap_after = self._neighbour(i + 1, 1)
        if not number or gap_after == Gap.PARAGRAPH:
            return False
        previous, gap = self._neighbour(i, -1)
        if previous == "." and i > 1 and fold(self._neighbour(i - 1 - bool(gap), -1)[0]) in _CITING:
            return False
        item = int(number[1])
        in_sequence = item == 1 or (self._list_item and item == self._list_item + 1)
        if (
            gap == Gap.PARAGRAPH
            or previous in _STOPS
            or (in_sequence and (gap == Gap.LINE or following.islower()))
        ):
            self._list_item = item
            return True
        return False

    def _apostrophe_joins(self, i: int, before: str, after: str) -> list[int]:
        if before and after:
            if before.isupper() and after.istitle() and fold(before) not in ("σ", "μ", "τ"):
                return [i, i + 1]  # Ο'Νιλ
            return [i + 1] if fold(before) in words.CLIPPING else [i]  # το'χω, απ'το
        if after:
            if self._starts_word(i, after):
                return [i + 1]
            self._quote_opened = i
            return []
        in_quotation = i - self._quote_opened < _LONGEST_QUOTATION
        key = fold(before)
        if before and (not in_quotation or key in words.ELIDED or _LETTER_NUMERAL.fullmatch(key)):
            return [] if before[-1] == "ς" and len(before) > 3 else [i]
        self._quote_opened = -_LONGEST_QUOTATION
        return []

    def _starts_word(self, i: int, word: str) -> bool:
        """Tells 'χω, '80 and ΄Αρθρο from the first word of a quotation."""
        mark = self.texts[i]
        if self.texts[i + 2 : i + 3] in (["'"], ["’"]) and not self.spaces[i + 1]:
            return False
        if fold(word) in words.CLIPPED:
            return True
        if mark not in _OPENING_QUOTES:
            return not word[0].isupper() or fold(word)[0] in "αεηιουωρ"
        if word.isdigit():
            return len(word) == 2
        if "'" in map(clean, self.texts[i + 2 : i + _LONGEST_QUOTATION // 4]):
            return False
        lacks_accent = not _has_accent(word)
        if word[0] in "ΑΕΗΙΟΥΩ":
            return lacks_accent and len(word) > 2 and word.istitle()
        return lacks_accent and fold(self._neighbour(i, -1)[0]) in words.CLIPPING
