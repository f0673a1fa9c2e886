"""Relations that English sentences plainly state, read from spaCy's dependency labels.

A wrong statement overturns a right verdict, so every rule gives up when in doubt.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product

import polars as pl
from relata.core.corpus.tokens import numbered

STATEMENTS = pl.Schema(dict.fromkeys(["a", "b", "relation", "sentence"], pl.String))
LONGEST_SENTENCE = 80  # tokens; longer ones are mostly tables and lists, whose parses are noise
_LONGEST_LIST = 8


def _words(text: str) -> set[str]:
    return set(text.split())


# A verb with any preposition, and the relation from its subject to its object. One with < reads the other way.
_ACTIVES = {
    **dict.fromkeys(["eat", "hunt", "feed on", "prey on", "graze on"], "food"),
    **dict.fromkeys(["inhabit", "live in", "live under", "dwell in", "nest in"], "place"),
    **{"cause": "cause", "produce": "product", "secrete": "product", "have": "part"},
}
_PASSIVES = {"make of": "material", "make from": "material", "cause by": "<cause", "eat by": "<food"}
_VERBS = {"be", "call", "know", "use", *(phrase.split()[0] for phrase in _ACTIVES | _PASSIVES)}
_ROLES = {  # from X to Y in "X is the ROLE of Y"
    **{"part": "<part", "component": "<part", "member": "<member", "group": "member", "capital": "<capital"},
    **{"opposite": "opposite", "antonym": "opposite", "synonym": "synonym", "study": "topic", "cause": "cause"},
}
_MODIFIERS = {"young": "young", "baby": "young", "female": "female"}
_HARMLESS = _words("main major leading common important essential scientific exact")  # before a role
_KINDS = _words("kind type sort species breed variety form genus style")
TOOLS = _words("tool device instrument implement machine utensil")
PARTS = _words("""antenna arm beak blade bone brain claw door ear engine eye feather fin flower foot fur gill hair
    handle head hoof horn leaf leg lid lung mouth neck petal root seed shell skin stem tail tooth wheel wing""")
DOUBT = _words("""not n't never no neither nor none few hardly rarely seldom whether perhaps maybe possibly probably
    allegedly supposedly once formerly wrongly mistakenly incorrectly would could might may should must will 'd 'll""")
UNSAFE = ["?", "if", "unless", "rather", "instead"]  # anywhere in a sentence, since parses misplace them
REPORTING = _words("say think believe claim suppose imagine assume doubt deny wish hope suggest argue pretend")
_PARTICULAR = _words(
    "this that these those such same former latter first second last next only fake false some remaining"
)
_QUANTIFIERS = _words("many most several other various certain more numerous different typical enough")
LIGHT_VERBS = _words("""be have do make get give take help keep put go let allow provide mean refer create say achieve
    produce represent relate replace determine describe indicate form increase reduce improve perform""")
VAGUE = _words("""thing one way example result problem reason answer question exception difference idea fact case point
    goal aim purpose effect lot number amount rest majority term name word use factor issue time day year place area
    other people addition order class family total range size item version feature material branch effort""")
_TERM = re.compile(r"[^\W\d_]{2,}([ -][^\W\d_]+){0,3}")


@dataclass(eq=False)
class _Word:
    index: int
    form: str
    lemma: str
    pos: str
    tag: str
    dep: str
    sentence: list[_Word]
    head: _Word = field(init=False)  # the root's is itself
    children: list[_Word] = field(default_factory=list)

    def below(self, *deps: str) -> list[_Word]:
        return [child for child in self.children if child.dep in deps]

    def has(self, lemmas: set[str]) -> bool:
        return any(child.lemma in lemmas for child in self.children)

    def objects(self, *prepositions: str) -> list[_Word]:
        links = [link for link in self.below("prep", "agent") if not link.has(DOUBT)]
        links += [out for link in self.below("prep") if link.lemma == "out" for out in link.below("prep")]
        return _listed([word for link in links if link.lemma in prepositions for word in link.below("pobj", "pcomp")])


Found = Iterator[tuple[str, list[str], list[str]]]  # a relation, and the names of each of its two ends


def _listed(words: list[_Word]) -> list[_Word]:
    """With those that follow each in a list, up to any that is denied."""
    found = []
    for word in words:
        if not word.has(DOUBT):
            found += [word, *_listed([item for item in word.below("conj") if not item.below("nsubj", "nsubjpass")])]
    return found


def _names(word: _Word, broader: bool = False) -> list[str]:
    """The whole term and, if `broader`, its compound and its head. What is said of sea lions is not true of lions."""
    if word.pos not in ("NOUN", "PROPN") or word.lemma in VAGUE or word.below("poss") or word.has(_PARTICULAR):
        return []
    if word.objects("of") or (word.below("nummod") and not broader):
        return []
    shares_a_head = any(item.tag == "NNS" and item.below("compound") for item in word.below("conj"))
    if shares_a_head and word.tag == "NN" and not word.below("det"):
        return []  # "motor and association areas"
    start = word.index
    while start and (before := word.sentence[start - 1]).lemma not in _QUANTIFIERS:
        is_modifier = before.dep in ("compound", "amod", "nmod") or before.form == "-"
        if not (is_modifier and start <= before.head.index <= word.index):
            break
        start -= 1
    if any(child.index < start for part in word.sentence[start : word.index] for child in part.children):
        return []  # "silica based fibres"
    whole = " ".join([*(before.form.lower() for before in word.sentence[start : word.index]), word.lemma])
    names = [whole.replace(" - ", "-")]
    if broader and word.pos == "NOUN":
        words = names[0].split()
        adjectives = sum(child.index >= start for child in word.below("amod"))
        names += [" ".join(words[adjectives:]), words[-1]]
    return [name for name in dict.fromkeys(names) if _TERM.fullmatch(name)]


def _classes(word: _Word) -> list[str]:
    """Worm, for "a worm" and for "a kind of worm"."""
    if word.lemma in _KINDS:
        return [name for inner in word.objects("of")[:1] for name in _classes(inner)]
    return [] if word.lemma in _ROLES else _names(word, broader=True)


def _is_asserted(word: _Word) -> bool:
    for _ in word.sentence:  # bounded, since a user's parse may have a cycle
        if any(part.has(DOUBT) for part in [word, *word.below("nsubj", "nsubjpass")]):
            return False
        if word.head is word:
            return word.pos in ("VERB", "AUX")  # else it is a heading, or the parser has missed the verb
        is_embedded = word.dep in ("xcomp", "csubj", "ccomp", "acl") and word.has({"that"})
        if word.head.lemma in REPORTING or (is_embedded and word.head.lemma not in ("know", "show", "discover")):
            return False
        word = word.head
    return False


def _is_present(verb: _Word) -> bool:
    tags = {word.tag for word in [verb, *verb.below("aux", "auxpass")]}
    return not tags & {"VBD", "VBG"}


def _is_generic(noun: _Word) -> bool:
    """Owls, an owl and the owl, but not the owls."""
    return not (noun.tag == "NNS" and noun.has({"the"})) and (noun.pos == "NOUN" or noun.index == 0)


def _subjects(verb: _Word) -> list[_Word]:
    own = verb.below("nsubj", "nsubjpass")
    is_relative = verb.dep == "relcl" and own and own[0].lemma in ("that", "which", "who")
    if is_relative or (verb.dep == "acl" and verb.tag == "VBN" and not own):
        noun = verb.head.head.head if verb.head.head.head.lemma in _KINDS else verb.head
        # "An owl is a bird that eats mice" is about owls, not birds.
        is_defined = noun.dep == "attr" and noun.index < verb.index and not noun.has({"the"})
        return _subjects(noun.head) if is_defined and noun.head.index < verb.index and _is_present(noun.head) else []
    if not own and verb.dep == "conj" and verb.head.index < verb.index:
        return _subjects(verb.head) if _is_present(verb.head) else []
    return [
        noun
        for noun in _listed(own)
        if not any(clause.lemma not in ("call", "know") for clause in noun.below("relcl", "acl"))
    ]


def _plain(nouns: list[_Word]) -> list[str]:
    """The names of those that no phrase narrows."""
    return [name for noun in nouns if not noun.below("prep") for name in _names(noun)]


def _lone(words: list[_Word]) -> list[str]:
    return [word.lemma for word in words if not word.children and word.pos in ("ADJ", "ADV", "NOUN", "PROPN")]


def _ordered(relation: str, first: list[str], second: list[str]) -> Found:
    yield (relation[1:], second, first) if relation.startswith("<") else (relation, first, second)


def _roles(role: _Word, holders: list[str]) -> Found:
    """Of "the capital of Y", "a young Y" and the like."""
    if role.lemma in _ROLES:
        others = role.objects("of", "for") if role.lemma == "synonym" else role.objects("of")
        is_plain = all(word.lemma in _HARMLESS for word in role.below("amod", "compound", "poss"))
        if is_plain and not any(other.below("relcl", "acl") for other in others):
            yield from _ordered(_ROLES[role.lemma], holders, _plain(others))
    elif role.pos == "NOUN" and not role.below("prep", "relcl", "acl") and not role.has({"the"}):
        for modifier, _, rest in (name.partition(" ") for name in _names(role)):
            if rest and modifier in _MODIFIERS:
                yield _MODIFIERS[modifier], [rest], holders


def _uses(word: _Word) -> list[str]:
    """The verbs of "to dig" and "for digging"."""
    infinitives = [verb for verb in word.below("xcomp", "advcl", "relcl") if verb.tag == "VB" and verb.has({"to"})]
    verbs = [verb for verb in infinitives + word.objects("for") if 0 < verb.index - word.index <= 3]
    return [verb.lemma for verb in verbs if verb.pos == "VERB" and verb.lemma not in LIGHT_VERBS]


def _copula(verb: _Word) -> Found:
    subjects = _subjects(verb)
    names = _plain([noun for noun in subjects if _is_generic(noun) or noun.pos == "PROPN"])
    for noun in _listed(verb.below("attr")[:1]):
        roles = [found for found in _roles(noun, names) if found[1] and found[2]]
        yield from roles
        for subject in subjects:
            yield from _roles(subject, _plain([noun]) if subject.lemma in _ROLES else [])
        is_indefinite = noun.has({"a", "an", "any"}) or (noun.tag == "NNS" and not noun.has({"the"}))
        if noun.lemma == "opposite":  # whose ends are seldom nouns
            yield "opposite", _lone(subjects), _lone(noun.objects("of"))
        if is_indefinite and not roles and noun.pos == "NOUN":
            yield "kind", names, _classes(noun)
            if noun.lemma in TOOLS:
                yield "purpose", names, _uses(noun)


def _naming(verb: _Word) -> Found:
    others = _listed(verb.below("oprd")) if verb.lemma == "call" else verb.objects("as")
    is_aside = verb.dep in ("acl", "relcl") and verb.head.dep != "attr"
    subjects = [verb.head] if is_aside and verb.head.dep in ("nsubj", "nsubjpass") else _subjects(verb)
    for subject in subjects:
        roles = list(_roles(subject, _plain(others)))
        yield from roles
        if not roles and verb.has({"also"}) and verb.head.dep != "attr":
            yield "synonym", _plain([subject]), _plain(others)


def _is_part(noun: _Word, wholes: list[_Word]) -> bool:
    """Things also have colours and histories, so an unusual part counts only in the barest "An X has a Y"."""
    is_bare = [child.lemma for child in noun.children if child.dep not in ("cc", "conj", "punct")] in (["a"], ["an"])
    is_abstract = noun.lemma.endswith(("ion", "ity", "ness", "ment", "nce", "ing", "th", "ure"))
    is_typical = all(whole.has({"a", "an", "each", "every"}) for whole in wholes)
    return noun.lemma in PARTS or (is_bare and is_typical and not is_abstract)


def _clause(verb: _Word) -> Found:
    subjects = [noun for noun in _subjects(verb) if _is_generic(noun)]
    names, objects = _plain(subjects), _listed(verb.below("dobj"))
    if verb.lemma == "use" and verb.tag == "VBN" and not objects and not verb.has({"have"}):
        yield "purpose", names, _uses(verb)
    for phrase, relation in (_PASSIVES if verb.tag == "VBN" else _ACTIVES).items():
        lemma, _, preposition = phrase.partition(" ")
        if lemma != verb.lemma or (preposition and objects) or verb.below("xcomp", "ccomp", "advcl", "prt"):
            continue
        for noun in verb.objects(preposition) if preposition else objects:
            if noun.pos == "NOUN" and (relation != "part" or _is_part(noun, subjects)):
                yield from _ordered(relation, names, _classes(noun))


def _examples(noun: _Word) -> Found:
    """Of "birds such as owls and crows" and "owls and other birds"."""
    links = [link for link in noun.below("prep") if link.has({"such"}) and link.index - noun.index <= 3]
    examples = _listed([word for link in links for word in link.below("pobj")])
    is_under_a_noun = noun.dep == "pobj" and noun.head.head.pos == "NOUN" and noun.head.head.lemma not in _KINDS
    if not (classes := _classes(noun)) or is_under_a_noun:
        return  # in "fear of birds, such as owls", the examples may be of either noun
    names = [_plain([example]) for example in examples if not example.has({"other"})]
    if noun.dep == "conj" and noun.tag == "NNS" and noun.has({"other"}) and noun.head.has({"and", "or"}):
        names.append([] if noun.head.has({"the"}) else _plain([noun.head]))
    for name in names:
        yield "kind", name, classes
    for first, second in combinations(names[:_LONGEST_LIST], 2):
        yield "sibling", first, second


def _found(word: _Word) -> Found:
    if word.pos == "NOUN":
        yield from _examples(word)
    elif word.pos in ("VERB", "AUX") and word.lemma in _VERBS and _is_present(word):
        if word.lemma == "be":
            yield from _copula(word)
        elif word.lemma in ("call", "know"):
            yield from _naming(word)
        else:
            yield from _clause(word)


def _read(rows: list[tuple]) -> Iterator[tuple[str, str, str, str]]:
    words: list[_Word] = []
    words += [_Word(index, form, lemma, pos, tag, dep, words) for index, form, lemma, pos, tag, dep, *_ in rows]
    for word, (*_, head, _) in zip(words, rows, strict=True):
        word.head = words[head] if head >= 0 else word
        if head >= 0:
            word.head.children.append(word)
        if word.pos == "NOUN" and word.form.lower().endswith(("us", "ics", "species")):  # which lemmatisers clip
            word.lemma = word.form.lower()
    if (first := words[0]).pos == "PROPN" and first.head.tag == "VBP" and not first.below("conj"):
        first.lemma = re.sub(r"(?<=[^aeisu])s$", "", first.lemma)  # a plural that its capital disguised as a name
    stated: dict[tuple[str, str, str], None] = {}
    for word in words:
        if (word.lemma in _VERBS or word.has({"as", "other"})) and _is_asserted(word):
            for relation, firsts, seconds in _found(word):
                stated |= {(a, b, relation): None for a, b in product(firsts, seconds) if a != b}
    text = "".join(form + " " * space for _, form, *_, space in rows).strip() if stated else ""
    return ((*statement, text) for statement in stated)


def find_statements(tokens: pl.DataFrame) -> pl.DataFrame:
    """A row for each statement in each sentence of one shard. `relation` reads from `a` to `b`."""
    lemma = pl.col("lemma")
    is_content = ~pl.col("dep").is_in(["aux", "auxpass"]) & ~pl.col("tag").is_in(["VBD", "VBG"])
    has_cue = (lemma.is_in([*_VERBS, "such", "other"]) & is_content).any()
    is_readable = has_cue & ~lemma.is_in(UNSAFE).any() & (pl.len() <= LONGEST_SENTENCE)
    visited = numbered(tokens).filter(is_readable.over("sentence"))
    rows = visited.select("index", "form", "lemma", "pos", "tag", "dep", "head", "space").rows()
    starts = [n for n, row in enumerate(rows) if row[0] == 0]
    found = [row for start, end in pairwise([*starts, len(rows)]) for row in _read(rows[start:end])]
    return pl.DataFrame(found, schema=STATEMENTS, orient="row")
