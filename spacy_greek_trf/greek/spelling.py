"""Clean spellings: each token as the treebank would have written it."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from . import characters
from .cache import SpellingCache

_ACUTE = "\u0301"
_GREEK = re.compile(f"[{characters.GREEK_LETTERS}]")
_FOREIGN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ]")
_PLAIN = re.compile("[Α-ΩΆΈΉΊΌΎΏα-ωάέήίόύώϊϋΐΰ]+")
_LINE_END_HYPHEN = re.compile(f"[{characters.HYPHENS}] ?[\r\n]\\s*+")
_BETWEEN_WORDS = re.compile(r"(?<![\xad\s])[ \xa0\t\r\n]++")
_PART = re.compile("[^-/_]+")
_LOOSE_MARK = re.compile(
    f"(?:(?P<accent>[{characters.LOOSE_ACCENTS}])|[{characters.LOOSE_BREATHINGS}])(?=[ΑΕΗΙΟΥΩΡ])"
    "|(?P<apostrophe>['’‘`])(?=[ΑΕΗΙΟΩΥ][α-ωµ]+$)"
)
_MARKED_LETTER = re.compile("(?<=[Α-Ωα-ω])[\u0300-\u036f]+")
_ACCENTS = frozenset("\u0300\u0301\u0342")
_MONOSYLLABLE = re.compile(
    "[^αεηιουωάέήίόύώϊϋΐΰ]*(?:[άέήίόύώ]|[αεου]ί|[αεο]ύ)[^αεηιουωάέήίόύώϊϋΐΰ]*"
    "|γιά|πιό|πιά|μιάς?|δυό|γειά|γιός|ποι(?:ός?|άς?|ού|οί|ές|ών|ούς)"
)
_ALWAYS_ACCENTED = frozenset(["ή", "ό"])  # ό of `ό, τι`
_QUESTION_WORDS = frozenset(["πού", "πώς"])  # ποῦ and πῶς; with a grave they are που and πως
_CLITICS = frozenset(["μού", "σού", "τού", "τής", "μάς", "σάς"])  # accented against ambiguity
# Folded. Other compounds are known only by their two accents.
_COMPOUND = re.compile(
    "(?:κρατ|χωρ|πολ|οργανωσ)(?:[ηα]σ?|ου?σ|ε(?:ι?σ|ων)|ων)-μελ(?:ου?σ|η|ων)"
    "|.{4,}-πλαισι(?:ου?|α|ων)|(?!αντι-).{4,}-κλειδι(?:ου|α|ων)?"
    r"|(\w{4,})-\1"  # σιγά-σιγά
)

_TO_GREEK = str.maketrans(characters.TWINS | characters.NEAR_TWINS)
_TO_LATIN = str.maketrans({g: latin for latin, g in characters.TWINS.items() if latin.isascii()})

# Whole words that are Greek only among Greek words.
_TWIN_SPELLINGS = (
    "O H o To Tov Av TO TA TH TI OI TON THN TOY KAI NA ME AN MH MHN OTI OXI ENA MIA EINAI OTAN"
)
_TWIN_WORDS = {word: word.translate(_TO_GREEK) for word in _TWIN_SPELLINGS.split()}
_TWIN_ENDINGS = {
    "?": ";",
    **{f"{number}o": f"{number}ο" for number in range(1, 101)},
    **{f"{letter}'": f"{letter.translate(_TO_GREEK)}'" for letter in "ABEZH"},
}
_IN_NEED_OF_CONTEXT = frozenset(_TWIN_WORDS | _TWIN_ENDINGS)
_CONTEXT = 5


def clean_words(tokens: Sequence[str]) -> list[str]:
    """The clean spellings of a text's tokens, which leave out whitespace. None is empty."""
    words = list(map(clean, tokens))
    if not _IN_NEED_OF_CONTEXT.isdisjoint(words):
        for i in [i for i, word in enumerate(words) if word in _IN_NEED_OF_CONTEXT]:
            word, before, after = words[i], words[max(i - 2, 0) : i], words[i + 1 : i + _CONTEXT]
            if word in _TWIN_WORDS:
                if _opens_greek_phrase(before[-1] if before else ".", after):
                    words[i] = _TWIN_WORDS[word]
            elif any(map(is_greek, before or after)):
                words[i] = _TWIN_ENDINGS[word]
    return words


def is_greek(word: str) -> bool:
    return _GREEK.search(word) is not None


def is_blank(token: str) -> bool:
    """Whether a token is made of whitespace and invisible characters alone."""
    return not token.strip(characters.BLANKS)


def _opens_greek_phrase(previous: str, following: list[str]) -> bool:
    """Tells `O υπουργός` and `H Deutsche Bank είπε` from `Back To Black` and `To be or not`."""
    if previous.isascii() and previous.isalpha():
        return False
    may_name_follow = previous in ".;!?:·-)»"
    for distance, word in enumerate(following):
        if is_greek(word) or word in _TWIN_WORDS:
            return any(map(is_greek, following))
        if word in ".,;)":
            return False
        if word.isalpha() and (not may_name_follow or (distance and word.islower())):
            return False
    return False


def _clean(token: str) -> str:
    if token.isascii() and token.isalnum():
        return token
    if _PLAIN.fullmatch(token):
        return _respell(token, marks="")
    word = _rejoined(token)
    # A token that the user made or merged may hold several words.
    if len(parts := [part for part in _BETWEEN_WORDS.split(word) if not is_blank(part)]) > 1:
        return " ".join(map(clean, parts))
    word = word.translate(_VISIBLE)
    if loose := _LOOSE_MARK.match(word):
        word = word[1] + (_ACUTE if loose.lastgroup else "") + word[2:]
    word = word.translate(_SIGNS)
    # Normalising takes quadratic time on a pile of marks, which no real letter has.
    word = unicodedata.normalize("NFC", _PILE.sub(r"\1", word))
    if not is_greek(word):
        return word or "\ufffd"
    if _FOREIGN.search(word):
        word = _PART.sub(lambda part: _in_one_script(part[0]), word)
    decomposed = unicodedata.normalize("NFD", word)
    monotonic = unicodedata.normalize("NFC", _MARKED_LETTER.sub(_monotonic_marks, decomposed))
    return _respell(monotonic, marks=decomposed) if monotonic.isalpha() else monotonic


def _rejoined(token: str) -> str:
    """Drops a hyphen that only ends a line. It stays in κράτη-μέλη, e-mail and 2011-2012."""
    first, *rest = _LINE_END_HYPHEN.split(token)
    parts = [first]
    for part in rest:
        both = parts[-1][-30:] + part[:30]
        listed = _COMPOUND.fullmatch(fold(f"{parts[-1][-30:]}-{part[:30]}"))
        whole_words = listed or unicodedata.normalize("NFD", both).count(_ACUTE) > 1
        same_case = part[:1].islower() or (both.isupper() and len(both) > 6)
        broken = same_case and not whole_words and is_greek(parts[-1][-2:])
        parts += "" if broken else "-", part
    return "".join(parts)


def _monotonic_marks(marks: re.Match[str]) -> str:
    diaeresis = "\u0308" if "\u0308" in marks[0] else ""
    return diaeresis + ("" if _ACCENTS.isdisjoint(marks[0]) else _ACUTE)


def _respell(word: str, *, marks: str) -> str:
    """Gives a word its final sigma and takes the accent off a monosyllable."""
    if word[-1] == "σ" and len(word) > 2:
        word = word[:-1] + "ς"
    lowered = word.lower()
    if len(word) > 7 or not _MONOSYLLABLE.fullmatch(lowered) or lowered in _ALWAYS_ACCENTED:
        return word
    if lowered in _QUESTION_WORDS and "\u0300" not in marks:
        return word
    if lowered in _CLITICS and "\u0342" not in marks:
        return word
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace(_ACUTE, ""))


def _in_one_script(word: str) -> str:
    greek, foreign = _GREEK.findall(word), _FOREIGN.findall(word)
    if not greek:
        return word
    unlike = set(foreign).difference(characters.TWINS)
    if not unlike or (len(greek) > len(foreign) and unlike.issubset(characters.NEAR_TWINS)):
        return word.translate(_TO_GREEK)
    latin = word.translate(_TO_LATIN)
    return word if is_greek(latin) else latin


def _translation(convert: Callable[[str], str], *spans: range) -> dict[int, str]:
    pairs = ((code, convert(chr(code))) for span in spans for code in span)
    return {code: new for code, new in pairs if new != chr(code)}


def _plain_letter(character: str) -> str:
    """Ligatures, letter variants (ϐ, ϑ) and the bold or italic letters of social media."""
    plain = unicodedata.normalize("NFKC", character)
    return plain if character.isalnum() and plain.isalnum() else character


def _folded_letter(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0] if character.isalpha() else character
    return base.lower().replace("ς", "σ")


_PILE = re.compile(r"([^\w\s]{30})[^\w\s]+")
_VISIBLE = str.maketrans("", "", characters.BLANKS)
_SIGNS = _translation(
    _plain_letter,
    range(0x3D0, 0x3F6),
    range(0xFB00, 0xFB07),
    range(0xFF10, 0xFF5B),
    range(0x1D400, 0x1D800),
) | str.maketrans(characters.SIGNS)
_FOLDED = _translation(_folded_letter, range(0x41, 0x400), range(0x1E00, 0x2000))

clean: Callable[[str], str] = SpellingCache(_clean).__getitem__
"""One token's clean spelling, as far as it can be told without its neighbours."""

fold: Callable[[str], str] = SpellingCache(lambda word: word.translate(_FOLDED).lower()).__getitem__
"""A clean word in lower case, with no accent, diaeresis or final sigma. Its length is kept."""
