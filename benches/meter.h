/* Counts operations and records how long each step took. */
#ifndef METER_H
#define METER_H

#include <stdint.h>

/* Latencies keep their six leading bits, so a percentile is within 2% of the true one. */
enum { METER_BUCKETS_PER_DOUBLING = 32, METER_BUCKETS = 64 * METER_BUCKETS_PER_DOUBLING };

/* Aligned, so that clients never share a cache line. */
struct meter {
    _Alignas(64) uint64_t started_ns;
    uint64_t latest_ns;
    uint64_t operations;
    uint64_t steps;
    uint32_t buckets[METER_BUCKETS];
};

struct figures {
    double per_second, p50_us, p99_us;
    double syncs_each; /* Only where the log's syncs are counted. */
};

void meter_start(struct meter *meter);

/* Begins the next step now, leaving out the time since the last one ended. */
void meter_resume(struct meter *meter);

/* Ends a step that began when the previous one ended. */
void meter_step(struct meter *meter, int operations);

double meter_seconds(const struct meter *meter);

/* The joint figures of meters that ran at the same time. */
struct figures meter_figures(const struct meter *meters, int count);

#endif
