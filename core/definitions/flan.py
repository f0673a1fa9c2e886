"""flan-t5 with a low-rank adapter that teaches it to write definitions."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import torch
from relata.core.adapters import with_adapter
from relata.core.definitions.decoding import Step
from relata.core.definitions.examples import Request
from relata.core.definitions.lstm_generator import padded
from relata.core.definitions.text import readable
from relata.core.devices import device_of, fast_dtype
from relata.core.weights import WEIGHTS_FILE, load_weights, save_weights
from torch import Tensor

_ADAPTED = ["q", "k", "v", "o", "wi_0", "wi_1", "wo"]
_HINTS = 3
_LONGEST_INPUT = 96  # tokens
_WRITABLE = re.compile(r" ?[a-z0-9]*|[-,']")


@dataclass(frozen=True)
class AdapterConfig:
    rank: int = 12
    hints: bool = True  # whether a prompt names the word's predicted hypernyms


def prompt(request: Request, source: str = "wordnet") -> str:
    """The source sets the style, so that the model can learn from Webster of 1913 without writing like him.

    >>> prompt(Request("bat", "a bat ' s wing", (("animal", 0.6), ("bird", 0.2))))
    'Define "bat" (related: animal, bird) as used in: a bat\\'s wing'
    """
    hints = ", ".join(name for name, _ in request.hypernyms[:_HINTS])
    return (
        ("Webster: " if source == "gcide" else "")
        + f'Define "{request.word}"'
        + (f" (related: {hints})" if hints else "")
        + (f" as used in: {readable(request.context)}" if request.context else "")
    )


class FlanGenerator:
    end = 1

    def __init__(
        self, base: Path, config: AdapterConfig, device: torch.device, dtype: torch.dtype = torch.float32
    ) -> None:
        """The base model in that folder, with an adapter that does nothing yet."""
        # These take seconds to import, and most commands never need them.
        from tokenizers import Tokenizer
        from transformers import T5ForConditionalGeneration
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.config = config
        self._tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        # On texts this short, plain attention is quicker than the fused kind.
        model = T5ForConditionalGeneration.from_pretrained(
            base, local_files_only=True, use_safetensors=True, attn_implementation="eager", dtype=dtype
        )
        model.config.tie_word_embeddings = False  # flan-t5's are not, whatever its loaded settings say
        self.network: Any = with_adapter(model, config.rank, _ADAPTED).to(device).eval()
        names = ((self._tokenizer.id_to_token(row) or "?").replace("▁", " ") for row in range(model.config.vocab_size))
        self.pieces = [name if _WRITABLE.fullmatch(name) else None for name in names]

    def _encode(self, texts: Sequence[str], filler: int) -> Tensor:
        rows = [encoding.ids[:_LONGEST_INPUT] for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        return torch.from_numpy(padded(rows, filler)).to(device_of(self.network))

    def _prompts(self, requests: Sequence[Request]) -> list[str]:
        return [prompt(request if self.config.hints else request._replace(hypernyms=())) for request in requests]

    def read(self, prompts: Sequence[str], definitions: Sequence[str]) -> Tensor:
        """-log P of all the definitions together."""
        inputs, targets = self._encode(prompts, 0), self._encode([readable(text) for text in definitions], -1)
        earlier = torch.nn.functional.pad(targets[:, :-1].clamp(min=0), (1, 0))
        logits = self.network(inputs, attention_mask=inputs > 0, decoder_input_ids=earlier, use_cache=False).logits
        return torch.nn.functional.cross_entropy(
            logits.flatten(0, 1).float(), targets.flatten(), ignore_index=-1, reduction="sum"
        )

    def surprisal(self, requests: Sequence[Request], definitions: Sequence[str]) -> Tensor:
        return self.read(self._prompts(requests), definitions)

    def start(self, requests: Sequence[Request]) -> tuple[Tensor, Step]:
        inputs = self._encode(self._prompts(requests), 0)
        mask, cache = inputs > 0, None
        encoded = self.network.get_encoder()(inputs, attention_mask=mask).last_hidden_state

        def step(rows: Tensor, tokens: Tensor) -> Tensor:
            nonlocal mask, cache, encoded
            mask, encoded = mask[rows], encoded[rows]
            if cache is not None:
                cache.reorder_cache(rows)
            output = self.network(
                encoder_outputs=(encoded,),
                attention_mask=mask,
                decoder_input_ids=tokens[:, None],
                cache=cache,
                use_cache=True,
            )
            cache = output.past_key_values
            return output.logits[:, 0].float().log_softmax(dim=1)

        everyone = torch.arange(len(requests), device=inputs.device)
        return step(everyone, torch.zeros_like(everyone)), step

    def save(self, folder: Path) -> None:
        from peft import get_peft_model_state_dict

        adapter = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        save_weights(folder / WEIGHTS_FILE, adapter, asdict(self.config))

    @classmethod
    def load(cls, folder: Path, base: Path, device: torch.device) -> Self:
        """With the adapter merged in."""
        from peft import set_peft_model_state_dict

        tensors, settings = load_weights(folder / WEIGHTS_FILE)
        generator = cls(base, AdapterConfig(**settings), device, fast_dtype(device))
        set_peft_model_state_dict(generator.network, tensors)
        generator.network = generator.network.merge_and_unload()
        return generator
