import sys
from pathlib import Path

sys.exit(42 if sys.stdin.read().split()[:1] == Path(sys.argv[2]).read_text().split()[:1] else 43)
