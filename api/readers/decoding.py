"""Turning bytes into text, for data files and claims files alike."""

import codecs
import re

from chardetng_py import EncodingDetector

from featproof.symbolic.errors import InputError, shorten

_BLOCK = 2**16
#: A file that opens with one of these declares its encoding.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
#: The detector uses the web's names, and by these Python means only a part of the same encoding.
_CODECS = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "big5hkscs"}


def as_utf8(content: bytes, source: str, encoding: str | None, advice: str) -> tuple[bytes, list[str]]:
    """The text in UTF-8, and a note if it was in anything else. `advice` says how to choose another."""
    if not encoding and content.isascii() and b"\0" not in content:
        return content, []
    encoding = encoding or _MARKS.get(content[:4]) or _MARKS.get(content[:2]) or _detected(content)
    try:
        text = content.decode(_CODECS.get(encoding, encoding))
    except LookupError:
        raise InputError(f"There is no encoding {shorten(encoding)}.{advice}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} of {source} is damaged, or is not text in {encoding}.{advice}"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"Line {line} of {source} has a zero byte, so is not text in {encoding}.{advice}")
    if codecs.lookup(encoding).name.startswith("utf-8"):
        return content.removeprefix(codecs.BOM_UTF8), []
    return text.removeprefix("\ufeff").encode(), [f"{source} is read as {encoding}, not as UTF-8.{advice}"]


def _detected(content: bytes) -> str:
    """Firefox's detector, told to expect Western text. It is slow, and a sign that every row repeats
    misleads it, so it is shown each word once, from where the text stops being ASCII."""
    start = next((at for at in range(0, len(content), _BLOCK) if not content[at : at + _BLOCK].isascii()), 0)
    words = re.findall(rb"[@-\xff]+[^@-\xff]?", content[start : start + 2 * _BLOCK])
    detector = EncodingDetector()
    detector.feed(b"".join(dict.fromkeys(words)), last=False)
    return str(detector.guess(tld=b"uk", allow_utf8=True))
