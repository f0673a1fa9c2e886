import math

import pytest
import torch
from relata.core.definitions.lstm import Gate, InputAttention, LstmConfig
from relata.core.definitions.lstm_trainer import relation_loss
from relata.core.weights import read_card
from relata.precompute.train.generators import LSTM_RECIPES
from relata.resources.cards import SHIPPED

from tests.tiny_definitions import definition_sources, write_flan  # noqa: F401


def constant(module, weight, bias):
    for name, parameter in module.named_parameters():
        torch.nn.init.constant_(parameter, bias if name.endswith("bias") else weight)
    return module


def test_the_gate_by_hand():
    z = r = 1 / (1 + math.exp(-(2 + 0.5)))
    gated = constant(Gate(1, 1), weight=1, bias=0)(torch.tensor([[2.0]]), torch.tensor([[0.5]]))
    assert gated.item() == pytest.approx((1 - z) * 0.5 + z * math.tanh(r * 2 + 0.5))


def test_input_attention_by_hand_ignores_padding():
    attention = constant(InputAttention(1), weight=1, bias=0.5)
    masked = attention(torch.tensor([[3.0], [3.0]]), torch.tensor([[[1.0], [2.0], [0.0]], [[0.0], [0.0], [0.0]]]))
    means = [(math.tanh(1.5) + math.tanh(2.5)) / 2, 0]
    assert masked.flatten().tolist() == pytest.approx([3 / (1 + math.exp(-mean - 0.5)) for mean in means])


def test_l_rel_by_hand_counts_only_content_words():
    predicted = torch.tensor([[[1.0, 0.0], [9.0, 9.0], [0.0, 3.0]], [[9.0, 9.0]] * 3])
    content = torch.tensor([[True, False, True], [False] * 3])
    assert relation_loss(predicted, torch.zeros(2, 3, 2), content) == ((1 + 9) / 2 + 0) / 2


def test_shipped_pairs_had_equal_budgets_and_todays_recipes():
    for name, recipe in LSTM_RECIPES.items():
        card = read_card(SHIPPED / name)
        assert card["steps"] == recipe.schedule.steps == read_card(SHIPPED / name.removesuffix("-rel"))["steps"]
        assert card["settings"]["relation_weight"] == recipe.relation_weight
        assert LstmConfig(**card["settings"]["config"]) == recipe.config
