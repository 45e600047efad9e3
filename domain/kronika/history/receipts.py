"""Checkable dice: a turn's commitment, its receipt, and what a player can verify with them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from kronika.campaign import Campaign
from kronika.core import FileProblem, Readers, Refusal, Throw, Value, World
from kronika.core.calendar import Nonce
from kronika.core.corrections import ThrowBooked
from kronika.core.dice import origins_in
from kronika.core.i18n import _
from kronika.core.reasons import shape_reason
from kronika.formats.text import straighten_quotes
from kronika.history.corrections import unrecorded_dice
from kronika.history.visibility import known_events, readers_of
from kronika.journal.dice_source import commitment, dice_key, roll_face, turn_secret
from kronika.journal.log import Log, chain_hash
from kronika.journal.records import Notice
from kronika.journal.references import turn_not_played
from kronika.journal.replay import Moment
from kronika.journal.timeline import Happening, Timeline, notices, throws_in

Hash = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]
_MAX_SIDES = 2**16
_EMBEDDED = re.compile(r'<script type="application/json" id="receipt">(.*?)</script>', re.DOTALL)


class Commitment(Value, frozen=True):
    turn: int
    commitment: str


class ListedThrow(Value, frozen=True):
    throw: Throw
    nonce: str  # what was mixed in when it was rolled
    carried: bool  # an amendment kept faces that were rolled for another slot, turn or nonce


class Receipt(Value, frozen=True):
    kronika_receipt: Literal[1]
    turn: int
    secret: Hash
    throws: tuple[ListedThrow, ...]
    # The chain's hash after operation `first`, then the content hash of each operation since.
    first: int
    first_hash: Hash
    links: tuple[Hash, ...]
    # What the secret and the links must come to. The first release's receipts have neither.
    commitment: Hash | None = None
    last_hash: Hash | None = None

    def chain(self) -> dict[int, str]:
        """The chain's hash after each operation that this receipt covers."""
        return dict(
            enumerate(accumulate(self.links, chain_hash, initial=self.first_hash), self.first)
        )


class ReceiptCheck(Value, frozen=True):
    turn: int
    commitment: str  # what the revealed secret hashes to
    nonces: tuple[str, ...]
    checked: int  # dice that follow from the secret
    without_nonce: int  # of those, the ones that the game master could have foreseen
    rerolled: int
    unchecked: int  # typed, corrected or carried dice
    problems: tuple[str, ...]


def commit(campaign: Campaign) -> Commitment:
    """The hash of this turn's secret, to post before orders close."""
    with campaign.batch():
        turn = World(campaign.replay()).turn
        value = commitment(turn_secret(campaign.secret, turn))
        notice = Notice("commitment", turn, value=value)
        if notice not in (known for _number, known in notices(campaign.log)):
            campaign.record(notice, line="dice commit")
    return Commitment(turn, value)


def issue_receipt(
    campaign: Campaign,
    turn: int | None = None,
    readers: tuple[str, ...] | None = None,
) -> Receipt:
    """Reveal an ended turn's secret, with the dice that `readers` know of.

    Those are kingdoms, or none for the public; by default every die is listed.
    """
    return issue_receipts(campaign, turn, [readers])[0]


def issue_receipts(
    campaign: Campaign, turn: int | None, audiences: Sequence[tuple[str, ...] | None]
) -> list[Receipt]:
    """Receipts that go out together carry the same chain, so that players can compare them."""
    log = campaign.log
    with campaign.batch():
        present = World(campaign.replay()).turn
        turn = present - 1 if turn is None else turn
        timeline = Timeline(log, Moment(log.head()))
        if turn >= present or timeline.turn_span(turn) is None:
            raise turn_not_played(max(turn, 1), ended=True)
        revealed = (one.value for _number, one in _receipt_notices(log) if one.turn == turn)
        secret = next(revealed, None) or turn_secret(campaign.secret, turn).hex()
        for readers in audiences:
            if not is_issued(timeline, turn, readers):
                notice = Notice("receipt", turn, readers or (), secret)
                campaign.record(notice, line=f"receipt {turn}")
        return issued_receipts(Timeline(log, Moment(log.head())), turn, audiences)


def issued_receipts(
    timeline: Timeline, turn: int, audiences: Sequence[tuple[str, ...] | None]
) -> list[Receipt]:
    """Those that are on record, and that no later change has outdated. It writes nothing."""
    log, span = timeline.log, timeline.turn_span(turn)
    issues = [issue for readers in audiences if (issue := _issue(timeline, turn, readers))]
    if span is None or len(issues) < len(audiences):
        raise Refusal.of("receipt-not-issued", turn=turn)
    last, secret = max(number for number, _notice in issues), bytes.fromhex(issues[0][1].value)
    # Reach back to the first receipt of the turn before, so that the two overlap.
    before = [(-one.turn, n) for n, one in _receipt_notices(log) if one.turn < turn and n < last]
    first = min(before)[1] if before else 0
    chain = first, log.hash(first), log.links(first + 1, last)
    ends = recorded_commitment(log, turn) or commitment(secret), log.hash(last)
    happenings, receipts = [*timeline.happenings(*span), *unrecorded_dice(timeline, turn)], []
    for readers in audiences:
        known = None if readers is None else readers_of(timeline.replay(), readers)
        throws = (t for one in happenings for t in _listed(timeline, one, known, turn, secret))
        receipts.append(Receipt(1, turn, secret.hex(), tuple(throws), *chain, *ends))
    return receipts


def recorded_commitment(log: Log, turn: int) -> str | None:
    posted = (one for _number, one in notices(log) if (one.what, one.turn) == ("commitment", turn))
    return next((one.value for one in posted), None)


def is_issued(timeline: Timeline, turn: int, readers: tuple[str, ...] | None) -> bool:
    return _issue(timeline, turn, readers) is not None


def _issue(
    timeline: Timeline, turn: int, readers: tuple[str, ...] | None
) -> tuple[int, Notice] | None:
    changed = max(timeline.liveness.operations, default=0)
    since = ((n, one) for n, one in _receipt_notices(timeline.log) if n > changed)
    return next(
        ((n, one) for n, one in since if (one.turn, one.audience) == (turn, readers or ())), None
    )


def _receipt_notices(log: Log) -> list[tuple[int, Notice]]:
    return [(number, notice) for number, notice in notices(log) if notice.what == "receipt"]


def read_receipt(text: str, name: str) -> Receipt:
    """From its JSON, or from the page that holds it."""
    if embedded := _EMBEDDED.search(text):
        text = embedded[1]
    # A forum may wrap it in tags, and a player may copy a little more than he should.
    start, end = text.find("{"), text.rfind("}")
    unwrapped = straighten_quotes(text[start : end + 1].replace("\n", ""))
    try:
        return msgspec.json.decode(unwrapped, type=Receipt)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise FileProblem.of("bad-receipt", path=name, problem=shape_reason(error)) from error


def check_receipt(
    receipt: Receipt, posted_commitment: str | None = None, posted_nonces: Sequence[str] = ()
) -> ReceiptCheck:
    """Needs nothing but the receipt, and what was posted before the dice were rolled."""
    secret = bytes.fromhex(receipt.secret)
    problems = []
    promised = filter(None, (posted_commitment, receipt.commitment))
    if any(one.strip().lower() != commitment(secret) for one in promised):
        problems.append(_("The revealed secret is not the one that was committed to."))
    if receipt.last_hash not in (None, receipt.chain()[receipt.first + len(receipt.links)]):
        problems.append(_("The chain of hashes does not lead to the hash that ends it."))
    nonces = dict.fromkeys(line for one in receipt.throws for line in one.nonce.splitlines())
    problems += [
        _("No listed die was rolled with the nonce “{nonce}”.", nonce=nonce)
        for nonce in posted_nonces
        if receipt.throws and nonces.keys().isdisjoint(_as_posted(nonce))
    ]
    checked = without_nonce = rerolled = unchecked = 0
    for one in receipt.throws:
        rolled = 0 if one.carried else one.throw.sources.count("rolled")
        checked += rolled
        without_nonce += 0 if one.nonce else rolled
        rerolled += rolled if one.throw.reroll else 0
        unchecked += len(one.throw.faces) - rolled
        if not one.carried and not _follows(one.throw, secret, one.nonce):
            problems.append(
                _(
                    "{name}, {purpose}: the faces {faces} do not follow from the secret.",
                    name=one.throw.roller,
                    purpose=one.throw.slot.purpose,
                    faces=" ".join(map(str, one.throw.faces)),
                )
            )
    counts = (checked, without_nonce, rerolled, unchecked)
    return ReceiptCheck(receipt.turn, commitment(secret), tuple(nonces), *counts, tuple(problems))


def check_succession(receipts: Sequence[Receipt]) -> Iterator[str]:
    """The problems, if the later receipts do not continue the history of the earlier."""
    for early, late in pairwise(sorted(receipts, key=lambda one: one.first + len(one.links))):
        turns = {"early": early.turn, "late": late.turn}
        last = early.first + len(early.links)
        if last not in (chain := late.chain()):
            yield _(
                "The receipt of turn {late} does not reach back to that of turn {early}: "
                "add those in between.",
                **turns,
            )
        elif chain[last] != early.chain()[last]:
            yield _(
                "History was rewritten between the receipts of turns {early} and {late}.", **turns
            )


def check_against_log(receipt: Receipt, log: Log) -> Iterator[str]:
    """The problem, if this campaign is not the one that issued the receipt."""
    head = log.head()
    for number, expected in receipt.chain().items():
        if number > head or log.hash(number) != expected:
            yield _(
                "This campaign departs from the receipt of turn {turn} at operation {number}, "
                "or before it.",
                turn=receipt.turn,
                number=number,
            )
            return


def _as_posted(nonce: str) -> tuple[str, str]:
    """A report prints it in quotation marks."""
    words = " ".join(nonce.split())
    return words, re.sub(r"""^["„“«'](.*)["”“»']\.?$""", r"\1", words)


def _follows(throw: Throw, secret: bytes, nonce: str) -> bool:
    if len(throw.faces) != len(throw.sources) or not 1 <= throw.sides <= _MAX_SIDES:
        return False
    key = dice_key(secret, nonce)
    return all(
        face == roll_face(key, throw.slot, index, throw.sides, throw.reroll)
        for index, (face, source) in enumerate(
            zip(throw.faces, throw.sources, strict=True), throw.first
        )
        if source == "rolled"
    )


def _listed(
    timeline: Timeline,
    happening: Happening,
    readers: Readers | None,
    turn: int,
    secret: bytes,
) -> Iterator[ListedThrow]:
    move = happening.move
    # Those are listed with the turn whose secret rolled them.
    throws = throws_in([e for e in happening.events if not isinstance(e, ThrowBooked)])
    if readers is not None:
        # What players are shown of a throw has part of its slot blanked; here they need it whole.
        known = set(map(_in_sight, throws_in(known_events(happening.events, readers))))
        throws = [throw for throw in throws if _in_sight(throw) in known]
    if throws:
        nonce = World(timeline.replay(move.position)).get(Nonce, str(turn)).text
    origins = origins_in(happening.events)
    for thrown in throws:
        throw = replace(thrown, slot=origins.get(thrown.slot, thrown.slot))
        follows = _follows(throw, secret, nonce)
        if not follows and move.operation == move.position[0] and move.turn == turn:
            raise Refusal.of("other-secret", turn=turn)
        yield ListedThrow(throw, nonce, not follows)


def _in_sight(throw: Throw) -> Throw:
    return replace(throw, slot=replace(throw.slot, bout=0))
