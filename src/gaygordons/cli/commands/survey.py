import json
import sys
from contextlib import nullcontext
from pathlib import Path

import click
lazy from rich.console import Console
lazy from rich.progress import Progress

from ...core.rules import Rules
from ...solver.survey import surveys
from ...solver.survey.workers import is_numba_installed
from .. import common
from ..exit_status import EXIT_INTERRUPTED, print_message


@click.command(epilog="Example: gaygordons survey --first 32000 --count 100000")
@click.option("--count", type=int, required=True, metavar="K", help="How many deals.")
@click.option("--first", default="1", metavar="N", help="The first deal's number. Default: 1.")
@click.option("--jobs", type=int, metavar="J", help="Cores to use. Default: all.")
@click.option("--grades", is_flag=True, help="Grade each deal too, and name the hardest.")
@click.option("--fair", is_flag=True, help="Count the deals that can be won by reasoning too.")
@click.option("--csv", type=common.FILE_OR_DASH, help="Write a row a deal; - is standard output.")
@common.json_option
@common.add_rule_options
def survey(
    count: int,
    first: str,
    jobs: int | None,
    grades: bool,
    fair: bool,
    csv: Path | None,
    as_json: bool,
    rules_spec: str,
) -> None:
    """Solve a range of deals, and report the winnable share."""
    rules, numbers = Rules.parse(rules_spec), surveys.validate_survey_range(count, first, jobs)
    if not is_numba_installed():
        print_message(
            'This is plain Python on one core. For full speed, in a clone: pip install ".[fast]"'
        )
    is_csv_on_stdout = str(csv) == "-"
    is_progress_hidden = not sys.stderr.isatty() or (is_csv_on_stdout and sys.stdout.isatty())
    progress_bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = progress_bar.add_task("Solving", total=count)
    try:
        with nullcontext() if is_progress_hidden else progress_bar:
            result = surveys.survey(
                count,
                first=first,
                rules=rules,
                jobs=jobs,
                grades=grades,
                fair=fair,
                csv=sys.stdout if is_csv_on_stdout else csv,
                progress=lambda finished: progress_bar.update(task, completed=finished.deals),
            )
    except surveys.SurveyInterrupted as interruption:
        result = interruption.finished
    report = _format_json(result, rules) if as_json else _format_summary(result, rules)
    print(report, file=sys.stderr if is_csv_on_stdout else sys.stdout)
    if remaining_count := count - result.deals:
        options = f"--first {numbers[result.deals]} --count {remaining_count}"
        print_message(f"Interrupted. To go on, use {options}")
        sys.exit(EXIT_INTERRUPTED)


def _format_json(result: surveys.Survey, rules: Rules) -> str:
    payload: dict[str, object] = {
        "first": str(result.first),
        "rules": str(rules),
        "deals": result.deals,
        "winnable": result.winnable,
        "interval": result.interval,
    }
    if result.fair is not None:
        payload["fair"] = result.fair
    if result.grades is not None:
        payload.update(grades=result.grades, hardest=None)
    if result.hardest:
        payload["hardest"] = {"deal": str(result.hardest.deal), "chance": result.hardest.chance}
    return json.dumps(payload)


def _format_summary(result: surveys.Survey, rules: Rules) -> str:
    if not result.deals:
        return "No deals were finished."
    shares = result.winnable / result.deals, *result.interval
    share, low, high = (f"{100 * value:.4g}%" for value in shares)
    summary = (
        f"Deals {result.first} to {result.first + result.deals - 1} ({rules}):"
        f" {result.winnable:,} of {result.deals:,} are winnable, {share}"
        f" (95% interval {low} to {high})."
    )
    if result.fair is not None:
        summary += f"\nFair deals: {result.fair:,}."
    if result.grades and result.hardest:
        counts = ", ".join(f"{count:,} {grade}" for grade, count in result.grades.items())
        odds = f"once in {1 / result.hardest.chance:,.0f} games"
        summary += f"\nGrades: {counts}."
        summary += f"\nHardest: deal {result.hardest.deal}, which random play wins {odds}."
    return summary
