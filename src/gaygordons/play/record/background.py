"""Background tasks: grading saved games, and finding the mistakes in variations."""

from ...core.game import Game, truncate_game
from ...core.position import Position
from ...model.rows import Variation
from ...model.saved_game import Difficulty
from ...solver.explain.proofs import Trap
from ...solver.judge.reviews import find_losing_move
from ...solver.judge.solve import trap
from ...solver.search.grades import grade
from ...storage.transaction import UnitOfWork
from ..tasks import TaskCache

# Small, so that a hint is not queued for long behind a batch.
VARIATION_BATCH_SIZE = 4


def compute_difficulty(position: Position) -> Difficulty:
    return grade(position) or "unwinnable"


def find_losing_moves(games: tuple[Game, ...]) -> list[tuple[int | None, Trap | None]]:
    """Return (losing move number, trap) for each game. Either may be None."""
    move_numbers = [find_losing_move(game) for game in games]
    return [
        (move_number, trap(game.positions[move_number]) if move_number else None)
        for game, move_number in zip(games, move_numbers, strict=True)
    ]


def advance_background_tasks(database: UnitOfWork, tasks: TaskCache) -> None:
    """Store the available task results, and request the next task."""
    while saved_game := database.games.find_ungraded_game():
        if not (difficulty := tasks.request_result(compute_difficulty, saved_game.layout)):
            return
        database.games.set_grade(saved_game, difficulty)
    while variations := database.variations.list_unanalysed(VARIATION_BATCH_SIZE):
        games = tuple(variation.game for variation in variations)
        if not (findings := tasks.request_result(find_losing_moves, games)):
            return
        for variation, (move_number, trap_kind) in zip(variations, findings, strict=True):
            if move_number and _is_new_mistake(database, variation, move_number):
                database.variations.store_analysis(variation, move_number, trap_kind)
            else:
                database.variations.store_analysis(variation, None, None)


def _is_new_mistake(database: UnitOfWork, variation: Variation, move_number: int) -> bool:
    """Return False for an imported move, or if the position already has a stored mistake."""
    saved_game = database.games.find_game(variation.game_id)
    if saved_game and saved_game.imported_moves[:move_number] == variation.game.moves[:move_number]:
        return False
    mistake = database.variations.find_mistake_at(truncate_game(variation.game, move_number - 1))
    # A different losing pair marks the mistake unsolved. `play_game_pair` handles the same pair.
    if mistake and variation.game.positions[move_number] not in mistake.game.positions:
        database.variations.update_progress(mistake, solved=False)
    return not mistake
