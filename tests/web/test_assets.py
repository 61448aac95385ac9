from gaygordons.web.assets import read_asset

SCRIPT = b"""// A comment.
/**
 * Another.
 */
function getUrl() {
  /** @type {string} */ const url = "https://example.org/*a*/";
  return url;
}
"""


def test_script_loses_comments_and_keeps_code_and_line_numbers(tmp_path):
    (tmp_path / "a.js").write_bytes(SCRIPT)
    expected = b'\n\n\n\nfunction getUrl() {\n const url = "https://example.org/*a*/";\n'
    expected += b"return url;\n}\n"
    assert read_asset(tmp_path / "a.js") == expected


def test_other_file_types_are_unchanged(tmp_path):
    (tmp_path / "a.html").write_bytes(SCRIPT)
    assert read_asset(tmp_path / "a.html") == SCRIPT
