"""Reads one JSON string a line, and writes for each the reason why SQLGlot cannot parse it, or null."""

import json
import logging
import sys

import sqlglot
from sqlglot import exp

logging.disable(logging.WARNING)

for line in sys.stdin:
    try:
        (tree,) = sqlglot.parse(json.loads(line), read=sys.argv[1])
        # SQLGlot takes a statement that it cannot parse for an opaque command.
        if not isinstance(tree, (exp.Query, exp.Values)):
            raise ValueError("It is not a query.")
        print("null")
    except Exception as error:
        print(json.dumps(str(error)[:300]))
