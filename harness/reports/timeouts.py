"""The stop after many time-outs, which spares someone at a terminal a long wait."""

from harness.model.results import Run, Verdict

MOST_TIMEOUTS = 10  # for one solution
TIMEOUTS_NOTICE = f"Stopped after {MOST_TIMEOUTS} time-outs. To judge every case, add --keep-going."


def has_timed_out_too_often(run: Run) -> bool:
    """Whether that is why some of its cases were not judged."""
    timeouts = sum(result.verdict is Verdict.TLE for result in run.results)
    is_cut_short = len(run.results) < run.planned and not (run.interrupted or run.problem_error)
    return is_cut_short and timeouts >= MOST_TIMEOUTS
