"""Scripts that make a shell ask Kronika for completions.

Each passes the line so far in the environment, which no shell's quoting can garble, and gets one
word a line back. The shell quotes the words itself.
"""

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
