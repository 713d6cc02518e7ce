"""Runs SQL on Sail, in Sail's own environment: a JSON list of statements in, their rows out."""

import json
import sys
from pathlib import Path

from pysail.spark import SparkConnectServer
from pyspark.sql import SparkSession

server = SparkConnectServer("127.0.0.1", 0)
server.start()
spark = SparkSession.builder.remote("sc://{}:{}".format(*server.listening_address)).getOrCreate()
try:
    spark.sql(f"CREATE DATABASE lake LOCATION '{Path('lake').absolute()}'").collect()
    spark.sql("USE DATABASE lake").collect()
    results = []
    for statement in json.load(sys.stdin):
        print(statement, file=sys.stderr)
        results.append([row.asDict() for row in spark.sql(statement).collect()])
    json.dump(results, sys.stdout, default=str)
finally:
    spark.stop()
    server.stop()
