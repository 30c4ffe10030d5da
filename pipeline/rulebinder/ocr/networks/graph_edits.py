"""Changes that make the networks' graphs quicker to run."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from rulebinder.ocr.pixels import Pixels

_GELU = ["Div", "Erf", "Add", "Mul", "Mul"]
_MIXER = ["Conv", "Add", *_GELU, "Conv", "Add"]
_LARGEST_WEIGHT = 63  # with seven bits no processor's sums overflow, so all give one result
_LEAST_WEIGHT = 1e-12  # a product of three such is still a normal float


class Mixer(NamedTuple):
    """A pair of 1 by 1 convolutions with hidden channels between. Mixers are most of the work."""

    source: str
    weights: list[str]  # the first's weights and bias, then the second's
    shortcut: bool  # its input is added to its output
    last: NodeProto
    pool: NodeProto | None  # a pooling step after it


def zero_vanishing_weights(graph: GraphProto) -> None:
    """Dead channels give subnormal products, at which Intel processors are very slow."""
    for tensor in graph.initializer:
        if tensor.data_type == TensorProto.FLOAT:
            weights = numpy_helper.to_array(tensor)
            kept = np.where(np.abs(weights) < _LEAST_WEIGHT, np.float32(0), weights)
            tensor.CopyFrom(numpy_helper.from_array(kept, tensor.name))


def keep_outputs(graph: GraphProto, count: int, kept: list[int]) -> None:
    """Cuts the last layer from `count` characters to `kept`, which also rules out look-alikes."""
    for weights in graph.initializer:
        if weights.dims and weights.dims[-1] == count:
            cut = numpy_helper.to_array(weights)[..., kept]
            weights.CopyFrom(numpy_helper.from_array(cut, weights.name))
    graph.output[0].type.tensor_type.shape.dim[2].dim_value = len(kept)


def pool_in_place(graph: GraphProto) -> None:
    """Replaces ReduceMean, which copies its input, with GlobalAveragePool, which does not."""
    for node in takewhile(lambda node: node.op_type != "AveragePool", graph.node):
        if node.op_type == "ReduceMean":
            node.CopyFrom(helper.make_node("GlobalAveragePool", node.input, node.output))


def mixers(graph: GraphProto) -> Iterator[Mixer]:
    steps = [node for node in graph.node if node.op_type != "Identity"]
    kinds = [node.op_type for node in steps]
    for start in [i for i in range(len(steps)) if kinds[i : i + len(_MIXER)] == _MIXER]:
        widen, widen_bias, *_, narrow, narrow_bias, after, pool = steps[start:][: len(_MIXER) + 2]
        shortcut = after.op_type == "Add"
        yield Mixer(
            widen.input[0],
            [node.input[1] for node in (widen, widen_bias, narrow, narrow_bias)],
            shortcut,
            after if shortcut else narrow_bias,
            pool if pool.op_type == "AveragePool" else None,
        )


def rebuild_mixers(graph: GraphProto, pruned: Mapping[str, Pixels] | None) -> None:
    """Runs the mixers in integers; with `pruned`, on only the hidden channels that it keeps.

    The last takes in the pooling step after it, the only one that ties the network to 48 rows.
    """
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    for nth, mixer in enumerate(list(mixers(graph))):
        first, first_bias, second, second_bias = (
            numpy_helper.to_array(tensors[name]).squeeze() for name in mixer.weights
        )
        if pruned:
            kept = pruned[f"{nth}.kept"]
            first, first_bias = first[kept], first_bias[kept]
            narrow = [pruned[f"{nth}.{part}"] for part in ("weights", "scale", "bias")]
        else:
            narrow = [*quantised(second), second_bias]
        source, wide, hidden, mixed, total = (f"mixer{nth}.{step}" for step in range(5))
        nodes = [
            helper.make_node("Transpose", [mixer.source], [source], perm=[0, 2, 3, 1]),
            _product(graph, source, wide, *quantised(first), first_bias),
            helper.make_node("FastGelu", [wide], [hidden], domain="com.microsoft"),
        ]
        if mixer.pool:  # the rest is linear, so it can follow the pooling
            nodes += [*_pooled(source), *_pooled(hidden)]
            source, hidden = f"{source}.pooled", f"{hidden}.pooled"
        nodes.append(_product(graph, hidden, mixed, *narrow))
        if mixer.shortcut:  # before the transpose, it saves a copy
            nodes.append(helper.make_node("Add", [source, mixed], [total]))
        last = mixer.pool or mixer.last
        back = helper.make_node("Transpose", nodes[-1].output, last.output, perm=[0, 3, 1, 2])
        last.output[0] = f"mixer{nth}.unused"
        graph.node.extend([*nodes, back])
    graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    del graph.value_info[:]
    needed = needed_for(graph, graph.output[0].name)
    for i in reversed(range(len(graph.node))):
        if graph.node[i].output[0] not in needed:
            del graph.node[i]


def quantised(matrix: Pixels) -> tuple[Pixels, Pixels]:
    """A convolution's weights as integers, inputs by outputs, and the scale of each output."""
    scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
    return np.rint(matrix.T / scale).astype(np.int8), scale.astype(np.float32)


def needed_for(graph: GraphProto, end: str, start: str = "") -> set[str]:
    """The names of the tensors that `end` is computed from, back to `start`."""
    maker = {output: node for node in graph.node for output in node.output}
    needed, waiting = set(), [end]
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += maker[name].input if name in maker and name != start else []
    return needed


def _pooled(source: str) -> list[NodeProto]:
    """The mean of each two columns, over the two or three rows that are left. Channels are last."""
    cube, mean, window = f"{source}.cube", f"{source}.mean", [3, 2, 1]
    padding = [0, 0, 0, 1, 0, 0]
    return [
        helper.make_node("Unsqueeze", [source], [cube], axes=[0]),
        helper.make_node(
            "AveragePool", [cube], [mean], kernel_shape=window, strides=window, pads=padding
        ),
        helper.make_node("Squeeze", [mean], [f"{source}.pooled"], axes=[0]),
    ]


def _product(
    graph: GraphProto, source: str, result: str, weights: Pixels, scale: Pixels, bias: Pixels
) -> NodeProto:
    parts = {"weights": weights, "scale": scale, "bias": bias}
    graph.initializer.extend(numpy_helper.from_array(v, f"{result}.{k}") for k, v in parts.items())
    inputs = [source, f"{result}.weights", f"{result}.scale", "", f"{result}.bias"]
    return helper.make_node("DynamicQuantizeMatMul", inputs, [result], domain="com.microsoft")
