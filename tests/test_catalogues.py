from collections import defaultdict
from string import Formatter

from tools.catalogues import is_translated, key_of, source_messages, translations


def placeholders(*texts):
    return {field for text in texts for _, field, _, _ in Formatter().parse(text) if field}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_every_message_has_a_polish_translation():
    translated = {key_of(message) for _, message in translations("pl") if is_translated(message)}
    assert [key for key in source_messages() if key not in translated] == []


def test_translations_keep_their_placeholders():
    wrong = [
        message.id
        for _, message in translations("pl")
        if is_translated(message)
        and placeholders(*forms(message.id)) != placeholders(*forms(message.string))
    ]
    assert wrong == []


def test_no_message_is_translated_in_two_ways():
    versions = defaultdict(set)
    for _, message in translations("pl"):
        versions[key_of(message)].add(tuple(forms(message.string)))
    assert [key for key, found in versions.items() if len(found) > 1] == []
