import pytest


@pytest.fixture(scope="session")
def spark_session(tmp_path_factory):
    """Real Spark, in one small JVM that listens on 127.0.0.1 only."""
    from pyspark.sql import SparkSession

    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("spark")),
    }
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        session = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    yield session
    session.stop()


@pytest.fixture
def spark(spark_session):
    """Emptied after each test, so that one's tables never meet another's."""
    yield spark_session
    for table in spark_session.catalog.listTables():
        sort = "VIEW" if table.isTemporary or table.tableType == "VIEW" else "TABLE"
        spark_session.sql(f"DROP {sort} `{table.name.replace('`', '``')}`")
