"""Every other control of every page, found by walking through its tabs, and used once.

A new tab, list, button or download is timed without a change here.
"""

import shutil
import time

from mathgraph.core.readers import read
from mathgraph.dashboard.pages import TITLES, path_of
from tests.benchmarks.clicks import new_page
from tests.benchmarks.commands import write_answers
from tests.benchmarks.timing import heading, peak_megabytes, show
from tests.live import SETTLED, serving, settle

# Each kind of control, and what names one. Those that ask before they delete are left out.
CONTROLS = {
    "choose": ("form[data-view] :is(select, [type=range], [type=checkbox])", "each.name"),
    "download": ("a[download]", "each.pathname.split('/').pop()"),
    "press": ("form[data-action]:not([data-confirm])", "each.dataset.action"),
}

_USE = f"""async (control) => {{
    const start = performance.now();
    if (control.matches('a[download]')) await (await fetch(control.href)).blob();
    else if (control.matches('form')) {{
        for (const field of control.elements) {{
            const offered = field.list?.options[0].value;
            if (field.matches('input:invalid')) field.value = offered ?? 'benchmark';
            if (field.options) field.selectedIndex = field.length - 1;
        }}
        [...control.elements].find(field => field.type === 'checkbox')?.click();
        control.requestSubmit(control.querySelector('button'));
    }} else if (control.matches('a, [type=checkbox]')) control.click();
    else {{
        if (control.options) control.selectedIndex = (control.selectedIndex + 1) % control.length;
        else control.stepUp();
        control.form.requestSubmit();
    }}
    do await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    while (!({SETTLED})());
    const milliseconds = Math.round(performance.now() - start).toLocaleString('en');
    const refusal = document.querySelector('#toast .problem');
    refusal?.remove();
    return refusal ? `refused: ${{refusal.textContent}}` : `${{milliseconds}} ms`;
}}"""


def visit(page, url):
    page.goto(url)
    settle(page)


def use_controls(page, title, seen):
    """Each control of the open view that is not in `seen`, from that same view."""
    url = page.url
    for verb, (selector, naming) in CONTROLS.items():
        controls = page.locator(f"main {selector}")
        while True:
            names = controls.evaluate_all(f"all => all.map(each => {naming})")
            name = next((each for each in names if (verb, each) not in seen), None)
            if name is None:
                break
            seen.add((verb, name))
            show(title, f"{verb} {name}", controls.nth(names.index(name)).evaluate(_USE))
            if page.url != url:
                visit(page, url)


def walk(page, url, title, seen):
    visit(page, url)
    tabs = page.locator("main .tabs a")
    for index in range(tabs.count()):
        visit(page, url)
        if index < tabs.count() and not tabs.nth(index).get_attribute("aria-current"):
            name = tabs.nth(index).inner_text()[:30]
            show(title, f"open {name}", tabs.nth(index).evaluate(_USE))
            use_controls(page, title, seen)
    visit(page, url)
    use_controls(page, title, seen)


def upload(page, url, title, file, button, result):
    visit(page, url)
    start = time.perf_counter()
    page.locator("main [type=file]").first.set_input_files(file)
    page.locator(button).first.click()
    page.wait_for_selector(result)
    settle(page)
    show(
        title, "upload, until its page is drawn", f"{1000 * (time.perf_counter() - start):,.0f} ms"
    )


def run(browser, name, source, scratch):
    heading(f"Page, {name}", "Control", "First use")
    ids = list(read(source).positions)
    chosen = f"?exercise={ids[len(ids) // 2]}"
    with serving(scratch / "controls", source) as server:
        page = new_page(browser)
        answers = write_answers(scratch / "answers.csv", ids)
        upload(
            page,
            f"{server.url}/students",
            "Students",
            answers,
            "form[data-upload] button",
            "main .tabs",
        )
        # Last, because a change to the vocabulary has everything computed again.
        for page_name in sorted(TITLES, key="vocabulary".__eq__):
            seen = set()
            for keys in ("", chosen) if page_name in ("skills", "prerequisites") else ("",):
                walk(page, server.url + path_of(page_name) + keys, TITLES[page_name], seen)
        if source.is_file():
            upload(
                page,
                f"{server.url}/library",
                "Library",
                source,
                "[data-action=finish] button",
                ".heatmap",
            )
        show("Server's peak memory", "", f"{peak_megabytes(server.pid):,.0f} MB")
        page.close()
    shutil.rmtree(scratch / "controls")
