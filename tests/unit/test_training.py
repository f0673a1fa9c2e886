import json

import pytest
import torch
from relata.core import training
from relata.core.devices import choose_device
from relata.core.errors import UserError
from relata.core.schedule import Schedule
from relata.core.training import EarlyStopping, train
from relata.core.weights import load_weights, save_weights


def line():
    torch.manual_seed(0)
    model = torch.nn.Linear(1, 1)
    return model, lambda step: (model(torch.tensor([float(step % 3)])) - 5).square().sum()


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    schedule = Schedule(steps=20, learning_rate=0.1)
    whole, loss_at = line()
    train(whole, loss_at, schedule)
    killed, loss_at = line()
    with pytest.raises(ZeroDivisionError):
        train(killed, lambda step: loss_at(step) * (1 if step < 12 else 1 / 0), schedule, checkpoint=tmp_path / "c")
    assert len(json.loads((tmp_path / training.CURVE_FILE).read_bytes())) == 12
    resumed, loss_at = line()
    steps = []
    train(resumed, lambda step: steps.append(step) or loss_at(step), schedule, checkpoint=tmp_path / "c")
    assert steps == list(range(12, 20))
    assert resumed.weight == whole.weight
    assert not list(tmp_path.iterdir())


def test_early_stopping_keeps_the_best_weights():
    model, loss_at = line()
    scores, weights = iter([1, 3, 2, 3, 9]), []
    stopping = EarlyStopping(lambda: weights.append(model.bias.item()) or next(scores), every=2, patience=2)
    history = train(model, loss_at, Schedule(steps=100), stopping)
    assert history.steps == 8
    assert model.bias.item() == weights[1]


def test_weights_keep_their_values_and_damage_is_named(tmp_path):
    path, tensors = tmp_path / "w.safetensors", {"big": torch.randn(400, 300), "ids": torch.arange(3)}
    save_weights(path, tensors, {"width": 3})
    loaded, settings = load_weights(path)
    assert settings == {"width": 3}
    torch.testing.assert_close(loaded, tensors, atol=0.025, rtol=0)
    assert path.stat().st_size < 1.05 * 400 * 300
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(UserError, match="missing or damaged"):
        load_weights(path)


def test_an_unknown_device_is_refused():
    with pytest.raises(UserError, match="auto, cpu or cuda"):
        choose_device("gpu")
