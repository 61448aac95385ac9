from gaygordons.web import typescript


def test_the_committed_declarations_match_the_message_types():
    """If this fails, run `python -m gaygordons.web.typescript`. Then `tsc` checks the page."""
    assert typescript.PATH.read_text("utf-8") == typescript.generate_declarations()
