"""SDP-META's files and dataflowspec rows: what `import`, the kind and `pipeline` all need."""
