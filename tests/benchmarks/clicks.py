"""Every dashboard action, from the click to the frame that shows its result, in Chromium."""

import csv
import shutil
import subprocess
import sys
import time
from statistics import median

from mathgraph.core.readers import read
from mathgraph.dashboard.pages import TITLES, path_of
from tests.benchmarks.timing import Cost, heading, peak_megabytes, show
from tests.live import DESKTOP, SETTLED, free_port, running, serving, settle

REPEATS = 7
PATIENCE_MS = 900_000

# Acts on an element, waits until `isDone` holds, and stops the clock after the next paint.
_STOPWATCH = """async ([selector, index, typed]) => {
    const targets = document.querySelectorAll(selector);
    const target = targets[index %% targets.length];
    const images = () => [...document.querySelectorAll('.heatmap > image, .hm image')];
    const pictures = () => images().map(it => it.href.baseVal);
    const before = pictures();
    const redrawn = (count) => pictures().filter(each => !before.includes(each)).length >= count;
    const arrived = (panel) => !document.querySelector(`.explore-${panel}[data-awaited]`);
    const isDone = () => %s;
    const start = performance.now();
    if (typed) { target.value = typed; target.form.requestSubmit(); } else target.click();
    await new Promise(done => {
        const check = () => isDone() ? done() : requestAnimationFrame(check);
        requestAnimationFrame(check);
    });
    await new Promise(done => setTimeout(done));
    return performance.now() - start;
}"""
_NEIGHBORS, _HEATMAPS = "arrived('detail')", "arrived('heatmaps') && redrawn(4)"
_SEARCHES = ["area", "sum", "angle", "rate", "mean", "solve", "prime"]
_CHAPTER = ".outline .chapter:not([aria-expanded=true])"
_PROBLEMS = [
    f"A jacket costs ${40 + at}. What is its price after {at}% off?" for at in range(5, 30)
]

# Name, what to click or type in, and when it is done.
ACTIONS = [
    ("Chapter", _CHAPTER, _HEATMAPS),
    ("Chapter, with its neighbors and degree plots", _CHAPTER, f"({SETTLED})()"),
    ("Section", ".outline ol ol .part:not([aria-expanded=true])", _HEATMAPS),
    ("Exercise", "[data-exercise]:not([aria-current])", _NEIGHBORS),
    ("Neighbor", "[data-neighbor] > .meta > a", _NEIGHBORS),
    ("Pair", "[data-neighbor] .tools a", _NEIGHBORS),
    ("Measure", ".neighbors .tabs a:not([aria-current], :last-child)", _NEIGHBORS),
    ("Search", ".filters [type=search]", "arrived('outline')"),
]


def timed(page, selector, is_done, typed=None, repeats=REPEATS):
    """The first and the median time, in milliseconds."""
    times = []
    for index in range(repeats):
        text = typed[index] if typed else None
        times.append(page.evaluate(_STOPWATCH % is_done, [selector, index + 1, text]))
        page.wait_for_timeout(150)
        if page.locator("[data-panel]").count():
            settle(page)
    return times[0], median(times)


def new_page(browser):
    page = browser.new_page(viewport=DESKTOP)
    page.set_default_timeout(PATIENCE_MS)
    return page


def start_cost(browser, home, source):
    """To the first picture, and to the last of the page."""
    page, start = new_page(browser), time.perf_counter()
    with serving(home, source) as server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function("document.querySelector('.heatmap')", polling="raf")
        page.evaluate("new Promise(painted => setTimeout(painted))")
        cost = Cost(time.perf_counter() - start, peak_megabytes(server.pid))
        settle(page)
        whole = time.perf_counter() - start
        page.close()
    return f"{cost} ({whole:.1f} s)"


def run_starts(browser, sources, scratch):
    heading("Start to first picture (and to the whole page)", "Cold", "Warm")
    for name, source in sources.items():
        show(name, *(start_cost(browser, scratch / "start", source) for _ in range(2)))
        shutil.rmtree(scratch / "start")


def run_actions(browser, name, source, scratch):
    heading(f"Action, {name}", "First", "Median")
    with serving(scratch / "actions", source) as server:
        page = new_page(browser)
        page.goto(server.url)
        settle(page)
        for action, selector, is_done in ACTIONS:
            typed = _SEARCHES if action == "Search" else None
            show(action, *(f"{each:,.0f} ms" for each in timed(page, selector, is_done, typed)))
        page.goto(server.url)
        settle(page)
        pasted = timed(page, ".typed textarea", _NEIGHBORS, _PROBLEMS)
        show("Pasted problem", *(f"{each:,.0f} ms" for each in pasted))
        visits = {title: [] for title in TITLES.values()}
        for _ in range(4):
            for page_name, title in reversed(TITLES.items()):
                link = f"nav a[href='{path_of(page_name)}']"
                is_open = f"document.querySelector('.page.{page_name}') && ({SETTLED})()"
                visits[title].append(timed(page, link, is_open, repeats=1)[0])
        for title, times in visits.items():
            show(f"Open {title}", f"{times[0]:,.0f} ms", f"{median(times):,.0f} ms")
        show("Server's peak memory", "", f"{peak_megabytes(server.pid):,.0f} MB")
        page.close()
    shutil.rmtree(scratch / "actions")


def run_chapter_changes(browser, bank, scratch):
    heading("Change of chapter", "Mathgraph", "Plain Dash with `px.imshow`", "Ratio")
    exercises = read(bank).exercises
    for size in (500, 1800):
        book = scratch / f"chapters-of-{size}.csv"
        with book.open("w", encoding="utf-8", newline="") as stream:
            rows = [
                (at // size + 1, at // 100 + 1, each.instruction, each.text)
                for at, each in enumerate(exercises[: 2 * size])
            ]
            csv.writer(stream).writerows([("chapter", "section", "instruction", "text"), *rows])
        page, port = new_page(browser), free_port()
        with serving(scratch / "chapters", book) as server:
            page.goto(server.url)
            settle(page)
            ours = timed(page, _CHAPTER, _HEATMAPS)[1]
        plain_app = [sys.executable, "-m", "tests.benchmarks.plain_app", book, str(port)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running(plain_app, f"http://127.0.0.1:{port}", **quiet):
            page.goto(f"http://127.0.0.1:{port}")
            page.wait_for_function("document.querySelectorAll('.hm image').length == 3")
            plain = timed(page, "#next", "redrawn(3)", repeats=5)[1]
        show(f"{size:,} exercises", f"{ours:,.0f} ms", f"{plain:,.0f} ms", f"{plain / ours:.1f}×")
        page.close()
