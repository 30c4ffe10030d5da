"""The site's addresses, from its root. Readers cite them, so none may change."""

from urllib.parse import quote

from rulebinder.model.fix import Doubt
from rulebinder.model.ids import digest, work_of

UP = "../../"  # from any page of a work or a game to the root


def anchor_of(record_id: str) -> str:
    """The `id` of a record's element. The site's own ids start with `_`, which no record's does."""
    return record_id.partition("/")[2]


def fragment_of(record_id: str) -> str:
    return "#" + quote(anchor_of(record_id))


def work_url(work: str, page: str = "index.html") -> str:
    return f"works/{quote(work)}/{page}"


def game_url(game: str, page: str = "index.html") -> str:
    return f"games/{quote(game)}/{page}"


def url_of(record_id: str) -> str:
    """A record's permalink. When its work is split, this page forwards to the right part."""
    return work_url(work_of(record_id)) + fragment_of(record_id)


def fix_url(work: str, fix_id: str) -> str:
    return work_url(work, f"provenance.html#{quote(fix_id)}")


def doubt_anchor(doubt: Doubt) -> str:
    return f"doubt-{digest(doubt.record, doubt.field, doubt.row, doubt.column, doubt.start)}"
