"""Runs one job after another. Each comes on standard input as a frame of its own, before its batches."""

import os
import sys
import traceback

from batches import prefetched, read_frames
from loop import report
from main import run

if __name__ == "__main__":
    frames = prefetched(read_frames(sys.stdin.buffer))
    try:
        for header, _ in frames:
            if "job" in header:
                run(header["job"], frames)
                report(finished=True)
    except BaseException as error:
        print(error if isinstance(error, SystemExit) else traceback.format_exc(), file=sys.stderr, flush=True)
        # The thread that reads batches is still waiting for one, and would hold up an ordinary exit.
        os._exit(1)
