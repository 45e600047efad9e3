"""Reading a chronicle as a browser would."""

import re
from html.parser import HTMLParser

from kronika_projections import write_chronicle


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.words = html, [], []
        self.feed(html)
        self.text = " ".join(self.words)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)

    def values(self, name):
        return [attributes[name] for _tag, attributes in self.tags if name in attributes]

    def check(self):
        """Every link leads somewhere within the page, and nothing else is referred to."""
        ids = self.values("id")
        assert len(ids) == len(set(ids))
        assert set(self.values("href")) <= {"data:,", *(f"#{id}" for id in ids)}
        assert not self.values("src")
        assert not re.search(r"<script|url\(|@import", self.html)
        return self


def page(game, **options):
    return Page(write_chronicle(game.campaign, **options)).check()


def text(game, **options):
    return write_chronicle(game.campaign, "text", **options)
