from tools.monastyr_tables import PAGE, current, tables


def test_the_rules_page_is_current():
    page = PAGE.read_text("utf-8")
    assert page == current(page), "run python tools/monastyr_tables.py"
    assert [name for name, table in tables().items() if table not in page] == []
