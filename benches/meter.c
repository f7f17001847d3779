#include "meter.h"

#include <time.h>

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

static int bucket_of(uint64_t ns)
{
    int shift = 0;
    while (ns >> shift >= 2 * METER_BUCKETS_PER_DOUBLING)
        shift++;
    return shift * METER_BUCKETS_PER_DOUBLING + (int)(ns >> shift);
}

static double middle_of_bucket_ns(int bucket)
{
    int shift = bucket < METER_BUCKETS_PER_DOUBLING ? 0 : bucket / METER_BUCKETS_PER_DOUBLING - 1;
    return (bucket - shift * METER_BUCKETS_PER_DOUBLING + 0.5) * (UINT64_C(1) << shift);
}

void meter_start(struct meter *meter)
{
    *meter = (struct meter){0};
    meter->started_ns = meter->latest_ns = now_ns();
}

void meter_resume(struct meter *meter)
{
    uint64_t now = now_ns();
    meter->started_ns += now - meter->latest_ns;
    meter->latest_ns = now;
}

void meter_step(struct meter *meter, int operations)
{
    uint64_t now = now_ns();
    meter->buckets[bucket_of(now - meter->latest_ns)]++;
    meter->latest_ns = now;
    meter->operations += operations;
    meter->steps++;
}

double meter_seconds(const struct meter *meter)
{
    return (meter->latest_ns - meter->started_ns) / 1e9;
}

static double percentile_us(const struct meter *meter, double percent)
{
    int bucket = 0;
    uint64_t seen = meter->buckets[0];
    while (seen < meter->steps * percent / 100)
        seen += meter->buckets[++bucket];
    return middle_of_bucket_ns(bucket) / 1e3;
}

struct figures meter_figures(const struct meter *meters, int count)
{
    struct meter all = meters[0];
    for (const struct meter *meter = meters + 1; meter < meters + count; meter++) {
        if (meter->started_ns < all.started_ns)
            all.started_ns = meter->started_ns;
        if (meter->latest_ns > all.latest_ns)
            all.latest_ns = meter->latest_ns;
        all.operations += meter->operations;
        all.steps += meter->steps;
        for (int bucket = 0; bucket < METER_BUCKETS; bucket++)
            all.buckets[bucket] += meter->buckets[bucket];
    }
    double per_second = all.operations / meter_seconds(&all);
    return (struct figures){per_second, percentile_us(&all, 50), percentile_us(&all, 99)};
}
