"""The failures that a user is meant to see. Anything else that escapes is a bug."""


class KronikaError(Exception):
    """A cause, and a hint that names the way out. Nothing was written."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause} {hint}".strip())
        self.cause = cause
        self.hint = hint


class Refusal(KronikaError):
    """The rules, or the campaign as it stands, do not allow this."""


class NotKnown(Refusal):
    """The answer lies beyond what the asking kingdom knows."""


class BadInput(KronikaError):
    """The call is malformed, whatever the state of the campaign."""


class FileProblem(KronikaError):
    """A file is missing, damaged, locked, of another kind, or cannot be written."""
