"""Sizes past which input is refused at once. docs/data.md lists them."""

from explainer.core.errors import ExplainerError

UPLOAD_BYTES = 200 * 2**20
FILE_BYTES = 2**30
UNPACKED_BYTES = 2**30
JSON_DEPTH = 64
ROWS = 1_000_000
COLUMNS = 2_000
TEXT_CHARACTERS = 100_000
QUEUE_LENGTH = 64


def check(what: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ExplainerError(f"{what} is too large: {size:,} {unit}, and the limit is {limit:,}.")
