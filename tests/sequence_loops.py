"""Loops that read or write one slice in a round. Each takes a sequence `xs`, of [time, batch, width], and a weight."""

import sporec as ms
from sporec import nn, ops


def blank(xs):
    return ops.zeros(xs.shape[1:], xs.dtype)


def reads_rows(xs, w):
    h = blank(xs)
    for t in range(xs.shape[0]):
        h = ops.tanh(h * w + xs[t])
    return h


def iterates(xs, w):
    h = blank(xs)
    for x in xs:
        h = ops.tanh(h * w + x)
    return h


def reads_through_views(xs, w):
    h, later = blank(xs), xs.swapaxes(0, 1)[:, 1:]
    for t in range(later.shape[1]):
        h = ops.tanh(h * w + later[:, t])
    return h


def reads_a_reshaped_part(xs, w):
    h, flat = blank(xs), xs[1:].reshape(xs.shape[0] - 1, -1)
    for t in range(flat.shape[0]):
        h = ops.tanh(h * w + flat[t].reshape(h.shape))
    return h


def reads_windows(xs, w):
    h = blank(xs)
    for t in range(xs.shape[0]):
        h = ops.tanh(h * w + xs[t : t + 3].sum(0))
    return h


def gathers(xs, w):
    h, across, t = blank(xs), xs.swapaxes(0, 1), ms.Tensor(0)
    while t < xs.shape[0]:
        h = ops.tanh(h * w + xs[t] * across[:, t] + ops.gather(across, t // 2, 1))
        t = t + 1
    return h


def writes_rows(xs, w):
    h, out = blank(xs), ops.zeros_like(xs)
    for t in range(xs.shape[0]):
        h = ops.tanh(h * w + xs[t])
        out[t] = h
    return out


def adds_to_columns(xs, w):
    out = ops.ones((xs.shape[1], xs.shape[0], xs.shape[2]), xs.dtype)
    for t in range(xs.shape[0]):
        out[:, t] += ops.tanh(xs[t] * w)
        out[:, t // 2] *= ops.cos(xs[t])
    return out


def writes_through_views(xs, w):
    out = ops.zeros_like(xs)
    later = out.swapaxes(0, 1)[:, 1:]
    for t in range(xs.shape[0] - 1):
        later[:, t] = ops.tanh(out[t] * w + xs[t])
    return out


def writes_flat_rows(xs, w):
    out = ops.zeros_like(xs)
    flat = out.view(xs.shape[0], -1)
    for t in range(1, xs.shape[0]):
        flat[t] = ops.tanh(out[t - 1] * w + xs[t]).reshape(-1)
    return out


def reads_what_it_wrote(xs, w):
    out, total = xs.copy(), blank(xs)
    for t in range(1, xs.shape[0]):
        h = out[t - 1] * w
        out[t] = ops.tanh(h + out[t])
        total = total + h * h
    return out + total


def reads_windows_of_what_it_wrote(xs, w):
    out = xs.copy()
    for t in range(xs.shape[0]):
        out[t : t + 3] = ops.tanh(out[t : t + 3] * w)
    return out


def scatters(xs, w):
    out, pair = ops.ones((xs.shape[1], xs.shape[0], xs.shape[2]), xs.dtype), ms.Tensor([0, 1])
    for t in range(xs.shape[0]):
        places = (pair * (t % 2) + t) % xs.shape[0]  # the same place twice, in every other round
        out[:, places] = ops.tanh(out[:, places - 1] * w + xs[places].swapaxes(0, 1))
    return out


def writes_in_a_branch(xs, w):
    out, t = xs.copy(), ms.Tensor(1)
    while t < xs.shape[0]:
        if xs[t].sum() > 0:
            out[t] = ops.tanh(out[t - 1] * w)
        t = t + 1
    return out


def fills_a_table(xs, w):
    out = xs.copy()
    for t in range(1, xs.shape[0]):
        for j in range(1, xs.shape[2]):
            out[t, :, j] = ops.tanh(out[t - 1, :, j] * w[j] + out[t, :, j - 1] * xs[t, :, j])
    return out


def fills_ragged_rows(xs, w):
    out = xs.copy()
    for t in range(1, xs.shape[0]):
        for j in range(t % 3):
            out[t, :, j] = ops.tanh(out[t - 1, :, j] * w[j])
    return out


def appends(xs, w):
    h, found = blank(xs), []
    for x, y in zip(xs.unbind(0), xs.split(1, 0), strict=True):
        h = ops.tanh(h * w + x * y[0])
        found.append(h)
    return ops.stack(found)


def unrolls_writes(xs, w):
    out, found = xs.copy(), []
    for t in range(1, len(xs)):
        found.append(out[t - 1] * w)
        out[t] = ops.tanh(found[-1] * out[t])
    return out + ops.stack(found).sum(0)


def scans(xs, w):
    def step(h, x):
        return ops.tanh(h * w + x), h

    return ops.stack(ops.Scan()(step, blank(xs), xs)[1])


def counts_by_operator(xs, w):
    def step(t, out):
        out[t] = ops.tanh(out[t - 1] * w + xs[t])
        return out

    return ops.ForiLoop()(1, xs.shape[0], step, ops.zeros_like(xs))


def repeats_by_operator(xs, w):
    def step(state):
        t, h, rows = state
        return t + 1, ops.tanh(h * w + rows[t] * h + rows[t]), rows

    return ops.WhileLoop()(lambda state: state[0] < xs.shape[0], step, (ms.Tensor(0), blank(xs), xs))[1]


def fill(items, xs, w):
    items.write(0, xs[0])
    for t in range(1, len(xs)):
        items.write(t, ops.tanh(items.read(t - 1) * w + xs[t]))
    return items.stack()


def fills_a_fixed_array(xs, w):
    return fill(nn.TensorArray(xs.dtype, xs.shape[1:], False, len(xs)), xs, w)


def fills_a_growing_array(xs, w):
    return fill(nn.TensorArray(xs.dtype, xs.shape[1:]), xs, w)


def layers(kind, **options):
    def make(shape):
        ms.set_seed(0)
        net = kind(shape[2], shape[2], dtype=ms.float64, **options)
        lengths = ms.Tensor([shape[0] - row for row in range(shape[1])])
        return lambda xs, w: net(xs * w, None, lengths)[0]

    return make


ROLLED = [reads_rows, iterates, reads_through_views, reads_a_reshaped_part, reads_windows, gathers, writes_rows]
ROLLED += [adds_to_columns, writes_through_views, reads_what_it_wrote, reads_windows_of_what_it_wrote, scatters]
ROLLED += [writes_in_a_branch, fills_a_table, fills_ragged_rows, counts_by_operator, repeats_by_operator]
ROLLED += [writes_flat_rows]
UNROLLED = [appends, unrolls_writes, scans, fills_a_fixed_array, fills_a_growing_array]

# By name, a function from the shape of `xs` to the loop.
LOOPS = {loop.__name__: lambda shape, loop=loop: loop for loop in ROLLED + UNROLLED}
LOOPS.update(rnn=layers(nn.RNN), gru=layers(nn.GRU))
LOOPS.update(lstm=layers(nn.LSTM, num_layers=2, bidirectional=True))
