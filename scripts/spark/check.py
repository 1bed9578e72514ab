# /// script
# requires-python = ">=3.11"
# dependencies = ["pandas", "pyarrow", "pyspark>=4"]
# ///
"""Runs job.py on a local Spark cluster of two executors, and compares it with one fasila process.

uv run scripts/spark/check.py RECORDS.jsonl
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import pyarrow
from pyarrow import parquet

HERE = Path(__file__).resolve().parent
FASILA = ["node", str(HERE / "../../dist/cli/main.js"), "segment", "--model", "small", "--offsets", "codepoints"]
PARTS = 4
# Runs the rest of the command only where it sees a variable that the executors alone are given.
ON_EXECUTOR = ["sh", "-c", 'test "$ROLE" = executor && exec "$@"', "sh"]


def submit(kind: str, folder: Path) -> Path:
    programs, target = Path(sys.executable).parent, folder / f"{kind}-out"
    environment = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "SPARK_LOCAL_IP": "127.0.0.1"}
    cluster = ["--master", "local-cluster[2,1,1024]", "--conf", "spark.scheduler.minRegisteredResourcesRatio=1"]
    settings = ["--conf", "spark.ui.enabled=false", "--conf", "spark.sql.execution.arrow.maxRecordsPerBatch=300"]
    settings += ["--conf", "spark.executorEnv.ROLE=executor"]
    job = [str(HERE / "job.py"), kind, str(folder / kind), str(target), *ON_EXECUTOR, *FASILA]
    run = subprocess.run(["spark-submit", *cluster, *settings, *job], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    executors = set(re.findall(r"Finished task .*\(executor (\d+)\)", run.stdout + run.stderr))
    assert len(executors) == 2, f"tasks ran on the executors {executors}"
    return target


def main() -> None:
    lines = Path(sys.argv[1]).read_bytes().splitlines(keepends=True)
    alone = subprocess.run([*FASILA, "--from", "jsonl", "--to", "jsonl"], input=b"".join(lines), stdout=subprocess.PIPE)
    alone.check_returncode()
    rows = [
        {
            "row": row,
            "price": Decimal(row) / 8,
            "raw": bytes([row % 256]),
            **{key: record[key] for key in ("text", "sentences")},
        }
        for row, record in enumerate(map(json.loads, alone.stdout.splitlines()))
    ]
    rows.append({"row": len(rows), "price": None, "raw": None, "text": None, "sentences": []})
    table = pyarrow.Table.from_pylist(rows).drop_columns("sentences")
    size = len(rows) // PARTS + 1

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for kind in ("jsonl", "parquet"):
            (folder / kind).mkdir()
        for part in range(PARTS):
            (folder / "jsonl" / f"{part}.jsonl").write_bytes(b"".join(lines[part * size : (part + 1) * size]))
            parquet.write_table(table.slice(part * size, size), folder / "parquet" / f"{part}.parquet")

        # Spark keeps the order within a partition, but not that of the files.
        written = b"".join(part.read_bytes() for part in submit("jsonl", folder).glob("part-*"))
        assert sorted(written.splitlines()) == sorted(alone.stdout.splitlines())
        print(f"JSON Lines: {len(rows) - 1} records, each byte for byte as from one process")
        assert parquet.read_table(submit("parquet", folder)).sort_by("row").to_pylist() == rows
        print(f"Parquet: {len(rows)} rows, with the sentences of one process and their other columns unchanged")


if __name__ == "__main__":
    main()
