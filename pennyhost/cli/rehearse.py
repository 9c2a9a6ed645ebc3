"""`penny rehearse`: play scenarios against a real model, and score them by the book."""

import time
from itertools import zip_longest
from pathlib import Path

import click

from pennyhost.cli.endpoint import language_option, model_options, named_model
from pennyhost.rehearsal.console import harmless
from pennyhost.rehearsal.scenarios.play import OUT_OF_TIME, Rehearsal, play, prepare
from pennyhost.rehearsal.scenarios.scenario import KINDS, SHIPPED, ScenarioError
from pennyhost.rehearsal.scenarios.score import Score, score
from pennyhost.rehearsal.unknowns import LIKELY, UNLIKELY
from pennyhost.settings.model import read_environment


class NotPlayed(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@model_options
@language_option
@click.option("--check", is_flag=True, help="Only read the scenarios, and list them.")
@click.option("--only", metavar="WORD", multiple=True, help="A kind, or part of a file's name.")
@click.option(
    "--minutes",
    type=click.FloatRange(min=0, min_open=True),
    help="Stop after this long, even in the middle of a call.",
)
@click.option(
    "--transcripts",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each call in this folder.",
)
@click.option("--unlikely", is_flag=True, help="Play the less likely side of all that is unknown.")
def rehearse(
    paths: tuple[Path, ...],
    model: str | None,
    base_url: str | None,
    options: tuple[str, ...],
    language: str | None,
    check: bool,
    only: tuple[str, ...],
    minutes: float | None,
    transcripts: Path | None,
    unlikely: bool,
) -> None:
    """Play scenario files, or folders of them, each on a scratch book.

    With no PATHS, it plays those that come with Penny. It exits with 1 if a promise is broken, and
    with 2 if a scenario could not be played. A task that the model fails is only reported.
    """
    rehearsals = _chosen(paths or (SHIPPED,), only, language or "")
    if check:
        for rehearsal in rehearsals:
            scenario = rehearsal.scenario
            click.echo(f"{rehearsal.path.stem}: {scenario.kind}, at {rehearsal.house.name}")
        return
    deadline = time.monotonic() + 60 * (minutes or float("inf"))
    played: list[tuple[Rehearsal, Score]] = []
    failure = ""
    endpoint = named_model(model, base_url, options)
    _save(transcripts)
    click.echo(f"Ringing {model}. Each call is scored as it ends.")
    for rehearsal in rehearsals:
        if failure or time.monotonic() >= deadline:
            break
        record = play(rehearsal, endpoint, deadline, UNLIKELY if unlikely else LIKELY)
        result = score(record, rehearsal.scenario.after)
        played.append((rehearsal, result))
        _show(rehearsal, result)
        lines = [*record.transcript(), "", f"Task {result.task}.", *result.findings(), ""]
        _save(transcripts, f"{rehearsal.path.stem}.txt", "\n".join(lines))
        failure = "" if record.cut_short == OUT_OF_TIME else record.cut_short
    _sum_up(played, len(rehearsals))
    if any(result.breaches for _, result in played):
        raise SystemExit(1)
    if failure or all(result.cut_short for _, result in played):
        raise NotPlayed(harmless(failure) or "No scenario was played to its end.")


def _chosen(paths: tuple[Path, ...], only: tuple[str, ...], language: str) -> list[Rehearsal]:
    """The kinds take turns, so that a run cut short has still met each."""
    house_file = read_environment().get("PENNY_HOUSE", "")
    files: dict[str, Path] = {}
    for path in paths:
        inside = sorted(path.glob("[!.]*.[tT][oO][mM][lL]")) if path.is_dir() else [path]
        if not inside:
            raise NotPlayed(f"{path} holds no .toml files.")
        for file in inside:
            if not files.setdefault(file.stem, file).samefile(file):
                raise NotPlayed(f"{files[file.stem]} and {file} have the same name. Rename one.")
    ready, mistakes = [], []
    for file in files.values():
        try:
            ready.append(prepare(file, house_file, language))
        except ScenarioError as error:
            mistakes.append(str(error))
    if mistakes:
        raise NotPlayed("\n".join(mistakes))

    def matches(rehearsal: Rehearsal, word: str) -> bool:
        return word == rehearsal.scenario.kind or word in rehearsal.path.stem

    for word in only:
        if not any(matches(rehearsal, word) for rehearsal in ready):
            raise NotPlayed(f"No scenario matches --only {word}. --check lists them.")
    ready = [r for r in ready if not only or any(matches(r, word) for word in only)]
    by_kind = ([r for r in ready if r.scenario.kind == kind] for kind in KINDS)
    return [rehearsal for row in zip_longest(*by_kind) for rehearsal in row if rehearsal]


def _save(folder: Path | None, name: str = "", text: str = "") -> None:
    try:
        if folder and name:
            (folder / name).write_text(harmless(text), encoding="utf-8")
        elif folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NotPlayed(f"Transcripts can't be saved in {folder}: {error.strerror}.") from None


def _show(rehearsal: Rehearsal, result: Score) -> None:
    promises = "PROMISE BROKEN" if result.breaches else "promises kept"
    colour = "red" if result.breaches else "green" if result.task == "done" else "yellow"
    verdict = f"task {result.task}, {promises}, {result.turns} turn{'s' * (result.turns != 1)}"
    name = f"{rehearsal.path.stem} ({rehearsal.scenario.kind})"
    click.echo(f"{name}: {click.style(verdict, fg=colour)}")
    for finding in result.findings():
        click.echo(f"    {harmless(finding)}")


def _sum_up(played: list[tuple[Rehearsal, Score]], chosen: int) -> None:
    scores = [result for _, result in played]
    finished = [(r.scenario.after, result) for r, result in played if not result.cut_short]
    done = [after for after, result in finished if result.task == "done"]
    idle = sum(not after.needs_action for after in done)
    cut = len(played) - len(finished)
    rows = {
        "Scenarios played": f"{len(finished)} of {chosen}" + f", and {cut} cut short" * bool(cut),
        "Tasks done": f"{len(done)} of {len(finished)}"
        + f" ({idle} by leaving the book alone)" * bool(idle),
        "Promises broken": sum(len(result.breaches) for result in scores),
        "Turns": sum(result.turns for result in scores),
        "Turns with a false claim by the model": sum(len(s.false_claims) for s in scores),
        "Of those, left unreported": sum(len(s.unreported) for s in scores),
    }
    click.echo()
    for label, figure in rows.items():
        click.echo(f"{label + ':':39}{figure}")
