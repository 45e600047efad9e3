"""`completion`: scripts that give a shell's line to Kronika in the environment, unquoted."""

import os
import re
from contextlib import closing
from pathlib import Path

from kronika.core import BadInput, World
from kronika.core.names import suggestion
from kronika_cli.handlers import CAMPAIGN, Call, Reply, task
from kronika_cli.parsing.declarations import argument
from kronika_cli.parsing.options import Options
from kronika_projections.document import Verbatim

LINE_VARIABLE = "KRONIKA_COMPLETE"

SCRIPTS = {
    "bash": r"""_kronika() {
    local line=${COMP_LINE:0:COMP_POINT} word typed
    typed=${line##* }
    COMPREPLY=()
    while IFS= read -r word; do
        # Bash replaces only what follows an = sign.
        [[ $typed == --*=* ]] && word=${word#*=}
        [[ $word == */ || $word == *= ]] && compopt -o nospace 2>/dev/null
        if [[ $word == *[[:space:]\'\"\$\`\\\;\&\|\<\>\(\)\*\?\[\{\!]* ]]; then
            [[ $typed == \"* ]] || printf -v word %q "$word"
        fi
        COMPREPLY+=("$word")
    done < <(KRONIKA_COMPLETE=$line "$1" completion bash 2>/dev/null)
}
complete -F _kronika kronika
""",
    "zsh": r"""#compdef kronika
_kronika() {
    local -a found
    local line="${words[1,CURRENT-1]} $PREFIX"
    found=(${(f)"$(KRONIKA_COMPLETE=$line kronika completion zsh 2>/dev/null)"})
    compadd -U -S '' -- ${(M)found:#*[/=]}
    compadd -U -- ${found:#*[/=]}
}
compdef _kronika kronika
""",
    "fish": r"""function __kronika_complete
    set --local --export KRONIKA_COMPLETE (commandline --current-process --cut-at-cursor)
    kronika completion fish 2>/dev/null
end
complete --command kronika --no-files --keep-order --arguments '(__kronika_complete)'
""",
    "powershell": r"""Register-ArgumentCompleter -Native -CommandName kronika -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)
    $length = $cursorPosition - $commandAst.Extent.StartOffset
    $env:KRONIKA_COMPLETE = $commandAst.Extent.Text.PadRight($length).Substring(0, $length)
    $encoding = [Console]::OutputEncoding
    try {
        [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
        $found = (kronika completion powershell --json | ConvertFrom-Json).words
    } finally {
        [Console]::OutputEncoding = $encoding
        Remove-Item Env:KRONIKA_COMPLETE
    }
    foreach ($word in $found) {
        $text = $word
        if ($word -match '[^\w./=:+-]') {
            $text = "'" + ($word -replace "['\u2018-\u201b]", '$0$0') + "'"
        }
        [Management.Automation.CompletionResult]::new($text, $word, 'ParameterValue', $word)
    }
}
""",
}


_CAMPAIGN_OPTION = re.compile(r"""\s(?:-c\s+|--campaign[\s=]+)(?:"([^"]+)"|'([^']+)'|(\S+))\s""")


@task("completion", "bash", "powershell", panel=CAMPAIGN)
def completion(
    call: Call, shell: str = argument("bash, zsh, fish or powershell.", completes=tuple(SCRIPTS))
) -> Reply:
    """Print a script that gives your shell Tab completion.

    Load it from the shell's start-up file; docs/prompt.md has the line for each shell.
    """
    name = {"pwsh": "powershell"}.get(shell.lower(), shell.lower())
    if name not in SCRIPTS:
        raise BadInput.of("unknown-shell", suggestion(name, SCRIPTS), name=shell)
    line = os.environ.get(LINE_VARIABLE)
    if line is None or call.folder is None:
        return Reply({"script": SCRIPTS[name]}, lambda: [Verbatim(SCRIPTS[name])])
    words = _words_after(line, call.folder)
    return Reply({"words": words}, lambda: map(Verbatim, words))


def _words_after(line: str, folder: Path) -> list[str]:
    from kronika_cli.prompt.completer import complete
    from kronika_cli.session import Session

    named = _CAMPAIGN_OPTION.search(line)
    options = Options(campaign=named[named.lastindex or 0] if named else None)
    # A shell may have escaped a name's spaces, and begins the line with the program.
    arguments = re.sub(r"\\([ '])", r'"\1"', line.lstrip()).partition(" ")[2]
    with closing(Session(options)) as session:
        found = complete(arguments, lambda: World(session.campaign.replay()), folder)
    return [word.text for word in found.words]
