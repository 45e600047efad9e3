"""The handlers of the command language. A rule set's manifest says which module has which word.

A handler only turns words into a `Command`, a `Query` or a `Task`, and returns it. The session
carries it out, which is how every shared option works everywhere. A result is shown by its
presenter in `kronika_projections`; the shell adds only its own remarks, such as where a file went.
"""
