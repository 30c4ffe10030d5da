"""Changes made to the recogniser's graph as it loads, each of which saves time."""

import numpy as np
from onnx import GraphProto, NodeProto, helper, numpy_helper

from rulebinder.ocr.pixels import Pixels

_GELU = ["Div", "Erf", "Add", "Mul", "Mul"]
_MIXER = ["Conv", "Add", *_GELU, "Conv", "Add"]
_LEAST_CHANNELS = 96  # narrower mixers gain nothing from integers
_LARGEST_WEIGHT = 63  # with seven bits no processor's sums overflow, so all give one result


def keep_outputs(graph: GraphProto, count: int, kept: list[int]) -> None:
    """Cuts the last layer from `count` characters to `kept`, which also rules out look-alikes."""
    for weights in graph.initializer:
        if weights.dims and weights.dims[-1] == count:
            cut = numpy_helper.to_array(weights)[..., kept]
            weights.CopyFrom(numpy_helper.from_array(cut, weights.name))
    graph.output[0].type.tensor_type.shape.dim[2].dim_value = len(kept)


def accept_any_height(graph: GraphProto) -> None:
    """Only one pooling step ties the network to 48 rows, and 32 rows cost far less."""
    index, pool = next((i, n) for i, n in enumerate(graph.node) if n.op_type == "AveragePool")
    rows = helper.make_node("ReduceMean", pool.input, ["row"], axes=[2])
    pairs = helper.make_node(
        "AveragePool", ["row"], pool.output, kernel_shape=[1, 2], strides=[1, 2]
    )
    pool.CopyFrom(pairs)
    graph.node.insert(index, rows)
    graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    del graph.value_info[:]


def quantise_mixers(graph: GraphProto) -> None:
    """Runs in integers the pairs of 1 by 1 convolutions, which are most of the work."""
    weights = {tensor.name: tensor for tensor in graph.initializer}
    steps = [node for node in graph.node if node.op_type != "Identity"]
    kinds = [node.op_type for node in steps]
    for start in range(len(steps)):
        if kinds[start : start + len(_MIXER)] != _MIXER:
            continue
        widen, widen_bias, *_, narrow, narrow_bias = steps[start : start + len(_MIXER)]
        if weights[widen.input[1]].dims[1] < _LEAST_CHANNELS:
            continue
        first, first_bias, second, second_bias = (
            numpy_helper.to_array(weights[node.input[1]]).squeeze()
            for node in (widen, widen_bias, narrow, narrow_bias)
        )
        name = f"mixer{start}"
        nodes = [
            helper.make_node("Transpose", widen.input[:1], [f"{name}.0"], perm=[0, 2, 3, 1]),
            _product(graph, f"{name}.0", f"{name}.1", first, first_bias),
            helper.make_node("FastGelu", [f"{name}.1"], [f"{name}.2"], domain="com.microsoft"),
            _product(graph, f"{name}.2", f"{name}.3", second, second_bias),
            helper.make_node("Transpose", [f"{name}.3"], narrow_bias.output, perm=[0, 3, 1, 2]),
        ]
        narrow_bias.output[0] = f"{name}.unused"
        graph.node.extend(nodes)
    _prune(graph)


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
