"""Mangled lines, house rules and files against a populated campaign.

The only failure allowed is a `KronikaError` that has written nothing.
For a long run: python -m tests.fuzz.fuzzer lines|scripts|rules|files SECONDS [FIRST_SEED]
"""

import json
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from importlib import import_module
from itertools import count
from pathlib import Path

import msgspec

from kronika import KronikaError, speaking
from kronika.core.words import split_line
from kronika.rulesets.common.house_rules import house_rules, leaves
from kronika_cli.output.terminal import error_blocks, render
from kronika_cli.parsing.router import command_at, every_command
from tests.fuzz.mangling import ODD_WORDS, mangle_bytes, mangle_text, mangle_words
from tests.fuzz.samples import sample_files, worked_examples
from tests.game import Game

PLAYERS = [
    import_module(f"tests.players.{path.stem}")
    for path in sorted((Path(__file__).parents[1] / "players").glob("*.py"))
]
# They wait for a person, or could reach the network.
_NEVER_RUN = {"play", "serve", "demo", "completion", "notify"}
_SHARED = ["-v", "--dry-run", "--at 9", "--at turn:1", "--at 30 --as-recorded", "--as Marchland"]
_RULE_VALUES = [0, 1, -1, 2, 3, 7, 20, 100, 1000, -1000, 10**6, 10**9, 10**18, 0.5, "", "x", []]
_LARGEST = [10**18, 10**9, 10**6, 1000, 100, 50, 20, 10, 5]
_LEAST = [-(10**9), -1000, -100, -20, 0, 0.5, 1, 2]
_SLOW_SECONDS = 3
_STEPS_PER_SEED = 600


class Fuzzer:
    def __init__(self, folder, seed):
        self.rng = random.Random(seed)
        self.game = Game(folder / "fuzzed.kronika")
        self.outcomes = Counter()
        self.faults = {}  # by the place in the code
        self.slow = []
        self.paths = [path for path in every_command() if path[0] not in _NEVER_RUN]
        self.known = [word for player in PLAYERS for word in split_line_by_line(player.SETUP)]
        self.names = sorted({word for word in self.known if word.istitle() or len(word) == 4})

    def populate(self):
        for player in PLAYERS:
            self.game.play(player.SETUP)

    def close(self):
        self.game.session.close()

    def attempt(self, words, note=""):
        log, started = self.game.campaign.log, time.monotonic()
        head = log.head()
        try:
            with speaking(self.rng.choice(["en", "pl"])):
                try:
                    reply = self.game.session.run_line(words, self.game.folder)
                except KronikaError as error:
                    self.outcomes["refused"] += 1
                    message = render(error_blocks(error))
                    assert log.head() == head, "a refused line was written"
                    assert "kronika verify" not in message, "the log was damaged"
                    return False
                render(reply.blocks()).encode()
                msgspec.json.encode(reply.result)
                self.outcomes["accepted"] += 1
                return True
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [
                f for f in frames if "site-packages" not in f.filename and "lib" not in f.filename
            ]
            place = " < ".join(f"{Path(f.filename).name}:{f.lineno}" for f in ours[:-4:-1])
            self.faults.setdefault(place, f"{error!r:.200} from {_short(words)} {note:.400}")
            return False
        finally:
            if (seconds := time.monotonic() - started) > _SLOW_SECONDS:
                self.slow.append(f"{seconds:.0f} s: {_short(words)} {note:.200}")

    def played_line(self):
        return split_line(self.rng.choice(PLAYERS).next_line(self.rng, self.game))

    def example(self):
        """A line from a command's help, about this campaign's people, with more of its options."""
        rng, path = self.rng, self.rng.choice(self.paths)
        command = command_at(path)
        words = split_line(rng.choice((command.epilog or " ".join(path)).splitlines()))
        words = [rng.choice(self.names) if w.istitle() and ":" not in w else w for w in words]
        return words + self.more_options(words) * rng.randint(0, 1)

    def lines(self, steps):
        self.populate()
        for _ in range(steps):
            words = self.played_line() if self.rng.random() < 0.5 else self.example()
            if self.rng.random() < 0.25:
                words += self.rng.choice(_SHARED).split()
            if self.rng.random() < 0.7:
                words[1:] = mangle_words(self.rng, words[1:], self.known)
            self.attempt(words)

    def scripts(self, steps):
        """Worked examples reach states that random play seldom does. Spoil each of their lines."""
        rng, scripts = self.rng, worked_examples()
        while self.outcomes.total() < steps:
            lines = [words for words in rng.choice(scripts) if words[0] not in _NEVER_RUN]
            known = [word for words in lines for word in words]
            with self.game.campaign.rehearsal():
                for words in lines[:60]:
                    for _ in range(6):
                        odd = [words[0], *mangle_words(rng, words[1:], known), "-v"]
                        if rng.random() < 0.3:
                            odd = [*words, *self.more_options(words)]
                        with self.game.campaign.rehearsal():
                            self.attempt(odd)
                    self.attempt(words)

    def more_options(self, words):
        rng, added = self.rng, []
        path = next((p for p in (tuple(words[:2]), (words[0],)) if p in self.paths), ("roll",))
        options = [p for p in command_at(path).params if p.param_type_name == "option"]
        for option in rng.sample(options, min(len(options), rng.choice([0, 1, 1, 2]))):
            value = rng.choice(rng.choice([ODD_WORDS, ODD_WORDS[:12], self.names, words]))
            added += [option.opts[0]] + [value] * (not option.is_flag)
        return added

    def rules(self, steps):
        """Odd but accepted house rules, then ordinary play under them."""
        settings = [
            list(leaves(json.loads(msgspec.json.encode(rule.default)), id))
            for id, rule in house_rules().items()
        ]
        self.populate()
        changed = []
        for step in range(steps):
            if step % 3 == 0:
                choices = self.rng.choice([leaves for leaves in settings if leaves])
                path, usual = self.rng.choice(choices)
                others = self.rng.sample([*_RULE_VALUES, *dict(choices).values()], 4)
                # The first that is accepted: often the very end of the rule's range.
                values = self.rng.choice([_LARGEST, _LEAST, others])
                for value in [not usual] if isinstance(usual, bool) else values:
                    if self.attempt(["rules", "set", path, json.dumps(value)]):
                        changed.append(f"{path}={value}")
                        break
            words = self.played_line() if self.rng.random() < 0.8 else self.example()
            self.attempt([*words, "-v"], " ".join(reversed(changed)))

    def files(self, steps):
        self.populate()
        samples = sample_files(self.game)
        for step in range(steps):
            name, data, line = self.rng.choice(samples)
            if name.endswith((".xlsx", ".wxx")) or self.rng.random() < 0.1:
                spoilt = mangle_bytes(self.rng, data)
            else:
                spoilt = mangle_text(self.rng, data.decode()).encode(errors="replace")
            (self.game.folder / name).write_bytes(spoilt)
            changes = set(spoilt.split(b"\n")) - set(data.split(b"\n"))
            self.attempt(split_line(line.format(step=step)), repr(changes))
            (self.game.folder / name).write_bytes(data)


def split_line_by_line(script):
    return [word for line in script.splitlines() for word in split_line(line)]


def _short(words):
    return [word if len(word) < 40 else f"{word[:8]}…{len(word)}" for word in words[:40]]


def main(kind, seconds, first_seed=1):
    deadline, seen, outcomes = time.monotonic() + float(seconds), set(), Counter()
    for seed in count(int(first_seed)):
        with tempfile.TemporaryDirectory() as folder, closing(Fuzzer(Path(folder), seed)) as fuzzer:
            getattr(fuzzer, kind)(_STEPS_PER_SEED)
            if problem := fuzzer.game.campaign.verify().problem:
                fuzzer.faults["verify"] = problem
        news = [f"{place}: {fault}" for place, fault in fuzzer.faults.items() if place not in seen]
        for text in news + fuzzer.slow:
            print(f"seed {seed}: {text}", flush=True)
        seen |= fuzzer.faults.keys()
        outcomes += fuzzer.outcomes
        if time.monotonic() > deadline:
            print(dict(outcomes))
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
