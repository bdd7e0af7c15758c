"""What lies on disk or in a bucket: inputs, archives, output rows and the ledger."""
