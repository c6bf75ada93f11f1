"""The training command."""

import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import torch
from rich.progress import MofNCompleteColumn, Progress, TextColumn
from threadpoolctl import threadpool_limits

from training.export import export
from training.run import Run
from training.schedule import TABLES, Stage, cools_down

_ROUNDS_BETWEEN_CHECKPOINTS = 25
_BEFORE_COOL_DOWN = "before-cool-down.pt"


@click.command()
@click.option("--hands", type=click.IntRange(min=1), required=True, help="Length of the whole run.")
@click.option("--start", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Weights to go on from.")
@click.option("--seed", type=click.IntRange(min=0), default=1, show_default=True)
@click.option("--pace", type=click.FloatRange(0), default=1.0, show_default=True, help="Scales the learning rate.")
@click.option("--extra-biddings", type=click.IntRange(0), default=0, help="Deals only bid, for each one played.")
@click.option("--cutthroat", is_flag=True, help="Train the networks for the game without partners.")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="runs/sharp", show_default=True)
@click.option("--threads", type=click.IntRange(1, 3), default=3, show_default=True, help="Leaves the result the same.")
@click.option("--bfloat16/--float32", default=True, help="bfloat16 is quicker only where the processor supports it.")
def main(
    hands: int,
    start: Path | None,
    seed: int,
    pace: float,
    extra_biddings: int,
    cutthroat: bool,
    folder: Path,
    threads: int,
    bfloat16: bool,
) -> None:
    """Trains Sharp by self-play and writes FOLDER/weights.npz.

    Run it again to resume. Given many more --hands, a run goes on from where its cool-down began.
    """
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pt"
    stage = Stage(seed, bfloat16, start is not None, pace, extra_biddings, cutthroat)
    run = Run.load(checkpoint, bfloat16=bfloat16) if checkpoint.exists() else Run(stage, start)
    if run.stage != stage:
        raise click.ClickException(f"{folder} holds a run with other settings. Choose another --folder.")
    if run.cooling and not cools_down(run.hands, hands):
        run = Run.load(folder / _BEFORE_COOL_DOWN, bfloat16=bfloat16)

    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    _train(run, hands, checkpoint, threads, stopping)
    run.save(checkpoint)
    export(run.weights, folder / "weights.npz")
    if run.hands < hands:
        raise click.ClickException(f"Stopped at {run.hands:,} hands. Run the same command to resume.")
    click.echo(f"Wrote {folder / 'weights.npz'}: {run.hands:,} hands in {run.cpu_seconds / 3600:.2f} CPU-hours.")


def _train(run: Run, hands: int, checkpoint: Path, threads: int, stopping: threading.Event) -> None:
    threadpool_limits(1)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TextColumn("{task.fields[figures]}"))
    with (
        ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool,
        Progress(*columns) as progress,
        checkpoint.with_name("log.jsonl").open("a", buffering=1) as log,
    ):
        bar = progress.add_task("Hands", total=hands, completed=run.hands, figures="")
        while run.hands < hands and not stopping.is_set():
            if cools_down(run.hands + TABLES, hands) and not cools_down(run.hands, hands):
                run.save(checkpoint.with_name(_BEFORE_COOL_DOWN))
            figures = run.play_and_learn(hands, pool)
            log.write(json.dumps({"hands": run.hands, "cpu_seconds": round(run.cpu_seconds), **figures}) + "\n")
            summary = "table bids {table_bid:.1f}, Nil {nil_rate:.0%}, made {nils_made:.0%}".format(**figures)
            progress.update(bar, completed=run.hands, figures=summary)
            if run.rounds % _ROUNDS_BETWEEN_CHECKPOINTS == 0:
                run.save(checkpoint)
                export(run.weights, checkpoint.with_name("weights.npz"))


if __name__ == "__main__":
    main()
