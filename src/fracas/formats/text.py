"""Turns a file's bytes into text, however it was saved."""

import codecs
import re
import stat
from pathlib import Path

from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.names import nearest

# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a workbook. Unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file. Save it as CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it",
    b"%PDF": "a PDF. Copy its stat lines into a scenario or a spreadsheet",
    b"{\\rtf": "rich text. Save it as plain text",
}
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", errors="replace") for byte in range(128, 256)}
_FENCE = re.compile(r"(\s*+)```\w*+")
_FOREIGN_WORD = re.compile("[\udc80-\udcff]{5}")
_OTHER_CODE_PAGES = ["cp1251", "cp1252", "cp1253", "cp932", "cp949", "gb18030", "big5"]


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit on a file's size is ever read."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InvalidInput("is a folder. Name a file in it.")
        limits.FILE_BYTES.check(status.st_size)
        with path.open("rb") as file:
            return file.read() if stat.S_ISREG(status.st_mode) else file.read(limits.FILE_BYTES.most + 1)
    except FileNotFoundError:
        raise InvalidInput(f"there is no such file. {_meant(path)}") from None
    except OSError as error:
        raise InvalidInput(f"cannot be opened ({error.strerror}). Check the path.") from None
    except InvalidInput:
        raise
    except ValueError:
        raise InvalidInput("is not the name of a file. Check the path.") from None


def decode(content: bytes) -> str:
    """Return the text without a byte-order mark, and with every line ending as a newline."""
    limits.FILE_BYTES.check(len(content))
    for signature, what in _NOT_TEXT.items():
        if content.startswith(signature):
            raise InvalidInput(f"is {what}.")
    text = _characters(content).lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise InvalidInput("is not a text file. Save it as UTF-8 text.")
    return _unfenced(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)


def _unfenced(text: str) -> str:
    """Remove the Markdown fence that is copied along from a web page. Lines keep their numbers."""
    fence = _FENCE.match(text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _characters(content: bytes) -> str:
    if wide := _wide_encoding(content):
        try:
            return content.decode(wide)
        except UnicodeDecodeError:
            raise InvalidInput(f"is damaged or cut short as {wide.upper()}. Save it as UTF-8.") from None
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return _legacy(content)


def _legacy(content: bytes) -> str:
    """Read Windows-1252, even where it was pasted into UTF-8, unless whole words are in another script."""
    text = content.decode("utf-8", errors="surrogateescape")
    if _FOREIGN_WORD.search(text):
        from charset_normalizer import from_bytes

        if guess := from_bytes(content, cp_isolation=_OTHER_CODE_PAGES).best():
            return str(guess)
    return text.translate(_WINDOWS_1252)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each Latin letter.
    even, odd = content[0:200:2], content[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


def _meant(path: Path) -> str:
    try:
        meant = nearest(path.name, [each.name for each in path.parent.iterdir()], likeness=75)
    except (OSError, InvalidInput):
        meant = None
    return f'Did you mean "{meant}"?' if meant else "Check the path."
