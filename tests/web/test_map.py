"""The map page: painting, what a hex offers, and the slider."""

import json
import re
from html import unescape

from playwright.sync_api import expect

from kronika.rulesets.realm.land.state import Hex

FULL = """kingdom add Cesna --treasury 4
kingdom claim Cesna 0501 0502 --free
kingdom claim Brevia 0901 --free
"""


def hex_of(table, label):
    return table.game.campaign.world().find(Hex, label)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shape(page, label):
    return page.locator(f'#land [data-hex="{label}"]:not([data-army]), [data-blank="{label}"]')


def middle(page, label):
    box = shape(page, label).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.3


def choose(page, label):
    page.locator(".viewport").scroll_into_view_if_needed()
    page.mouse.click(*middle(page, label))
    expect(page.locator("#hex h2")).to_contain_text(label)


def drag(page, brush, start, end):
    page.get_by_role("radio", name=brush, exact=True).check()
    page.mouse.move(*middle(page, start))
    page.mouse.down()
    page.mouse.move(*middle(page, end))
    page.mouse.up()


def press(page, name):
    with page.expect_navigation():
        button(page, name).click()
    expect(page.locator(".feedback.done")).to_be_in_viewport()


def paint(table, *strokes, **more):
    fields = {"form": "paint", "command": "paint", "strokes": json.dumps(strokes)}
    return table.post("realm?paint=on", fields | more)


def test_a_map_is_painted_from_nothing_and_unsaved_strokes_are_kept(page, table):
    page.goto(table.address + "realm")
    page.get_by_role("link", name="Paint the map").click()
    drag(page, "plains", "0101", "0105")
    drag(page, "forest", "0104", "0105")
    drag(page, "sea", "0301", "0302")
    button(page, "Take back a stroke").click()
    page.get_by_text("Roads, rivers and features").click()
    drag(page, "road", "0103", "0107")
    page.get_by_role("link", name="Dark").click()
    expect(page.locator("#unsaved")).to_have_text("Hexes not saved yet: 5")
    press(page, "Save the map")
    laid = [(one.terrain, one.road) for one in table.game.campaign.world().every(Hex)]
    assert laid == [("plains", False)] * 2 + [("plains", True)] + [("forest", True)] * 2
    expect(page.locator("#unsaved")).to_be_hidden()
    expect(page.get_by_role("radio", name="road", exact=True)).to_be_checked()
    press(page, "Undo this")
    assert table.game.campaign.world().every(Hex) == []


def test_a_brush_changes_only_its_own_thing(realm):
    realm.game.play('map name 0202 "Raven Ford"')
    paint(realm, ["way:highway", ["0202", "0302"]], ["feature:river", ["0202", "0302"]])
    paint(realm, ["terrain:hills", ["0202"]], ["without:river", ["0302"]], ["way:", ["0302"]])
    paint(realm, ["holder:Brevia", ["0202", "0103"]], ["holder:", ["0101"]])
    ford = Hex("0202", "hills", True, True, False, "Raven Ford", "Brevia", features=("river",))
    assert hex_of(realm, "0202") == ford
    assert hex_of(realm, "0302") == Hex("0302", "plains")
    assert [hex_of(realm, label).owner for label in ("0101", "0103")] == [None, "Brevia"]
    head = realm.head
    assert "Nothing was changed." in paint(realm, ["terrain:hills", ["0202"]]).text
    assert paint(realm, ["terrain:sea", ["0301"]], ["way:road", ["7777"]]).status == 422
    assert paint(realm, ["glitter:", ["0301"]]).status == 422
    assert realm.head == head


def test_typed_hexes_start_a_layer_and_new_land_joins_the_layer_that_is_shown(realm):
    paint(realm, brush="terrain:tunnels", hexes="2001..2002")
    paint(realm, brush="layer:", hexes="2001, 2002", **{"new-layer": "Under Dark"})
    paint(realm, ["terrain:tunnels", ["2003"]], layer="Under Dark")
    shown = realm.request("realm?paint=on&layer=Under+Dark").text
    assert re.findall(r'data-hex="(\d+)"', shown) == ["2001", "2002", "2003"]
    assert 'data-blank="2004"' in shown
    assert 'data-blank="2001"' not in realm.request("realm?paint=on").text


def test_a_hex_offers_only_what_is_legal_at_the_price_that_is_then_paid(realm):
    realm.game.play(FULL)
    assert re.findall(r"Claim: [^<]*", realm.request("hex?hex=0601").text) == [
        "Claim: Cesna (1 BP)"
    ]
    assert "Claim:" not in realm.request("hex?hex=0803").text
    panel = unescape(realm.request("hex?hex=0501").text)
    offered = dict(re.findall(r'value="([\w-]+)" >[^<]*\((\d+) BP', panel))
    assert "farm" in offered
    assert re.search(r"farm \(2 BP\): [^<]*-2", panel)
    assert "highway" not in offered
    assert "fort" not in offered  # too dear
    for what, price in offered.items():
        assert realm.game.run(f"kingdom build Cesna {what} 0501")["cost"] == int(price)
        realm.game.run("undo")


def test_land_is_claimed_settled_built_on_manned_and_ceded_by_clicking(page, realm):
    realm.game.play(FULL + "kingdom bp Cesna 90 gift")
    page.goto(realm.address + "realm")
    choose(page, "0601")
    press(page, "Claim: Cesna (1 BP)")
    page.get_by_text("Found a settlement").click()
    page.get_by_label("The settlement's name").fill("King's Landing")
    choose(page, "0502")
    expect(page.get_by_label("The settlement's name")).to_have_value("")
    choose(page, "0601")
    press(page, "Found it (1 BP)")
    expect(page.locator("#hex h2")).to_have_text("0601 King's Landing")
    realm.game.run("turn end")  # a small kingdom founds a town or raises an army, not both
    page.reload()
    page.get_by_text("Recruit an army").click()
    recruit = page.locator("#hex-recruit")
    recruit.get_by_label("The army's name").fill("Iron Guard")
    recruit.get_by_label("The soldier's CR").fill("1")
    page.get_by_label("What to build").select_option("house")
    press(page, "Build")
    expect(recruit.locator(".preview")).to_contain_text("Iron Guard")
    press(page, "Recruit")
    assert realm.game.run('army show "Iron Guard"')["hex"] == "0601"
    [town] = realm.game.run("kingdom show Cesna")["settlements"]
    assert town["buildings"] == {"house": 1}

    choose(page, "0502")
    page.get_by_text("Name, features and passages").click()
    button(page, "Pick it on the map").click()
    page.mouse.click(*middle(page, "0903"))
    press(page, "Open the passage")
    assert realm.game.run("map route 0502 0903")["path"] == ["0502", "0903"]
    page.get_by_text("Change who holds it").click()
    page.get_by_label("To whom it is ceded").select_option("Brevia")
    press(page, "Cede it")
    assert hex_of(realm, "0502").owner == "Brevia"
    press(page, "Abandon it")
    assert hex_of(realm, "0502").owner is None


def test_the_slider_names_the_turn_that_ended_and_keeps_it_for_a_kingdom(page, realm):
    realm.game.play("army march Spears 0302\nturn end\nkingdom add Late\nturn end")
    page.goto(realm.address + "realm")
    slider, spears = page.get_by_role("slider"), page.locator("#land [data-army=Spears][data-hex]")
    slider.fill("2")
    expect(page.locator("h1")).to_have_text("The map after turn 2")
    expect(spears).to_have_attribute("data-hex", "0302")
    slider.fill("1")
    page.get_by_label("View as").select_option("Aldor")
    expect(page.locator("h1")).to_have_text("Aldor: the known world after turn 1")
    expect(spears).to_have_attribute("data-hex", "0102")
    slider.fill("0")
    expect(page.locator("h1")).to_have_text("Aldor: the known world at the opening")
    page.get_by_label("View as").select_option("Late")
    expect(page.locator("main")).to_contain_text("this kingdom did not exist yet")
    slider.fill("3")
    expect(page.locator("main")).not_to_contain_text("did not exist yet")
    page.get_by_role("link", name="Polski").click()
    expect(page.locator("h1")).to_have_text("Late: znany świat po turze 3")


def test_a_kingdoms_view_of_a_hex_has_no_forms_and_no_secret(realm):
    assert "Ambushers" in realm.request("hex?hex=0902").text
    unknown, absent = (realm.request(f"hex?hex={one}&as=Aldor").text for one in ("0902", "7777"))
    assert unknown == absent
    own = realm.request("hex?hex=0102&as=Aldor").text
    assert "Spears" in own
    assert "<form" not in own


def test_every_form_of_a_hex_does_what_it_says(page, realm):
    realm.game.play(FULL)
    page.goto(realm.address + "realm?hex=0501")
    page.evaluate("document.querySelectorAll('#hex details').forEach(one => one.open = true)")
    page.get_by_label("What stands here already").select_option("fort")
    press(page, "Enter it (free)")
    page.get_by_label("The place's name").fill("Raven's Ford")
    press(page, "Save the name")
    page.locator("#hex-feature [name=feature]").select_option("ruin")
    page.get_by_label("Which building").select_option("temple")
    press(page, "Add the feature")
    held = {"place": "Raven's Ford", "owner": "Cesna", "features": ("ruin:temple",)}
    assert hex_of(realm, "0501") == Hex("0501", "plains", improvements=("fort",), **held)
    press(page, "Remove: ruin (temple)")
    page.get_by_label("What to demolish").select_option("fort")
    press(page, "Demolish")
    page.get_by_label("Holder, by your own ruling").select_option("Brevia")
    press(page, "Set it (free)")
    page.get_by_label("An army to move here at once").select_option("Spears")
    page.locator("#hex-move-army [name=why]").fill("A portal")
    press(page, "Move it here")
    press(page, "Conquer: Aldor")
    assert hex_of(realm, "0501") == Hex("0501", "plains", place="Raven's Ford", owner="Aldor")
    new = page.locator("#hex-new-army")
    new.get_by_label("The army's name").fill("Fen Trolls")
    new.get_by_label("Soldiers").fill("1 000")
    new.get_by_label("The soldier's CR").fill("1")
    press(page, "Enter the army")
    trolls = realm.game.run('army show "Fen Trolls"')
    assert (trolls["hex"], trolls["soldiers"]) == ("0501", 1000)


def test_a_border_painted_over_a_free_city_says_so(realm):
    realm.game.play('map name 0301 "Old Town"\nmap feature free-city 0301')
    strokes = json.dumps([["holder:Aldor", ["0301"]]])
    page = realm.post("realm", {"form": "paint", "command": "paint", "strokes": strokes}).text
    assert "Old Town" in page.partition('id="feedback"')[2].partition("</div>")[0]
    assert hex_of(realm, "0301").settlement == "Old Town"
