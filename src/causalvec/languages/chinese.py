"""Chinese word lists, in Simplified script."""

from causalvec.languages.lexicon import Lexicon, words

CHINESE = Lexicon(
    space="",
    content_pos=words("NOUN PROPN VERB ADJ"),
    copulas=words("是 为 系 乃"),
    undergoing_verbs=words(
        """受 受到 遭 遭到 遭受 蒙受 备受 饱受 承受 面临 感 感到 深感
        变 变得 显 显得 趋 趋于 有所 大有 有待 值 值得 介 介于"""
    ),
    relative_pronouns=words(""),
    agent_prepositions=words("被 由 遭 受"),
    close_prepositions=words(""),
    idioms=words(""),
    light_nouns=words(""),
    negators=words(
        """不 未 没 没有 不会 并未 并不 并非 不是 未曾 从未 不再 无 不致 不至于 未必 不能 无法 未有 尚未 以免"""
    ),
    additives=words("仅 但 只 单 光"),
    denying_governors=words("否认 避免 防止 排除"),
    question_words=words("是否 会否 能否 吗"),
    hedges=words("可能 或许 也许 疑 疑似 似乎 恐 或 如果 若 据说 据信 大概 有可能"),
    hedging_governors=words("认为 怀疑 推测 相信 估计 猜测 担心 据称"),
    inhibitory_verbs=words(
        """减少 降低 减轻 缓解 防止 预防 避免 阻止 抑制 消除 制止 遏制 阻碍 妨碍 限制 禁止 减缓 缓和 治疗 治愈
        解决 平息 克服 阻断 减弱 削弱 减低 终止 结束 抵消 防范 舒缓 纾缓 阻挡 化解"""
    ),
    empty_words=words(
        """是 为 有 没有 无 会 能 可 可以 能够 可能 要 需要 应 应该 须 必须 得 得以 来 去 到 成 成为 变得 进行
        予以 加以 包括 其 其他 其它 其中 这 那 这些 这样 如此 之 的 等 者 时 后 前 中 上 下 内 多 许多 很多
        不少 大量 部分 一些 一定 各种 一系列 有关 相关 所 而 及 与 和 也 都 就 才 又 还 并 但 因 因为 由于
        所以 因此 由 被 把 将 对 在 于 以 从 使 使得 令 让 导致 造成 引起 引发 引来 促使 招致 致使 引致 致
        发生 出现 产生 开始 受到 受 遭 遭到 时候 当时 目前 后来 最后 最终 之后 现在 主要 整个 该 此 人 年 月
        日 个 名 次 种 起 说 称 指 表示 认为 作为 属于"""
    ),
    degree_words=words("严重 巨大 重大 极大 很大 较大 轻微 强烈 广泛 大规模 大 小 新"),
    loose_rules=words("之所以_是因为 因为_所以 因此 因而 所以 由于_因此"),
    vague_words=words(
        """问题 原因 结果 情况 事件 影响 现象 因素 关系 方面 时间 后果 状况 行为 事 事情 过程 方式 程度 缘故"""
    ),
)
