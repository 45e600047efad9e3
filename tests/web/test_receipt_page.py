"""A player opens his receipt from a file on disk, in real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from kronika import speaking
from kronika_projections import receipt_page
from tests.game import kronika

WAR = """
kingdom add Aldor --treasury 60 --population 12000
kingdom add Brevia --treasury 60 --population 12000 --income 12
kingdom add Cyrna --treasury 60 --population 12000
kingdom war Aldor Brevia
map set 0101..0501 0909 --terrain plains
army add Spears --kingdom Aldor --cr 5 --soldiers 100 --hex 0101
army add "Jeźdźcy <b>Łęgowii" --kingdom Brevia --cr 5 --soldiers 100 --hex 0501
turn end
receipt --all --output receipts
dice commit
army march Spears 0501
army march "Jeźdźcy <b>Łęgowii" 0101
dice nonce "żółć </script> i siedem gęsi nad stawem, dość długo, by nie zmieścić się w jednym bloku"
turn end --label ford
"""
DATA = re.compile(r'(?<=id="receipt">).*?(?=</script>)')


@pytest.fixture
def war(game):
    for line in WAR.splitlines():
        game.play(line)
    game.run("receipt --all --output receipts")
    return game


def receipt(game, turn=2, reader="aldor"):
    return game.folder / "receipts" / f"turn-{turn:03}-{reader}.receipt.html"


def tamper(path, change):
    text = path.read_text("utf-8")
    data = json.loads(DATA.search(text)[0])
    change(data)
    changed = json.dumps(data).replace("<", "\\u003c")
    path.write_text(DATA.sub(lambda _found: changed, text, 1), "utf-8")


def other_digit(digits):
    return ("1" if digits[0] == "0" else "0") + digits[1:]


def change_a_die(data):
    faces = data["throws"][-1]["throw"]["faces"]
    faces[0] = faces[0] % 20 + 1


def change_a_link(data):
    data["links"][1] = other_digit(data["links"][1])


def test_it_checks_itself_on_a_phone_as_the_program_does(page, war):
    [check] = war.run(f'verify --receipt "{receipt(war)}"')["receipts"]
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(receipt(war).as_uri())
    expect(page.locator("#result.holds")).to_contain_text(f"the secret: {check['checked']}.")
    assert check["checked"] > 5
    expect(page.locator("#commitment")).to_have_text(check["commitment"])
    expect(page.locator("#nonces")).to_have_text(check["nonces"][0])
    expect(page.locator("#dice")).to_contain_text("Jeźdźcy <b>Łęgowii, attack")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (change_a_die, "do not follow from the secret"),
        (change_a_link, "does not lead to the hash"),
        (lambda data: data["links"].pop(), "does not lead to the hash"),
        (lambda data: data.update(first_hash=other_digit(data["first_hash"])), "does not lead"),
        (lambda data: data.update(last_hash=other_digit(data["last_hash"])), "does not lead"),
        (lambda data: data.update(secret=other_digit(data["secret"])), "not the one that was"),
        (lambda data: data["throws"][0].update(nonce="ducks"), "do not follow"),
    ],
)
def test_tampering_fails_in_the_browser_and_in_the_shell(page, war, change, problem):
    tamper(receipt(war), change)
    page.goto(receipt(war).as_uri())
    expect(page.locator("#result.fails")).to_contain_text(problem)
    assert problem in " ".join(war.run(f'verify --receipt "{receipt(war)}"')["problems"])


def test_a_damaged_receipt_does_not_pass(page, war):
    tamper(receipt(war), lambda data: data["throws"][0]["throw"].update(sides=0))
    page.goto(receipt(war).as_uri())
    expect(page.locator("#result.fails")).to_contain_text("is not a whole receipt")


def test_a_die_passed_off_as_carried_is_not_counted_as_checked(page, war):
    tamper(receipt(war), lambda data: data["throws"][-1].update(carried=True))
    page.goto(receipt(war).as_uri())
    expect(page.locator("#findings")).to_contain_text("rest on the game master's word: 1.")


def test_it_is_compared_with_what_was_posted_and_with_older_receipts(page, war):
    check = war.run(f'verify --receipt "{receipt(war)}"')["receipts"][0]
    page.goto(receipt(war).as_uri())
    result = page.locator("#result")
    page.get_by_label("The commitment that").fill(other_digit(check["commitment"]))
    expect(result).to_have_class("fails")
    page.get_by_label("The commitment that").fill(f"Turn 2: {check['commitment'].upper()}!")
    expect(result).to_contain_text("The secret is the one that was committed to.")
    page.get_by_label("The nonce that").fill("ducks")
    expect(result).to_have_class("fails")
    for posted in (f"„{check['nonces'][0]}”.", f" {check['nonces'][0]}"):
        page.get_by_label("The nonce that").fill(posted)
        expect(page.locator("#result.holds")).to_contain_text("was mixed into the dice")
    page.get_by_label("Receipts of other turns").set_input_files(receipt(war, 1))
    expect(page.locator("#result.holds")).to_contain_text("turns 1 and 2 tell one history")


def test_a_history_that_was_played_again_fails_against_a_saved_receipt(page, war, new_game):
    again = new_game()
    again.play(WAR.replace("--output receipts", "--output again"))
    again.run("receipt --as Aldor --output again.html")
    page.goto((again.folder / "again.html").as_uri())
    expect(page.locator("#result")).to_have_class("holds")
    page.get_by_label("Receipts of other turns").set_input_files(receipt(war, 1))
    expect(page.locator("#result.fails")).to_contain_text("History was rewritten")


def test_it_lists_his_corrections_in_his_language(page, war):
    war.play("""
        report --as Aldor --sent
        amend ford --before --apply --why "zapomniany łup" -- kingdom bp Aldor 7 łup
        amend ford --before --apply --why "skarb Cyrny" -- kingdom bp Cyrna 9 skarb
    """)
    with speaking("pl"):
        issued = receipt_page(war.campaign, as_kingdom="aldor")
    assert (issued.turn, issued.kingdom) == (2, "Aldor")
    assert "Cyrn" not in issued.html
    (war.folder / "pl.html").write_text(issued.html, "utf-8")
    page.goto((war.folder / "pl.html").as_uri())
    expect(page.locator("#result.holds")).to_contain_text("Kości zgodne z sekretem")
    expect(page.locator("#corrections")).to_contain_text("zapomniany łup")
    expect(page.locator("#corrections")).to_contain_text("+7 BP")


def test_a_version_that_he_was_never_sent_stays_out_of_it(war):
    war.play("kingdom bp Aldor 999 slip --label slip\nturn end")
    war.run('amend slip --apply --why "meant for Cyrna" -- kingdom bp Cyrna 999 slip')
    html = DATA.sub("", receipt_page(war.campaign, as_kingdom="Aldor").html)
    assert "Turn 3 was corrected" in html
    assert [word for word in ("999 ", "Cyrna") if word in html] == []


def test_twins_that_differ_in_what_he_has_not_seen_give_him_the_same_page(new_game):
    pages = []
    for army, gift in (("Lurkers --cr 2", 5), ("Assassins --cr 6", 50)):
        twin = new_game()
        twin.play(f"""
            {WAR.replace("--output receipts", f"--output {gift}")}
            army add {army} --kingdom Cyrna --soldiers 100 --hex 0909
            army add Wolves --cr 3 --soldiers 100 --hex 0909
            turn end
        """)
        twin.play(f"""
            report --all --output {gift}
            amend ford --before --apply --why "{army}" -- kingdom bp Cyrna {gift} gift
            amend ford --before --apply --why late -- kingdom bp Aldor 3 gift
        """)
        html = receipt_page(twin.campaign, as_kingdom="Aldor").html
        data = json.loads(DATA.search(html)[0])
        # The hashes are salted, so they differ even between campaigns that are alike.
        data |= {"first_hash": "", "last_hash": "", "links": len(data["links"])}
        pages.append((DATA.sub("", html), data))
    assert pages[0] == pages[1]
    assert "Reason: late" in pages[0][0]


def test_all_receipts_end_in_one_hash_and_need_a_folder(war):
    files = sorted((war.folder / "receipts").glob("turn-002-*"))
    data = [json.loads(DATA.search(file.read_text("utf-8"))[0]) for file in files]
    assert [file.name.split("-")[2] for file in files] == [
        f"{reader}.receipt.html" for reader in ("aldor", "brevia", "cyrna", "public")
    ]
    assert len({one["last_hash"] for one in data}) == 1
    assert [{t["throw"]["roller"] for t in one["throws"]} for one in data[2:]] == [{"Cyrna"}, set()]
    assert "--output FOLDER" in war.refused("receipt --all")
    assert "--output FOLDER" in war.refused("receipt --all --as Aldor --output x")


def test_a_receipt_that_could_not_be_written_is_not_recorded(war):
    war.run("turn end")
    head = war.campaign.log.head()
    assert kronika("receipt", "--output", "no/such.html", cwd=war.folder).returncode == 2
    assert war.campaign.log.head() == head


def test_the_page_issues_a_receipt_and_only_then_offers_it(page, realm):
    head = realm.head
    assert realm.request("receipt.html?turn=1&as=Aldor").status == 400
    assert realm.head == head
    page.goto(realm.address + "reports?as=Aldor")
    page.get_by_role("button", name="Issue the receipt").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the receipt").click()
    assert download.value.suggested_filename == "turn-001-aldor.receipt.html"
    download.value.save_as(saved := realm.game.folder / "saved.html")
    page.goto(saved.as_uri())
    expect(page.locator("#result")).to_have_class("holds")
    assert realm.head == head + 1


def test_amended_rerolled_and_typed_dice_are_counted_as_the_program_counts_them(page, war):
    war.play("""
        roll 200d997
        roll 2d6 1 2
        roll 3d20 --reroll --why cocked
        turn end
        amend ford --die 1=20 --apply
        amend 7 --after --apply -- army add Rats --cr 1/2 --soldiers 100 --hex 0101
        kingdom rename Aldor Eldor
    """)
    for turn in (2, 3):
        war.run(f"receipt {turn} --output all.html")
        [check] = war.run("verify --receipt all.html")["receipts"]
        assert (check["problems"], check["unchecked"] > 0) == ([], True)
        page.goto((war.folder / "all.html").as_uri())
        found = page.locator("#result.holds")
        expect(found).to_contain_text(f"follow from the secret: {check['checked']}.")
        expect(found).to_contain_text(f"game master's word: {check['unchecked']}.")
    expect(found).to_contain_text("roll afresh: 3.")
