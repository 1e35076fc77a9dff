"""Memory and response times of the Procfile's line, cold, behind a proxy, on PostgreSQL (Linux).

python -m tests.benchmarks.deployment BOOK [--upload FILE] [--clean-install]
"""

import argparse
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from mathgraph.core.readers import read
from mathgraph.dashboard.pages import TITLES, path_of
from mathgraph.dashboard.pages.compare import BOOK
from tests.benchmarks.timing import peak_megabytes
from tests.deployment.host import ROOT, dyno, proxy
from tests.deployment.visitor import Visitor
from tests.postgres import running_postgres

PASSWORD = "benchmark"
PEOPLE, CLICKS, THINKING_SECONDS = 20, 15, 2.0


def peak_of_all(pid):
    """Each process's own peak, summed. Shared pages count in each, so it errs on the high side."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for each in lists for child in each.read_text().split()]
    return round(peak_megabytes(pid) + sum(map(peak_of_all, children)))


def show(visitor, panels, **query):
    """Draw panels side by side, as a browser does. Gives the seconds until the last is in."""
    start = time.perf_counter()
    with ThreadPoolExecutor(6) as connections:
        drawn = list(connections.map(lambda panel: visitor.draw(panel, **query), panels))
    if failures := [markup for markup in drawn if "data-retry" in markup]:
        raise SystemExit(f"A panel failed: {failures[0]}")
    return time.perf_counter() - start


def crowd(address, ids, thinking):
    """The seconds that each click on an exercise takes while twenty people click."""
    panels = Visitor(address, PASSWORD).panels("/")
    redrawn = [name for name, keys in panels.items() if {"exercise", "*"} & set(keys)]

    def person(seed):
        visitor, dice, seconds = Visitor(address, PASSWORD), random.Random(seed), []
        for _ in range(CLICKS):
            time.sleep(dice.uniform(0, 2 * thinking))
            seconds.append(show(visitor, redrawn, exercise=dice.choice(ids)))
        return seconds

    with ThreadPoolExecutor(PEOPLE) as people:
        median, p95 = np.percentile(list(people.map(person, range(PEOPLE))), [50, 95])
    return {"median_ms": round(1000 * median), "p95_ms": round(1000 * p95)}


def as_upload(curriculum):
    stream = io.StringIO()
    rows = ((each.chapter, each.section, each.content) for each in curriculum.exercises[::4])
    csv.writer(stream).writerows([("chapter", "section", "text"), *rows])
    return "upload.csv", stream.getvalue().encode()


def clean_install(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [Path(folder, "bin", "pip"), "install", "--quiet", "-r", "requirements.txt"]
    subprocess.run(pip, cwd=ROOT, check=True, stdout=sys.stderr)
    return Path(folder, "bin")


def measure(book, upload, programs, database_url):
    curriculum = read(book)
    ids = [each.id for each in curriculum.exercises]
    file = (upload.name, upload.read_bytes()) if upload else as_upload(curriculum)
    settings = {"MATHGRAPH_SOURCE": book.resolve(), "MATHGRAPH_PASSWORD": PASSWORD}
    start, steps = time.perf_counter(), {}
    with (
        dyno(programs, DATABASE_URL=database_url, **settings) as instance,
        proxy(instance.wait_until_healthy()) as address,
    ):

        def done(step):
            nonlocal start
            steps[step] = {
                "seconds": round(time.perf_counter() - start, 1),
                "peak_mb": peak_of_all(instance.process.pid),
            }
            start = time.perf_counter()

        done("healthy")
        visitor = Visitor(address, PASSWORD)
        for page in TITLES:
            chosen = {"exercise": ids[len(ids) // 2]} if path_of(page) == "/" else {}
            show(visitor, visitor.panels(path_of(page)), **chosen)
            done(page)
        book_id = visitor.bring(*file, "Upload")
        show(visitor, visitor.panels("/"), curriculum=book_id)
        show(visitor, visitor.panels("/compare"), **{"with": BOOK + book_id})
        done("upload")
        return {
            "steps": steps,
            "slowest_request_seconds": round(max(visitor.seconds), 2),
            "twenty_people_pausing_between_clicks": crowd(address, ids, THINKING_SECONDS),
            "twenty_people_without_pause": crowd(address, ids, 0),
            "peak_mb": peak_of_all(instance.process.pid),
            "exit_code_on_sigterm": instance.stop(),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--upload", type=Path, help="by default, a quarter of the book as CSV")
    parser.add_argument("--clean-install", action="store_true", help="from requirements.txt")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        programs = clean_install(folder) if options.clean_install else None
        figures = measure(options.book, options.upload, programs, postgres.new_database())
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
