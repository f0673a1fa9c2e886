"""The lemmas that may stand between two related words. A relation with < reads from the second to the first."""

KIND_OF = "(kind|type|sort|species|breed|variety|form|genus|style|class|family|example) of"
_IN = "(in|on|at|under|among|along|near|inside|within|throughout|beneath|across|around)"
_MAKE = "(produce|secrete|make|yield|generate|emit|release|exude|create|build|brew|spin|weave|manufacture|synthesi.e)"
_CAUSE = "(cause|trigger|induce|provoke|bring (about|on))"
_GROUP = "(group|council|band|team|collection|herd|flock|set|company|assembly|body|colony|cluster)"
_SHAPE = (
    "(make|carve|brew|build|weave|cast|forge|distil+|spin|prepare|construct|fashion|craft|mou?ld|knit|sew|cut|form"
    "|bake|press|manufacture|machine|ferment)"
)
_LIVE = "(live|grow|nest|dwell|breed|occur|thrive|roost|burrow|shelter|find|keep|store|house|common|locate|work)"

BETWEEN_NOUNS = {
    "synonym": r"(be|,|\() (call|called|term|know as|refer to as)|(, |\( )or|mean|be same as|be synonymous with"
    "|be (word|name|term|synonym) for|be (name|synonym) of|(be|mean) same thing as",
    "opposite": "be (opposite|antonym|reverse|converse) of|be opposed to|contrast with",
    "<capital": "be capital( city)? of",
    "<young": "be (young|offspring|larva) of",
    "<female": "be female of",
    "kind": f"(be|refer to|denote|be (class|classify|define|regard|consider)( as)?|belong to)( {KIND_OF}| one of"
    "| among)?|(, )?(and|or) other",
    "<kind": "(, )?(such as|like|include|especially|notably|particularly|for (example|instance)( ,)?)|call|know as",
    "part": "have|contain|comprise|bear|possess|feature|consist of|be (fit|equip|provide) with|end in",
    "<part": "(be|form) (part|component|section|element|portion|segment|organ) of",
    "member": f"be {_GROUP} of|be (compose|make up) of",
    "<member": "be member of",
    "material": f"(be |, )?{_SHAPE} (of|from|out of|with)( (piece|block|sheet|length|strip|slab|layer) of)?",
    "<material": "be use to make|be (ingredient|material) (of|in|for)|be make into",
    "place": f"(be |, )?{_LIVE} {_IN}|inhabit|frequent|be (native|endemic|confine|restrict) to",
    "<place": "be (home to|habitat of)",
    "cause": f"{_CAUSE}|lead to|result in|give rise to|be (cause of|responsible for)",
    "<cause": f"(be |, )?{_CAUSE} by|(result|arise|stem) from|be (due to|(result|consequence|symptom|effect) of)",
    "product": f"{_MAKE}|give( off)?",
    "<product": f"(be |, )?({_MAKE} by|(obtain|extract|harvest|collect) from)",
    "food": "eat|hunt|consume|devour|(feed|prey|graze|subsist|browse) (on|upon)",
    "<food": "(be |, )?(eat|hunt|consume) by|be (food|prey) (of|for)",
    "tool": "use|wield|employ|work with",
    "<tool": "(be |, )?(use|wield) by|be tool of",
    "topic": "study|examine|investigate|deal with|be concern with|be (study|science|theory) of",
}
BEFORE_A_VERB = {"purpose": "(be |, )?(use|design|employ|mean|intend) (to|for|in)|serve to|be for", "action": ""}
AFTER_A_VERB = {"object": ""}
BEFORE_AN_ADJECTIVE = {"property": r"(be|taste|smell|feel|look|remain)( \w+ (, )?(and|but|,))*"}

# "The opposite of X is Y" and the like: the lemmas before the first noun, and those between the two.
FRAMES = {
    "opposite": ("(opposite|antonym) of", "be"),
    "capital": ("capital( city)? of", "be"),
    "food": ("(diet|food) of", "be|consist of|include"),
    "<cause": ("cause of", "be"),
    "<kind": ("(like|of) (most|many|other|all)", ","),
    "<material": ("shape|make|turn|press|mou?ld|spin|weave|cast|forge|carve", "into"),
    "young": ("young( of)?|baby|juvenile", "be (call|know as)|, or"),
    "female": ("female( of)?", "be (call|know as)|, or"),
}
PURPOSE_OF = ("function of", "purpose of", "job of", "role of", "task of")  # "… X is to dig"
MODIFIERS = {"young": "<young", "baby": "<young", "juvenile": "<young", "female": "<female"}  # "X is a young Y"
