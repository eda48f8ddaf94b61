"""Undoing gzip, zstd, bzip2 and xz, within the limit on expansion."""

import bz2
import gzip
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from io import BufferedIOBase, BufferedReader
from typing import IO, cast

from moodring.errors import MoodringError
from moodring.files import limits

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SUFFIXES = (".gz", ".zst", ".zstd", ".bz2", ".xz")
DAMAGE: tuple[type[Exception], ...] = (
    EOFError,
    NotImplementedError,  # a zip method that Python lacks
    OSError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    zstd.ZstdError,
)
_MAGIC_BYTES = 10
# Reddit's dumps are packed with a window of 2**31 bytes, more than zstd accepts unasked.
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}


def decompressed(raw: IO[bytes]) -> IO[bytes] | BufferedIOBase:
    """`raw` itself, unless its first bytes say that it is compressed."""
    magic = cast(BufferedReader, raw).peek(_MAGIC_BYTES)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=raw, mode="rb")
    if re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", magic):
        return zstd.ZstdFile(raw, options=_LONG_WINDOW)
    if re.match(rb"BZh[1-9]1AY&SY", magic):
        return bz2.BZ2File(raw)
    if magic.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(raw)
    return raw


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.EXPANSION_FREE_BYTES, packed * limits.EXPANSION):
        raise MoodringError(
            f"{name} unpacks to more than the limit of {limits.EXPANSION} times its size; "
            "if you trust it, unpack it first"
        )
