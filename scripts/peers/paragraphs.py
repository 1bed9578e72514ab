"""Finds paragraphs with SaT, for `fasila topics --method sat`. Its one argument is the model.

Each line of input is a text as a JSON string. Each line of output is the offsets at which its paragraphs end.
"""

import itertools
import json
import sys

from segment import load_sat

if __name__ == "__main__":
    model = load_sat(sys.argv[1])
    for line in sys.stdin.buffer:
        paragraphs = model.split(json.loads(line), do_paragraph_segmentation=True)
        print(list(itertools.accumulate(len("".join(sentences)) for sentences in paragraphs)), flush=True)
