"""An audit as text."""

from .analysis import Audit, Fault, listing


def describe(audit: Audit) -> str:
    kernel = audit.kernel
    lines = [f"{'FAIL' if audit.faults else 'ok  '} {kernel.target} {kernel.name}"]
    if Fault.UNREADABLE not in audit.faults:
        lines += [
            f"work      {listing(audit.work)}: {audit.found} {kernel.family.unit}, "
            f"{kernel.counted} counted",
            f"beside    {listing(audit.beside)}",
            f"operands  {audit.distinct} distinct",
            f"chain     {audit.chain} deep; uncounted in it: {listing(audit.in_chain)}",
        ]
    lines += [f"FAULT     {fault}: {detail}" for fault, detail in audit.faults.items()]
    return "\n     ".join(lines)
