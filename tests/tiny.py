"""A tiny corpus, two wordnets and benchmarks, all made up for these tests."""

from itertools import permutations, product
from pathlib import Path
from string import ascii_letters

import torch
from relata.core.corpus.conllu import read_conllu
from relata.core.corpus.files import Piece
from relata.core.pairs.counting import count_triples
from relata.core.pairs.triples import TripleStore

KINDS = {
    "bird": ["owl", "crow", "robin", "sparrow", "eagle", "goose"],
    "tool": ["hammer", "knife", "chisel", "wrench", "shovel", "drill"],
}
PARTS = {"bird": ["beak", "wing", "feather", "tail"], "tool": ["handle", "blade", "grip", "shaft"]}
BROADER = {"bird": ["bird", "animal", "creature"], "tool": ["tool", "implement", "device"]}

# form/lemma/POS/head/label, or form/POS/head/label where the form is the lemma
SENTENCES = {
    "hypernym": "A/a/DET/2/det {a}/NOUN/3/nsubj is/be/AUX/0/root a/DET/5/det {b}/NOUN/3/attr ./PUNCT/3/punct",
    "meronym": "The/the/DET/2/det {a}/NOUN/3/nsubj has/have/VERB/0/root a/DET/5/det {b}/NOUN/3/dobj ./PUNCT/3/punct",
    "co-hyponym": "I/i/PRON/2/nsubj like/VERB/0/root {a}/NOUN/2/dobj or/CCONJ/3/cc {b}/NOUN/3/conj ./PUNCT/2/punct",
}


def conllu(*sentences):
    lines = []
    for sentence in sentences:
        for number, token in enumerate(sentence.split(), 1):
            form, *lemma, pos, head, dep = token.split("/")
            lines.append(f"{number}\t{form}\t{lemma[0] if lemma else form}\t{pos}\t_\t_\t{head}\t{dep}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


def tokens(*sentences):
    return read_conllu(Piece(Path("tiny.conllu"), 1, conllu(*sentences), "conllu"))


def related_pairs():
    """(domain, a, b, relation)"""
    for domain, kinds in KINDS.items():
        yield from ((domain, a, b, "hypernym") for a in kinds for b in BROADER[domain])
        yield from ((domain, a, b, "meronym") for a in kinds for b in PARTS[domain])
        yield from ((domain, a, b, "co-hyponym") for a, b in permutations(kinds, 2))


def write_corpus(path):
    """Every related pair in a sentence, except those with goose, which a model must infer."""
    sentences = [SENTENCES[name].format(a=a, b=b) for _, a, b, name in related_pairs() if "goose" not in (a, b)]
    path.write_text(conllu(*sentences))
    return path


def counted(folder, vocabulary, *shards, table_size=1000, **options):
    """The store of triples of some shards, each a list of sentences."""
    folder.mkdir(exist_ok=True)
    files = [folder / f"shard-{number}.parquet" for number in range(len(shards))]
    for file, sentences in zip(files, shards, strict=True):
        tokens(*sentences).write_parquet(file)
    count_triples(files, vocabulary, table_size, folder, **options)
    return TripleStore.load(folder)


def write_roberta(folder):
    """An untrained RoBERTa of two narrow layers, whose pieces are single letters."""
    from tokenizers import Tokenizer, models
    from transformers import RobertaConfig, RobertaModel

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *" .", *ascii_letters]
    tokenizer = Tokenizer(models.BPE({piece: n for n, piece in enumerate(pieces)}, [], unk_token="<unk>"))
    tokenizer.add_special_tokens(["<mask>"])
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    RobertaModel(RobertaConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def write_bless(folder):
    names = {"hypernym": "hyper", "meronym": "mero", "co-hyponym": "coord"}
    rows = [f"{a}-n\t{domain}\t{names[relation]}\t{b}-n\n" for domain, a, b, relation in related_pairs()]
    rows += [f"{a}-n\tbird\tevent\t{b}-v\n" for a in KINDS["bird"] for b in ("fly", "sing", "zzzxqy")]
    folder.mkdir(parents=True)
    (folder / "BLESS.txt").write_text("".join(rows))


def _write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def write_semeval(folder):
    """In each relation, people rate its own pairs high and the others' low."""
    relations = {
        "1a": ("Training", "CLASS-INCLUSION", "hypernym", "dog:animal,tulip: flower. oak:tree"),
        "2a": ("Testing", "PART-WHOLE", "meronym", "dog:paw, car:engine hand:finger"),
        "3a": ("Testing", "SIMILAR", "co-hyponym", "dog:cat, oak:elm, cup:mug"),
    }
    package = folder / "Complete-Data-Package"
    heads = {id_: f"{id_[0]}, {id_[1]}, {category}, {name}" for id_, (_, category, name, _) in relations.items()}
    _write(package / "subcategories-definitions.txt", [f"{head}, Y is, say, related to X" for head in heads.values()])
    _write(package / "subcategories-paradigms.txt", [f"{heads[id_]}, {about[3]}" for id_, about in relations.items()])
    for id_, (split, _, name, _) in relations.items():
        rated = {f'"{a}:{b}"': 40 if relation == name else -40 for _, a, b, relation in list(related_pairs())[::7]}
        rated['"owl:zzzxqy"'] = -50
        lines = ["# ratings", *(f"{rating:5.1f} {pair}" for pair, rating in rated.items())]
        _write(folder / "Gold-Ratings" / split / f"GoldRatings-{id_}.txt", lines)
        for baseline in ("PMI", "Random"):
            _write(folder / "Baselines" / baseline / split / f"Ratings-{id_}.txt", lines)
        good, bad = ([pair for pair in rated if rated[pair] == rating] for rating in (40, -40))
        answer = "\t".join([good[0], *bad[:3], bad[0], good[0], '"a relation"'])
        _write(package / split / "Phase2Answers" / f"Phase2Answers-{id_}.txt", ["# pair1", answer])


def write_similarity(sources):
    """The same ratings in each benchmark's own layout."""
    rated = [
        ("owl", "crow", 9),
        ("knife", "chisel", 8),
        ("owl", "bird", 7),
        ("crane", "eagle", 6),
        ("owl", "teapot", 3),
        ("owl", "zzzxqy", 2),
        ("wing", "drill", 1),
        ("owl", "hammer", 0),
    ]
    simlex = [f"{a}\t{b}\tN\t{r}\t0\t0\t0\t0\t{r % 2}\t0\r" for a, b, r in rated]
    _write(sources / "similarity/SimLex-999/SimLex-999.txt", ["word1\tword2\tPOS\r", *simlex])
    for name in ("3000-test", "500-dev"):
        _write(
            sources / f"similarity/SimVerb/SimVerb-{name}.txt",
            [f"{a}\t{b}\tV\t{r}" + "\tNONE" * bool(r) for a, b, r in rated],
        )
    for name in ("test", "dev"):
        _write(sources / f"similarity/MEN/MEN_dataset_lemma_form.{name}", [f"{a}-n {b}-j {r}" for a, b, r in rated])
    scws = [f"1\t{a.title()}\tn\t{b}\tn\ta <b> {a} </b> with wings\tthe <b> {b} </b> .\t{r}\t0" for a, b, r in rated]
    _write(sources / "similarity/SCWS/ratings.txt", scws)
    for name in ("RG-65", "MTurk-287", "MTurk-771", "WS-353-ALL"):
        _write(sources / f"relatedness/EN-{name}.txt", ["".join(f"{a}\t{b}\t{r}\r" for a, b, r in rated)])
    japanese = ["1,梟,フクロウ,6,6", "2,鷲,鶴,4,5", "3,鳥,机,1,1", "4,包丁,烏,0,2"]
    _write(sources / "jwsan/jwsan-1400.csv", ["pairID,word1,word2,similarity,association", *japanese])


def write_relations(sources):
    _write(
        sources / "conceptnet" / "train.txt", ["owl\tAtLocation\tnest", "blade\tPartOf\tknife", "owl\tDesires\tbeak"]
    )
    _write(sources / "analogies" / "questions-words.txt", [": family", "boy girl king queen", "boy girl zzzxqy queen"])
    names = {"hypernym": "hypo", "meronym": "HasA", "co-hyponym": "COORD"}
    rows = [f"{a}\t{b}\t{names[relation]}" for _, a, b, relation in related_pairs()]
    parts = {"train": rows[0::5] + rows[1::5] + rows[2::5], "val": rows[3::5], "test": rows[4::5]}
    for split, dataset, part in product(("nouns", "full"), ("KHN", "BLESS", "ROOT09", "EVALution"), parts):
        _write(sources / f"relations-{split}" / dataset / f"{part}.tsv", parts[part])


def _synsets():
    """name: (offset, words, hypernym, parts, gloss)"""
    chain = ["entity", "object", "thing", "organism", "creature", "animal"]
    synsets = {
        name: (n + 1, [name], chain[n - 1] if n else None, [], "something that exists") for n, name in enumerate(chain)
    }
    synsets |= {
        "artifact": (7, ["artifact"], "thing", [], "an object made by people"),
        "device": (8, ["device", "gadget"], "artifact", [], "an artifact with a purpose"),
        "bird": (1503061, ["bird", "fowl"], "animal", PARTS["bird"], 'an animal with feathers; "a bird has a beak"'),
        "tool": (4451818, ["tool", "hand_tool"], "device", PARTS["tool"], "a device (often simple) used for work"),
    }
    glosses = {"bird": "a bird that lives in trees", "tool": "a tool made of steel"}
    for domain in KINDS:
        for word in KINDS[domain]:
            synsets[word] = (100 + len(synsets), [word], domain, [], glosses[domain])
        for word in PARTS[domain]:
            synsets[word] = (100 + len(synsets), [word], "thing", [], f"a part of a {domain}")
    synsets["crane"] = (300, ["crane"], "bird", [], 'a tall bird that wades; "the crane flew over the marsh"')
    synsets["hoist"] = (301, ["hoist", "crane"], "tool", [], 'a machine that lifts; "the crane lifted steel beams"')
    return synsets


JAPANESE = {
    "animal": (["動物", "獣"], "動く生き物"),
    "bird": (["鳥", "鳥類"], "羽のある動物; 卵を産む"),
    "owl": (["フクロウ", "梟"], "夜に活動する鳥"),
    "crow": (["カラス", "烏"], "黒い鳥"),
    "robin": (["コマドリ"], "胸の赤い鳥"),
    "eagle": (["鷲", "ワシ"], "大きな猛禽"),
    "crane": (["鶴"], "首の長い鳥"),
    "artifact": (["ガラス", "人工物"], "人が作った物"),
    "tool": (["道具", "工具"], "作業に使う物"),
    "knife": (["ナイフ", "包丁"], "物を切る道具"),
    "hammer": (["金槌", "ハンマー"], "釘を打つ道具"),
}


def write_nltk_data(folder):
    """The two wordnets in the formats that the conda-forge package has them in."""
    synsets = _synsets()
    data, index = ["  1 A licence, indented"], {}
    for offset, words, hypernym, parts, gloss in synsets.values():
        pointers = [f"@ {synsets[hypernym][0]:08} n 0000"] if hypernym else []
        pointers += [f"%p {synsets[part][0]:08} n 0000" for part in parts]
        listed = " ".join(f"{word} 0" for word in words)
        data.append(" ".join([f"{offset:08} 05 n {len(words):02x} {listed} {len(pointers):03}", *pointers, "|", gloss]))
        for word in words:
            index.setdefault(word, []).append(f"{offset:08}")
    files = {
        "data.noun": data,
        "index.noun": [f"{word} n {len(found)} 0 {len(found)} 0 {' '.join(found)}" for word, found in index.items()],
        "data.adj": [
            '00000001 00 a 01 hot 0 002 ! 00000002 a 0101 & 00000003 a 0000 | of high temperature; "a hot stove"',
            "00000002 00 a 01 cold(a) 0 001 ! 00000001 a 0101 | of low temperature",
            "00000003 00 s 01 tasty 0 001 & 00000001 a 0000 | pleasing to the taste",
        ],
        "index.adj": [f"{word} a 1 0 1 0 0000000{n}" for n, word in enumerate(["hot", "cold", "tasty"], 1)],
        "data.verb": ["00000001 35 v 01 cut 0 000 01 + 08 00 | separate with a knife"],
        "index.verb": ["cut v 1 0 1 0 00000001"],
        "data.adv": [],
        "index.adv": [],
    }
    for name, lines in files.items():
        _write(folder / "wordnet" / name, lines)
    japanese = {f"{synsets[name][0]:08}-n": entry for name, entry in JAPANESE.items()}
    japanese |= {"00000003-a": (["美味しい", "おいしい", "旨い"], "味が良い"), "00000001-a": (["熱い"], "温度が高い")}
    lines = ["# Japanese Wordnet\tjpn", "00000001-n\teng:def\t0\tnot Japanese"]
    for key, (words, gloss) in japanese.items():
        lines += [f"{key}\tjpn:def\t{number}\t{part}" for number, part in enumerate(gloss.split("; "))]
        lines += [f"{key}\tjpn:lemma\t{word}" for word in words]
    _write(folder / "jpn" / "wn-data-jpn.tab", lines)
