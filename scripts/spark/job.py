"""Segments JSON Lines or Parquet on Apache Spark, with one fasila process for each partition.

spark-submit job.py jsonl|parquet INPUT OUTPUT fasila segment [FLAGS]
"""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, cast

from pyspark.sql import SparkSession

SENTENCES = "array<struct<text: string, start: bigint, end: bigint, score: double>>"


def over_jsonl(spark: SparkSession, source: str, target: str, command: list[str]) -> None:
    # RDD.pipe would run the command without the executor's environment: its PATH, HOME and spark.executorEnv.
    def segment(lines: Iterable[str]) -> Iterator[str]:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

        def send() -> None:
            with cast(IO[bytes], process.stdin) as requests:
                requests.writelines(f"{line}\n".encode() for line in lines)

        with ThreadPoolExecutor(1) as writer, process:
            sent = writer.submit(send)
            yield from (answer.decode().rstrip("\n") for answer in cast(IO[bytes], process.stdout))
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        sent.result()

    spark.sparkContext.textFile(source).mapPartitions(segment).saveAsTextFile(target)


def over_parquet(spark: SparkSession, source: str, target: str, command: list[str]) -> None:
    """Only the `text` column goes through JSON, so the others keep their types. A null text has no sentences."""
    import pyarrow
    from pyspark.sql.functions import from_json, lit

    def segment(batches: Iterable[Any]) -> Iterator[Any]:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        requests, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)

        def send(texts: list[str | None]) -> None:
            requests.writelines(f"{json.dumps({'text': text or ''})}\n".encode() for text in texts)
            requests.flush()

        def receive() -> str:
            line = answers.readline()
            if not line:
                raise subprocess.CalledProcessError(process.wait(), command)
            return json.dumps(json.loads(line)["sentences"])

        # Pipes hold little, so a batch is written by one thread while another reads its answers.
        with ThreadPoolExecutor(1) as writer, process:
            for batch in batches:
                writer.submit(send, batch["text"].to_pylist())
                found = pyarrow.array([receive() for _ in range(len(batch))], pyarrow.string())
                yield batch.set_column(batch.schema.get_field_index("sentences"), "sentences", found)

    rows = spark.read.parquet(source).withColumn("sentences", lit(""))
    rows.mapInArrow(segment, rows.schema).withColumn("sentences", from_json("sentences", SENTENCES)).write.parquet(
        target
    )


if __name__ == "__main__":
    kind, source, target, *command = sys.argv[1:]
    run = {"jsonl": over_jsonl, "parquet": over_parquet}[kind]
    # A Spark task has one core.
    flags = ["--from", "jsonl", "--to", "jsonl", "--threads", "1"]
    run(SparkSession.builder.appName("fasila").getOrCreate(), source, target, command + flags)
