"""The phrases of a word problem that hint at its operation. `#` stands for a number."""

import re


def _cue(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{phrases})(?![a-z])")


ASKS_QUANTITY = _cue(r"how \w+|what|what's|find|calculate|work out")
ASKS_CHOICE = _cue(r"which|who|whose")
COMPARATIVE = _cue(r"more|less|fewer|most|least|better|best|\w{3,}er|\w{3,}est")
RATIO = _cue(r"ratios?")
UNKNOWN = _cue(
    r"(?:a|the|another|other|same|certain|unknown|smaller|larger|#) (?:numbers?|integers?)(?! of)"
    r"|consecutive|equations?|(?:sum|difference) of (?:the|their)|their (?:sum|difference)"
)
FIND = _cue(r"find|determine|dimensions|of each")
SHAPE = _cue(
    r"(?:the|an|its|total|whose) (?:area|perimeter|volume|circumference|radius|diameter)"
    r"|angles?|rectang\w+|triang\w+"
)
PROPORTION = _cue(
    r"scale of|at (?:this|that|the same) (?:rate|speed|pace)|for every|proportion\w*|sample of"
)
# Such a story is seldom one of plain arithmetic, and its terms say more than a guess would.
OTHER_TOPIC = _cue(
    r"percent\w*|probability|at random|radius|diameter|surface area|prisms?|pyramids?"
    r"|(?:square|cubic) (?:\w*meters?|\w*metres?|inch(?:es)?|feet|foot|yards?|miles?|units?)"
)
EQUATION = _cue(r"(?:an|the) (?:equation|inequality)")
AGES = _cue(r"ages?|as old|years (?:ago|older|younger)")
SCALED = _cue(r"twice|thrice|times (?:as|the|of|that|his|her|its|\w+'s|\w+er)|half (?:as|of|the)")
GREATEST = _cue(r"greatest|largest|biggest|longest|maximum|most")
LEAST = _cue(r"least|smallest|fewest|minimum|shortest|lowest")
ALIKE = _cue(r"same|identical|equal|equally|evenly|left over|exactly")
COINCIDE = _cue(r"again|same (?:time|day)|both|together|next")
REPEATS = _cue(r"every")
PER = _cue(
    r"each|every|per|apiece|equally|evenly|equal \w+|same (?:number|amount)|at a time"
    r"|(?:#|in|into) (?:\w+ )?(?:group|row|set|pack|package|boxe|bag|team|pile|stack)s of #"
    r"|# (?:\w+ ){1,3}(?:a|an) (?:second|minute|hour|day|week|month|year)"
    r"|(?:a|an|one) (?:\w+ ){1,3}(?:holds?|contains?|costs?|takes?|needs?|requires?) #"
    r"|# (?:\w+ ){1,4}(?:to \w+|for) (?:a|an|one)|# rows|equal (?:number|amount)"
)
ASKS_SHARE = _cue(r"each|every|per|apiece|(?:in|for|does|did|of|on) one")
SHARING = _cue(r"divid\w+|split\w*|shar(?:e|es|ed|ing)|distribut\w+|equally|evenly|among")
LEFT_OVER = _cue(r"left|leftover|remain\w*|extra|last|not|\w+n't|more|rest")
ENOUGH = _cue(r"needs?|needed|required?|take|least|fewest")
TOTAL = _cue(r"total\w*|in all|altogether|all together|together|combined|both|sum")
DIFFERENCE = _cue(r"difference")
ASKS_GAP = _cue(r"how (?:many|much) (?:\w+ ){0,2}?(?:more|fewer|less|extra)|how much \w+er|than")
REMAINS = _cue(r"left|remain\w*|still|rest|change|not|\w+n't")
AT_FIRST = _cue(r"at first|originally|initially|start|begin|beginning|before")
LOSS = _cue(
    r"los(?:t|es?|ing)|away|g[ai]v(?:es?|ing)(?! (?:him|her|me|them)\b)|spen[dt]\w*|sold|sell\w*"
    r"|ate|eats?|eating|pay\w*|using"
    r"|eaten|used?|uses|broke|broken|remov\w+|t(?:ook|akes?) (?:# )?(?:\w+ )?(?:out|off|from)"
    r"|got (?:off|rid)|threw|# (?:\w+ )?left the"
    r"|dropped|donat\w+|shares?|cut|deleted?|paid|returned"
)
GAIN = _cue(
    r"# more(?! \w* ?than)|another|additional|join\w*|add(?:s|ed)?|receiv\w+|g[ai]ves? (?:him|her)"
    r"|got on|new|found|finds|bought|buys"
)
WANTS = _cue(r"(?:have|has|needs?) to|empty|missing|other")
SOME = _cue(
    r"some (?:more|of|to)|(?:had|has|were|are|\w+ing) some|several"
    r"|the rest|# of (?:the|them|which|these)"
)
RESULT = _cue(
    r"now (?:\w+ ){0,3}#|# (?:\w+ ){0,3}(?:left|now|remain\w*)|ended up|already|out of|only #"
)
