"""dbt's schema files, projects and manifests. Their Jinja is data, and is never run."""
