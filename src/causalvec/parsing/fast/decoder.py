"""Greedy decoding of spaCy's non-monotonic arc-eager transition system (Honnibal and Johnson, 2015)."""

from typing import Any

import numpy as np
from numba import njit

from causalvec.parsing.fast.encoder import nodes

SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
_NONE = -1  # also indexes a spare last slot in each per-token array


class Decoder:
    def __init__(self, parser: Any) -> None:
        actions = [parser.moves.get_class_name(i).partition("-") for i in range(parser.moves.n_moves)]
        self.moves = np.array(["SDLRB".index(move) for move, _, _ in actions])
        # "a||b" marks an arc that training lifted: its label is a, and its true head is labelled b.
        split = [label.partition("||") for _, _, label in actions]
        self.labels = sorted({"ROOT", *(name for label, _, head in split for name in (label, head) if name)})
        index = {label: i for i, label in enumerate(self.labels)}
        # A token that no action attaches is a root; its action, _NONE, finds the last entry.
        self.label_of = np.array([index.get(label, _NONE) for label, _, _ in split] + [index["ROOT"]])
        self.true_head_label = np.array([index.get(head, _NONE) for _, _, head in split] + [_NONE])

        project, upper = nodes(parser.model, "linear")
        lower = nodes(parser.model, "precomputable_affine")[0]
        self.project, self.project_bias = _parameter(project, "W", 1, 0), _parameter(project, "b", 0)
        self.lower = _parameter(lower, "W", 3, 0, 2, 1).reshape(self.project.shape[1], -1)
        self.lower_bias = _parameter(lower, "b", 1, 0).ravel()
        self.padding = _parameter(lower, "pad", 0, 1, 3, 2).ravel()
        self.upper, self.upper_bias = _parameter(upper, "W", 0, 1), _parameter(upper, "b", 0)

    def __call__(self, encoded: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each token's head, and its label's index in `labels`."""
        count = len(encoded)
        features = np.empty((count + 1, self.lower.shape[1]), np.float32)
        np.matmul(encoded @ self.project + self.project_bias, self.lower, out=features[:count])
        features[_NONE] = self.padding
        slots = features.reshape(count + 1, -1, len(self.lower_bias))
        heads, actions = _decode(slots, bounds, self.lower_bias, self.upper, self.upper_bias, self.moves)
        heads = np.where(heads == _NONE, np.arange(count), heads)
        labels, sought = self.label_of[actions], self.true_head_label[actions]
        for token in np.flatnonzero(sought != _NONE).tolist():
            heads[token] = _true_head(token, heads, (labels == sought[token]) & (sought == _NONE))
            sought[token] = _NONE
        return heads, labels


def _parameter(node: Any, name: str, *axes: int) -> np.ndarray:
    return np.ascontiguousarray(node.get_param(name).transpose(axes))


@njit(cache=True, fastmath=True)
def _decode(
    slots: np.ndarray, bounds: np.ndarray, bias: np.ndarray, upper: np.ndarray, offset: np.ndarray, moves: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    size = len(slots)
    heads, actions = np.full(size, _NONE), np.full(size, _NONE)
    left_child, right_child, earlier_sibling = np.full(size, _NONE), np.full(size, _NONE), np.full(size, _NONE)
    returned, starts_sentence = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    # Both are stacks on a floor of _NONE, so that looking past their ends needs no test.
    floor = 3
    stack, buffer = np.full(size + floor, _NONE), np.full(size + floor, _NONE)
    valid = np.zeros(5, np.bool_)
    summed, hidden = np.empty(len(bias), np.float32), np.empty(len(bias) // 2, np.float32)
    other_piece = summed[len(hidden) :]

    for text in range(len(bounds) - 1):
        depth, waiting = 0, bounds[text + 1] - bounds[text]
        for i in range(waiting):
            buffer[floor + i] = bounds[text + 1] - 1 - i
        while depth or waiting:
            top, front = floor + depth - 1, floor + waiting - 1
            s0, b0, b1 = stack[top], buffer[front], buffer[front - 1]
            context = (b0, b1, s0, stack[top - 1], stack[top - 2], left_child[b0], left_child[s0], right_child[s0])
            for i in range(len(summed)):
                summed[i] = bias[i]
            for slot in range(len(context)):
                feature = slots[context[slot], slot]
                for i in range(len(summed)):
                    summed[i] += feature[i]
            for i in range(len(hidden)):
                hidden[i] = max(summed[i], other_piece[i])

            valid[SHIFT] = depth == 0 or (waiting > 1 and not starts_sentence[b0] and not returned[b0])
            valid[REDUCE] = depth > 0
            valid[LEFT] = valid[RIGHT] = depth > 0 and waiting > 0 and not starts_sentence[b0]
            valid[BREAK] = waiting > 1 and b1 == b0 + 1 and not starts_sentence[b1]
            action, best = _NONE, np.float32(0)
            for candidate in range(len(moves)):
                if valid[moves[candidate]]:
                    score = offset[candidate]
                    for i in range(len(hidden)):
                        score += upper[candidate, i] * hidden[i]
                    if action == _NONE or score > best:
                        action, best = candidate, score

            move = moves[action]
            if move == BREAK:
                starts_sentence[b1] = True
            elif move == REDUCE:
                if heads[s0] == _NONE and depth > 1:
                    buffer[front + 1], returned[s0] = s0, True
                    waiting += 1
                depth -= 1
            elif move == LEFT:
                if heads[s0] != _NONE:
                    right_child[heads[s0]] = earlier_sibling[s0]
                heads[s0], actions[s0], left_child[b0], returned[b0] = b0, action, s0, False
                depth -= 1
            else:
                if move == RIGHT:
                    heads[b0], actions[b0], earlier_sibling[b0], right_child[s0] = s0, action, right_child[s0], b0
                stack[top + 1] = b0
                depth += 1
                waiting -= 1
    return heads[:-1], actions[:-1]


def _true_head(token: int, heads: np.ndarray, matches: np.ndarray) -> int:
    """The nearest descendant of the token's head that matches, searching breadth first."""
    queue = [heads[token]]
    for parent in queue:
        for child in np.flatnonzero(heads == parent):
            if child not in (parent, token):
                if matches[child]:
                    return int(child)
                queue.append(child)
    return heads[token]
