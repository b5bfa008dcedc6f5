"""The cache of compiled templates may save time, and must change nothing else."""

import sys

import pytest
from jinja2 import DictLoader, Environment

from rasero.document.template_cache import CompiledTemplates


def rendered(source, folder):
    cache = CompiledTemplates("rasero.reporting")
    cache.directory = str(folder)
    return Environment(loader=DictLoader({"page": source}), bytecode_cache=cache).get_template("page").render()


@pytest.mark.parametrize(("forbidden", "files"), [(False, 1), (True, 0)])
def test_it_is_written_only_where_bytecode_is_and_follows_its_source(tmp_path, monkeypatch, forbidden, files):
    monkeypatch.setattr(sys, "dont_write_bytecode", forbidden)
    assert [rendered(source, tmp_path) for source in ("{{ 1 }}", "{{ 1 }}", "{{ 2 }}")] == ["1", "1", "2"]
    assert len(list(tmp_path.iterdir())) == files


def test_a_folder_that_cannot_be_used_does_no_harm(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    (tmp_path / "file").touch()
    assert rendered("{{ 1 }}", tmp_path / "file") == rendered("{{ 1 }}", tmp_path / "missing") == "1"
