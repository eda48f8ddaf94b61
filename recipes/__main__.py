"""Build the built-in models. Finished stages are kept, so an interrupted run goes on where it stopped."""

import argparse
from functools import partial
from pathlib import Path

import torch

import moodring
from moodring.atomic import replacing
from moodring.model.model import BUILT_IN
from recipes import answers, finish, language, settings, suggestions, training, words
from recipes.careful import stages as careful

# Each stage writes one file, from the data sets and the files of the stages before it.
STAGES = {
    "vocabulary.txt": words.build_vocabulary,
    "vectors.npy": words.build_vectors,
    "language.safetensors": language.build,
    "pretrained.safetensors": training.pretrain,
    "emoji-assistants.safetensors": partial(training.train_assistants, settings.EMOJI_ASSISTANTS),
    "mood-assistants.safetensors": partial(training.train_assistants, settings.MOOD_ASSISTANTS),
    "guesses.safetensors": suggestions.guess,
    **careful.TEACHER_STAGES,
    "chosen.json": answers.choose,
    "answers.safetensors": answers.ask,
    "assistants.safetensors": partial(training.train_assistants, settings.ASSISTANTS),
    "student.safetensors": partial(training.teach, "pretrained", settings.STUDENT),
    "polished.safetensors": partial(training.teach, "student", settings.POLISHING),
    "default.moodring": finish.calibrated,
    **careful.LAST_STAGES,
}
# These take most of the time, so they run only on request. Otherwise the answers in the repository serve.
TEACHER_STAGES = (*(Path(name).stem for name in careful.TEACHER_STAGES), "chosen", "answers")


def build(work: Path, again: str | None = None, with_teacher: bool = False) -> Path:
    """Run every stage from the first that is missing, or named by `again`; return the last one's file."""
    work.mkdir(parents=True, exist_ok=True)
    with_teacher = with_teacher or again in TEACHER_STAGES
    names = [name for name in STAGES if with_teacher or Path(name).stem not in TEACHER_STAGES]
    first = next(
        (n for n, name in enumerate(names) if Path(name).stem == again or not (work / name).exists()), None
    )
    waiting = [] if first is None else names[first:]
    for name in waiting:  # all at once, or an interruption would leave later stages looking finished
        (work / name).unlink(missing_ok=True)
    for name in waiting:
        print(f"Making {work / name}", flush=True)
        with replacing(work / name) as target:
            STAGES[name](work, target)
    return work / names[-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m recipes", description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/recipe"), help="where the stages are kept")
    parser.add_argument("--again", choices=[Path(name).stem for name in STAGES], help="redo from this stage")
    parser.add_argument("--teacher", action="store_true", help="fine-tune and ask the teacher too")
    parser.add_argument("--install", action="store_true", help="put the results into the package")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # so that the result does not depend on the number of cores
    build(arguments.work, arguments.again, arguments.teacher)
    if arguments.install:
        moodring.load(arguments.work / "default.moodring").save(BUILT_IN)
        careful.install(arguments.work)
        answers.KEPT.write_bytes(answers.source(arguments.work).read_bytes())
    print(f"Built both models in {arguments.work}")
