import pytest
import torch
import transformers

from spacy_greek_trf.errors import InputError
from spacy_greek_trf.networks.encoder import Encoder
from spacy_greek_trf.networks.pretrained import load_pretrained, read_config
from spacy_greek_trf.training.prune import prune

SHAPE = {"width": 16, "depth": 2, "pool_after": 2, "heads": 2, "hidden": 24, "activation": "gelu"}


def pretrained(folder, **changes):
    config = read_config(folder)
    sizes = {"pieces": config["vocab_size"], "positions": config["positions"]}
    encoder = Encoder(spellings=0, slots=0, dropout=0.1, **sizes, **SHAPE | changes)
    load_pretrained(encoder, folder)
    return encoder.eval()


@pytest.mark.parametrize("family", ["Bert", "XLMRoberta"])
def test_the_encoder_equals_hugging_faces(tmp_path, family):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2}
    config = getattr(transformers, f"{family}Config")(
        vocab_size=20, num_hidden_layers=2, max_position_embeddings=12, **sizes
    )
    theirs = getattr(transformers, f"{family}ForMaskedLM")(config).eval()
    for parameter in theirs.parameters():
        torch.nn.init.normal_(parameter, std=0.5)
    theirs.save_pretrained(tmp_path / "full")
    (tmp_path / "full" / "tokenizer.json").write_text('{"model": {"type": "WordPiece"}}')
    prune(str(tmp_path / "full"), tmp_path, letters=".", others=0)

    pieces = torch.randint(2, 20, (2, 7))
    mask = torch.arange(7) < torch.tensor([[7], [4]])
    each_piece = torch.arange(14).view(2, 7).expand(2, 2, 7)
    ours = pretrained(tmp_path)(pieces, mask, each_piece, None, mask)
    expected = theirs.base_model(pieces, attention_mask=mask).last_hidden_state
    torch.testing.assert_close(ours[mask], expected[mask], atol=1e-4, rtol=0)


@pytest.mark.parametrize("pool_after", [0, 1, 2])
def test_padding_changes_no_word_wherever_pieces_are_pooled(pool_after):
    torch.manual_seed(0)
    sizes = {"pieces": 20, "positions": 12, "spellings": 0, "slots": 0}
    encoder = Encoder(dropout=0.1, **sizes, **SHAPE | {"pool_after": pool_after}).eval()
    pieces, piece_mask = torch.randint(20, (1, 9)), torch.arange(9)[None] < 6
    ends, mask = torch.tensor([[[1, 3, 0]], [[2, 4, 0]]]), torch.arange(3)[None] < 2
    padded = encoder(pieces, piece_mask, ends, None, mask)
    bare = encoder(pieces[:, :6], piece_mask[:, :6], ends[..., :2], None, mask[:, :2])
    torch.testing.assert_close(padded[:, :2], bare)


@pytest.mark.parametrize("remember", [1, 1000, 10**6])
@pytest.mark.parametrize(("frozen", "pool_after"), [(1, 0), (1, 1), (1, 2), (3, 2), (2, 3), (3, 3)])
def test_remembering_frozen_layers_changes_no_vector(frozen, pool_after, remember):
    torch.manual_seed(0)
    sizes = {"pieces": 20, "positions": 12, "spellings": 0, "slots": 0}
    encoder = Encoder(dropout=0, **sizes, **SHAPE | {"depth": 3, "pool_after": pool_after})
    encoder.freeze(frozen, remember)
    sentences, lengths = torch.randint(20, (5, 9)), torch.tensor([3, 5, 5, 8, 4])
    sentences[4] = sentences[0]  # the same pieces, but one more of them
    for _ in range(10):
        chosen = torch.randint(5, (3,))
        ends = (torch.arange(3)[:, None] * 9 + torch.arange(3)).expand(2, 3, 3)
        piece_mask = torch.arange(9) < lengths[chosen, None]
        inputs = sentences[chosen], piece_mask, ends, None, torch.ones(3, 3, dtype=bool)
        torch.testing.assert_close(encoder.train()(*inputs), encoder.eval()(*inputs))
    if pool_after > 1:
        assert sum(states.nbytes for states in encoder.remembered.states.values()) <= remember


def test_frozen_layers_read_a_sentence_once_and_without_dropout():
    sizes = {"pieces": 20, "positions": 12, "spellings": 0, "slots": 0}
    encoder = Encoder(dropout=0.5, **sizes, **SHAPE)
    encoder.freeze(1, 10**6)
    outputs = []
    encoder.layers[0].register_forward_hook(lambda layer, inputs, output: outputs.append(output))
    pieces, mask = torch.arange(4)[None], torch.ones(1, 4, dtype=bool)
    for training in True, True, False:
        encoder.train(training)(pieces, mask, pieces.expand(2, 1, 4), None, mask)
    in_training, in_use = outputs
    torch.testing.assert_close(in_training, in_use)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"depth": 3}, "has 2 layers, and the config asks for 3"),
        ({"width": 64}, "fewer units"),
        ({"hidden": 99}, "fewer units"),
        ({"heads": 3}, "must divide"),
        ({"activation": "tanh"}, "not one of"),
    ],
)
def test_an_impossible_shape_is_refused(tiny_encoder, change, problem):
    with pytest.raises(InputError, match=problem):
        pretrained(tiny_encoder, **change)
