"""The layers of a DeBERTa, with low-rank adapters merged in, as an ONNX graph in 8 bits.

Its inputs are `embedded`, the word vectors of some sequences of one length; `distances`, the rows of the
table of distances that this length uses; and `places`, for each query and key the place of their distance
among those rows. Its output is the last layer's states.
"""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from cnrc_sts.networks.layers import normalised
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.rounding import rounded

# What the adapters call each dense layer, and what the network's own weights do.
_DENSE = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "attended": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
_OPSET, _IR_VERSION = 20, 9
_SMALLEST_INPUT = 0.05


def save_graph(
    weights: Mapping[str, Floats], adapters: Mapping[str, Floats], config: Mapping[str, Any], path: Path
) -> None:
    """Write the graph. The `adapters` also have the largest size that each input was seen to take."""
    graph = _Graph(weights, adapters, config)
    hidden = graph.norm("embeddings", "embedded")
    for number in range(config["num_hidden_layers"]):
        hidden = graph.layer(number, hidden)
    states = ["batch", "length", config["hidden_size"]]
    inputs = [
        helper.make_tensor_value_info("embedded", TensorProto.FLOAT, states),
        helper.make_tensor_value_info("distances", TensorProto.INT64, ["used"]),
        helper.make_tensor_value_info("places", TensorProto.INT64, ["batch", "heads", "length", "length"]),
    ]
    output = helper.make_tensor_value_info(hidden, TensorProto.FLOAT, states)
    model = helper.make_model(
        helper.make_graph(graph.nodes, "cross-encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET)],
        ir_version=_IR_VERSION,
    )
    onnx.save(model, path)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(
        self, weights: Mapping[str, Floats], adapters: Mapping[str, Floats], config: Mapping[str, Any]
    ) -> None:
        self._weights, self._adapters = weights, adapters
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._distances = normalised(weights["encoder.rel_embeddings.weight"], self._epsilon)
        self._distances = self._distances * weights["encoder.LayerNorm.weight"]
        self._distances += weights["encoder.LayerNorm.bias"]
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._turned_places = self._node("Transpose", "places", perm=[0, 1, 3, 2])

    def layer(self, number: int, hidden: str) -> str:
        name = f"encoder.layer.{number}"
        (attended,) = self._dense(number, self._attend(number, hidden), "attended")
        hidden = self.norm(f"{name}.attention.output", self._node("Add", hidden, attended))
        (widened,) = self._dense(number, hidden, "widen")
        (narrowed,) = self._dense(number, self._node("Gelu", widened), "narrow")
        return self.norm(f"{name}.output", self._node("Add", hidden, narrowed))

    def norm(self, name: str, rows: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._node("LayerNormalization", rows, scale, shift, epsilon=self._epsilon)

    def _attend(self, number: int, hidden: str) -> str:
        """A score is query . key + query . the key of their distance + key . the query of their distance."""
        node, size = self._node, self._distances.shape[1] // self._heads
        queries, keys, values = (
            node("Transpose", node("Reshape", each, np.array([0, 0, self._heads, size])), perm=[0, 2, 1, 3])
            for each in self._dense(number, hidden, "query", "key", "value")
        )

        def by_distance(own: str, part: str, places: str) -> str:
            name = f"encoder.layer.{number}.{_DENSE[part]}"  # The adapters were tuned beside these.
            table = self._distances @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
            used = node("Gather", table.reshape(-1, self._heads, size).swapaxes(0, 1), "distances", axis=1)
            products = node("MatMul", own, node("Transpose", used, perm=[0, 2, 1]))
            return node("GatherElements", products, places, axis=3)

        scores = node(
            "Sum",
            node("MatMul", queries, node("Transpose", keys, perm=[0, 1, 3, 2])),
            by_distance(queries, "key", "places"),
            node("Transpose", by_distance(keys, "query", self._turned_places), perm=[0, 1, 3, 2]),
        )
        shares = node("Softmax", node("Mul", scores, np.float32(1 / math.sqrt(3 * size))), axis=3)
        attended = node("Transpose", node("MatMul", shares, values), perm=[0, 2, 1, 3])
        return node("Reshape", attended, np.array([0, 0, -1]))

    def _dense(self, number: int, rows: str, *parts: str) -> list[str]:
        """The outputs of dense layers that share their input.

        Each row is scaled apart, so a sequence's states do not depend on the others in its batch. A few of a
        row's values are far larger than the rest, so the weights take on a part of their size.
        """
        node, matrices = self._node, [self._merged(number, part) for part in parts]
        input_sizes = self._adapters[f"layers.{number}.{parts[0]}.input_sizes"].clip(min=_SMALLEST_INPUT)
        smoothing = np.sqrt(np.linalg.norm(np.vstack(matrices), axis=0) / input_sizes)
        smoothed = node("Mul", rows, smoothing)
        sizes = node("Max", node("ReduceMax", node("Abs", smoothed), np.array([2])), np.float32(1e-20))
        whole = node("QuantizeLinear", node("Div", smoothed, sizes), np.float32(1 / 127), np.uint8(128))
        outputs = []
        for part, matrix in zip(parts, matrices, strict=True):
            levels, scales = rounded(matrix / smoothing)
            products = node(
                "Cast", node("MatMulInteger", whole, levels.T, np.uint8(128)), to=TensorProto.FLOAT
            )
            scaled = node("Mul", node("Mul", products, 1 / (127 * scales)), sizes)
            outputs.append(node("Add", scaled, self._weights[f"encoder.layer.{number}.{_DENSE[part]}.bias"]))
        return outputs

    def _merged(self, number: int, part: str) -> Floats:
        own, name = self._weights[f"encoder.layer.{number}.{_DENSE[part]}.weight"], f"layers.{number}.{part}"
        if f"{name}.up" not in self._adapters:
            return own
        return own + (self._adapters[f"{name}.down"] @ self._adapters[f"{name}.up"]).T

    def _node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is the name of a result, or a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = f"{operator}-{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [name], **attributes))
        return name

    def _constant(self, array: Any) -> str:
        name = f"constant-{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(array), name))
        return name
