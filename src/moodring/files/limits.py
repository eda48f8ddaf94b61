"""The sizes that reading works in, and those past which it refuses."""

MIB = 2**20

BLOCK_BYTES = MIB
BATCH_ROWS = 32_768
LIVE_SECONDS = 0.02  # for which a live pipe's lines are gathered into one batch
# A pipe can be read only once, so a reader's first pass over one sees no more than this.
PIPE_LOOKAHEAD_BYTES = 64 * MIB

RECORD_BYTES = 16 * MIB
NESTING = 100
ARCHIVE_DEPTH = 2
JSON_KEYS = 2_000
JSON_ARRAYS = 200
# Real exports shrink 5 to 30 times. Small ones may shrink any amount, since they can do no harm.
EXPANSION = 500
EXPANSION_FREE_BYTES = 64 * MIB
SHEET_CELLS = 10_000_000
SHEET_CELLS_PER_VALUE = 20

RECORD_TOO_LONG = f"it is longer than the limit of {RECORD_BYTES // MIB} MiB"
TOO_DEEP = f"it is nested deeper than the limit of {NESTING} levels"
