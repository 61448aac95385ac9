"""The docs' examples do what they show, and the reference pages leave nothing out."""

import doctest
import inspect
import json
import re
import shlex
import subprocess
from dataclasses import fields, is_dataclass

import pytest
from support.helpers import COMMAND, ROOT, run_cli

import gaygordons
from gaygordons import STANDARD, Rules
from gaygordons.cli.app import app
from gaygordons.play.view.help import KEY_BINDINGS
from gaygordons.solver.catalog.index import load_grade_index

PAGES = {
    page.name: page
    for page in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
}
TEXT = {name: page.read_text("utf-8") for name, page in PAGES.items()}


def find_code_blocks(language):
    return re.findall(f"```{language}\n(.*?)```", "".join(TEXT.values()), re.DOTALL)


def test_python_examples_give_the_documented_output():
    examples = doctest.DocTestParser().get_doctest(
        "".join(find_code_blocks("pycon")), {}, "docs", None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert failed == 0
    assert attempted > 15


@pytest.mark.posix("sh")
@pytest.mark.parametrize(
    "example", "".join(find_code_blocks("console")).split("$ ")[1:], ids=lambda text: text[:40]
)
def test_shell_examples_give_the_documented_output(example):
    command, _, expected = example.partition("\n")
    script = f'gaygordons() {{ {shlex.join(COMMAND)} "$@"; }}\n{command}'
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    actual = subprocess.run(script, shell=True, **merged).stdout
    # Only a machine without Numba says this.
    actual = re.sub("This is plain Python.*\n", "", actual)
    assert doctest.OutputChecker().check_output(
        expected, actual.rstrip() + "\n", doctest.ELLIPSIS
    ), actual


def parse_table_rows(page):
    """The cells of each row of a page's tables."""
    lines = [line for line in TEXT[page].splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


def split_words(text):
    return set(re.findall(r"[\w-]+", text))


def find_inline_code(text):
    return set(re.findall("`([^`]+)`", text))


def filter_long_flags(flag_names):
    return {word for word in flag_names if word.startswith("--")}


def format_signature(name, function):
    """A signature as the docs write it: with no types, and no `self`."""
    parameters = inspect.signature(function).parameters.values()
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in parameters
        if parameter.name != "self"
    ]
    text = str(inspect.Signature(bare)).replace(repr(STANDARD), "STANDARD")
    return name + text.replace("'", '"')


@pytest.mark.parametrize("name", gaygordons.__all__)
def test_each_public_name_is_documented_with_its_signature(name):
    value, documented = (
        getattr(gaygordons, name),
        find_inline_code(TEXT["python-api.md"].replace("```", "")),
    )
    if inspect.isfunction(value) or name in ("Game", "Position", "Rules"):
        assert format_signature(name, value) in documented
    else:
        assert name in documented
    if is_dataclass(value) and inspect.isclass(value):
        (row,) = [
            " ".join(row)
            for row in parse_table_rows("python-api.md")
            if re.match(f"`{name}[(`]", row[0])
        ]
        members = [*(field.name for field in fields(value)), *vars(value)]
        for member in (member for member in members if not member.startswith("_")):
            if inspect.isroutine(method := getattr(value, member, None)):
                assert format_signature(f"{name}.{member}", method) in documented
            else:
                assert member in split_words(" ".join(find_inline_code(row)))


@pytest.mark.parametrize("name", app.list_commands(None))
def test_each_command_is_documented_with_just_its_flags(name):
    table = parse_table_rows("command-line.md")
    (usage,) = [row[0] for row in table if len(row) == 2 and re.match(f"`{name} ", row[0])]
    shared = [
        row[0] for row in table if row[0].startswith("`--") and name in find_inline_code(row[1])
    ]
    documented = split_words(" ".join([usage, *shared]))
    options = app.get_command(None, name).params
    flags = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    assert filter_long_flags(flags) == filter_long_flags(documented)


@pytest.mark.parametrize(
    "command",
    [
        "deal 1",
        "puzzle",
        "solve 1",
        "analyse -",
        "review -",
        "stats",
        "survey --count 1 --grades --fair",
    ],
)
def test_each_json_key_is_documented(command):
    documented, current = set(), None
    for row in (row for row in parse_table_rows("command-line.md") if len(row) == 3):
        current = row[0] or current
        if current == f"`{command.split()[0]}`":
            documented |= find_inline_code(row[1])
    printed = run_cli(*command.split(), "--json", stdin="JC\nJD").stdout
    assert set(json.loads(printed)) == documented


def test_each_key_of_the_keyboard_is_documented():
    assert [key.key for key in KEY_BINDINGS if f"`{key.key}`" not in TEXT["playing.md"]] == []


def test_linked_files_exist():
    links = [
        PAGES[name].parent / target
        for name, text in TEXT.items()
        for target in re.findall(r"\]\(([\w./-]+)[#)]", text)
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_five_pile_odds_agree_with_the_index():
    odds = re.findall(r"\| `([^`]*piles=5[^`]*)` \| ([\d,]+) \|", TEXT["odds-and-speed.md"])
    assert len(odds) == 8
    for rules, count in odds:
        assert f"{len(load_grade_index(Rules.parse(rules))):,}" == count


def test_linked_headings_exist():
    def list_anchors(page):
        headings = re.findall("^#+ (.*)", TEXT[page], re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = [
        (page.rpartition("/")[2] or name, anchor)
        for name, text in TEXT.items()
        for page, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", text)
    ]
    assert links
    assert [link for link in links if link[1] not in list_anchors(link[0])] == []
