"""The images of a game's faces. A large deck's wait in a temporary file, and not in memory."""

import threading
import weakref
from collections import UserDict
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

_IN_MEMORY = 32_000_000
"""Bytes."""


class ImageStore(UserDict[str, Any]):
    """By token, each image's media type and content."""

    def __init__(self) -> None:
        super().__init__()
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (it lives as long as this)
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def __getitem__(self, token: str) -> tuple[str, bytes]:
        media_type, start, length = self.data[token]
        with self._lock:
            self._file.seek(start)
            return media_type, self._file.read(length)

    def __setitem__(self, token: str, image: tuple[str, bytes]) -> None:
        media_type, content = image
        with self._lock:
            self.data[token] = media_type, self._file.seek(0, 2), self._file.write(content)

    def __iter__(self) -> Iterator[str]:
        return iter(list(self.data))  # Another thread may be adding one.
