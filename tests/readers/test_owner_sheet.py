from lakevet.core.imports.readers.layouts import layout_of


def test_an_owners_sheet_with_notes_is_no_data_dictionary():
    dictionary = ["table", "column", "comments"]
    assert layout_of(dictionary) is not None
    assert layout_of([*dictionary, "suggested", "decision", "value"]) is None
