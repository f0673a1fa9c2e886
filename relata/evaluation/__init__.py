"""Every benchmark, by name. A new one is a file here and an entry below."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from relata.core.errors import UserError, check_choice
from relata.evaluation.ablation import Ablation
from relata.evaluation.analogies import Analogies
from relata.evaluation.base import Benchmark
from relata.evaluation.clusters import Purity
from relata.evaluation.definitions import DefinitionWriting
from relata.evaluation.glosses import Glosses, ReverseDictionary
from relata.evaluation.jwsan import JapaneseSimilarity
from relata.evaluation.relations import RelationSets
from relata.evaluation.semeval import SemEval
from relata.evaluation.senses import SenseSimilarity
from relata.evaluation.similarity import WordSimilarity
from relata.resources.workspace import Workspace

BENCHMARKS: dict[str, type[Benchmark]] = {
    "semeval": SemEval,
    "analogies": Analogies,
    "ablation": Ablation,
    "clusters": Purity,
    "relations": RelationSets,
    "similarity": WordSimilarity,
    "jwsan": JapaneseSimilarity,
    "definitions": DefinitionWriting,
    "senses": SenseSimilarity,
    "glosses": Glosses,
    "reverse": ReverseDictionary,
}


def open_benchmark(workspace: Workspace, name: str, options: Mapping[str, Any]) -> Benchmark:
    kind = BENCHMARKS[check_choice("benchmark", name, BENCHMARKS)]
    given = {option: value for option, value in options.items() if value is not None}
    if foreign := given.keys() - {option.name for option in fields(kind)}:
        raise UserError(f"The benchmark {name} takes no --{min(foreign)}.")
    return kind(workspace, **given)
