"""Comments and column names that quoting can get wrong."""

AWKWARD = [
    "Depot's bay",
    "''",
    'The "gold" tier',
    "Orders; refunds",
    "D:\\new\\",
    "${env:HOME} ${system:user.name} $HOME $1 $$ $",
    "\\${env:HOME}",
    "100%(x)s \\% \\_",
    "two\nlines\r\n\tand a tab",
    "\\u0041 \\101 \\n",
    "-- not a comment /* nor this */",
    "\0\x1a\x1b[31m\x7f\x85\u2028\u202e\ufeff",
    "é 日本語 😀",
    " ",
]
COLUMNS = ["net mass", "a.b", "select", "None", "back`tick", "it's", "BinID", "a\\b", "$x"]
