"""Taking each answer through every step."""

from collections.abc import Callable, Iterator, Sequence, Set

from naughts._checker.answers.submissions import Submission
from naughts._checker.findings import NO_CODE, NOT_LOADED, Check, Judgement, Report
from naughts._checker.judging.functions import judge_functions
from naughts._checker.reading.comments import missing_comments
from naughts._checker.reading.rules import broken_rules
from naughts._checker.reading.source import unreadable
from naughts._checker.reporting.marks import Rubric
from naughts._checker.running.process import Child
from naughts._checker.running.program import Program
from naughts.simulation import spread

# The problems that a person should look at.
_UNSURE = "no-file", "unreadable", "rtf", "notebook", "zip", "unchecked", "refused"


def check_all(
    submissions: Sequence[Submission],
    rubric: Rubric,
    allowed: Set[str],
    progress: Callable[[int], None],
) -> list[Report]:
    """Check several at once, and tell `progress` how many are done."""

    def check(number: int, _: int) -> None:
        submission = submissions[number]
        with Child() as child:
            try:
                judgements = dict(_judgements(submission, child))
            except Exception as error:  # One strange file must not stop the class.
                if isinstance(error, OSError) and not child.has_answered:
                    raise  # No code has run, so the machine is at fault.
                source = unreadable(f"The checker failed: {error!r}", kind="unchecked")
                submission = submission._replace(source=source)
                judgements = dict(_judgements(submission, child))
        reports[number] = _report(submission, judgements, rubric, allowed)
        progress(len(reports))

    reports = dict[int, Report]()
    spread(check, len(submissions), 1, None, are_slow=True, needs_gil=False)
    return [reports[number] for number in range(len(submissions))]


def _judgements(
    submission: Submission, child: Child
) -> Iterator[tuple[str, Judgement]]:
    source = submission.source
    program = Program(source, child)
    note = "Python reads and runs the file"
    if program.has_trials:
        note += ", but for the lines that try its functions out"
    if submission.needs_renaming:
        note += "; it must be handed in as hw5.py"
    problems = [*submission.problems, *program.faults]
    yield "loading", Judgement(problems, note, doubt=submission.doubt)
    yield from judge_functions(program)
    for name, breaches, note in [
        ("rules", broken_rules(source), "none is broken"),
        ("comments", missing_comments(source), "every function has one"),
    ]:  # With some code cut out, to find nothing proves nothing.
        yield name, Judgement([*breaches], note if source.is_whole else "")


def _report(
    submission: Submission,
    found: dict[str, Judgement],
    rubric: Rubric,
    allowed: Set[str],
) -> Report:
    checks, doubts, source = [], [], submission.source
    for name, judgement in found.items():
        faults = filter(None, [judgement.misspelt, *judgement.problems])
        if problems := tuple(each for each in faults if each.kind not in allowed):
            check = Check(name, "failed", None, problems)
        elif judgement.note:
            check = Check(name, "passed", judgement.note)
        else:
            check = Check(name, "skipped", NOT_LOADED if source.lines else NO_CODE)
        checks += [rubric.marked(check, judgement)]
        doubts += [judgement.doubt, *(p.message for p in problems if p.kind in _UNSURE)]
    if any(check.note == NOT_LOADED for check in checks):
        doubts += ["Some code did not load, so not all could be checked."]
    passed = all(check.status == "passed" for check in checks)
    marks = rubric.mark(checks), rubric.out_of, rubric.deductions(checks)
    by_hand = " ".join(dict.fromkeys(filter(None, doubts))) or None
    return Report(submission.file, passed, checks, submission.student, *marks, by_hand)
