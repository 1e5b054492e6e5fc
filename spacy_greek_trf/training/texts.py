"""Raw text for training, with a sentence or a paragraph on each line."""

from pathlib import Path

from ..compressions import READ_ERRORS, decompress
from ..errors import InputError


def read_text_lines(path: Path) -> list[str]:
    """The lines that have words, with single spaces between those. The file may be compressed."""
    data = path.read_bytes()
    try:
        lines = decompress(path, data).decode("utf-8-sig").splitlines()
    except (UnicodeDecodeError, *READ_ERRORS) as error:
        raise InputError(f"{path} is not UTF-8 text, or is damaged ({error})") from None
    return [" ".join(words) for words in map(str.split, lines) if words]
