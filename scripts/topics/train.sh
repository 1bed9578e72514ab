#!/bin/sh
# Trains the bundled topic model anew, on the vectors of the bundled small model. Further flags go to `fasila train`.
#
#   scripts/topics/train.sh CORPORA FOLDER [--restoring 0]
set -eu
corpora=$1 out=$2
shift 2
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
for split in train dev; do npx tsx "$root/scripts/topics/corpus.ts" "$corpora" $split "$work/$split.jsonl"; done
node "$root/dist/cli/main.js" train --task topics "$work/train.jsonl" --dev "$work/dev.jsonl" --fresh --epochs 5 -o "$out" "$@"
