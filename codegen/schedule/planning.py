"""From a schedule of kernels to the instructions of a plan."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypeAlias

from sporec.codegen.schedule import loops
from sporec.codegen.schedule.loops import Buffer, Kernel, Schedule, Step
from sporec.codegen.schedule.memory import Block, share_memory
from sporec.runtime import plan as abi
from sporec.runtime.plan import Failure, HostStep, KernelSource, Operand, Plan
from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import TensorType
from sporec.typeinfer.sizes import Atom, Dim


@dataclass
class Launch:
    """What a device's printer makes of a kernel."""

    source: KernelSource
    arguments: Sequence[tuple[Buffer | None, Dim]]  # an element of a buffer, whose address is passed; or a plain size
    tasks: Dim
    scratch_bytes: Dim
    failures: list[Failure]


# A step, and the call of the routine that it belongs to, if any.
Occasion: TypeAlias = "tuple[loops.Launched, loops.Call | None]"


@dataclass
class Work:
    """What a plan was made from."""

    schedule: Schedule
    places: dict[Occasion, int]  # of each LAUNCH in the plan's code


@dataclass
class ScheduledPlan(Plan):
    work: Work | None = None


class _Planner:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.launches: dict[loops.Launched, Launch] = {}
        self.addresses: dict[Buffer, int] = {}
        self.verified_before: set[int] = set()  # addresses that must stay as they are if a check has failed
        self.places: dict[Occasion, int] = {}
        self._call: loops.Call | None = None  # whose steps are being emitted
        self._homes: dict[Schedule, dict[Buffer, Buffer | Block]] = {}
        self._block_registers: dict[Block, int] = {}
        self.written: set[int] = set()  # addresses, by the steps so far
        self.written_before_failure: set[int] = set()
        self._literals: dict[int, int] = {}
        self._kernels: dict[str, int] = {}
        self._computed: ChainMap[tuple[int, int, int], int] = ChainMap()

    def register(self, value: int = 0) -> int:
        self.plan.registers.append(value)
        return len(self.plan.registers) - 1

    def emit(self, *words: int) -> int:
        """Append an instruction, and return the place of its last word."""
        self.plan.code += words
        return len(self.plan.code) - 1

    def event(self, event: Failure | HostStep) -> int:
        self.plan.events.append(event)
        return len(self.plan.events) - 1

    def compute(self, operation: int, a: int, b: int) -> int:
        if (operation, a, b) not in self._computed:
            self._computed[operation, a, b] = self.register()
            self.emit(operation, self._computed[operation, a, b], a, b)
        return self._computed[operation, a, b]

    def size(self, dim: Dim) -> int:
        """The register that holds `dim`."""
        if self._call:
            dim = sizes.substitute(dim, self._call.sizes)
        if isinstance(dim, int):
            if dim not in self._literals:
                self._literals[dim] = self.register(dim)
            return self._literals[dim]
        parts = []
        for monomial, factor in dim.terms:
            factors = [*map(self._atom, monomial), *([] if factor == 1 and monomial else [self.size(factor)])]
            parts.append(reduce(lambda a, b: self.compute(abi.MULTIPLY, a, b), factors))
        return reduce(lambda a, b: self.compute(abi.ADD, a, b), parts)

    def _atom(self, atom: Atom) -> int:
        if atom.kind == "symbol":
            return self.plan.symbols[atom]
        if atom.kind == "sealed":
            return self.size(atom.args[0])
        if atom.kind == "broadcast":
            return self.size(sizes.expand_broadcast(atom))
        operation = {"floordiv": abi.FLOORDIV, "relu": abi.MAXIMUM, "nonzero": abi.NOT_EQUAL}[atom.kind]
        return self.compute(operation, *map(self.size, (*atom.args, 0)[:2]))

    def address(self, buffer: Buffer, offset: Dim = 0) -> int:
        if buffer not in self.addresses:
            assert buffer.data is not None
            self.addresses[buffer] = self.register()
            self.plan.constants[self.addresses[buffer]] = buffer.data
        if offset == 0:
            return self.addresses[buffer]
        moved = self.register()  # never remembered, as a slot moves when it grows
        self.emit(abi.ADD, moved, self.addresses[buffer], self.size(offset * buffer.dtype.itemsize))
        return moved

    @contextmanager
    def _skipped_unless(self, conditions: Sequence[int]) -> Iterator[None]:
        jumps = [self.emit(abi.BRANCH, condition, 0) for condition in conditions]
        self._computed = self._computed.new_child()
        yield
        self._computed = self._computed.parents
        for jump in jumps:
            self.plan.code[jump] = len(self.plan.code)

    def _truth(self, buffer: Buffer | Atom) -> int:
        if isinstance(buffer, Atom):
            return self.plan.symbols[buffer]
        self.emit(abi.LOAD_BOOL, result := self.register(), self.address(buffer))
        return result

    def block(self, steps: list[Step]) -> None:
        for step in steps:
            events = len(self.plan.events)
            for target in loops.writes_of(step):
                self.written.add(self.addresses[target])
                if self.addresses[target] in self.plan.slots:
                    self.emit(abi.ALLOCATE, self.addresses[target], self.size(target.bytes))
                if self.addresses[target] in self.verified_before:
                    self.emit(abi.VERIFY)
            match step:
                case Kernel() | loops.Fill() | loops.Gemm() | loops.Sort() | loops.UserLaunch():
                    self.places[step, self._call] = self._launch(self.launches[step])
                case loops.Copy() if self.address(step.target) != self.address(step.source):
                    self.emit(abi.COPY, *map(self.address, (step.target, step.source)), self.size(step.source.bytes))
                case loops.SizeCheck():
                    self.emit(abi.CHECK, self.size(step.violation), self.event(step.failure))
                case loops.BindSize():
                    self.plan.symbols[step.symbol] = self.register()
                    self.emit(abi.LOAD_WORD, self.plan.symbols[step.symbol], self.address(step.source))
                case loops.Host():
                    operands = tuple(Operand(kind, self.address(buffer)) for kind, buffer in step.operands)
                    results = tuple(Operand(kind, self.address(buffer)) for kind, buffer in step.results)
                    self.emit(abi.HOST, self.event(HostStep(step.function, operands, results)))
                case loops.Branch():
                    with self._skipped_unless([self._truth(step.condition)]):
                        self.block(step.blocks[0])
                        over = self.emit(abi.JUMP, 0)
                    with self._skipped_unless([]):
                        self.block(step.blocks[1])
                    self.plan.code[over] = len(self.plan.code)
                case loops.Loop():
                    self._loop(step)
                case loops.Call():
                    self._routine_call(step)
            if len(self.plan.events) > events:
                self.written_before_failure = set(self.written)

    def place_buffers(self, schedule: Schedule, external: dict[Buffer, int]) -> None:
        """Give each buffer of the schedule the register of its address. `external` has those of its caller."""
        if schedule not in self._homes:
            self._homes[schedule] = share_memory(schedule, set(external))
        self.addresses.update(external)
        for buffer, home in self._homes[schedule].items():
            self.addresses[buffer] = self._register_of(home) if isinstance(home, Block) else external[home]

    def _register_of(self, block: Block) -> int:
        if block not in self._block_registers:
            register = self._block_registers[block] = self.register()
            if block.bytes is None:
                self.plan.slots.append(register)
                self.register()  # its capacity
            else:
                self.plan.workspace[register] = block.bytes
        return self._block_registers[block]

    def _routine_call(self, call: loops.Call) -> None:
        routine, given = call.routine, map(self.address, (*call.sources, *call.results))
        self.place_buffers(routine, dict(zip((*routine.inputs, *routine.outputs), given, strict=True)))
        self._call = call
        self.block(routine.steps)
        self._call = None

    def _loop(self, loop: loops.Loop) -> None:
        index = self.plan.symbols[loop.index] = self.register()
        count = None if loop.count is None else self.size(sizes.relu(loop.count))
        self.emit(abi.ADD, index, self.size(0), self.size(0))
        top = len(self.plan.code)
        conditions = [] if loop.condition is None else [self._truth(loop.condition)]
        if count is not None:
            conditions.append(self.compute(abi.NOT_EQUAL, index, count))
        with self._skipped_unless(conditions):
            self.block(loop.blocks[0])
            self.emit(abi.ADD, index, index, self.size(1), abi.JUMP, top)

    def _launch(self, launch: Launch) -> int:
        """Returns the place of the instruction."""
        if launch.source.key not in self._kernels:
            register = self._kernels[launch.source.key] = self.register()
            name = f"{launch.source.name}_{len(self.plan.kernels)}"
            text = launch.source.source.replace(f"def {launch.source.name}(", f"def {name}(", 1)
            self.plan.kernels[register] = replace(launch.source, name=name, source=text, checks=len(launch.failures))
        arguments = [self.address(buffer, dim) if buffer else self.size(dim) for buffer, dim in launch.arguments]
        head = self._kernels[launch.source.key], self.size(launch.tasks), self.size(launch.scratch_bytes)
        place = len(self.plan.code)
        self.emit(abi.LAUNCH, *head, len(self.plan.events), len(arguments), *arguments)
        self.plan.events += launch.failures
        self.plan.most_arguments = max(self.plan.most_arguments, len(arguments))
        return place


def make_plan(
    schedule: Schedule,
    symbols: Sequence[Atom],
    output_types: Sequence[TensorType],
    print_steps: Callable[[list[loops.Launched]], list[Launch]],
    checks_late: bool,
) -> Plan:
    """`symbols` are the sizes that the caller passes. It allocates every output whose shape they settle."""
    plan = ScheduledPlan([0] * abi.FIRST_FREE)
    planner = _Planner(plan)
    late = [at for at, kind in enumerate(output_types) if not sizes.symbols_in(*kind.shape) <= set(symbols)]
    planner.addresses.update((buffer, planner.register()) for buffer in schedule.inputs)
    planner.verified_before.update(planner.addresses.values() if checks_late else ())
    plan.symbols.update((symbol, planner.register()) for symbol in symbols)
    planner.addresses.update(
        (buffer, planner.register()) for at, buffer in enumerate(schedule.outputs) if at not in late
    )

    planner.place_buffers(schedule, dict(planner.addresses))
    steps = (step for own in (schedule, *schedule.routines) for step in loops.walk_steps(own.steps))
    launched = [step for step in steps if isinstance(step, loops.Launched)]
    planner.launches.update(zip(launched, print_steps(launched), strict=True))
    planner.block(schedule.steps)
    plan.prepared = {planner.addresses[buffer]: recipe for buffer, recipe in schedule.kept.items()}
    at_risk = planner.written_before_failure
    plan.written_before_failure = [at for at, x in enumerate(schedule.inputs) if planner.addresses[x] in at_risk]
    plan.work = Work(schedule, planner.places)
    plan.late_outputs = {at: Operand(output_types[at], planner.address(schedule.outputs[at])) for at in late}
    return plan
