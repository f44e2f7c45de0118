"""Chinese strong pairs: the connectives and verbs in Table 2 of the spaces paper, and a wider set.

Parsers often break on these constructions, so they are matched on the surface, clause by clause. The tree then finds
the head of each phrase and how far it reaches.
"""

from collections.abc import Iterator

from causalvec.extraction import clauses
from causalvec.extraction.clauses import last
from causalvec.extraction.roles import RELATIVE
from causalvec.extraction.statement import Statement, spanning
from causalvec.extraction.tree import Tree
from causalvec.languages.lexicon import words

_PAPER_VERBS = words("导致 造成 引起 使得 使 引来 促使 引发 招致")
PAPER_RULES = _PAPER_VERBS | words("因为_所以 之所以_是因为 所以")
VERBS = _PAPER_VERBS | words("致使 引致 诱发 酿成")

_BECAUSE = words("因为 由于 因")
_THEREFORE = words("所以 因此 因而")
_BY = words("由 因 因为 由于 被 受")
_PURPOSE = words("为 为了 旨在 以 以便 希望 试图 意图 企图 目的 想 要 欲 务求")
_MAKE = words("使 使得 促使")
_IN_NOUN_PHRASE = words("种 个 一 一种 一个 足以 指 任 出任")  # 一种使人兴奋的药 describes a thing
# The segmenter cuts 使 from the title 节度使, and 造成 from 打造成, "build into".
_WORD_STARTS = {
    "使": tuple(words("节度 观察 防御 转运 按察 宣抚 安抚 指挥 枢密 招讨 团练 经略 布政 三司 副 诱 唆")),
    "造成": tuple("打改建制塑铸锻营"),
}
_REPORTING = words(
    "认为 认定 得出 指出 表示 声称 宣称 推测 显示 表明 发现 相信 担心 觉得 写到 写道 提到 证实 证明 怀疑 警告 指责 批评"
)
_APPOINTED = words("任 出任 担任 历任 改任 升任 转任 兼 兼任 授")  # a 使 after these ends a title
_INFERRED = words("是 不是 并不是 可能 应该 似乎 认为 推测 推断 估计 相信 可见 可知")  # 因此 draws a conclusion
_REASONS = words("原因 因素 主因 元凶")
_FAME = words("著称 闻名 得名 知名 出名 著名 成名 命名 异 不同")  # "known for", "varies with"
_PLACES = words("在 于 对 给 为 向")
_MOST_CLAUSES = 2
# What may stand between a cause and its verb: adverbs, modals, and pronouns that point back to the last clause.
_LINKS = words(
    """而 从而 进而 因而 因此 所以 并 并且 且 也 亦 又 还 更 就 便 才 则 却 都 均 将 已 已经 曾 曾经 会 可 可以 能 能够
    可能 有可能 容易 易 常 常常 经常 往往 通常 最终 最后 终于 结果 直接 间接 所 这 此 此举 这样 这些 此事 该 事件 其 它
    这种 同时 甚至 一度 再度 再次 随即 共 一共 总共 但 但是 不仅 不但 是 的 了 以致 于是 故 由此 以及 和 及 或 来 去
    、 加上 有时 一般 很 很可能 极 随后 不过 然而 虽然 此外 以致于 以至于 才能 有 进一步 逐渐 大大 明显"""
)


def find_strong_pairs(tree: Tree, found_triples: list[Statement]) -> Iterator[Statement]:
    for finder, triggers in ((_by_verb, VERBS), (_by_therefore, _THEREFORE), (_by_because, _BECAUSE)):
        yield from filter(None, (finder(tree, token) for token in tree.find(triggers)))
    yield from filter(None, (_by_the_reason(tree, token) for token in tree.find({"之所以"})))


def _trimmed(tree: Tree, tokens: range) -> range:
    """Without the linking words at either end."""
    kept = [token for token in tokens if tree.lemma[token] not in _LINKS and tree.lemma[token] not in _BECAUSE]
    return range(kept[0], kept[-1] + 1) if kept else range(0)


def _pair(tree: Tree, trigger: int, cause: range, rule: str, effect: range) -> Statement | None:
    cause, effect = _trimmed(tree, cause), _trimmed(tree, effect)
    if not cause or not effect or tree.lemma[effect[-1]].endswith(("于", "为")):
        return None
    if len(cause) <= 2 and tree.lemma[cause[-1]] in _REASONS:  # 因种种原因 names none
        return None
    return Statement(trigger, spanning(cause.start, cause.stop), rule, spanning(effect.start, effect.stop), trigger)


def _by_verb(tree: Tree, verb: int) -> Statement | None:
    before, after, rule = clauses.before(tree, verb), clauses.after(tree, verb), tree.lemma[verb]
    if tree.pos[verb] != "VERB" or last(tree, before[-3:], tree.lexicon.negators | _PURPOSE) is not None:
        return None
    if before and (tree.lemma[verb - 1] == "或" or tree.lemma[verb - 1].endswith(_WORD_STARTS.get(rule, ()))):
        return None
    if rule in _MAKE and not _is_pivot(tree, before, after):
        return None
    by = last(tree, before, _BY)
    if by is not None and tree.lemma[by] in ("被", "受") and _trimmed(tree, after):
        by = None  # "堤坝被冲毁导致洪水": the passive belongs to the cause
    cause = before if by is None else range(by + 1, verb)

    if not _trimmed(tree, after):  # Y是由X引起的
        if by is None:
            by = last(tree, before, tree.lexicon.copulas)
        if by is None:
            return None
        effect = _trimmed(tree, range(before.start, by)) or clauses.previous(tree, before)
        return _pair(tree, verb, range(by + 1, verb), rule, effect)
    if tree.lemma[after.start] == "的":  # X引起的Y
        return _pair(
            tree, verb, _noun_phrase_before(tree, _without_place(tree, cause)), rule, _noun_phrase(tree, after[1:])
        )
    if (reason := last(tree, after, _REASONS)) is not None:
        return _by_reason_noun(tree, verb, before, range(after.start, reason), range(reason + 1, after.stop))
    if _describes_noun(tree, verb, before, after):
        return None
    cause = _trimmed(tree, _without_speaker(tree, _without_place(tree, cause))) or _earlier_cause(tree, before)
    return _pair(tree, verb, cause, rule, after)


def _describes_noun(tree: Tree, verb: int, before: range, after: range) -> bool:
    """In 修补了可能导致死机的漏洞 the cause is the noun at the end, and what precedes the verb is another matter."""
    if last(tree, after, {"的"}) is None:
        return False
    introduced = last(tree, before[-1:], tree.lexicon.copulas | {"、", "涉嫌"}) is not None
    introduced |= last(tree, before[-2:], {"与", "和", "及", "了"}) is not None and tree.pos[verb - 1] != "NOUN"
    return introduced or (tree.role[verb] == RELATIVE and tree.head[verb] in after)


def _earlier_cause(tree: Tree, clause: range) -> range:
    """The last clause, and with it the one before if that opens the reason: 由于X，Y，导致Z."""
    cause = clauses.previous(tree, clause)
    if not cause or last(tree, cause[:1], _PURPOSE) is not None:
        return range(0)
    if (because := last(tree, cause, _BECAUSE)) is not None:
        return range(because + 1, cause.stop)
    earlier = clauses.previous(tree, cause)
    if (because := last(tree, earlier, _BECAUSE)) is not None and last(tree, earlier, {"而"}) is None:
        return range(because + 1, cause.stop)
    if earlier and last(tree, cause[:2], {"加上", "再加上", "以及", "且", "并且", "而且"}) is not None:
        return range(earlier.start, cause.stop)
    return _without_speaker(tree, cause)


def _without_speaker(tree: Tree, tokens: range) -> range:
    """In 医生认为吸烟导致癌症, the doctors cause nothing."""
    verb = last(tree, tokens[:-1], _REPORTING)
    return tokens if verb is None or tree.lemma[verb + 1] in ("的", "了") else range(verb + 1, tokens.stop)


def _without_place(tree: Tree, tokens: range) -> range:
    """In 风暴对沿岸造成破坏, the coast is where the effect falls, and no part of the cause."""
    preposition = last(tree, tokens, _PLACES)
    if preposition is None or any(tree.pos[token] == "VERB" for token in range(preposition + 1, tokens.stop)):
        return tokens
    return range(tokens.start, preposition)


def _is_pivot(tree: Tree, before: range, after: range) -> bool:
    """使 needs someone, and then what they do or become."""
    has_predicate = any(tree.pos[token] in ("VERB", "ADJ") for token in after[1:])
    has_pivot = bool(after) and tree.pos[after.start] not in ("VERB", "ADP", "ADV", "PART")
    has_pivot = has_pivot and tree.lemma[after.start] not in ("持节", "持", "、", "（", "(")
    if last(tree, before, _APPOINTED) is not None and tree.lemma[before[-1]] not in _LINKS:
        return False
    return has_pivot and has_predicate and last(tree, before[-2:], _IN_NOUN_PHRASE) is None


def _by_reason_noun(tree: Tree, verb: int, before: range, effect: range, rest: range) -> Statement | None:
    """X是造成Y的原因, 造成Y的原因是X."""
    copulas = tree.lexicon.copulas
    effect = range(effect.start, last(tree, effect, words("的")) or effect.stop)
    if (copula := last(tree, before, copulas)) is not None:
        return _pair(tree, verb, range(before.start, copula), tree.lemma[verb], effect)
    if (copula := last(tree, rest[:3], copulas)) is not None:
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
    sentence, after = tree.sentence(connective), clauses.after(tree, connective)
    if clauses.before(tree, connective) or last(tree, after[:3], VERBS) is not None:
        return None
    stop = last(tree, range(sentence.start, connective - 1), clauses.STOPS)
    cause, rule = range(sentence.start if stop is None else stop + 1, connective), tree.lemma[connective]
    if (because := last(tree, cause, _BECAUSE)) is not None:
        cause = range(because + 1, connective)
        rule = "因为_所以" if (tree.lemma[because], rule) == ("因为", "所以") else "由于_因此"
    elif last(tree, after, _INFERRED) is not None:
        return None
    ends = (token for token in range(after.start, sentence.stop) if tree.lemma[token] in clauses.STOPS)
    effect = range(after.start, next(ends, sentence.stop))
    if clauses.count(tree, cause[:-1]) > _MOST_CLAUSES or clauses.count(tree, effect) > _MOST_CLAUSES:
        return None
    return _pair(tree, connective, cause, rule, effect)


def _by_because(tree: Tree, connective: int) -> Statement | None:
    """因X而Y, unless a verb rule has it."""
    after = clauses.after(tree, connective)
    then = last(tree, after, words("而"))
    if then is None or last(tree, after, VERBS | _FAME) is not None:
        return None
    if last(tree, clauses.before(tree, connective)[-2:], tree.lexicon.negators | {"而是"}) is not None:
        return None
    if tree.pos[then - 1] == "ADJ" and all(tree.pos[token] in ("ADJ", "ADV") for token in range(then + 1, after.stop)):
        return None  # 因为她聪明而勤快: this 而 is "and"
    return _pair(tree, connective, range(after.start, then), "因_而", range(then + 1, after.stop))


def _by_the_reason(tree: Tree, connective: int) -> Statement | None:
    """之所以Y，是因为X."""
    rest = range(connective + 1, tree.sentence(connective).stop)
    because = next((token for token in rest if tree.lemma[token] in _BECAUSE | {"是因为", "是由于"}), None)
    if because is None or last(tree, range(because - 2, because), tree.lexicon.negators) is not None:
        return None
    effect = clauses.after(tree, connective)
    return _pair(
        tree, connective, clauses.after(tree, because), "之所以_是因为", range(effect.start, min(effect.stop, because))
    )
