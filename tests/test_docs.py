from docs import tables


def test_the_tables_of_options_and_settings_are_current():
    stale = [p.name for p, text in tables.current_pages().items() if p.read_text("utf-8") != text]
    assert not stale, "run `make docs`"
