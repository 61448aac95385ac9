"""The table `practice`: the progress at each puzzle and each part of a lesson."""

import sqlite3

from ...model.rows import ExerciseProgress, PracticeKind
from ..validation import read_valid_rows

# In the order of the fields of `ExerciseProgress`.
_COLUMNS = ("number", "part", "solved", "slipped", "slipped_at_first", "seen_at")


class PracticeTable:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def list_progress(self, kind: PracticeKind) -> list[ExerciseProgress]:
        """List the attempted exercises of `kind`, in the order of their first attempts."""
        rows = read_valid_rows(self._db, "practice", "kind = ? ORDER BY id", [kind])
        return [ExerciseProgress(*(row[column] for column in _COLUMNS)) for row in rows]

    def save_progress(self, kind: PracticeKind, progress: ExerciseProgress) -> None:
        """Upsert `progress`. This never clears `solved` or updates `had_first_try_error`."""
        self._db.execute(
            """INSERT INTO practice (kind, number, part, solved, slipped, slipped_at_first, seen_at)
            VALUES (:kind, :number, :part, :solved, :slipped, :slipped_at_first, :seen_at)
            ON CONFLICT (kind, number, part)
            DO UPDATE SET solved = solved OR :solved, slipped = :slipped, seen_at = :seen_at""",
            {"kind": kind, **dict(zip(_COLUMNS, progress, strict=True))},
        )
