/* The workloads that docs/performance.md describes. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include "branch.h"
#include "driver.h"
#include "meter.h"

enum pattern {
    PUT,           /* Clients fill a queue. It is drained and checked afterwards, off the clock. */
    DRAIN,         /* One client drains a queue that was filled beforehand, off the clock. */
    PUT_THEN_GET,  /* One client takes back each message that it puts. */
    REQUEST_REPLY, /* Each client waits for its reply from one of as many responders. */
    XA_BRANCH,     /* As PUT, but through the XA switch. A read-only branch gets from the empty queue. */
};

struct workload {
    const char *name;
    const char *description;
    enum pattern pattern;
    bool durable;
    int clients;
    int messages_per_commit;
    enum protocol protocol; /* Only for XA_BRANCH. */
};

enum { WORKLOAD_COUNT = 10 };
extern const struct workload workloads[WORKLOAD_COUNT];

bool can_run(const struct workload *workload, const struct driver *driver);

/* Runs it once, in new processes, and leaves the queues empty. Exits if any message goes astray. */
struct figures measure(const struct workload *workload, const struct driver *driver, double seconds);

#endif
