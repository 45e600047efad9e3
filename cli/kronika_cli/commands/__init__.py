"""One module, or package, for each first word of the language.

Each defines `app = commands(...)`. A command named like its module is the bare word: `undo`, or
`rules` beside `rules set`. A handler only turns words into a `Command`, a `Query` or a `Task`, and
returns it; the session carries it out, which is how every shared option works everywhere.
"""
