"""The results of marking, as files. Whatever came from a student is written as text."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote

import nbformat

from gamecx.core.phrases import sentence
from gamecx.course.marking.script import ALL, File, Script
from gamecx.course.marking.sheets import as_csv
from gamecx.course.notebooks import status_of
from gamecx.course.pages.page import page
from gamecx.view.notebook.typeset import as_html

LOOK, ABSENT = "needs a look", "not handed in"


@dataclass
class Results:
    title: str
    seed: int
    tests: Mapping[str, float]
    proofs: Mapping[str, float]
    scripts: list[Script]
    files: list[File]
    hidden: list[str]  # the lines of the hidden tests, which an error's message may quote

    def written(self) -> Iterator[tuple[str, bytes]]:
        """Each file's name and content."""
        yield "marks.csv", as_csv(self._marks())
        yield "files.csv", as_csv([["file", "student", "fate"], *((f.path, f.student, f.fate) for f in self.files)])
        names: dict[str, str] = {}
        for number, script in enumerate(self.scripts, 1):
            name = re.sub(r"[/\\\x00-\x1f]", "_", script.student)[:60]
            clashes = f"feedback/{name}.html".casefold() in map(str.casefold, names.values())
            names[script.student] = f"feedback/{name}{f' ({number})' * clashes}.html"
            yield names[script.student], self._page(self._for_the_student(script))
        yield "index.html", self._page(self._for_the_lecturer(names))
        if any(script.platform in ("Moodle", "Canvas") for script in self.scripts):
            yield "feedback.zip", self._for_the_platform()

    def _page(self, body: str) -> bytes:
        return page(self.title, f"<main>{body}</main>").encode(errors="replace")

    def _marks(self) -> Iterator[list[str]]:
        yield ["student", "total", *self.tests, "proofs to mark", "notes", *self.proofs]
        for s in self.scripts:
            marks, proofs = ([_mark(s, name) for name in part] for part in (self.tests, self.proofs))
            yield [s.student, total_of(s), *marks, " ".join(s.proofs), notes_on(s), *proofs]

    def _for_the_student(self, script: Script) -> str:
        points, notes = {**self.tests, **self.proofs}, " ".join(dict.fromkeys(script.notes))
        waiting = "" if script.is_complete else " Some of it has yet to be marked by hand."
        parts = [
            f"<h1>{escape(script.student)}</h1>",
            f"<p>{escape(self.title)}: <b>{script.total:g} of {sum(points.values()):g}</b>.{waiting}</p>",
            f"<blockquote><p>{escape(notes)}</p></blockquote>" if notes else "",
            _comment(script, ALL),
        ]
        for name, most in points.items() if script.outputs else ():
            mark = f"{script.marks[name]:g} of {most:g}" if name in script.marks else "marked by hand"
            parts += [f"<h2>{escape(name)}: {mark}</h2>", _comment(script, name)]
            if name in self.proofs:
                blank = ["<p>Not answered.</p>"] * (script.marks.get(name) == 0 and name not in script.comments)
                parts += [*map(_cell, script.changes.get(name, []))] or blank
            elif status_of(*script.outputs.get(name, [])) != "untouched":
                parts += (_output(output, self.hidden) for output in script.outputs.get(name, []))
            elif script.marks.get(name) == 0:
                parts.append("<p>Not answered.</p>")
        return "".join(parts)

    def _for_the_lecturer(self, pages: Mapping[str, str]) -> str:
        scripts = sorted(self.scripts, key=lambda script: (not script.looks, not script.remarks))
        links = [f'<a href="{quote(pages[s.student], errors="replace")}">{escape(s.student)}</a>' for s in scripts]
        rows = [[link, total_of(s), escape(notes_on(s))] for link, s in zip(links, scripts, strict=True)]
        parts = [
            f"<h1>{escape(self.title)}</h1><p>Marked with <code>--seed {self.seed}</code>. Those who need a look come "
            "first. Type marks for them and for the proofs into <code>by-hand.csv</code>, and mark again.</p>",
            _table(["Student", "Total", "Notes"], rows),
        ]
        for name in [*self.tests, *self.proofs, ""]:
            heading = [f"<h2>What was written {f'under {escape(name)}' if name else 'elsewhere'}</h2>"]
            for s in scripts:
                # A proof may stand in the cells of its exercise.
                near = [name.removesuffix("-proof")] * (name in s.proofs and name.endswith("-proof"))
                if cells := [cell for at in (*near, name) for cell in s.changes.get(at, [])]:
                    opened = " open" * (name in s.looks or name in s.proofs)
                    summary = escape(f"{s.student}: {_mark(s, name)}" if name else s.student)
                    parts += [*heading, f"<details{opened}><summary>{summary}</summary>"]
                    parts += [*map(_cell, cells), "</details>"]
                    heading = []
        rows = [[escape(str(cell)) for cell in (file.path, file.student, file.fate)] for file in self.files]
        return "".join([*parts, "<h2>Every file</h2>", _table(["File", "Student", "What became of it"], rows)])

    def _for_the_platform(self) -> bytes:
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for script in (script for script in self.scripts if script.is_complete and script.files):
                body, path = self._for_the_student(script), min(script.files, key=lambda f: not f.notebook).path
                if script.platform == "Moodle":
                    folder = re.search(r"[^/]*_assignsubmission_[a-z]+(_(?=/))?", str(path))
                    archive.writestr(f"{folder and folder[0]}/feedback.html", self._page(body))
                elif script.platform == "Canvas":  # which labels it with the name of the student's own file
                    name = next(part for part in path.parts if script.keys[0] in part)
                    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(body)])
                    if name.lower().endswith(".ipynb"):
                        archive.writestr(name, nbformat.v4.writes(notebook).encode(errors="replace"))
                    else:
                        archive.writestr(f"{name}.html", self._page(body))
        return content.getvalue()


def _mark(script: Script, name: str) -> str:
    if name in script.marks:
        return f"{script.marks[name]:g}"
    return "by hand" if name in script.proofs or ALL in script.marks else LOOK if script.looks else ABSENT


def total_of(script: Script) -> str:
    return LOOK if script.looks else f"{script.total:g}" if script.files or script.marks else ABSENT


def notes_on(script: Script) -> str:
    looks = [sentence(why) if name == ALL else f"{name} {LOOK}: {why}." for name, why in script.looks.items()]
    return " ".join(dict.fromkeys([*looks, *script.remarks, *script.notes]))


def _table(header: list[str], rows: list[list[str]]) -> str:
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return f'<div class="table"><table><tr><th>{"</th><th>".join(header)}</th></tr>{body}</table></div>'


def _comment(script: Script, name: str) -> str:
    return f"<blockquote>{as_html(script.comments[name])}</blockquote>" if name in script.comments else ""


def _cell(cell: Any) -> str:
    if cell["is_code"] or cell.cell_type == "raw":
        clicks = escape(json.dumps(cell.metadata.get("gamecx"), ensure_ascii=False)[:20_000])
        shown = f"<details><summary>Its clicks, as saved</summary><p>{clicks}</p></details>"
        return f"<pre>{escape(cell.source[:50_000])}</pre>" + shown * ("gamecx" in cell.metadata)
    photos = [
        f'<figure><img alt="Attached to the cell" src="data:{kind};base64,{escape(str(photo[kind]))}"></figure>'
        for photo in cell.get("attachments", {}).values()
        for kind in ("image/png", "image/jpeg", "image/gif", "image/webp")
        if kind in photo
    ]
    return as_html(cell["added"][:50_000]) + "".join(photos)


def _output(output: Any, hidden: list[str]) -> str:
    data, kind = output.get("data", {}), output["output_type"]
    words = f"{output['ename']}: {output['evalue']}" if kind == "error" else str(data.get("text/plain", ""))
    words = "It fails one of the lecturer's tests." if words == "AssertionError: " else words
    for line in hidden:
        words = words.replace(f"({line})", "(a hidden test)")
    if "image/png" in data:
        width = escape(str(output["metadata"].get("image/png", {}).get("width", "")))
        alt, source = escape(words.partition("[scene ")[0]), escape(str(data["image/png"]))
        return f'<figure><img alt="{alt}" width="{width}" src="data:image/png;base64,{source}"></figure>'
    if "text/html" in data and kind == "execute_result":
        return ""  # the points, which the heading has
    words = words.replace("✗ Not yet.", "✗", 1)  # after marking there is no next try
    return f"<p>{escape(words[:5000])}</p>" if words else ""
