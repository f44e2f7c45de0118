"""Chinese strong pairs: the connectives and verbs in Table 2 of the spaces paper, and a wider set.

Parsers often break on these constructions, so they are matched on the surface, clause by clause. The tree then finds
the head of each phrase and how far it reaches.
"""

from collections.abc import Iterator

from causalvec.extraction.statement import Statement, spanning
from causalvec.extraction.tree import Tree
from causalvec.languages.lexicon import words

_PAPER_VERBS = words("导致 造成 引起 使得 使 引来 促使 引发 招致")
PAPER_RULES = _PAPER_VERBS | words("因为_所以 之所以_是因为 所以")
VERBS = _PAPER_VERBS | words("致使 引致 诱发 酿成")

_BREAKS = words("， , ； ; ： : 。 ！ ! ？ ? ——")
_STOPS = words("； ; 。 ！ ! ： :")
_BECAUSE = words("因为 由于 因")
_THEREFORE = words("所以 因此 因而")
_BY = words("由 因 因为 由于 被 受")
_PURPOSE = words("为 为了 旨在 以 以便 希望 试图 意图 企图 目的 想 要 欲 务求")
_MAKE = words("使 使得 促使")
_IN_NOUN_PHRASE = words("种 个 一 一种 一个 足以 指 任 出任")  # 一种使人兴奋的药 describes a thing
_FAME = words("著称 闻名 得名 知名 出名 著名 成名 命名 异 不同")  # "known for", "varies with"
_PLACES = words("在 于 对 给 为 向")
_MOST_CLAUSES = 2
# What may stand between a cause and its verb: adverbs, modals, and pronouns that point back to the last clause.
_LINKS = words(
    """而 从而 进而 因而 因此 所以 并 并且 且 也 亦 又 还 更 就 便 才 则 却 都 均 将 已 已经 曾 曾经 会 可 可以 能 能够
    可能 有可能 容易 易 常 常常 经常 往往 通常 最终 最后 终于 结果 直接 间接 所 这 此 此举 这样 这些 此事 该 事件 其 它
    这种 同时 甚至 一度 再度 再次 随即 共 一共 总共 但 但是 不仅 不但 是 的 了 以致 于是 故 由此 以及 和 及 或 来 去"""
)


def find_strong_pairs(tree: Tree, found_triples: list[Statement]) -> Iterator[Statement]:
    for finder, triggers in ((_by_verb, VERBS), (_by_therefore, _THEREFORE), (_by_because, _BECAUSE)):
        yield from filter(None, (finder(tree, token) for token in tree.find(triggers)))
    yield from filter(None, (_by_the_reason(tree, token) for token in tree.find({"之所以"})))


def _before(tree: Tree, token: int) -> range:
    """The tokens of this clause that precede the token."""
    first, limit = token, tree.sentence(token).start
    while first > limit and tree.lemma[first - 1] not in _BREAKS:
        first -= 1
    return range(first, token)


def _after(tree: Tree, token: int) -> range:
    end, limit = token + 1, tree.sentence(token).stop
    while end < limit and tree.lemma[end] not in _BREAKS:
        end += 1
    return range(token + 1, end)


def _previous_clause(tree: Tree, clause: range) -> range:
    comma = clause.start - 1
    if clause.start == tree.sentence(clause.start).start or tree.lemma[comma] in _STOPS:
        return range(0)
    return _before(tree, comma)


def _last(tree: Tree, tokens: range, wanted: frozenset[str]) -> int | None:
    return next((token for token in reversed(tokens) if tree.lemma[token] in wanted), None)


def _trimmed(tree: Tree, tokens: range) -> range:
    """Without the linking words at either end."""
    kept = [token for token in tokens if tree.lemma[token] not in _LINKS and tree.lemma[token] not in _BECAUSE]
    return range(kept[0], kept[-1] + 1) if kept else range(0)


def _pair(tree: Tree, trigger: int, cause: range, rule: str, effect: range) -> Statement | None:
    cause, effect = _trimmed(tree, cause), _trimmed(tree, effect)
    if not cause or not effect:
        return None
    return Statement(trigger, spanning(cause.start, cause.stop), rule, spanning(effect.start, effect.stop), trigger)


def _by_verb(tree: Tree, verb: int) -> Statement | None:
    before, after, rule = _before(tree, verb), _after(tree, verb), tree.lemma[verb]
    if tree.pos[verb] != "VERB" or _last(tree, before[-3:], tree.lexicon.negators | _PURPOSE) is not None:
        return None
    if rule in _MAKE and not _is_pivot(tree, before, after):
        return None
    by = _last(tree, before, _BY)
    if by is not None and tree.lemma[by] in ("被", "受") and _trimmed(tree, after):
        by = None  # "堤坝被冲毁导致洪水": the passive belongs to the cause
    cause = before if by is None else range(by + 1, verb)

    if not _trimmed(tree, after):  # Y是由X引起的
        if by is None:
            by = _last(tree, before, tree.lexicon.copulas)
        if by is None:
            return None
        effect = _trimmed(tree, range(before.start, by)) or _previous_clause(tree, before)
        return _pair(tree, verb, range(by + 1, verb), rule, effect)
    if tree.lemma[after.start] == "的":  # X引起的Y
        return _pair(tree, verb, _noun_phrase_before(tree, cause), rule, _noun_phrase(tree, after[1:]))
    if (reason := _last(tree, after, words("原因 因素 主因 元凶"))) is not None:
        return _by_reason_noun(tree, verb, before, range(after.start, reason), range(reason + 1, after.stop))
    cause = _trimmed(tree, _without_place(tree, cause))
    return _pair(tree, verb, cause or _previous_clause(tree, before), rule, after)


def _without_place(tree: Tree, tokens: range) -> range:
    """In 风暴对沿岸造成破坏, the coast is where the effect falls, and no part of the cause."""
    preposition = _last(tree, tokens, _PLACES)
    if preposition is None or any(tree.pos[token] == "VERB" for token in range(preposition + 1, tokens.stop)):
        return tokens
    return range(tokens.start, preposition)


def _is_pivot(tree: Tree, before: range, after: range) -> bool:
    """使 needs someone, and then what they do or become."""
    has_predicate = any(tree.pos[token] in ("VERB", "ADJ") for token in after[1:])
    has_pivot = bool(after) and tree.pos[after.start] not in ("VERB", "ADP", "ADV")
    return has_pivot and has_predicate and _last(tree, before[-2:], _IN_NOUN_PHRASE) is None


def _by_reason_noun(tree: Tree, verb: int, before: range, effect: range, rest: range) -> Statement | None:
    """X是造成Y的原因, 造成Y的原因是X."""
    copulas = tree.lexicon.copulas
    effect = range(effect.start, _last(tree, effect, words("的")) or effect.stop)
    if (copula := _last(tree, before, copulas)) is not None:
        return _pair(tree, verb, range(before.start, copula), tree.lemma[verb], effect)
    if (copula := _last(tree, rest[:3], copulas)) is not None:
        return _pair(tree, verb, range(copula + 1, rest.stop), tree.lemma[verb], effect)
    return None


def _noun_phrase(tree: Tree, tokens: range) -> range:
    """Up to the first word after a noun that cannot continue a noun phrase."""
    for token in tokens[1:]:
        if tree.pos[token] in ("VERB", "ADV", "ADP", "PART") and tree.pos[token - 1] in ("NOUN", "PROPN"):
            return range(tokens.start, token)
    return tokens


def _noun_phrase_before(tree: Tree, tokens: range) -> range:
    """In 用于治疗细菌引起的感染, the cause starts after the main clause's verb."""
    tokens = _trimmed(tree, tokens)
    outer = [
        t for t in tokens[:-1] if tree.pos[t] in ("VERB", "ADP") and not tokens.start <= tree.head[t] <= tokens.stop
    ]
    return range(outer[-1] + 1, tokens.stop) if outer else tokens


def _by_therefore(tree: Tree, connective: int) -> Statement | None:
    """因为X，所以Y and X，所以Y. In a long sentence nothing says which clauses are meant, so it is left alone."""
    sentence, after = tree.sentence(connective), _after(tree, connective)
    if _before(tree, connective) or _last(tree, after[:3], VERBS) is not None:
        return None
    stop = _last(tree, range(sentence.start, connective - 1), _STOPS)
    cause, rule = range(sentence.start if stop is None else stop + 1, connective), tree.lemma[connective]
    if (because := _last(tree, cause, _BECAUSE)) is not None:
        cause = range(because + 1, connective)
        rule = "因为_所以" if (tree.lemma[because], rule) == ("因为", "所以") else "由于_因此"
    ends = (token for token in range(after.start, sentence.stop) if tree.lemma[token] in _STOPS)
    effect = range(after.start, next(ends, sentence.stop))
    if _clause_count(tree, cause[:-1]) > _MOST_CLAUSES or _clause_count(tree, effect) > _MOST_CLAUSES:
        return None
    return _pair(tree, connective, cause, rule, effect)


def _clause_count(tree: Tree, tokens: range) -> int:
    return 1 + sum(tree.lemma[token] in _BREAKS for token in tokens)


def _by_because(tree: Tree, connective: int) -> Statement | None:
    """因X而Y, unless a verb rule has it."""
    after = _after(tree, connective)
    then = _last(tree, after, words("而"))
    if then is None or _last(tree, after, VERBS | _FAME) is not None:
        return None
    if _last(tree, _before(tree, connective)[-2:], tree.lexicon.negators) is not None:
        return None
    return _pair(tree, connective, range(after.start, then), "因_而", range(then + 1, after.stop))


def _by_the_reason(tree: Tree, connective: int) -> Statement | None:
    """之所以Y，是因为X."""
    rest = range(connective + 1, tree.sentence(connective).stop)
    because = next((token for token in rest if tree.lemma[token] in _BECAUSE | {"是因为", "是由于"}), None)
    if because is None or _last(tree, range(because - 2, because), tree.lexicon.negators) is not None:
        return None
    effect = _after(tree, connective)
    return _pair(
        tree, connective, _after(tree, because), "之所以_是因为", range(effect.start, min(effect.stop, because))
    )
