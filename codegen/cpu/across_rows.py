"""Which way a kernel is printed whose vectors lie across its rows."""

from __future__ import annotations

from sporec.codegen.cpu.interleaving import print_interleaved
from sporec.codegen.cpu.lookups import print_shared_lookups
from sporec.codegen.cpu.printer import Printer
from sporec.codegen.cpu.transposes import print_transpose
from sporec.typeinfer.sizes import Dim


def print_across_rows(printer: Printer) -> Dim:
    """Write the kernel, and return its number of tasks."""
    return (
        print_transpose(printer) or print_shared_lookups(printer) or print_interleaved(printer) or printer.across_rows()
    )
