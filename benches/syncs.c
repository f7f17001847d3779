#include "syncs.h"

#include <err.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "meter.h"

/* The log seals itself after this much quiet, with a sync that belongs to no transaction. */
static const double SEAL_SECONDS = 0.1;

/* To reuse a segment, which takes 2,048 syncs to fill, the log copies what is live in it with a few more. */
static const double SEGMENT_REUSE_SHARE = 0.01;

static uint64_t syncs_at_start;
static struct meter since_start;

static uint64_t log_syncs(void)
{
    FILE *status = popen("carteiro status BENCH --json", "r");
    char line[256];
    uint64_t syncs = 0;
    bool found = false;

    while (status != NULL && fgets(line, sizeof line, status) != NULL)
        found |= sscanf(line, " \"log_syncs\": %" SCNu64, &syncs) == 1;
    if (!found || pclose(status) != 0)
        errx(1, "carteiro status does not give the log's syncs");
    return syncs;
}

void start_counting_syncs(void)
{
    uint64_t earlier;
    syncs_at_start = log_syncs();
    do {
        earlier = syncs_at_start;
        usleep(2 * SEAL_SECONDS * 1e6);
        meter_start(&since_start);
        syncs_at_start = log_syncs();
    } while (syncs_at_start != earlier);
}

double check_syncs(const char *workload, uint64_t transactions, int expected_each)
{
    uint64_t syncs = log_syncs() - syncs_at_start;
    meter_step(&since_start, 0);

    /* A lone client has nobody to share a sync with, so one too few is a promise broken. */
    uint64_t least = transactions * expected_each;
    uint64_t most = least * (1 + SEGMENT_REUSE_SHARE) + meter_seconds(&since_start) / SEAL_SECONDS + 1;
    if (syncs < least || syncs > most)
        errx(1, "%s: %" PRIu64 " transactions took %" PRIu64 " log syncs, not %" PRIu64 " to %" PRIu64,
             workload, transactions, syncs, least, most);
    return (double)syncs / transactions;
}
