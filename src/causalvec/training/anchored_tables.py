"""From a trained anchored encoder to the tables of a model."""

import numpy as np
import torch

from causalvec.training.anchored import Encoder
from causalvec.training.anchored_layout import Layout
from causalvec.training.pairs import PADDING, Pairs

_WORDS_AT_ONCE, _PAIRS_SAMPLED = 8192, 50_000


@torch.no_grad()
def encode_words(encoder: Encoder) -> np.ndarray:
    ids = torch.arange(len(encoder.residual_rows), device=encoder.residual_rows.device)
    return torch.cat([encoder(part[None])[0].cpu() for part in ids.split(_WORDS_AT_ONCE)]).numpy()


def calibrated(layout: Layout, encoded: np.ndarray, positives: Pairs, non_causal: Pairs | None) -> Layout:
    """With the offset that puts 0 midway between the typical sure pair and the typical non-causal triple."""
    if not non_causal:
        return layout
    causes, effects = layout._replace(offset=0).tables(encoded)

    def typical(pairs: Pairs) -> float:
        sample = pairs.take(slice(0, None, len(pairs.ids) // _PAIRS_SAMPLED + 1))
        ids = sample.ids[sample.weights == sample.weights.max()].numpy()
        real = (ids[:, 0, :, None] != PADDING) & (ids[:, 1, None, :] != PADDING)
        scores = causes[ids[:, 0]] @ effects[ids[:, 1]].transpose(0, 2, 1)
        return float(np.median(np.log(np.exp(scores.clip(-30, 30)).mean(axis=(1, 2), where=real))))

    return layout._replace(offset=-(typical(positives) + typical(non_causal)) / 2)
