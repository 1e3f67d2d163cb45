import sys

sys.exit(42 if "S" in sys.stdin.read() else 43)
