#include "depth.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

#include <cmqc.h>

#include "meter.h"

enum { GROUP_SIZE = 5, IN_ORDER = MQGMO_LOGICAL_ORDER };

/* How a group is got back. Each timed step is `gets_per_step` gets. */
static const struct way {
    const char *description;
    MQLONG options, match;
    int gets_per_step;
} ways[] = {
    {"complete group", IN_ORDER | MQGMO_ALL_MSGS_AVAILABLE, MQMO_NONE, GROUP_SIZE},
    {"next in logical order", IN_ORDER, MQMO_NONE, 1},
    {"by MsgId", MQGMO_NONE, MQMO_MATCH_MSG_ID, 1},
    {"by CorrelId", MQGMO_NONE, MQMO_MATCH_CORREL_ID, 1},
    {"by GroupId", MQGMO_NONE, MQMO_MATCH_GROUP_ID, 1},
};

static struct queue {
    const char *name;
    int depth;
    MQHOBJ handle;
} queues[] = {{"SHALLOW", 100}, {"DEEP"}};

enum { WAY_COUNT = sizeof ways / sizeof ways[0], DEPTH_COUNT = sizeof queues / sizeof queues[0] };

static MQHCONN connection;
static MQLONG comp_code, reason;
static uint64_t groups_put;

static void check(const char *call)
{
    if (comp_code != MQCC_OK)
        errx(1, "%s ended with reason code %d in D", call, reason);
}

/* Consecutive numbers land far apart in an index, which is the hard case for the processor's cache. */
static void scatter(MQBYTE24 identifier, uint64_t number)
{
    uint64_t scattered = __builtin_bswap64((number + 1) * UINT64_C(0x9E3779B97F4A7C15));
    memcpy(identifier, &scattered, sizeof scattered);
}

/* Items are numbered through all the groups, and each has its number for a body. */
static MQMD descriptor_of(uint64_t item)
{
    MQMD descriptor = {MQMD_DEFAULT};
    descriptor.Version = MQMD_VERSION_2;
    descriptor.Persistence = MQPER_NOT_PERSISTENT;
    descriptor.MsgSeqNumber = item % GROUP_SIZE + 1;
    descriptor.MsgFlags = descriptor.MsgSeqNumber == GROUP_SIZE ? MQMF_LAST_MSG_IN_GROUP : MQMF_MSG_IN_GROUP;
    scatter(descriptor.MsgId, item);
    scatter(descriptor.CorrelId, item);
    scatter(descriptor.GroupId, item / GROUP_SIZE);
    return descriptor;
}

/* Puts the first `count` items of a new group, and returns the number of the first. */
static uint64_t put_group(const struct queue *queue, int count)
{
    uint64_t first = groups_put++ * GROUP_SIZE;
    for (uint64_t item = first; item < first + count; item++) {
        MQMD descriptor = descriptor_of(item);
        MQPMO options = {MQPMO_DEFAULT};
        MQPUT(connection, queue->handle, &descriptor, &options, sizeof item, &item, &comp_code, &reason);
        check("MQPUT");
    }
    return first;
}

static void get(const struct queue *queue, uint64_t item, MQLONG get_options, MQLONG match)
{
    MQMD descriptor = descriptor_of(item);
    MQGMO options = {MQGMO_DEFAULT};
    uint64_t body;
    MQLONG length;
    options.Version = MQGMO_VERSION_2;
    options.Options = get_options;
    options.MatchOptions = match;
    MQGET(connection, queue->handle, &descriptor, &options, sizeof body, &body, &length, &comp_code, &reason);
    check("MQGET");
    if (length != sizeof body || body != item)
        errx(1, "a get from %s returned the wrong message", queue->name);
}

static void time_group(const struct queue *queue, const struct way *way, struct meter *meter)
{
    uint64_t item = put_group(queue, GROUP_SIZE), end = item + GROUP_SIZE;
    /* Logical order alone would begin with one of the backlog's groups. */
    if (way->options == IN_ORDER)
        get(queue, item++, IN_ORDER, MQMO_MATCH_GROUP_ID);
    meter_resume(meter);
    while (item < end) {
        for (int i = 0; i < way->gets_per_step; i++)
            get(queue, item++, way->options, way->match);
        meter_step(meter, 1);
    }
}

static void open_and_fill(struct queue *queue)
{
    MQOD descriptor = {MQOD_DEFAULT};
    strcpy(descriptor.ObjectName, queue->name);
    MQOPEN(connection, &descriptor, MQOO_INPUT_SHARED | MQOO_OUTPUT, &queue->handle, &comp_code, &reason);
    check("MQOPEN");
    for (int depth = 0; depth < queue->depth; depth += GROUP_SIZE - 1)
        put_group(queue, GROUP_SIZE - 1);
}

static void time_way(const struct way *way, struct meter *meters, double seconds)
{
    struct meter clock;
    for (meter_start(&clock); meter_seconds(&clock) < seconds; meter_step(&clock, 1))
        for (int q = 0; q < DEPTH_COUNT; q++)
            time_group(&queues[q], way, &meters[q]);
}

void report_depth(int depth, int rounds, double seconds)
{
    static struct meter meters[WAY_COUNT][DEPTH_COUNT];
    queues[1].depth = depth;
    MQCONN((MQCHAR48){"BENCH"}, &connection, &comp_code, &reason);
    check("MQCONN");
    for (int q = 0; q < DEPTH_COUNT; q++)
        open_and_fill(&queues[q]);
    for (int round = 0; round < rounds; round++)
        for (int w = 0; w < WAY_COUNT; w++)
            time_way(&ways[w], meters[w], seconds / WAY_COUNT);
    MQDISC(&connection, &comp_code, &reason);
    check("MQDISC");

    printf("\n%-30s %9d %9d %9s\n", "Get, p50 us at depth", queues[0].depth, queues[1].depth, "Ratio");
    for (int w = 0; w < WAY_COUNT; w++) {
        double shallow = meter_figures(&meters[w][0], 1).p50_us, deep = meter_figures(&meters[w][1], 1).p50_us;
        printf("%-6s %-23s %9.1f %9.1f %9.2f\n", "D", ways[w].description, shallow, deep, deep / shallow);
    }
}
