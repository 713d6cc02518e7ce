"""A Databricks workspace and its SQL warehouses, through the SDK and the SQL connector."""

import logging

# Both libraries log over the screen, as early as their import, and may quote what they sent.
logging.getLogger("databricks").addHandler(logging.NullHandler())
logging.getLogger("databricks").propagate = False
