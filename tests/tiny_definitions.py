"""Made-up data for the definition generators, and a flan-t5 too small to know anything."""

import gzip
import shutil
import string

import pytest
import torch
from relata.resources.wordnets import wordnet

GCIDE = r"""00-database-short
   Not an entry

Owl \Owl\ (oul), n. [AS. [=u]le; akin to
   D. uil.]
   1. (Zool.) A night bird with a flat face; a hooter; as, the
      barn owl. --Shak.
      [1913 Webster]

            The owl sang.     --Pope.

   2. A smuggler. [Obs.]

   3. Hence: A solemn person. The word is old.

   {Owl light}, dusk.

Hammer \Ham"mer\, n.
   An iron-headed tool (often heavy) for driving {nails}; a bird, that lives in trees.

Hammerer \Ham"mer*er\, n.
   See {Hammer}.

Sparrow \Spar"row\, n.
   A small brown bird.
"""
SEMCOR = """<s snum="1">
<wf cmd="done" lemma="person" lexsn="1:03:00::" pn="person">Ann_Lee</wf>
<wf cmd="ignore">saw</wf>
<wf cmd="done" pos="NN" lemma="owl" lexsn="1:05:00::">owls</wf>
<punc>&amp;</punc>
<wf cmd="done" lemma="mouse" lexsn="9:99:99::">mice</wf>
<punc>.</punc>
</s>"""
FILES = {
    "noraset/shortlist_train.txt": "owl\nhammer\nknife\ncutting\nhoist\n",
    "noraset/shortlist_valid.txt": "sparrow\nbird\n",
    "noraset/shortlist_test.txt": "crane\nzzzxqy\n",
    "noraset/valid.txt": "sparrow\tn\twordnet\ta bird that lives in <unk>\nbird\tn\twordnet\tan animal with feathers\n",
    "noraset/test.txt": "crane\tn\twordnet\ta tall bird that wades\nzzzxqy\tn.\tgcide\ta word with no vector\n",
    "noraset/bag_of_hypernyms.txt": "owl\tbird\t9.0\tzzzxqy\t5.0\tanimal\t3.0\t\nknife\t\n",
    "semcor/wordnet/index.sense": "owl%1:05:00:: 00000110 1 0\n",
    "semcor/semcor/brown1/tagfiles/br-a01.xml": SEMCOR,
}


@pytest.fixture
def definition_sources(cache, tmp_path, monkeypatch):
    """A cache of its own, with Noraset's files, SemCor and GCIDE."""
    wordnet("en")
    folder = (
        shutil.copytree(cache, tmp_path / "cache", symlinks=True, ignore=shutil.ignore_patterns("*.partial"))
        / "sources"
    )
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "gcide").mkdir()
    (folder / "gcide" / "gcide.dict.dz").write_bytes(gzip.compress(GCIDE.encode()))
    monkeypatch.setenv("RELATA_CACHE", str(folder.parent))
    return folder


def write_flan(folder):
    """Random weights, and a tokeniser that knows a few words and spells the rest."""
    from safetensors.torch import save_file
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import T5Config, T5ForConditionalGeneration

    words = ["a", "bird", "tool", "made", "of", "steel", "night", "with", "flat", "face"]
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_lowercase, *(f"▁{word}" for word in words)]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    config = T5Config(vocab_size=len(pieces), feed_forward_proj="gated-gelu", tie_word_embeddings=False, **sizes)
    torch.manual_seed(0)
    weights = {name: tensor.clone() for name, tensor in T5ForConditionalGeneration(config).state_dict().items()}
    config.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(weights | {"lm_head.weight": torch.randn(len(pieces), 32) / 3}, folder / "model.safetensors")
    return folder
