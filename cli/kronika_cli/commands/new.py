from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kronika.campaign import Campaign
from kronika.core.text import N_, _
from kronika.files.toml import parse_toml
from kronika.table.house_rules import SetRules
from kronika_cli.handlers import CAMPAIGN, Call, Reply, SeedOption, Task, commands
from kronika_cli.words import join_words
from kronika_projections.document import Line

app = commands(CAMPAIGN)


@app.command("new", help=N_("Start a campaign in a new file."), epilog="new border.kronika")
def new(
    file: Annotated[str, Argument(help=N_("The file to create."))],
    seed: SeedOption = None,
    rules: Annotated[
        str | None, Option(metavar="FILE", help=N_("A TOML file of house rules."))
    ] = None,
) -> Task:
    def run(call: Call) -> Reply:
        path = call.new_path(file)
        house_rules = SetRules(parse_toml(call.read_text(rules), rules)) if rules else None
        with Campaign.drafted(path, seed=seed, author=call.options.author) as campaign:
            if house_rules:
                campaign.do(house_rules, line=join_words(["rules", "load", str(rules)]))
        return Reply({"campaign": str(path)}, lambda: _welcome(path, call))

    return Task(run)


def _welcome(path: Path, call: Call) -> Iterator[Line]:
    yield Line(_("Started the campaign {path}.", path=path), "good")
    if call.session.is_open:
        playing = call.session.campaign.path.name
        yield Line(_("Lines entered here still go to {path}.", path=playing), "warning")
    opening = join_words(["kronika", "play", "-c", str(path)])
    yield Line(_("`{line}` opens its prompt, and `kronika help` lists the commands.", line=opening))
