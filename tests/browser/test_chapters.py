"""The shipped notebooks over a real hour: on a projector, reloaded, reopened and restarted."""

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT, obey_hints, shape, type_in

CHAPTERS = [path.stem for path in sorted(ROOT.glob("notebooks/*.ipynb"))]
# For every picture, at each of its steps, the smallest label in pixels once the reader has asked for a closer look.
SMALLEST = """async () => {
  const sizes = [], frame = () => new Promise(requestAnimationFrame);
  for (const panel of document.querySelectorAll(".gamecx-panel")) {
    panel.scrollIntoView();
    await frame(); await frame(); await frame();
    const slider = panel.querySelector(".steps:not([hidden]) input");
    const last = slider ? Number(slider.max) : 0, at = slider?.value;
    const go = (to) => slider && Object.assign(slider, { value: to }).dispatchEvent(new Event("input"));
    for (const step of new Set([0, 1, 2, last >> 1, last - 1, last].filter((n) => n >= 0 && n <= last))) {
      go(step);
      for (const _ of "12") panel.querySelector("[title=Closer]:not([hidden])")?.click();
      const labels = [...panel.querySelectorAll(".main text, [data-id^='source:'] text")];
      const pixels = labels.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a);
      sizes.push([Math.min(99, ...pixels), panel.querySelector("svg").ariaLabel, step]);
    }
    go(at);
  }
  return sizes;
}"""
# A busy page: the widgets' state is read just after JupyterLab's two seconds of waiting for it have run out.
LATE = """window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const text = typeof data === "string" ? data : new TextDecoder().decode(data), began = Date.now();
      while (text.includes('"update_states"') && Date.now() < began + 2100);
    });
  }
};"""


@pytest.mark.parametrize("name", [CHAPTERS[0], *(pytest.param(n, marks=pytest.mark.slow) for n in CHAPTERS[1:])])
def test_labels_are_legible_and_pictures_survive_a_reload_and_a_shutdown(lab, name):
    lab.page.emulate_media(reduced_motion="reduce")
    page = lab.chapter(name)
    pictures = sum(
        "[scene " in str(o.get("data", {}).get("text/plain")) for c in lab.save().cells for o in c.get("outputs", ())
    )
    live, stills = page.locator(".gamecx-canvas"), page.locator(".jp-RenderedImage img")
    expect(live).to_have_count(pictures)
    assert pictures > 3 and not [size for size in page.evaluate(SMALLEST) if size[0] < 12]
    expect(page.get_by_text("This is a still picture").first).to_be_hidden()
    captions = page.locator(".gamecx-panel .caption").all_text_contents()

    lab.wait()
    lab.save()
    lab.open(lab.name)
    expect(live).to_have_count(pictures)
    expect(page.locator(".gamecx-panel .caption")).to_have_text(captions)

    lab.shut_down()
    lab.open(lab.name)
    expect(page.get_by_text("This is a still picture")).to_have_count(pictures)
    first = lab.cell("\nplay(" if name.endswith("hackenbush") else "play(")
    expect(first.get_by_text("Run All Cells")).to_be_visible()
    expect(first.locator("img")).to_be_visible()
    expect(first.get_by_text("model not found")).to_have_count(1)
    expect(first.get_by_text("model not found")).to_be_hidden()
    assert stills.count() >= pictures and not live.count()


def test_a_widget_comes_back_after_a_reload_although_its_state_is_late(lab):
    page = lab("from gamecx import minesweeper, view\nview.play(minesweeper.Minefield(5, 5, mines=3, seed=0))")
    expect(page.locator(".gamecx-canvas")).to_have_count(1, timeout=60_000)
    lab.wait()
    lab.save()
    page.add_init_script(LATE)
    lab.open(lab.name)
    expect(page.locator(".gamecx-canvas")).to_have_count(1)
    expect(page.get_by_text("This is a still picture")).to_be_hidden()


@pytest.mark.slow
def test_a_won_game_and_an_own_graph_survive_a_restart_and_travel_in_the_file(lab):
    page = lab.chapter("01-pandemic")
    game = lab.cell("attempt = play(islands)")
    obey_hints(game, "the game is won")
    editor = lab.cell("editor = choose")
    type_in(editor.get_by_label("Instance"), "p q\nq r\nr s\ns p")
    editor.get_by_role("button", name="Read").click()
    editor.get_by_role("button", name="Build").click()
    editor.get_by_role("button", name="edit", exact=True).click()
    expect(shape(editor, "source:node p")).to_have_role("button")  # once the kernel has answered
    for node in "pr":
        shape(editor, f"source:node {node}").click()
    expect(shape(editor, "vertex road r.1")).to_have_count(1)
    assert editor.locator(".gamecx-panel").bounding_box()["height"] < 625  # what 720 pixels leave for a notebook

    lab.restart()
    lab.command("notebook:run-all-cells")
    expect(lab.cell("ex.islands.check")).to_contain_text("Right.")
    handed_in = lab.path.with_name("handed in.ipynb")
    lab.save()
    lab.shut_down()
    handed_in.write_bytes(lab.path.read_bytes())
    lab.open(f"{lab.path.parent.name}/{handed_in.name}")
    lab.command("notebook:run-all-cells")
    expect(lab.cell("ex.islands.check")).to_contain_text("Right.")
    expect(shape(lab.cell("edited = editor"), "vertex road r.1")).to_have_count(1)

    lab.cell("attempt = play(islands)").get_by_role("button", name="Reset").click()
    lab.cell("editor = choose").get_by_role("button", name="Start over").click()
    expect(shape(lab.cell("editor = choose"), "source:node 6")).to_have_count(1)
    lab.restart()
    lab.command("notebook:run-all-cells")
    expect(lab.cell("ex.islands.check")).to_contain_text("Not tried yet")
    lab.cell("attempt = play(islands)").get_by_role("button", name="Undo").click()
    expect(lab.cell("attempt = play(islands)")).to_contain_text("the game is won")
    lab.cell("editor = choose").get_by_role("button", name="Undo").click()
    expect(shape(lab.cell("editor = choose"), "vertex road r.1")).to_have_count(1)
    assert page.locator(".gamecx-panel .problem").all_text_contents() == [""] * page.locator(".gamecx-panel").count()
