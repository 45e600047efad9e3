"""Filling in a form as a browser would, from what the page drew."""

import re
from html import unescape
from html.parser import HTMLParser


class DrawnForm(HTMLParser):
    """`values` is what it would send untouched; `offered` holds what each list lets one pick."""

    def __init__(self, html, id):
        super().__init__()
        self.values, self.offered, self.buttons, self._open = {}, {}, {}, (None, {})
        form = re.search(rf'<form method="post" id="{re.escape(id)}".*?</form>', html, re.DOTALL)
        assert form, f"no form {id}"
        self.feed(form[0])

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, value = given.get("name"), given.get("value", "")
        if tag in ("select", "textarea", "button"):
            self._open = tag, given
        elif tag == "option" and self._open[0] == "select":
            name = self._open[1]["name"]
            self.offered.setdefault(name, []).append(value)
            if "selected" in given or name not in self.values:
                self.values[name] = [value]
        elif tag == "input" and name:
            held = self.values.setdefault(name, [])
            if ticked := given.get("type") in ("checkbox", "radio"):
                self.offered.setdefault(name, []).append(value)
            held += [value] * (not ticked or "checked" in given)

    def handle_data(self, data):
        tag, given = self._open
        if tag == "textarea":
            self.values[given["name"]] = [data.removeprefix("\n")]
        elif tag == "button":
            self.buttons[data] = given

    def handle_endtag(self, tag):
        self._open = (None, {}) if tag == self._open[0] else self._open


def fill(table, page, id, typed=None, press=None, language="en"):
    """Only controls that are there can be filled in, and only what is offered can be picked."""
    cookie = {"Cookie": f"kronika-lang={language}"}
    form = DrawnForm(table.request(page, headers=cookie).text, id)
    fields = dict(form.values)
    for name, given in (typed or {}).items():
        assert name in fields, f"no control {name}"
        fields[name] = [given] if isinstance(given, str) else given
        assert name not in form.offered or set(fields[name]) <= set(form.offered[name])
    if press and "name" in (button := form.buttons[press]):
        fields[button["name"]] = [*fields.get(button["name"], []), button["value"]]
    return table.post(page, fields, cookie)


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def said(answer):
    found = re.search(r'<div id="feedback".*?</div>', answer.text, re.DOTALL)
    return plain(found[0]) if found else ""
