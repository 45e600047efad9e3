"""Plays the command language in this process, against a real campaign file."""

import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from kronika import Campaign, KronikaError, speaking
from kronika.core.words import split_line
from kronika_cli.output.terminal import render
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

SAMPLES = Path(__file__).parent.parent / "sample_campaigns"


class Game:
    def __init__(self, path, seed="tests"):
        self.folder = path.parent
        self.campaign = Campaign.create(path, seed=seed, author="gm")
        self.session = Session(Options(), self.campaign)

    def reply(self, line):
        return self.session.run_line(split_line(line), self.folder)

    def run(self, line):
        """The line's JSON result. Its words for people are rendered too, so they cannot crash."""
        reply = self.reply(line)
        render(reply.blocks())
        return json.loads(msgspec.json.encode(reply.result))

    def play(self, script):
        """Run several lines, and return the last one's result."""
        result = None
        with self.campaign.batch():
            for line in script.splitlines():
                if split_line(line):
                    result = self.run(line)
        return result

    def say(self, line, language="en"):
        """What a person reads."""
        with speaking(language):
            return render(self.reply(line).blocks())

    def refused(self, line, error=KronikaError, language="en"):
        """The message of a line that must fail, and write nothing."""
        head = self.campaign.log.head()
        with speaking(language), pytest.raises(error) as caught:
            self.reply(line)
        assert self.campaign.log.head() == head
        return str(caught.value)

    def events(self, kind=object):
        """The newest operation's events of a kind."""
        log = self.campaign.log
        return [entry.body for entry in log.events(log.head()) if isinstance(entry.body, kind)]

    def digest(self):
        return self.campaign.digest()


def kronika(*arguments, cwd, env=None, **options):
    """Run the real program in its own process."""
    clean = {key: value for key, value in os.environ.items() if not key.startswith("KRONIKA")}
    return subprocess.run(
        [sys.executable, "-m", "kronika_cli", *map(str, arguments)],
        cwd=cwd,
        env=clean
        | {"KRONIKA_LANG": "en", "PYTHONUTF8": "1", "KRONIKA_TRACEBACK": "1"}
        | (env or {}),
        **{"capture_output": True, "encoding": "utf-8", "timeout": 120} | options,
    )
