#include "workloads.h"

#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "message.h"
#include "syncs.h"

const struct workload workloads[WORKLOAD_COUNT] = {
    {"W1", "durable put, 1 client", PUT, true, 1, 1},
    {"W2", "durable put, 16 clients", PUT, true, 16, 1},
    {"W3put", "100 durable puts a commit", PUT, true, 1, 100},
    {"W3get", "100 durable gets a commit", DRAIN, true, 1, 100},
    {"W4", "durable request/reply, 8 + 8", REQUEST_REPLY, true, 8, 1},
    {"W5", "non-persistent put then get", PUT_THEN_GET, false, 1, 1},
    {"W6", "non-persistent request/reply, 1 + 1", REQUEST_REPLY, false, 1, 1},
    {"X2", "XA put, two phases", XA_BRANCH, true, 1, 1, TWO_PHASE},
    {"X1", "XA put, one phase", XA_BRANCH, true, 1, 1, ONE_PHASE},
    {"X0", "XA read-only branch", XA_BRANCH, true, 1, 0, READ_ONLY},
};

enum { MAX_CLIENTS = 16, DRAIN_BATCH = 100, REPLY_WAIT_MS = 30000, RESPONDER_WAIT_MS = 100 };

/* One measurement, in memory that its processes share. */
struct run {
    const struct workload *workload;
    const struct driver *driver;
    double seconds;
    pthread_barrier_t connected;
    atomic_int finished_requesters;
    struct meter clients[MAX_CLIENTS];
    struct meter drainer;
};

typedef void role(struct run *run, int client);

static void send_message(struct run *run, int client, uint64_t sequence)
{
    struct message message;
    compose(&message, client, sequence);
    run->driver->put(REQUESTS, &message, sizeof message);
}

static void expect_message(struct run *run, int queue, int wait_ms, int client, uint64_t sequence)
{
    struct message message;
    verify(&message, run->driver->get(queue, &message, sizeof message, wait_ms), client, sequence);
}

static void produce(struct run *run, int client)
{
    struct meter *meter = &run->clients[client];
    int batch = run->workload->messages_per_commit;

    meter_start(meter);
    do {
        for (int i = 0; i < batch; i++)
            send_message(run, client, meter->operations + i);
        run->driver->commit();
        meter_step(meter, batch);
    } while (meter_seconds(meter) < run->seconds);
}

static void transact(struct run *run, int client)
{
    struct meter *meter = &run->clients[client];
    struct message message;

    open_switch();
    meter_start(meter);
    do {
        begin_branch();
        if (run->workload->protocol != READ_ONLY)
            send_message(run, client, meter->operations);
        else if (run->driver->get(REQUESTS, &message, sizeof message, 0) >= 0)
            errx(1, "a message arrived that was never sent");
        commit_branch(run->workload->protocol);
        meter_step(meter, 1);
    } while (meter_seconds(meter) < run->seconds);
    close_switch();
}

/* Takes what the producers committed: all of it, nothing more, and each one's in order. */
static void drain(struct run *run, int client)
{
    uint64_t next[MAX_CLIENTS] = {0}, remaining = 0;
    struct message message;

    for (int producer = 0; producer < run->workload->clients; producer++)
        remaining += run->clients[producer].operations;

    meter_start(&run->drainer);
    while (remaining > 0) {
        int batch = remaining < DRAIN_BATCH ? remaining : DRAIN_BATCH;
        for (int i = 0; i < batch; i++) {
            long length = run->driver->get(REQUESTS, &message, sizeof message, 0);
            if (length < 0)
                errx(1, "a committed message is missing");
            int sender = message.sender % MAX_CLIENTS;
            verify(&message, length, sender, next[sender]++);
        }
        run->driver->commit();
        meter_step(&run->drainer, batch);
        remaining -= batch;
    }
    if (run->driver->get(REQUESTS, &message, sizeof message, 0) >= 0)
        errx(1, "more messages arrived than were sent");
}

static void put_then_get(struct run *run, int client)
{
    struct meter *meter = &run->clients[client];

    meter_start(meter);
    do {
        send_message(run, client, meter->operations);
        expect_message(run, REQUESTS, 0, client, meter->operations);
        meter_step(meter, 1);
    } while (meter_seconds(meter) < run->seconds);
}

static void request(struct run *run, int client)
{
    struct meter *meter = &run->clients[client];

    meter_start(meter);
    do {
        send_message(run, client, meter->operations);
        run->driver->commit();
        expect_message(run, FIRST_REPLY_QUEUE + client, REPLY_WAIT_MS, client, meter->operations);
        run->driver->commit();
        meter_step(meter, 1);
    } while (meter_seconds(meter) < run->seconds);
    run->finished_requesters++;
}

/* Echoes each request to its sender, who checks the sequence. */
static void respond(struct run *run)
{
    struct message message;

    while (run->finished_requesters < run->workload->clients) {
        long length = run->driver->get(REQUESTS, &message, sizeof message, RESPONDER_WAIT_MS);
        if (length < 0)
            continue;
        int sender = message.sender % run->workload->clients;
        verify(&message, length, sender, message.sequence);
        run->driver->put(FIRST_REPLY_QUEUE + sender, &message, sizeof message);
        run->driver->commit();
    }
}

static void request_or_respond(struct run *run, int client)
{
    if (client < run->workload->clients)
        request(run, client);
    else
        respond(run);
}

/* Plays the role in `count` processes, which start together once all have connected. */
static void play(struct run *run, role *role, int count)
{
    pthread_barrierattr_t shared;
    pthread_barrierattr_init(&shared);
    pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(&run->connected, &shared, count);

    fflush(stdout);
    for (int client = 0; client < count; client++) {
        pid_t pid = fork();
        if (pid < 0)
            err(1, "cannot start a client");
        if (pid == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL); /* When one fails, the others would wait for ever. */
            run->driver->connect(run->workload->durable);
            pthread_barrier_wait(&run->connected);
            role(run, client);
            run->driver->disconnect();
            exit(0);
        }
    }
    for (int status; count > 0; count--)
        if (wait(&status) < 0 || status != 0)
            errx(1, "a client failed in %s on %s", run->workload->name, run->driver->name);
    pthread_barrier_destroy(&run->connected);
}

bool can_run(const struct workload *workload, const struct driver *driver)
{
    if (workload->pattern == XA_BRANCH)
        return driver == &mqi_driver;
    return !driver->embedded || workload->pattern == PUT_THEN_GET;
}

struct figures measure(const struct workload *workload, const struct driver *driver, double seconds)
{
    struct run *run = mmap(NULL, sizeof *run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (run == MAP_FAILED)
        err(1, "cannot map memory for the clients");
    run->workload = workload;
    run->driver = driver;
    run->seconds = seconds;

    double syncs_each = 0;
    switch (workload->pattern) {
    case PUT:
    case DRAIN:
        play(run, produce, workload->clients);
        play(run, drain, 1);
        break;
    case PUT_THEN_GET:
        play(run, put_then_get, workload->clients);
        break;
    case REQUEST_REPLY:
        play(run, request_or_respond, 2 * workload->clients);
        break;
    case XA_BRANCH:
        start_counting_syncs();
        play(run, transact, 1);
        syncs_each = check_syncs(workload->name, run->clients[0].operations, workload->protocol);
        if (workload->protocol != READ_ONLY)
            play(run, drain, 1);
        break;
    }
    struct figures figures = workload->pattern == DRAIN ? meter_figures(&run->drainer, 1)
                                                        : meter_figures(run->clients, workload->clients);
    figures.syncs_each = syncs_each;
    munmap(run, sizeof *run);
    return figures;
}
