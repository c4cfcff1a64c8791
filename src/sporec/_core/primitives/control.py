"""Control flow and effects. These exist only in graphs; in eager mode Python does their work."""

from sporec._core.ir.graph import Primitive

# Input: a bool scalar. Regions: the arms for true and for false. Outputs: the results of the arm that ran.
cond = Primitive("cond")

# Inputs: whether to start, and the first carried values. The region takes the carried values, and returns whether to
# go on and the next ones. Attributes: the symbol `index`, which counts rounds, and their limit `count`, or None.
loop = Primitive("loop")

# The region takes the inputs and returns the outputs. The attribute `name` is that of the function.
call = Primitive("call")

# Calls the attribute `routine`, whose symbols have the values `sizes`. Only the outermost graph holds such nodes.
routine_call = Primitive("routine_call")

# Stands for a value that will not be read, such as a variable in the arm that does not set it.
undefined = Primitive("undefined")

# Input: an int64 scalar, whose value the attribute `symbol` has from here on.
bind_size = Primitive("bind_size", has_effect=True)

# Raises the attribute `error_template` unless every element of its bool input is true.
check = Primitive("check", has_effect=True)

# Raises the attribute `error_template` unless the size `violation` is zero.
check_size = Primitive("check_size", has_effect=True)

# Calls the attribute `function` in Python, with each input as a NumPy array. It returns an array for each output.
host = Primitive("host", has_effect=True)

# Only for differentiation, and gone before any other pass. Its outputs are its first inputs, through which gradients
# pass if `flows`. The other inputs get theirs from `rule(cotangents, outputs, inputs, wanted, *extras)`.
custom_vjp = Primitive("custom_vjp")

# Only in a Recording: a call that was compiled whole. The attribute `subgraph` runs it, with `sizes` for its symbols.
compiled_call = Primitive("compiled_call")
