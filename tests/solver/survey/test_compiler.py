"""Numba's cache, tested with a small function, because compiling the search takes seconds."""

import pytest

pytestmark = pytest.mark.compiled


def double_number(number):
    return 2 * number


@pytest.fixture
def compile_sample(tmp_path, monkeypatch):
    """Return a function that compiles with `tmp_path / "cache"` as the only cache directory."""
    from numba import config

    from gaygordons.solver.survey.compiler import compile_function

    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(config, "CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    return lambda: compile_function(double_number, example_arguments=(1,))


def test_compiles_when_cache_directory_is_unwritable(compile_sample, tmp_path):
    (tmp_path / "cache").write_text("a file at the cache directory's path")
    assert compile_sample()(21) == 42


@pytest.mark.parametrize("extension", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "corrupt",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["empty", "truncated", "zeroed"],
)
def test_corrupt_cache_is_rebuilt(compile_sample, tmp_path, extension, corrupt):
    compile_sample()
    (file,) = tmp_path.rglob(f"*.{extension}")
    file.write_bytes(corrupt(file.read_bytes()))
    assert compile_sample()(21) == 42
    assert compile_sample().stats.cache_hits


def test_compiles_when_cache_is_unreadable(compile_sample, tmp_path):
    compile_sample()
    (file,) = tmp_path.rglob("*.nbi")
    file.unlink()
    file.mkdir()
    assert compile_sample()(21) == 42
