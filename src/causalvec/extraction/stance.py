"""Whether a statement is asserted, hedged, or denied or questioned."""

import numpy as np

from causalvec.extraction import roles
from causalvec.extraction.tree import NONE, Tree

_GOVERNED = {roles.COMPLEMENT, roles.CLAUSE, roles.SUBJECT, roles.PATIENT}
_CLAUSE_DEPTH = 3


class Stance:
    """For every token, the stance of a statement that it is the predicate of."""

    def __init__(self, tree: Tree) -> None:
        lexicon, lemmas = tree.lexicon, tree.lemmas
        negators = lemmas.isin(lexicon.negators) & ~np.roll(lemmas.isin(lexicon.additives), -1)
        adjuncts = ~tree.roles.isin({roles.PREPOSITION, roles.CONJUNCT})
        negated = tree.with_child(negators & adjuncts)
        # "No floods", "none of the floods": denies a statement that has this phrase on either side.
        self.absent = (negated & tree.parts.isin({"NOUN", "PROPN"})) | negators

        has_head = tree.heads != NONE
        that_clause = tree.roles.isin({roles.RELATIVE}) & tree.with_child(tree.roles.isin({roles.MARK}))
        that_clause &= tree.heads < np.arange(len(tree.heads))
        governed = (tree.roles.isin(_GOVERNED) | that_clause) & has_head
        # "X did not harm Y or cause Z": a bare conjunct stands under the first verb's auxiliaries.
        own_frame = tree.with_child(tree.roles.isin({roles.SUBJECT, roles.PATIENT, roles.AUXILIARY}))
        contrasted = tree.with_child(lemmas.isin({"but"}))[tree.heads]
        coordinated = tree.roles.isin({roles.CONJUNCT}) & tree.tags.isin({"VB"}) & ~own_frame & ~contrasted

        def inherited(marked: np.ndarray, governors: np.ndarray) -> np.ndarray:
            marked = marked | (governed & governors[tree.heads])
            for _ in range(_CLAUSE_DEPTH):
                marked = marked | ((governed | coordinated) & marked[tree.heads])
            return marked

        denied = negated | tree.with_child(lemmas.isin(lexicon.question_words))
        denied |= tree.roles.isin({roles.PREPOSITION_OBJECT}) & negators[tree.heads]
        denying = lemmas.isin(lexicon.denying_governors)
        denying |= tree.with_child(denying & tree.roles.isin({roles.COMPLEMENT}))
        asked = np.bincount(tree.sentences[lemmas.isin({"?", "？"})], minlength=len(tree.bounds)) > 0
        self.denied = inherited(denied, denying) | asked[tree.sentences]

        hedging = lemmas.isin(lexicon.hedging_governors)
        hedging |= tree.with_child(hedging & tree.roles.isin({roles.COMPLEMENT}))
        self.hedged = inherited(tree.with_child(lemmas.isin(lexicon.hedges)), hedging)
