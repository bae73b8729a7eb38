"""`nardi bench`"""

from nardi.cli.shared import start_engine


def bench() -> None:
    """Time a fixed set of decisions.

    It takes a minute or two, and prints a signature that changes only when the engine's choices do.
    """
    from nardi.training.bench import run_bench, signature

    start_engine()
    print(f"{'Game':<10} {'Level':<8} {'Decisions':>9} {'CPU ms each':>12}")
    timings = []
    for timing in run_bench():
        timings.append(timing)
        count = len(timing.choices)
        print(
            f"{timing.game:<10} {timing.level:<8} {count:>9} {1000 * timing.seconds / count:>12.2f}",
            flush=True,
        )
    print(f"Signature: {signature(timings)}")
