"""Time every command and dashboard action, and print Markdown tables.

python -m tests.benchmarks BOOK [--also SOURCE …] [--only PART …] [--on INPUT …]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from mathgraph.core.readers import SAMPLE
from tests.benchmarks import clicks, commands, controls, matrices
from tests.benchmarks.banks import write_bank
from tests.live import chromium

PARTS = ("matrices", "chapters", "starts", "actions", "controls", "commands")
INPUTS = ("sample", "2000", "book", "10000", "100000")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("book", type=Path, help="a real book, such as OpenStax's Prealgebra")
parser.add_argument("--also", type=Path, nargs="*", default=[], help="more material for the banks")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--on", nargs="+", choices=INPUTS, default=INPUTS)
options = parser.parse_args()

with TemporaryDirectory() as folder, chromium() as browser:
    scratch, book = Path(folder), options.book.resolve()

    def source(name):
        if name.isdecimal():
            return write_bank(scratch / f"{name}.csv", int(name), [SAMPLE, book, *options.also])
        return book if name == "book" else SAMPLE

    sources = {name: source(name) for name in options.on}
    if "matrices" in options.only:
        matrices.run(book, scratch)
    if "chapters" in options.only:
        clicks.run_chapter_changes(browser, source("3600"), scratch)
    if "starts" in options.only:
        clicks.run_starts(browser, sources, scratch)
    for name, path in sources.items():
        if "actions" in options.only:
            clicks.run_actions(browser, name, path, scratch)
        if "controls" in options.only:
            controls.run(browser, name, path, scratch)
        if "commands" in options.only:
            commands.run(name, path, SAMPLE, scratch)
