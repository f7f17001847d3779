/* Measures each chosen workload on each broker in turn, round after round, and prints the medians. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "depth.h"
#include "disk.h"
#include "message.h"
#include "workloads.h"

static const struct driver *const drivers[] = {&mqi_driver, &mqi_fastpath_driver};

enum { DRIVER_COUNT = sizeof drivers / sizeof drivers[0], MAX_ROUNDS = 99, W1 = 0 };

/* A line of the report. The disk's has no workload. */
struct row {
    const struct workload *workload;
    const struct driver *driver;
    double per_second[MAX_ROUNDS], p50_us[MAX_ROUNDS], p99_us[MAX_ROUNDS], syncs_each[MAX_ROUNDS];
};

static struct row rows[1 + WORKLOAD_COUNT * DRIVER_COUNT];
static int row_count;
static bool depth_chosen;
static int rounds = 5;
static double seconds = 1;
static int depth = 1000000;

static void usage(int status)
{
    fprintf(status == 0 ? stdout : stderr,
            "Usage: make bench ARGS='[--rounds N] [--seconds S] [--depth N] [WORKLOAD...]'\n"
            "  --rounds   how often to measure each workload (1 to %d, default 5)\n"
            "  --seconds  how long each measurement lasts (default 1)\n"
            "  --depth    how many messages lie on D's deep queue (default 1000000)\n"
            "  WORKLOAD   W1, W2, W3 (or W3put, W3get), W4, W5, W6 or X (or X2, X1, X0); by default, all these\n"
            "             D, which times gets from a deep queue, runs only if named\n",
            MAX_ROUNDS);
    exit(status);
}

static void read_options(int argc, char **argv)
{
    const struct option options[] = {
        {"rounds", required_argument, NULL, 'r'},
        {"seconds", required_argument, NULL, 's'},
        {"depth", required_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };

    for (int option; (option = getopt_long(argc, argv, "r:s:d:h", options, NULL)) != -1;) {
        if (option == 'r')
            rounds = atoi(optarg);
        else if (option == 's')
            seconds = atof(optarg);
        else if (option == 'd')
            depth = atoi(optarg);
        else
            usage(option == 'h' ? 0 : 2);
    }
    if (rounds < 1 || rounds > MAX_ROUNDS || !(seconds > 0) || depth < 1)
        usage(2);
}

static void choose_rows(char **names, int name_count)
{
    bool chosen[WORKLOAD_COUNT] = {false};
    for (int n = 0; n < name_count; n++) {
        bool known = strcasecmp(names[n], "D") == 0;
        depth_chosen |= known;
        for (int w = 0; w < WORKLOAD_COUNT; w++)
            if (strncasecmp(workloads[w].name, names[n], strlen(names[n])) == 0)
                known = chosen[w] = true;
        if (!known)
            usage(2);
    }

    /* The disk's row comes first, so that each round measures it just before W1. */
    if (name_count == 0 || chosen[W1])
        rows[row_count++] = (struct row){NULL};
    for (int w = 0; w < WORKLOAD_COUNT; w++)
        for (int d = 0; d < DRIVER_COUNT; d++)
            if ((name_count == 0 || chosen[w]) && can_run(&workloads[w], drivers[d]))
                rows[row_count++] = (struct row){&workloads[w], drivers[d]};
}

static void measure_round(int round)
{
    fprintf(stderr, "Round %d of %d\n", round + 1, rounds);
    for (struct row *row = rows; row < rows + row_count; row++) {
        struct figures figures =
            row->workload ? measure(row->workload, row->driver, seconds) : measure_disk(seconds);
        row->per_second[round] = figures.per_second;
        row->p50_us[round] = figures.p50_us;
        row->p99_us[round] = figures.p99_us;
        row->syncs_each[round] = figures.syncs_each;
    }
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

struct summary {
    double lowest, median, highest;
};

static struct summary over_rounds(const double *values)
{
    double sorted[MAX_ROUNDS];
    memcpy(sorted, values, rounds * sizeof *sorted);
    qsort(sorted, rounds, sizeof *sorted, ascending);
    double median = (sorted[(rounds - 1) / 2] + sorted[rounds / 2]) / 2;
    return (struct summary){sorted[0], median, sorted[rounds - 1]};
}

static void print_table(void)
{
    printf("\n%d-byte messages; medians of %d rounds of %g s\n\n", MESSAGE_BYTES, rounds, seconds);
    printf("%-42s %-9s %10s %9s %9s %9s %9s\n", "Workload", "Broker", "Per second", "p50 us", "p99 us",
           "Slowest", "Fastest");
    for (const struct row *row = rows; row < rows + row_count; row++) {
        struct summary rate = over_rounds(row->per_second);
        if (row->workload)
            printf("%-6s %-35s %-9s", row->workload->name, row->workload->description, row->driver->name);
        else
            printf("%-6s %-45s", "disk", "4 KiB O_DIRECT | O_DSYNC write");
        printf(" %10.0f %9.1f %9.1f %9.0f %9.0f\n", rate.median, over_rounds(row->p50_us).median,
               over_rounds(row->p99_us).median, rate.lowest, rate.highest);
    }
}

/* The disk's speed drifts, so each W1 is compared with the disk's figure of the same round. */
static void print_share_of_disk(void)
{
    for (const struct row *row = rows; row < rows + row_count; row++) {
        if (row->workload != &workloads[W1])
            continue;
        double percent[MAX_ROUNDS];
        for (int round = 0; round < rounds; round++)
            percent[round] = 100 * row->per_second[round] / rows[0].per_second[round];
        struct summary share = over_rounds(percent);
        printf("\nW1 on %s: %.0f%% of the disk's own sync rate (rounds from %.0f%% to %.0f%%)\n",
               row->driver->name, share.median, share.lowest, share.highest);
    }
}

static void print_syncs(void)
{
    const char *heading = "\nLog syncs for each transaction\n";
    for (const struct row *row = rows; row < rows + row_count; row++) {
        if (!row->workload || row->workload->pattern != XA_BRANCH)
            continue;
        struct summary syncs = over_rounds(row->syncs_each);
        printf("%s%-6s %.3f (rounds from %.3f to %.3f)\n", heading, row->workload->name, syncs.median,
               syncs.lowest, syncs.highest);
        heading = "";
    }
}

int main(int argc, char **argv)
{
    read_options(argc, argv);
    choose_rows(argv + optind, argc - optind);
    for (int row = 0; row < row_count; row++)
        if (rows[row].workload && rows[row].workload->durable && rows[row].workload->messages_per_commit > 0)
            require_real_disk();
    if (row_count > 0) {
        seed_messages();
        for (int round = 0; round < rounds; round++)
            measure_round(round);
        print_table();
        print_share_of_disk();
        print_syncs();
    }
    if (depth_chosen)
        report_depth(depth, rounds, seconds);
    return 0;
}
