"""Takes Dataflow's REST calls, and runs nothing: a test says what becomes of each job."""

import json
from datetime import UTC, datetime

from loopback import refusal


def moment():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class DataflowStandIn:
    def __init__(self):
        self.jobs, self.errors = {}, []
        self.refuses = None  # a status for every call
        self.when_asked = lambda job_id: None

    def start(self, name, **fields):
        job_id = f"job-{len(self.jobs) + 1}"
        self.jobs[job_id] = fields | {"id": job_id, "name": name, "createTime": moment()}
        self.become(job_id, "RUNNING")
        return job_id

    def become(self, job_id, state):
        self.jobs[job_id] |= {"currentState": f"JOB_STATE_{state}", "currentStateTime": moment()}

    def answer(self, method, path, query, headers, body):
        if self.refuses:
            return refusal(self.refuses, "The caller lacks a permission")
        start, _, rest = path.partition("/jobs")
        assert start == "/v1b3/projects/my-project/locations/europe-west1"
        if method == "POST":
            return 200, self.jobs[self.start(**json.loads(body))], {}
        if not rest:
            return 200, {"jobs": list(reversed(self.jobs.values()))}, {}
        if rest.endswith("/messages"):
            return 200, {"jobMessages": [{"messageText": text} for text in self.errors]}, {}
        self.when_asked(rest[1:])
        return (200, self.jobs[rest[1:]], {}) if rest[1:] in self.jobs else refusal(404)
