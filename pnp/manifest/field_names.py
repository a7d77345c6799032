"""How the heading of a column or the key of a field may be spelt, and what a row is called."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

_NAME = re.compile(
    r"((card|tile|token|piece|item)_)?(name|title)|(nome|titolo)(_(della_)?(carta|tessera|pedina))?"
)
_PICTURE = re.compile(
    r"((card|tile|token|piece|item)_)?(picture|image|img|art|artwork|illustration|photo"
    r"|immagine|illustrazione|disegno|figura|foto)(_(file|name|filename|path))?"
)


@lru_cache(maxsize=4096)
def field_key(heading: str) -> str:
    """How a template may spell a heading: `Hit Points` is `hit_points`."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", heading.casefold()))
    return re.sub(r"\W+", "_", unicodedata.normalize("NFC", bare)).strip("_") or heading


def is_name(heading: str) -> bool:
    """Whether a column or a field holds what its item is called."""
    return bool(_NAME.fullmatch(field_key(heading)))


@lru_cache(maxsize=4096)
def is_illustration(heading: str) -> bool:
    """Whether a column or a field is where its item's picture is named."""
    return bool(_PICTURE.fullmatch(field_key(heading)))


def distinct_id(label: str, seen: Counter[str]) -> str:
    """`label` the first time, then `label (2)` and so on, but never an id already `seen`."""
    id_ = label
    while seen[id_]:
        seen[label] += 1
        id_ = f"{label} ({seen[label]})"
    seen[id_] = 1
    return id_
