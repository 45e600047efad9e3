"""Documents as plain text, Markdown, BBCode, Discord or HTML. Users' text stays text in each."""
