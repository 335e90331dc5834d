"""`python -m benchmarks [NAME…]` prints each benchmark's figures as rows of a Markdown table."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    found = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    for name in sys.argv[1:] or [name for name in found if not name.startswith("_")]:
        for figure in getattr(import_module(f"benchmarks.{name}"), "figures", tuple)():
            print(
                f"| {figure.what} | {figure.measured} | {figure.target} | {'yes' if figure.met else 'no'} |",
                flush=True,
            )
