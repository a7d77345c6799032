"""Pictures and PDFs that the pages were promised, each made when the browser comes for it."""

import threading
from collections.abc import Callable
from urllib.parse import quote

from pnp.core.files import digest
from pnp.core.pdf_pixels import page_image
from pnp.studio.thumbnails import jpeg_of

_ROOM = 800

Maker = Callable[[], bytes | str]


class LazyDownloads:
    """An address stands for one content for good, so the browser never fetches it twice."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._makers: dict[str, Maker] = {}

    def promise(self, identity: str | bytes, name: str, make: Maker) -> str:
        """The address of what `make` returns. The oldest promises are forgotten."""
        path = f"{digest(identity)}/{name}"
        with self._lock:
            self._makers.pop(path, None)
            self._makers[path] = make
            if len(self._makers) > _ROOM:
                del self._makers[next(iter(self._makers))]
        return f"/made/{quote(path)}"

    def hold(self, name: str, content: bytes | str) -> str:
        """The address of something that is already made."""
        return self.promise(content, name, lambda: content)

    def promise_page(self, identity: str, pdf: Callable[[], bytes], index: int, dpi: int) -> str:
        """The address of a picture of a PDF's page."""
        return self.promise(
            f"{identity} {index}", "page.jpg", lambda: jpeg_of(page_image(pdf(), index, dpi))
        )

    def maker(self, path: str) -> Maker | None:
        return self._makers.get(path)
