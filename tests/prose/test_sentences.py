"""One thing at a time, told back in the strict syntax."""

import pytest

from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.prose.words.vocabulary import FORMS_FILE
from kronika.rulesets.realm.orders.queries import CheckOrders
from kronika.rulesets.realm.orders.wording import tell_meaning

ARTICLE = (
    "Drużyna: skoro brak nam łuków, podchodźcie początkowo bardzo ostrożnie, a gdy dojdzie do "
    "walki w zwarciu, walczcie normalnie i skorzystajcie z mikstur leczniczych, gdy poczujecie, "
    "że za chwilę stracicie połowę swych sił"
)
MEANS = {
    ARTICLE: (
        "Drużyna: in battle: cautious until the melee; standard in the melee; potions under 1/2 HP"
    ),
    "Drużyna: in battle: atakuj Red Company": "Drużyna: in battle: target [Red Company]",
    "Drużyna: w bitwie: atakuj Gwardię": "Drużyna: in battle: target [Gwardia]",
    "Drużyna: w bitwie: atakuj Hordę": "Drużyna: in battle: target [Horda]",
    "Drużyna ma w bitwie atakować Ochotników.": "Drużyna: in battle: target [Ochotnicy]",
    "Drużyna idzie na 0403, a jeśli spotka Red Company, ma się wycofać.": (
        "Drużyna: march to 0403; Drużyna: in battle: withdraw when facing [Red Company]"
    ),
    "March Drużyna to 0403, and withdraw if you meet them.": (
        "Drużyna: march to 0403; Drużyna: in battle: withdraw when facing anyone"
    ),
    "Jeśli starczy BP, stawiam kuźnię w Lipniku.": "build smithy in Lipnik, if there is BP enough",
    "Build a farm at 0203 if we can afford it.": "build farm at 0203, if there is BP enough",
    "Jeśli wystarczy pieniędzy:\n- dom w Lipniku": "build house in Lipnik, if there is BP enough",
    "Co turę wysyłam Złotej Marchii 5 BP.": "send 5 BP to Złota Marchia, every turn",
    "Send Złota Marchia 5 BP every turn until stopped.": "send 5 BP to Złota Marchia, every turn",
    "Burzymy dwa domy w Lipniku.": "demolish 2× house in Lipnik",
    "Oddajemy Złotej Marchii heks 0301.": "cede 0301 to Złota Marchia",
    "Mianuję Zygmunta dowódcą Drużyny.": "Drużyna: appoint commander Zygmunt",
    "We put Sir Hugh in command of Drużyna.": "Drużyna: appoint commander Sir Hugh",
    "Piszę do Thornvale: oddajcie 0104, bo wojna z Borowią źle się kończy.": (
        "letter to Thornvale: oddajcie 0104, bo wojna z Borowią źle się kończy."
    ),
    "List do Złotej Marchii:\nWyślij nam 20 BP.\nzbuduj zamek\n\npodatki 1": (
        "letter to Złota Marchia: Wyślij nam 20 BP. zbuduj zamek; taxes 1"
    ),
    "Zakładam Dębinę na 0204 i buduję w niej dom.": "settle Dębina at 0204; build house at 0204",
    "Rekrutuję 100 łuczników i nazywam ich Sokolimi Oczami.": "recruit 100 Łucznicy as Sokole Oczy",
    "zbuduj farmę 0203 i kopalnię 0301": "build farm at 0203; build mine at 0301",
    "Podnoszę podatki o jeden poziom.": "taxes 3",
    "Nie buduję zamku, tylko kuźnię w Lipniku.": "build smithy in Lipnik",
    "Stawiam dom w Lipniku, a jeśli zaatakują, to i zamek.": "build house in Lipnik",
    "Drużyna ściga Kosynierów": "Drużyna: follow Kosynierzy",
    "Mianuję Jana z Tczewa skarbnikiem.": "leader treasurer: “Jan z Tczewa”",
    "Jak się da, zajmujemy 0402": "claim 0402",
    "Do Thornvale: Poddajcie się, póki czas.": "letter to Thornvale: Poddajcie się, póki czas.",
    "Drużyna stoi i leczy rany.": "Drużyna: halt",
    "Drużyna stays and heals.": "Drużyna: halt",
    "Drużyna idzie do Lipnika i tam się leczy": "Drużyna: march to Lipnik",
    "Drużyna: leczyć się poniżej połowy HP": "Drużyna: in battle: potions under 1/2 HP",
    "werbuje 100 żółtodziobów": "recruit 100 żółtodziobów",
    "Zajmuję 0401-0403.": "claim 0401; claim 0402; claim 0403",
}
NO_ORDERS = """Maszyny mają rozbić mury Lipnika.
Chcę zobaczyć zamek w Lipniku.
We will inspect the castle in Lipnik.
- spalić młyn w Lipniku
- podpalamy młyn w Lipniku
- burn the mill in Lipnik
Po zdobyciu 0307 Czarna Chorągiew wraca do Lipnika.
Chciałem zbudować zamek w Lipniku.
Podatki za wysokie, ludzie narzekają.
Kosynierzy bronią Starego Brodu.
Przykładowy rozkaz: zbuduj zamek w Lipniku
Niech Złota Marchia wyśle nam 20 BP.
Pożyczam od Złotej Marchii 20 BP.
Niech żyje sojusz ze Złotą Marchią!
Drużyna: Kosynierzy 0303
Drużyna: disbnad
hire 100 Halabardnicy as Wolna Kompania next turn
Zamek w Lipniku kosztuje 54 BP.
We urge Złota Marchia to declare war on Thornvale.
It would be foolish to declare war on Złota Marchia.""".splitlines()
UNCLEAR = {
    "Zbudowaliśmy kuźnię w Lipniku.": ["build smithy in Lipnik"],
    "Może zbuduję kuźnię w Lipniku.": ["build smithy in Lipnik"],
    "Stawiam kuźnię.": ["build smithy in Lipnik", "build smithy in Stary Bród"],
    "zbuduj kuźnię albo dom w Lipniku": ["build smithy in Lipnik", "build house in Lipnik"],
    "Podnoszę podatki.": ["taxes 3"],
    "Podnoszę podatki": ["taxes 3"],
    "Kosynierzy bronią Starego Brodu.": ["Kosynierzy: stand guard at Stary Bród"],
    "Drużyna broni Lipnika.": ["Drużyna: stand guard at Lipnik"],
    "Zwerbuj 100 jazdy w Lipniku jako Mściciele.": [
        "recruit 100 Ciężka Jazda as Mściciele in Lipnik"
    ],
    "Drużyna ściga bandytów": [],
    "Rekrutuję łuczników.": ["recruit 100 Łucznicy"],
    "Drużyna walczy ostrożnie, dopóki księżyc świeci.": [],
}


def planned(world, text):
    post = reader.read_post(world, text, "Borowia")
    return reader.plan_post(world, "Borowia", post, Contested())


def orders_in(world, text):
    return tell_meaning(
        o for one in planned(world, text).lines for o in one.meaning.orders if o.kind != "heading"
    )


@pytest.mark.parametrize("text", MEANS)
def test_it_means(world, text):
    assert orders_in(world, text) == MEANS[text]


@pytest.mark.parametrize("text", NO_ORDERS)
def test_it_orders_nothing(world, text):
    assert orders_in(world, text) == ""


@pytest.mark.parametrize("text", UNCLEAR)
def test_where_it_is_unsure_it_asks(world, text):
    [line] = planned(world, text).lines
    [doubt] = line.meaning.doubts
    assert (line.meaning.orders, list(map(tell_meaning, doubt.likely))) == ((), UNCLEAR[text])


def test_prose_is_no_mistake_and_a_question_reaches_the_game_master(realm):
    text = "Stawiam na rozwój.\nKniaź długo milczał.\nCzy z 0403 widać przełęcz?"
    verdict = realm.campaign.ask(CheckOrders(text, "Borowia"))
    assert (verdict.ok, [one.line for one in verdict.messages]) == (True, [3])


def test_a_line_that_only_names_a_neighbour_does_not_silence_those_below(world):
    *_lead, line = planned(world, "Thornvale nas zdradziło\nZbuduj dom w Lipniku.").lines
    [doubt] = line.meaning.doubts
    assert list(map(tell_meaning, doubt.likely)) == ["build house in Lipnik"]


def test_a_complaint_reaches_the_game_master(realm):
    text = "podatki 1\nReklamacja: Drużyna miała się bronić, a nie atakować!"
    assert [one.line for one in realm.campaign.ask(CheckOrders(text, "Borowia")).messages] == [2]


def test_house_ruled_things_are_inflected(realm):
    realm.play("rules set realm.buildings.karczma.cost 4\nrules set realm.buildings.młyn.cost 4")
    world = realm.campaign.world()
    assert orders_in(world, "zbuduj karczmę i dwa młyny w Starym Brodzie").count("Stary Bród") == 2
    assert planned(world, "Stawiamy karczmę i dwa młyny w Lipniku.").refused == []


def test_a_building_that_there_is_not_is_a_mistake_and_not_lost(world):
    plan = planned(world, "Stawiamy kuźnię i wiatrołap w Lipniku.")
    assert (len(plan.accepted), [why.code for _line, why in plan.refused]) == (1, ["unknown-work"])


def test_a_header_is_only_what_names_a_kingdom(world):
    post = reader.read_post(world, "Borowia – tura 7\nRozkazy bitewne dla Drużyny\n> Tura: 6", None)
    assert (post.kingdom, post.turn) == ("Borowia", 7)


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("format", ["text", "bbcode", "markdown", "discord"])
def test_of_a_report_sent_back_only_its_form_is_read(realm, language, format):
    last = "build a smithy in Lipnik\nwar with Złota Marchia\nDrużyna: march to 0403\nbuild qqq"
    realm.campaign.do(SubmitOrders(last, "Borowia"))
    realm.run("turn end")
    report = realm.say(f"report --as Borowia --format {format}", language)
    world = realm.campaign.world()
    assert (orders_in(world, report), planned(world, report).refused) == ("", [])
    written = "\ntaxes 4\n#   ".join(report.rsplit("\n#   ", 1))
    assert orders_in(world, f"Zajmuję 0402.\n\n{written}\nStawiam dom w Lipniku.") == (
        "claim 0402; taxes 4; build house in Lipnik"
    )


def test_the_game_master_may_give_standing_orders_in_prose(realm):
    words = ARTICLE.partition(": ")[2]
    told = realm.say(f'army orders Drużyna "{words}"')
    assert "standard in the melee; potions under 1/2 HP" in told
    assert "facing [Thornvale]" in realm.say(
        'army orders Drużyna "withdraw when facing [Thornvale]"'
    )
    assert "dance" in realm.refused('army orders Drużyna "cautious, then dance"')


def test_a_target_is_found_by_a_part_of_its_name(realm):
    realm.play(
        """army add Wataha --cr 1 --soldiers 100 --hex 0505
        army add "Dzika Horda" --cr 5 --soldiers 100 --hex 0505
        army orders Drużyna "atakuj Hordę"
        battle start Drużyna vs Wataha "Dzika Horda"
        battle round"""
    )
    targets = realm.run("sql \"select target from attacks where army = 'Drużyna'\"")["rows"]
    assert targets == [["Dzika Horda"]]


def test_the_word_forms_are_up_to_date():
    pytest.importorskip("morfeusz2")
    from tools.word_forms import table

    assert FORMS_FILE.read_text("utf-8") == table(), "Run tools/word_forms.py."


def assert_only_the_march_is_read(world, text):
    [line] = planned(world, text).lines
    assert tell_meaning(line.meaning.orders) == "Drużyna: march to 0403"
    assert line.meaning.doubts


@pytest.mark.parametrize(
    "rest",
    [
        "a górale niech idą",
        "a chłopi idą",
        "a piechota idzie",
        "a nowi rekruci",
        "a łucznicy niech idą za nią",
    ],
)
def test_a_march_of_somebody_unknown_is_not_given_to_the_army_before(world, rest):
    assert_only_the_march_is_read(world, f"Drużyna maszeruje na 0403, {rest} na 0303.")


@pytest.mark.parametrize(
    "rest",
    [
        ", a Czarna na 0402",
        " i Topornicy na 0402",
        ", górale idą na 0402",
        ", a książę jedzie na 0402",
        ", a ja jadę na 0402",
        ", a Wilki do młyna",
        ", a Wilki do lasu",
        ". Wilki też",
        ". Wilki tak samo",
    ],
)
@pytest.mark.parametrize("march", ["Drużyna na 0403", "Drużyna idzie na 0403"])
def test_what_follows_a_march_is_asked_about_and_not_merged_into_it(world, march, rest):
    assert_only_the_march_is_read(world, f"{march}{rest}.")


@pytest.mark.parametrize("rest", [" and the duke rides to 0402", ". So does Czarna Chorągiew"])
def test_the_same_holds_in_english(world, rest):
    assert_only_the_march_is_read(world, f"Drużyna marches to 0403{rest}.")


@pytest.mark.parametrize(
    "text",
    [
        "Wszystkie oddziały oprócz Drużyny i Wilków idą na 0403.",
        "Wszystkie oddziały, poza Drużyną i Wilkami, idą na 0403.",
        "Wszystkie oddziały idą na 0403, z wyjątkiem Drużyny i Wilków.",
        "All armies but Drużyna and Żelazne Wilki march to 0403.",
        "All armies march to 0403 except for Drużyna and Żelazne Wilki.",
    ],
)
def test_an_excepted_army_is_left_out_of_an_order_for_all(world, text):
    assert orders_in(world, text) == "Kosynierzy: march to 0403; Czarna Chorągiew: march to 0403"


@pytest.mark.parametrize(
    "text",
    [
        "Wszystkie oddziały idą na 0403, oprócz piechoty.",
        "Wszystkie oddziały oprócz Drużyny i piechoty idą na 0403.",
        "Wszystkie oddziały idą na 0403, oprócz Drużyny, która idzie na 0402.",
        "Wszyscy oprócz Drużyny idą na 0403.",
    ],
)
def test_an_exception_that_is_not_understood_moves_nobody(world, text):
    [line] = planned(world, text).lines
    assert (line.meaning.orders, bool(line.meaning.doubts)) == ((), True)


@pytest.mark.parametrize("part", ["jazdy", "Jazdy"])
def test_part_of_a_unit_types_name_is_offered_whole(world, part):
    [line] = planned(world, f"Zaciągamy 100 pikinierów i 50 {part} w Lipniku.").lines
    assert [tell_meaning(way) for doubt in line.meaning.doubts for way in doubt.likely] == [
        "recruit 100 Pikinierzy in Lipnik; recruit 50 Ciężka Jazda in Lipnik"
    ]
