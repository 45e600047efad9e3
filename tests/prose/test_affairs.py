"""The council, diplomacy, trade, designs and armies' duties, as players write of them."""

import pytest

from kronika.rulesets.realm.orders.wording import tell_meaning
from tests.prose.test_sentences import orders_in, planned

MEANS = {
    "Mianuję Annę skarbnikiem, a Zbyszka generałem.": (
        "leader treasurer: Anna; leader general: Zbyszko"
    ),
    "Mianuję Bogumiła skarbnikiem.": "leader treasurer: Bogumił",
    "Mianuję Bogumiłę skarbnikiem.": "leader treasurer: Bogumiła",
    "Skarbnikiem zostaje Bogumiła.": "leader treasurer: Bogumiła",
    "We appoint Daniela as treasurer.": "leader treasurer: Daniela",
    "arcykapłanka: Radosta": "leader high priest: Radosta",
    "Podskarbim zostaje Dobrawa.": "leader treasurer: Dobrawa",
    "Anna zostaje naszym nowym marszałkiem.": "leader marshal: Anna",
    "Król powołuje Mściwoja na stanowisko mistrza szpiegów.": "leader spymaster: Mściwoj",
    "Rada:\n- władca: Mieszko\n- arcykapłan: Ojciec Bogumił\n- naczelnik straży – Jarosz": (
        "leader ruler: Mieszko; leader high priest: Ojciec Bogumił; leader warden: Jarosz"
    ),
    "Odwołuję generała.": "dismiss leader general",
    "We appoint Lady Anne as Treasurer and Hugh as general.": (
        "leader treasurer: Lady Anne; leader general: Hugh"
    ),
    "Sir Hugh becomes our new marshal.": "leader marshal: Sir Hugh",
    "Our new spymaster is Wren.": "leader spymaster: Wren",
    "Make Edda our warden.": "leader warden: Edda",
    "We dismiss the treasurer.": "dismiss leader treasurer",
    "Mianuję Zbyszka generałem Drużyny.": "Drużyna: appoint commander Zbyszko",
    "Przenosimy stolicę do Starego Brodu.": "move capital to Stary Bród",
    "Stary Bród zostaje naszą stolicą.": "move capital to Stary Bród",
    "We are moving the capital to Stary Bród.": "move capital to Stary Bród",
    "Otwieramy ambasadę w Złotej Marchii.": "embassy with Złota Marchia",
    "Proponujemy Złotej Marchii traktat handlowy.": "treaty with Złota Marchia",
    "Wypowiadamy traktat ze Złotą Marchią.": "leave treaty with Złota Marchia",
    "Zamykamy ambasadę w Thornvale.": "close embassy in Thornvale",
    "Budujemy ambasadę w Złotej Marchii.": "build embassy in Złota Marchia",
    "We send an embassy to Złota Marchia.": "embassy with Złota Marchia",
    "We send an embassy to Thornvale to sue for peace.": "peace with Thornvale",
    "We would like to sign a treaty with Złota Marchia.": "treaty with Złota Marchia",
    "We withdraw from the treaty with Złota Marchia.": "leave treaty with Złota Marchia",
    "Proponuję Złotej Marchii tajny pakt o nieagresji do tury 12.": (
        "pact with Złota Marchia, in secret, of non-aggression, until turn 12"
    ),
    "We offer Złota Marchia a non-aggression pact until turn 12.": (
        "pact with Złota Marchia, of non-aggression, until turn 12"
    ),
    "Przyjmujemy pakt Złotej Marchii.": "accept pact with Złota Marchia",
    "Zrywamy pakt z Thornvale.": "break pact with Thornvale",
    "Otwieramy szlak handlowy z Lipnika do Ostrowa, wieziemy surowce, inwestujemy 10 BP.": (
        "trade route: raw materials to Ostrów from Lipnik for 10 BP"
    ),
    "Otwieram szlak handlowy do Ostrowa (żywność, 10 BP).": (
        "trade route: food to Ostrów for 10 BP"
    ),
    "Open a trade route in luxuries from Lipnik to Ostrów for 15 BP.": (
        "trade route: luxuries to Ostrów from Lipnik for 15 BP"
    ),
    "Wysyłam szpiegów do Thornvale, żeby policzyli ich wojska.": (
        "spy on Thornvale: żeby policzyli ich wojska"
    ),
    "Send spies to Thornvale to find their siege train.": (
        "spy on Thornvale: to find their siege train"
    ),
    "Przyjmujemy zaproszenie elfów.": "accept invitation",
    "Tłumimy żądania mieszczan w Lipniku.": "suppress demand in Lipnik",
    "Wykupujemy Zbyszka z niewoli.": "ransom Zbyszko",
    "Opracowujemy nową jednostkę: Smocza Gwardia, ciężka piechota w pancerzach i z "
    "łukami. Kupujemy im konie.": (
        "design Smocza Gwardia: ciężka piechota w pancerzach i z łukami. Kupujemy im konie"
    ),
    "We want to design a new unit called Night Owls, archers who can see in the dark.": (
        "design Night Owls: archers who can see in the dark"
    ),
    "Przekazujemy Złotej Marchii projekt Halabardników.": (
        "give design Halabardnicy to Złota Marchia"
    ),
    "Drużyna patroluje 0203, 0303 i 0304.": "Drużyna: patrol 0203, 0303, 0304",
    "Wysyłam Drużynę na patrol między Lipnikiem a Starym Brodem.": (
        "Drużyna: patrol Lipnik, Stary Bród"
    ),
    "Kosynierzy mają pilnować Lipnika.": "Kosynierzy: stand guard at Lipnik",
    "Kosynierzy pilnują Starego Brodu.": "Kosynierzy: stand guard at Stary Bród",
    "Kosynierzy idą za Drużyną.": "Kosynierzy: follow Drużyna",
    "Kosynierzy follow Drużyna.": "Kosynierzy: follow Drużyna",
    "Łączę Kosynierów z Drużyną.": "Kosynierzy: merge with Drużyna",
    "Merge Kosynierzy into Drużyna.": "Drużyna: merge with Kosynierzy",
    "Dzielimy Drużynę na dwa oddziały.": "Drużyna: split off",
    "Kosynierzy przechodzą teraz do rezerwy.": "Kosynierzy: go into reserve",
    "Przenoszę Kosynierów do rezerwy.": "Kosynierzy: go into reserve",
    "Kosynierzy wracają z rezerwy.": "Kosynierzy: leave the reserve",
    "Drużyna ma żyć z ziemi.": "Drużyna: live off the land",
    "Naprawiamy domy w Lipniku.": "repair house in Lipnik",
    "Skarbnik: Anna, generał: Zbigniew": "leader treasurer: Anna; leader general: Zbigniew",
    "Mianuję skarbnikiem Annę.": "leader treasurer: Anna",
}
NO_ORDERS = [
    "Generał Zbigniew radzi zbudować zamek w Lipniku.",
    "Jeśli Złota Marchia odmówi, zrywamy pakt z Thornvale.",
    "Złota Marchia zerwała pakt z Thornvale.",
    "Nasz traktat ze Złotą Marchią jest dla nas święty.",
    "Szpiedzy donoszą, że Thornvale buduje zamek.",
    "Opracowujemy plan ataku na Thornvale.",
    "Król Mieszko będzie zadowolony.",
    "Generał Zbigniew zostaje w Lipniku.",
    "The king will be in Oakton.",
    "Król robi Mściwoja rycerzem.",
    "Zbyszko był dobrym generałem.",
    "Nie mianuję Anny skarbnikiem.",
]
UNCLEAR = {
    "Marszałek: Bzdura!": ["leader marshal: Bzdura"],
    "Proponujemy Złotej Marchii pakt o nieagresji, płacimy im 5 BP co turę.": [
        "pact with Złota Marchia, of non-aggression",
        "send 5 BP to Złota Marchia, every turn",
    ],
    "Zakładamy szlak handlowy do Ostrowa.": [
        "trade route: food to Ostrów",
        "trade route: raw materials to Ostrów",
        "trade route: goods to Ostrów",
        "trade route: luxuries to Ostrów",
    ],
    "Kosynierzy pilnują Lipnika.": ["Kosynierzy: stand guard at Lipnik"],
    "Dzielimy Drużynę na trzy części.": ["Drużyna: split off"],
}


@pytest.mark.parametrize("text", MEANS)
def test_it_means(world, text):
    assert orders_in(world, text) == MEANS[text]


@pytest.mark.parametrize("text", NO_ORDERS)
def test_it_orders_nothing(world, text):
    assert orders_in(world, text) == ""


@pytest.mark.parametrize("text", UNCLEAR)
def test_where_it_is_unsure_it_asks(world, text):
    [line] = planned(world, text).lines
    likely = [tell_meaning(way) for doubt in line.meaning.doubts for way in doubt.likely]
    assert (line.meaning.orders, likely) == ((), UNCLEAR[text])


@pytest.mark.parametrize("lead", ["Jeśli Thornvale zaatakuje:", "Next turn:", "Tego nie robimy:"])
def test_none_is_carried_out_under_a_condition_a_plan_or_a_denial(world, lead):
    for text in MEANS:
        listed = "".join(f"\n- {line}" for line in text.splitlines())
        assert orders_in(world, lead + listed) == ""
