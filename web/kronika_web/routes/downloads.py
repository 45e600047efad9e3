"""Backups and exports, as files for the browser to save."""

import io
import zipfile
from collections.abc import Iterable

from starlette.responses import Response

from kronika_web.request_context import download


def zipped(files: Iterable[tuple[str, bytes]], name: str) -> Response:
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in files:
            archive.writestr(member, content)
    return download(output.getvalue(), name, "application/zip")
