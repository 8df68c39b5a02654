"""One module for each way to train, with a function `run(job_as_json, line)`."""
