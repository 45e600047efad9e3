"""What the system and the libraries say is wrong, in the user's language and without jargon."""

import errno
import re

from kronika.core.i18n import N_, _

_NO_ROOM = N_("the disk is full")
_NOT_ALLOWED = N_("there is no permission, or another program has it open")
_BAD_NAME = N_("the name is too long, or holds a character that this disk does not allow")
_SYSTEM = {
    errno.ENOSPC: _NO_ROOM,
    errno.EDQUOT: _NO_ROOM,
    errno.EFBIG: _NO_ROOM,
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.ENAMETOOLONG: _BAD_NAME,
    errno.EINVAL: _BAD_NAME,
    errno.EROFS: N_("the disk is read-only"),
    errno.EIO: N_("the disk is failing, or was unplugged"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENOTDIR: N_("a part of the path is not a folder"),
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EEXIST: N_("that name is taken"),
}
_SHAPES = {
    r"Expected `\w+` >= (.+)": N_("it must be at least {value}"),
    r"Expected `\w+` <= (.+)": N_("it must be at most {value}"),
    r"Expected `\w+` > (.+)": N_("it must be more than {value}"),
    r"Expected `\w+` of length >= (.+)": N_("its length must be at least {value}"),
    r"Expected `\w+` of length <= (.+)": N_("its length must be at most {value}"),
    r"Expected `str` matching regex '\^#.*'": N_("it must be a colour, such as c62828"),
    r"Expected `str` matching regex '.*/.*'": N_("it must be a whole number, or one such as 1/2"),
    r"Expected `str` matching regex '(.*)'": N_("it must fit the pattern {value}"),
    r"Expected `int\b.*, got .*": N_("it must be a whole number"),
    r"Expected `float\b.*, got .*": N_("it must be a number"),
    r"Expected `bool\b.*, got .*": N_("it must be true or false"),
    r"Expected `str\b.*, got .*": N_("it must be text"),
    r"Expected `array\b.*, got .*": N_("it must be a list"),
    r"Expected `object\b.*, got .*": N_("it must be a table of names and values"),
    r"Object contains unknown field `(.*)`": N_("there is no field “{value}”"),
    r"Object missing required field `(.*)`": N_("the field “{value}” is missing"),
    r"Invalid enum value '?(.*?)'?": N_("“{value}” is not one of the choices"),
    r"Input data was truncated": N_("the text is cut short"),
    r"JSON is malformed.*": N_("it is not valid JSON"),
}
_TOML = {
    r"Expected '=' after a key.*": N_("= is missing, or a name needs quotes"),
    r"Expected newline or end of document.*": N_("something extra follows the value"),
    r"Invalid value": N_("the value is missing, or text lacks its quotes"),
    r"Cannot (?:overwrite|declare|redefine).*|Duplicate.*": N_("the same thing is given twice"),
    r"Unclosed.*|Unterminated.*|Illegal character '\\n'|Expected '].*": N_(
        "a quote or bracket is never closed"
    ),
    r"Invalid statement|Invalid initial character.*": N_("this is not a name and a value"),
}


def system_reason(error: OSError) -> str:
    known = _SYSTEM.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)


def shape_reason(error: Exception) -> str:
    """For a value that msgspec turned down: which part of it, and why."""
    what, _at, where = str(error).partition(" - at `")
    field = ".".join(re.findall(r"\.([\w-]+)", where))
    return f"{field}: " * bool(field) + _reworded(what, _SHAPES)


def toml_reason(error: Exception) -> str:
    what, _at, where = str(error).partition(" (at ")
    reason = _reworded(what, _TOML)
    if line := re.match(r"line ([0-9]+)", where):
        return _("line {line}: {reason}", line=line[1], reason=reason)
    return reason


def _reworded(message: str, wordings: dict[str, str]) -> str:
    if message.startswith("maximum recursion depth"):
        return _("it is nested too deep")
    for pattern, wording in wordings.items():
        if found := re.fullmatch(pattern, message):
            return _(wording, value="".join(found.groups()))
    return message
