"""The kinds of number that the realm's tables hold."""

from typing import Annotated

from msgspec import Meta

MOST = 1_000_000_000
Count = Annotated[int, Meta(ge=0, le=MOST)]
Positive = Annotated[int, Meta(ge=1, le=MOST)]
Signed = Annotated[int, Meta(ge=-MOST, le=MOST)]
Percent = Annotated[int, Meta(ge=0, le=100)]
