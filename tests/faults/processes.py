"""Running the real program under bad conditions."""

import ctypes
import os
import signal
import subprocess
import sys

import pytest

from kronika import Campaign

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def head(folder):
    with Campaign.open(folder / "gra.kronika") as campaign:
        assert campaign.verify().problem is None
        return campaign.log.head()


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)


def start(*arguments, cwd, **options):
    """The program, left running."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "kronika_cli", *arguments, "-c", "gra.kronika", "--lang", "en"],
        cwd=cwd,
        encoding="utf-8",
        # A test runner in the background ignores Ctrl-C, and its children would too.
        preexec_fn=_hear_ctrl_c if os.name == "posix" else None,
        **pipes | options,
    )


def obey_permissions():
    """For `preexec_fn`: root gives up CAP_DAC_OVERRIDE, with which it would write anywhere."""
    drop_capability, override = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_capability, override, 0, 0, 0):
        raise PermissionError


def disk_of(size):
    """For `preexec_fn`: no file can grow past this size."""
    import resource

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit
