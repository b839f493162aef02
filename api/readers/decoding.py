"""Turning bytes into text, for data files and claims files alike, with the steps that a browser takes."""

import codecs
import io
import re
from itertools import filterfalse, islice

import webencodings
from chardetng_py import EncodingDetector

from featproof.symbolic.errors import InputError, shorten

_WORD = re.compile(rb"[@-\xff]+[^@-\xff]?")


def as_utf8(content: bytes, source: str, encoding: str | None, advice: str) -> tuple[bytes, list[str]]:
    """The text in UTF-8, and a note if it was in anything else. `advice` says how to choose another."""
    try:
        if encoding:
            text, codec = content.decode(encoding), codecs.lookup(encoding)
        else:
            text, used = webencodings.decode(content, _likeliest(content), errors="strict")
            encoding, codec = used.name, used.codec_info
    except LookupError:
        raise InputError(f"There is no encoding {shorten(str(encoding))}.{advice}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} of {source} is damaged, or is in another encoding.{advice}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"Line {line} of {source} has a zero byte, so is not text in {encoding}.{advice}")
    if codec.name.startswith("utf-8"):
        return content.removeprefix(codecs.BOM_UTF8), []
    return text.removeprefix("\ufeff").encode(), [f"{source} is read as {encoding}, not as UTF-8.{advice}"]


def _likeliest(content: bytes) -> str:
    """What Firefox's detector says, told to expect Western text. It is made for prose, and takes a column
    of £ signs for Japanese, so it is shown each word beyond ASCII once."""
    lines = filterfalse(bytes.isascii, io.BytesIO(content))
    words = filterfalse(bytes.isascii, (word for line in lines for word in _WORD.findall(line)))
    detector = EncodingDetector()
    detector.feed(b"".join(dict.fromkeys(islice(words, 5000))), last=False)
    return str(detector.guess(tld=b"uk", allow_utf8=True)).replace("cp874", "windows-874")
