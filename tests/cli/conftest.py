import io
import json
import sys
from types import SimpleNamespace

import pytest

from gaygordons.cli import main


@pytest.fixture
def cli(capsys, monkeypatch):
    """Return a function that runs the CLI in this process and captures its result."""

    def run_main(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with pytest.raises(SystemExit) as exit_info:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        payloads = list(map(json.loads, out.splitlines())) if "--json" in arguments else None
        return SimpleNamespace(status=exit_info.value.code or 0, out=out, err=err, json=payloads)

    return run_main
