"""Spark makes and runs the starter script's functions. It has no masks, and no account groups."""

from lakevet.core.sql.script import split_script
from lakevet.core.suggest.masks.starter import name_for, starter_script

VALUES = {
    "varchar(40)": "'ana@example.org'",
    "date": "DATE'1990-01-02'",
    "bigint": "7L",
    "decimal(10,2)": "1.25",
    "array<string>": "array('a')",
    "struct<street:string,zip:int>": "named_struct('street', 'a', 'zip', 1)",
}


def test_the_functions_hide_values_from_all_but_the_group(spark):
    names = {name_for("spark_catalog", type_): type_ for type_ in VALUES}
    script = "\n".join(starter_script(names, set()))
    for is_member in (False, True):
        stand_in = script.replace("is_account_group_member('pii_readers')", str(is_member))
        for _, statement in split_script(stand_in):
            spark.sql(statement)
        for name, type_ in names.items():
            value = VALUES[type_]
            [(shown, real)] = spark.sql(f"SELECT {name}({value}), {value}").collect()
            assert shown == (real if is_member else "***" if "char" in type_ else None)
            spark.sql(f"DROP FUNCTION {name}")
    spark.sql("DROP SCHEMA masks CASCADE")
