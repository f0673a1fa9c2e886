"""gensim, as an independent reader of exports and a peer to time. It has no build for Python 3.14, so it runs apart."""

import json
import subprocess

from uv import find_uv_bin

_PRELUDE = "import json, sys, time; import numpy as np; from gensim.models import KeyedVectors\n"


def run_with_gensim(code, *arguments):
    """What `code` prints as JSON."""
    environment = ["--quiet", "--no-project", "--isolated", "--python", ">=3.11,<3.14", "--with", "gensim>=4.4"]
    command = [find_uv_bin(), "run", *environment, "python", "-c", _PRELUDE + code, *map(str, arguments)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def loaded_by_gensim(path):
    """The vector of each key of a word2vec text file, in the file's order."""
    code = """
loaded = KeyedVectors.load_word2vec_format(sys.argv[1])
print(json.dumps(dict(zip(loaded.index_to_key, loaded.vectors.tolist()))))
"""
    return run_with_gensim(code, path)
