"""Which buffers share memory.

Two buffers conflict if one is written while the other is still needed. The two ends of a copy that do not conflict
become one buffer, which is how results, loop state and updates come to be written in place. What remains is packed.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from sporec.codegen.schedule.loops import (
    Branch,
    Buffer,
    Call,
    Copy,
    Gemm,
    Host,
    Kernel,
    Loop,
    Schedule,
    Sort,
    Step,
    UserLaunch,
    reads_of,
    walk_steps,
    writes_of,
)
from sporec.typeinfer.sizes import likely

# A set of buffers, with a bit for each. A training step keeps thousands alive at once, and they all conflict.
Bits = int


@dataclass(eq=False)
class Block:
    """Memory for buffers that do not conflict. `bytes` is None if it is sized while the plan runs."""

    bytes: int | None


@dataclass(eq=False)
class _Sharing:
    """Buffers that lie in the same memory."""

    buffers: list[Buffer]
    bits: Bits
    rivals: Bits  # what is needed while one of them is written
    external: Buffer | None  # the one of them that the caller provides

    def conflicts_with(self, other: _Sharing) -> bool:
        return bool(self.rivals & other.bits or self.bits & other.rivals)

    def take_in(self, other: _Sharing) -> None:
        self.buffers += other.buffers
        self.bits |= other.bits
        self.rivals |= other.rivals
        self.external = self.external or other.external


class _Conflicts:
    def __init__(self, written: list[Buffer]) -> None:
        self._numbers = {buffer: at for at, buffer in enumerate(written)}  # others, such as weights, never share memory
        self._rivals = dict.fromkeys(written, 0)

    def bits(self, buffers: Iterable[object]) -> Bits:
        found = 0
        for buffer in buffers:
            if buffer in self._numbers:
                found |= 1 << self._numbers[buffer]
        return found

    def alone(self, buffer: Buffer, is_external: bool) -> _Sharing:
        return _Sharing([buffer], self.bits([buffer]), self._rivals[buffer], buffer if is_external else None)

    def block(self, steps: list[Step], live: Bits) -> Bits:
        """Record the conflicts in `steps`, given what is needed after them. Returns what is needed before."""
        for step in reversed(steps):
            reads, writes = self.bits(reads_of(step)), self.bits(writes_of(step))
            if isinstance(step, Branch):
                live = self.block(step.blocks[0], live) | self.block(step.blocks[1], live)
            elif isinstance(step, Loop):
                live = live | reads | self.block(step.blocks[0], live | reads)
                self.block(step.blocks[0], live)
            for target in writes_of(step):
                if isinstance(step, Kernel | Sort | Call):
                    in_place = step.in_place if isinstance(step, Kernel) else set()
                    others = live | writes | reads & ~self.bits([old for new, old in in_place if new is target])
                else:  # a copy may share memory with its source
                    others = live | reads if isinstance(step, Gemm | Host | UserLaunch) else live & ~reads
                if target in self._rivals:
                    self._rivals[target] |= others & ~self.bits([target])
            partly = [stage.target for stage in step.stages if not stage.whole] if isinstance(step, Kernel) else []
            live = live & ~writes | reads | self.bits(partly)
        return live


def share_memory(schedule: Schedule, external: set[Buffer]) -> dict[Buffer, Buffer | Block]:
    """For each buffer that is written: the external buffer, or the block of workspace, in which it lies."""
    steps = list(walk_steps(schedule.steps))
    written = list(dict.fromkeys(buffer for step in steps for buffer in writes_of(step)))
    written = [buffer for buffer in written if buffer not in schedule.kept]
    conflicts = _Conflicts(written)
    conflicts.block(schedule.steps, conflicts.bits([*schedule.inputs, *schedule.outputs]))

    families = {buffer: conflicts.alone(buffer, buffer in external) for buffer in written}
    for step in steps:
        if isinstance(step, Copy) and step.source in families and step.target in families:
            small, large = sorted((families[step.source], families[step.target]), key=lambda each: len(each.buffers))
            if small is not large and not small.conflicts_with(large) and not (small.external and large.external):
                large.take_in(small)
                families.update(dict.fromkeys(small.buffers, large))

    homes: dict[Buffer, Buffer | Block] = {buffer: Block(likely(buffer.bytes)) for buffer in schedule.kept}
    blocks: dict[Block, _Sharing] = {}
    # The largest go first, or a small buffer that lives long would take a large block away from others.
    for buffer in sorted(written, key=lambda buffer: -likely(buffer.bytes)):
        if buffer not in homes:
            family = families[buffer]
            homes.update(dict.fromkeys(family.buffers, family.external or _block_for(family, blocks)))
    return homes


def _block_for(family: _Sharing, blocks: dict[Block, _Sharing]) -> Block:
    size = max((member.bytes for member in family.buffers if isinstance(member.bytes, int)), default=None)
    alike = (block for block in blocks if (block.bytes is None) == (size is None))
    free = [block for block in alike if not blocks[block].conflicts_with(family)] or [Block(size)]
    block = min(free, key=lambda block: abs((block.bytes or 0) - (size or 0)))
    block.bytes = None if size is None else max(size, block.bytes or 0)
    blocks.setdefault(block, _Sharing([], 0, 0, None)).take_in(family)
    return block
