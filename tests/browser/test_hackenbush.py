from playwright.sync_api import expect

from tests.helpers import ROOT, shape


def test_a_three_player_game_is_played_to_its_end(lab):
    page = lab("from gamecx import hackenbush, view\nview.play(hackenbush.Position.parse('BBG GW BW'))")
    words = page.locator(".gamecx-play .gamecx-words").first
    shape(page, "edge 2.1").click(timeout=60_000)
    expect(words).to_contain_text("that edge is grey, and it is Left's turn")
    shape(page, "edge 1.2").click()
    expect(words).to_contain_text("1 more edge falls")
    assert shape(page, "falling edge 1.3").evaluate("e => getComputedStyle(e).animationName") == "gamecx-fall"
    expect(shape(page, "gone edge 2.1")).to_be_visible()  # Center has replied
    expect(shape(page, "edge 1.3")).to_have_count(0)
    expect(words).to_contain_text("Left to move")
    shape(page, "edge 1.1").click()
    expect(words).to_contain_text("Left is the last player in, and wins")
    expect(shape(page, "falling edge 1.1")).to_have_count(1)
    expect(shape(page, "falling edge 1.3")).to_have_count(0)  # only what has just been cut falls


def test_the_false_line_is_found_and_the_proof_is_built(lab):
    lab(
        f"import sys; sys.path.insert(0, {str(ROOT / 'notebooks')!r})\n"
        "from exercises import hackenbush as ex\nfrom gamecx.view import prove",
        "prove(ex.PUBLISHED, find_false=True)",
        "prove(ex.REPAIRED)",
    )
    suspect, argument = lab.cell("PUBLISHED"), lab.cell("REPAIRED")
    suspect.locator("li").nth(4).get_by_role("button").click(timeout=60_000)
    expect(suspect.locator(".verdict")).to_contain_text("they may have lost none")
    expect(suspect.locator(".caption")).to_contain_text("Step 4 of 11")

    def press(label, words):
        argument.locator("li", has_text=words).get_by_label(label).click()

    for words, why in [("last edge is cut", "one cut behind"), ("begins another", "to and fro")]:
        press("Add to the proof", words)
        argument.get_by_role("button", name="Check").click()
        expect(argument.locator(".verdict")).to_contain_text(why)
        expect(argument.locator(".caption")).to_contain_text("Here the line fails")
        argument.get_by_role("button", name="Back to the proof").click()
        press("Put back", words)
    lines = ["only top", "Just before", "After the stop", "Before the stop", "each colour", "add up", "positive"]
    for count, words in enumerate([*lines, "At the stop, every", "sum to exactly"], 1):
        press("Add to the proof", words)
        expect(argument.locator("ol li")).to_have_count(count)
    expect(argument.locator(".verdict")).to_contain_text("✓ Right")
