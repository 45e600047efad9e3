"""Answers that the browser saves as a file."""

from urllib.parse import quote

from starlette.responses import Response


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, media_type)
