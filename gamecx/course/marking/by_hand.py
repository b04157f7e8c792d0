"""The one sheet into which the lecturer types marks. What has been typed there is never changed."""

import re
from collections.abc import Mapping
from pathlib import Path

from gamecx.core.errors import InputError, brief
from gamecx.course.marking.script import ALL, Script
from gamecx.course.marking.sheets import Sheet, as_csv, as_text

NAME = "by-hand.csv"
COLUMNS = ["student", "exercise", "points", "comment", "out of", "why", "version"]
Row = dict[str, str]


class HandMarks:
    def __init__(self, folder: Path, points: Mapping[str, float]) -> None:
        self._points, self._columns, self._delimiter = {**points, ALL: sum(points.values())}, COLUMNS, ","
        self._typed: dict[tuple[str, str], tuple[int, Row, float | None]] = {}
        if (folder / NAME).exists():
            self._read(Sheet(folder / NAME))

    def _read(self, sheet: Sheet) -> None:
        header, *body = sheet.rows or [[]]
        if not set(COLUMNS[:4]) <= set(header):
            raise InputError(f"{NAME} must keep its headings {', '.join(COLUMNS[:4])}")
        self._columns, self._delimiter = [*header, *(name for name in COLUMNS if name not in header)], sheet.delimiter
        for line, cells in enumerate(body, 2):
            row = dict.fromkeys(self._columns, "") | dict(zip(header, cells, strict=False))
            if not any(row[name].strip() for name in header if name in ("points", "comment") or name not in COLUMNS):
                continue
            name, typed = row["exercise"].strip().removeprefix("Exercise "), row["points"].strip()
            if name not in self._points:
                raise InputError(f"{NAME}, row {line}: there is no exercise {brief(name)}")
            points = sheet.number(typed)
            if typed and (points is None or not 0 <= points <= self._points[name]):
                raise InputError(f"{NAME}, row {line}: {brief(typed)} is no number from 0 to {self._points[name]:g}")
            key = (as_text(row["student"]), name)
            if key in self._typed:
                raise InputError(f"{NAME}, row {line}: row {self._typed[key][0]} is for the same student and exercise")
            self._typed[key] = line, row, points

    def merge(self, scripts: list[Script]) -> list[str]:
        """Returns a warning for each row that fits no student. A mark for the whole submission replaces all others."""
        by_name, strays = {as_text(script.student): script for script in scripts}, []
        for (student, name), (line, row, points) in sorted(self._typed.items(), key=lambda item: item[0][1] == ALL):
            # A namesake who hands in later gives both of them a number.
            renamed = (
                s for s in scripts if as_text(s.student).startswith(f"{student} (") and s.digest == row["version"]
            )
            if (script := by_name.get(student) or next(renamed, None)) is None:
                strays.append(f"{NAME}, row {line}: there is no student {brief(student)}, so it was not counted")
                continue
            script.comments |= {name: re.sub(r"^'(?=\s*[-=+@])", "", row["comment"])} if row["comment"].strip() else {}
            if points is not None and row["version"] not in ("", script.digest):
                script.proofs = [proof for proof in script.proofs if proof != name]
                script.marks.pop(name, None)
                script.looks[name] = (
                    f"the work has changed since it was marked; if that holds, empty its version in {NAME}"
                )
            elif points is not None and name == ALL:
                confirmed = script.marks and points == script.total and not script.proofs and set(script.looks) <= {ALL}
                script.marks, script.looks, script.proofs = script.marks if confirmed else {ALL: points}, {}, []
            elif points is not None:
                script.marks[name], script.proofs = points, [proof for proof in script.proofs if proof != name]
                script.looks.pop(name, None)
        return strays

    def data(self, scripts: list[Script]) -> bytes:
        rows = {key: row for key, (_, row, _) in self._typed.items()}
        for script in sorted(scripts, key=lambda script: not script.looks):
            absent = {} if script.files or script.marks else {ALL: "nothing was handed in"}
            for name, why in (script.looks | dict.fromkeys(script.proofs, "a proof to read") | absent).items():
                # A spreadsheet would take a bare 1.10 for a number.
                new = {"student": script.student, "exercise": name if name == ALL else f"Exercise {name}"}
                new |= {"out of": f"{self._points[name]:g}", "version": script.digest}
                rows.setdefault((as_text(script.student), name), new)["why"] = why
        return as_csv(
            [self._columns, *([row.get(name, "") for name in self._columns] for row in rows.values())], self._delimiter
        )
