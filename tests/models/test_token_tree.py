import pytest
import torch
import transformers

from explainer.models.helpers.token_tree import ATTENTION, TokenTree
from explainer.models.runtime import quantized


def test_each_branch_of_a_tree_on_a_stem_reads_as_it_would_alone():
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 2}
    config = transformers.LlamaConfig(vocab_size=50, intermediate_size=32, initializer_range=0.3, **sizes)
    net = transformers.AutoModelForCausalLM.from_config(config).eval()
    opening, paths = [3, 4, 5], [[7, 8, 9], [7, 8, 10, 11], [12, *[13, 14] * 80]]
    with torch.no_grad():
        expected = [net(torch.tensor([opening + path])).logits[0, -1].log_softmax(dim=0) for path in paths]
    net.set_attn_implementation(ATTENTION)
    stem = TokenTree(net)
    stem.read([(opening, 0)])
    tree = TokenTree(net, stem)
    tree.read([(paths[0], 1)])
    assert tree.after(paths[1]) is None
    tree.read([(path, 1) for path in paths[1:]])
    assert len(tree) == 3 + 2 + 161
    for path, row in zip(paths, expected, strict=True):
        assert tree.after(path).tolist() == pytest.approx(row.tolist(), abs=0.01)


@pytest.mark.skipif(not quantized.is_available(), reason="this processor has no exact 8-bit product")
def test_an_8_bit_layer_stays_close_despite_a_huge_feature():
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(128, 32).requires_grad_(False), torch.randn(2, 5, 128)
    inputs[..., 7] = 60
    error = quantized.Int8Linear(layer.weight, layer.bias)(inputs) - layer(inputs)
    assert error.norm() < 0.02 * layer(inputs).norm()


@pytest.mark.skipif(not quantized.is_available(), reason="this processor has no exact 8-bit product")
def test_an_8_bit_layer_does_not_overflow_where_huge_weights_meet_huge_features():
    torch.manual_seed(0)
    weight, inputs = torch.randn(32, 128), torch.randn(5, 128)
    weight[:, 0] = inputs[:, 0] = 500
    torch.testing.assert_close(quantized.Int8Linear(weight)(inputs), inputs @ weight.T, rtol=0.03, atol=0)
