"""Things go wrong, and nothing is lost."""

import errno
import os
import shutil
import signal
import subprocess
import sys

import diskcache
import pytest

from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.dashboard.library import Library

pytest_plugins = ["tests.postgres"]

PAIR = Edit("not-similar", "1", ("a", "b"))

# Imports a draft, and kills itself just after the first statement that starts with `last`.
KILLED_IMPORT = """
import io, os, signal, sys
from pathlib import Path
import sqlalchemy as sa
from mathgraph.dashboard.library import Library
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.workspace import Workspace

url, data, replaced, last = sys.argv[1:]

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if statement.startswith(last):
        os.kill(os.getpid(), signal.SIGKILL)

library = Library(Workspace(Settings(database_url=url or None, data_folder=Path(data))))
upload = library.receive([("next.csv", io.BytesIO(sys.stdin.buffer.read()))])
library.replace(replaced, upload, {}) if replaced else library.add(upload, {}, "Half")
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
@pytest.mark.parametrize(
    "last", ["INSERT INTO chunks", "INSERT INTO curricula", "DELETE FROM uploads WHERE uploads.id"]
)
def test_a_killed_import_changes_nothing(
    instance, database_url, bring, as_csv, texts, tmp_path, last
):
    first = instance(database_url)
    book_id = bring(first)
    first.edit(book_id, put=[PAIR])
    replaced = book_id if last.startswith("DELETE") else ""
    arguments = [database_url or "", tmp_path / "data", replaced, last]
    renumbered = as_csv({key.upper(): text for key, text in texts.items()})
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, *arguments], input=renumbered)
    assert killed.returncode == -signal.SIGKILL
    after = instance(database_url, cache_folder=tmp_path / "wiped")
    assert [each.name for each in after.listing()[1:]] == ["Ratios"]
    assert after.open(book_id).edits == (PAIR,)
    assert Library(after).original(book_id) == ("bank.csv", as_csv(texts))
    assert after.open(bring(after, name="Whole")).name == "Whole"


def scramble(folder):
    for path in folder.rglob("*"):
        if path.is_file():
            path.write_bytes(os.urandom(4096))


@pytest.mark.parametrize("damage", [shutil.rmtree, scramble])
@pytest.mark.parametrize("is_restarted", [True, False])
def test_a_lost_cache_loses_nothing(instance, bring, tmp_path, damage, is_restarted):
    workspace = instance()
    book_id = bring(workspace)
    workspace.edit(book_id, put=[PAIR])
    expected = instance(cache_folder=tmp_path / "sound").open(book_id).analysis.terms.terms
    workspace.drafts.cache.evict("nothing")  # This closes its files, as a thread that ends does.
    damage(tmp_path / "cache")
    workspace = instance() if is_restarted else workspace
    assert workspace.open(book_id).edits == (PAIR,)
    assert workspace.open(book_id).analysis.terms.terms == expected
    Library(workspace).delete(book_id)
    assert len(workspace.listing()) == 1


def test_a_full_cache_loses_nothing(instance, bring, monkeypatch):
    def fail(*arguments, **keywords):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(diskcache.Disk, "store", fail)
    book_id = bring(instance())
    assert "ratio" in instance().open(book_id).analysis.terms.terms


def test_the_database_goes_away_and_comes_back(instance, bring, postgres):
    url = postgres.new_database()
    workspace = instance(url)
    book_id = bring(workspace)
    workspace.edit(book_id, put=[PAIR])
    with postgres.away():
        started_meanwhile = instance(url)
        for attempt in (
            lambda: workspace.open(book_id),
            lambda: workspace.edit(book_id, remove=[(PAIR.kind, PAIR.key)]),
            lambda: bring(workspace),
            started_meanwhile.open,
        ):
            with pytest.raises(InputError, match="database is not answering"):
                attempt()
    assert workspace.open(book_id).edits == started_meanwhile.open(book_id).edits == (PAIR,)


def test_a_restart_between_two_clicks_goes_unnoticed(instance, bring, postgres):
    workspace = instance(postgres.new_database())
    book_id = bring(workspace)
    postgres.stop()
    postgres.start()
    assert workspace.open(book_id).name == "Ratios"
    postgres.stop()
    postgres.start()
    workspace.store.rename(book_id, "Rates")
    assert workspace.open(book_id).name == "Rates"
