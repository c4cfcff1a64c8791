"""Which buffers share memory.

Two buffers conflict if one is written while the other is still needed. The two ends of a copy that do not conflict
become one buffer, which is how results, loop state and updates come to be written in place. What remains is packed.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from sporec.codegen.schedule.loops import (
    Branch,
    Buffer,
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


@dataclass(eq=False)
class Block:
    """Memory for buffers that do not conflict. `bytes` is None if it is sized while the plan runs."""

    bytes: int | None
    buffers: set[Buffer] = field(default_factory=set)


class _Conflicts:
    def __init__(self, written: set[Buffer]) -> None:
        self.written = written  # the others, such as weights, never share memory
        self.of: dict[Buffer, set[Buffer]] = defaultdict(set)

    def block(self, steps: list[Step], live: set[Buffer]) -> set[Buffer]:
        """Record the conflicts in `steps`, given what is needed after them. Returns what is needed before."""
        for step in reversed(steps):
            reads = self.written.intersection(reads_of(step))
            if isinstance(step, Branch):
                live = set().union(*(self.block(arm, live) for arm in step.blocks))
            elif isinstance(step, Loop):
                live = live | reads | self.block(step.blocks[0], live | reads)
                self.block(step.blocks[0], live)
            for target in writes_of(step):
                if isinstance(step, Kernel | Sort):
                    in_place = step.in_place if isinstance(step, Kernel) else set()
                    others = live.union(writes_of(step), (b for b in reads if (target, b) not in in_place))
                else:  # a copy may share memory with its source
                    others = live | reads if isinstance(step, Gemm | Host | UserLaunch) else live - reads
                for other in others - {target}:
                    self.of[target].add(other)
                    self.of[other].add(target)
            partly = {s.target for s in step.stages if not s.whole} if isinstance(step, Kernel) else set()
            live = live.difference(writes_of(step)) | reads | self.written.intersection(partly)
        return live


def share_memory(schedule: Schedule, external: set[Buffer]) -> dict[Buffer, Buffer | Block]:
    """For each buffer that is written: the external buffer, or the block of workspace, in which it lies."""
    written = list(dict.fromkeys(buffer for step in walk_steps(schedule.steps) for buffer in writes_of(step)))
    kept = set(schedule.kept)
    written = [buffer for buffer in written if buffer not in kept]
    conflicts = _Conflicts(set(written))
    conflicts.block(schedule.steps, conflicts.written.intersection([*schedule.inputs, *schedule.outputs]))

    families = {buffer: {buffer} for buffer in written}
    for step in walk_steps(schedule.steps):
        if isinstance(step, Copy) and step.source in families and step.target in families:
            small, large = sorted((families[step.source], families[step.target]), key=len)
            apart = any(not conflicts.of[member].isdisjoint(large) for member in small)
            if not apart and (external.isdisjoint(small) or external.isdisjoint(large)):
                large |= small
                families.update(dict.fromkeys(small, large))

    homes: dict[Buffer, Buffer | Block] = {buffer: Block(likely(buffer.bytes)) for buffer in schedule.kept}
    blocks: list[Block] = []
    # The largest go first, or a small buffer that lives long would take a large block away from others.
    for buffer in sorted(written, key=lambda buffer: -likely(buffer.bytes)):
        if buffer not in homes:
            family = families[buffer]
            home = next(iter(external & family), None) or _block_for(family, conflicts, blocks)
            homes.update(dict.fromkeys(family, home))
    return homes


def _block_for(family: set[Buffer], conflicts: _Conflicts, blocks: list[Block]) -> Block:
    size = max((member.bytes for member in family if isinstance(member.bytes, int)), default=None)
    rivals = set().union(*(conflicts.of[member] for member in family))
    free = [block for block in blocks if (block.bytes is None) == (size is None) and rivals.isdisjoint(block.buffers)]
    if not free:
        free = [Block(size)]
        blocks += free
    block = min(free, key=lambda block: abs((block.bytes or 0) - (size or 0)))
    block.bytes = None if size is None else max(size, block.bytes or 0)
    block.buffers |= family
    return block
