"""Chinese clauses, as runs of tokens between punctuation marks."""

from collections.abc import Collection

from causalvec.extraction.tree import Tree
from causalvec.languages.lexicon import words

STOPS = words("； ; 。 ！ ! ： : ﹕")
_BREAKS = STOPS | words("， , ？ ? ——")
_OPENING, _CLOSING = words("（ ( 《 〈 「 『 “ 【"), words("） ) 》 〉 」 』 ” 】")


def before(tree: Tree, token: int) -> range:
    """The tokens of this clause that precede the token."""
    sentence = tree.sentence(token)
    return range(_edge(tree, range(token - 1, sentence.start - 1, -1), _CLOSING, _OPENING) + 1, token)


def after(tree: Tree, token: int) -> range:
    return range(token + 1, _edge(tree, range(token + 1, tree.sentence(token).stop), _OPENING, _CLOSING))


def previous(tree: Tree, clause: range) -> range:
    """The clause before this one, if only a comma parts them."""
    comma = clause.start - 1
    if clause.start == tree.sentence(clause.start).start or tree.lemma[comma] in STOPS | _OPENING:
        return range(0)
    return before(tree, comma)


def count(tree: Tree, tokens: range) -> int:
    return 1 + sum(_is_break(tree, token) for token in tokens)


def last(tree: Tree, tokens: range, wanted: Collection[str]) -> int | None:
    return next((token for token in reversed(tokens) if tree.lemma[token] in wanted), None)


def _edge(tree: Tree, outwards: range, entering: frozenset[str], leaving: frozenset[str]) -> int:
    """The first token beyond the clause. A clause passes over brackets and quotes, and never leaves its own."""
    depth = 0
    for token in outwards:
        depth += (tree.lemma[token] in entering) - (tree.lemma[token] in leaving)
        if depth < 0 or (depth == 0 and _is_break(tree, token)):
            return token
    return outwards.stop


def _is_break(tree: Tree, token: int) -> bool:
    if tree.lemma[token] == "," and 0 < token < len(tree.lemma) - 1:  # not within 1,740
        return not (tree.lemma[token - 1][-1].isdigit() and tree.lemma[token + 1][0].isdigit())
    return tree.lemma[token] in _BREAKS
