"""Print the table, for the families named or for all."""

import sys

from benchmarks.libraries import CONTESTS, families

print(families(sys.argv[1:] or CONTESTS))
