"""Listening for a browser."""

import errno
import ipaddress
import os
import secrets
import socket
from pathlib import Path

import uvicorn

from kronika.core import BadInput
from kronika.core.i18n import current_language
from kronika.rulesets.realm.orders.reader import load_reader
from kronika_web.app import import_forms
from kronika_web.command_language import CommandLanguage
from kronika_web.gate import Gate
from kronika_web.guard import Guard
from kronika_web.hosting.clock import Clock
from kronika_web.hosting.folder import Folder
from kronika_web.hosting.host_file import HostFile
from kronika_web.hosting.links import USUAL_PORT, server_address
from kronika_web.markup import compile_templates

LOOPBACK = "127.0.0.1"


class Server:
    """It holds its port from the moment that it is made, and answers once it runs."""

    def __init__(
        self,
        campaign: Path,
        commands: CommandLanguage,
        host: str = "",
        port: int | None = None,
        author: str | None = None,
        public: str = "",
    ) -> None:
        """`campaign` may be a folder of them. Behind the proxy at `public`, only links open any."""
        public = public and server_address(public)
        host = host or LOOPBACK
        self._socket = _listen(host, port)
        bound, self.port = self._socket.getsockname()[:2]
        self.shared = not ipaddress.ip_address(bound).is_loopback
        name = socket.gethostname() if ipaddress.ip_address(bound).is_unspecified else host
        own = public or f"http://{f'[{name}]' if ':' in name else name}:{self.port}"
        only, language = None if campaign.is_dir() else campaign, current_language()
        folder = Folder(campaign.parent if only else campaign, author, only)
        start = "" if public else secrets.token_urlsafe(16)
        self.address = f"{own}/" if public else f"{own}/{folder.token(only) if only else start}/"
        self._gate = Gate(folder, commands, language, own, start)
        self._clock = Clock(folder, self._gate.served, own, language)
        import_forms()
        # Or each of the first players to send would load it, all at once.
        if any(HostFile(path).exists() for path in folder.campaigns()):
            load_reader()
        config = uvicorn.Config(
            Guard(self._gate.app(), own, [name, f"{name}.local"], self.shared, language),
            lifespan="off",
            ws="none",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until `stop`, or Ctrl+C."""
        try:
            compile_templates()
            with self._clock.running():
                self._server.run([self._socket])
        finally:
            self._socket.close()
            self._gate.close()

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(host: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise BadInput.of("bad-port", port=port)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        made = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if port is None and code in (errno.EADDRINUSE, errno.EACCES):
            return _listen(host, 0)
        raise BadInput.of(
            "cannot-listen",
            address=host if port is None else f"{host}:{port}",
            reason=os.strerror(code) if code and code > 0 else error,
        ) from error
    # Accepted connections inherit this. Without it, a page's body waits 40 ms for its headers.
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made
