"""Changes that make the recogniser's graph quicker to run."""

from itertools import takewhile

import numpy as np
from onnx import GraphProto, NodeProto, helper, numpy_helper

from rulebinder.ocr.pixels import Pixels

_GELU = ["Div", "Erf", "Add", "Mul", "Mul"]
_MIXER = ["Conv", "Add", *_GELU, "Conv", "Add"]
_LARGEST_WEIGHT = 63  # with seven bits no processor's sums overflow, so all give one result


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


def rebuild_mixers(graph: GraphProto) -> None:
    """Runs in integers the pairs of 1 by 1 convolutions, which are most of the work.

    The last takes in the pooling step after it, the only one that ties the network to 48 rows.
    """
    weights = {tensor.name: tensor for tensor in graph.initializer}
    steps = [node for node in graph.node if node.op_type != "Identity"]
    kinds = [node.op_type for node in steps]
    for start in [i for i in range(len(steps)) if kinds[i : i + len(_MIXER)] == _MIXER]:
        widen, widen_bias, *_, narrow, narrow_bias = steps[start : start + len(_MIXER)]
        shortcut, pool = steps[start + len(_MIXER) :][:2]
        first, first_bias, second, second_bias = (
            numpy_helper.to_array(weights[node.input[1]]).squeeze()
            for node in (widen, widen_bias, narrow, narrow_bias)
        )
        source, wide, hidden, mixed, total = (f"mixer{start}.{nth}" for nth in range(5))
        nodes = [
            helper.make_node("Transpose", widen.input[:1], [source], perm=[0, 2, 3, 1]),
            _product(graph, source, wide, first, first_bias),
            helper.make_node("FastGelu", [wide], [hidden], domain="com.microsoft"),
        ]
        last = shortcut if shortcut.op_type == "Add" else narrow_bias
        if pool.op_type == "AveragePool":  # the rest is linear, so it can follow the pooling
            nodes += [*_pooled(source), *_pooled(hidden)]
            source, hidden, last = f"{source}.pooled", f"{hidden}.pooled", pool
        nodes.append(_product(graph, hidden, mixed, second, second_bias))
        if shortcut.op_type == "Add":  # before the transpose, it saves a copy
            nodes.append(helper.make_node("Add", [source, mixed], [total]))
        back = helper.make_node("Transpose", nodes[-1].output, last.output, perm=[0, 3, 1, 2])
        last.output[0] = f"mixer{start}.unused"
        graph.node.extend([*nodes, back])
    graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    del graph.value_info[:]
    _prune(graph)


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
    graph: GraphProto, source: str, result: str, matrix: Pixels, bias: Pixels
) -> NodeProto:
    scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
    parts = {
        "weights": np.rint(matrix.T / scale).astype(np.int8),
        "scale": scale.astype(np.float32),
        "zero": np.zeros(len(scale), np.int8),
        "bias": bias,
    }
    graph.initializer.extend(numpy_helper.from_array(v, f"{result}.{k}") for k, v in parts.items())
    inputs = [source, *(f"{result}.{part}" for part in parts)]
    return helper.make_node("DynamicQuantizeMatMul", inputs, [result], domain="com.microsoft")


def _prune(graph: GraphProto) -> None:
    """Drops the nodes that no longer lead to the output."""
    maker = {output: node for node in graph.node for output in node.output}
    needed, waiting = set(), [graph.output[0].name]
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += maker[name].input if name in maker else []
    for i in reversed(range(len(graph.node))):
        if graph.node[i].output[0] not in needed:
            del graph.node[i]
