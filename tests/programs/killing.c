/* Producers, consumers and the queue manager are killed at random. A consumer answers each message
 * with a receipt in the same unit of work, so the receipts show exactly what was consumed. */
#include "mqi.h"

#include <stdatomic.h>

enum { WORKERS = 6, BATCH = 3, MAX_UNITS = 1 << 20, RUN_MS = 15000 };
enum Fate { NEVER_COMMITTED, IN_DOUBT, ACKNOWLEDGED };

/* What the workers were told. It outlives them. */
static struct {
    atomic_int units;
    atomic_char fate[MAX_UNITS], consumed[MAX_UNITS * BATCH];
    char receipts[MAX_UNITS * BATCH];
} *ledger;

static MQLONG binding;
static MQHOBJ work, receipts;

static MQLONG size_of(int id) { return id % 97 == 0 ? 300000 : id * 7919L % 9000; }

/* False if the queue manager has gone, which is the only failure allowed. */
#define SURVIVES(call) ((call), rc == MQRC_NONE || (rc != MQRC_CONNECTION_BROKEN && (FAIL("%s gave %d", #call, rc), 0)))

static int reconnect(void) {
    connect_with(binding);
    /* One connect gives up on a queue manager that dies again and again. */
    if (rc == MQRC_Q_MGR_NOT_AVAILABLE || !SURVIVES((void)0)) return 0;
    if (!SURVIVES(open_queue("RECEIPTS", EVERY_ACCESS))) return 0;
    receipts = queue;
    if (!SURVIVES(open_queue("Q", EVERY_ACCESS))) return 0;
    work = queue;
    return 1;
}

static void put_numbered(int id, MQLONG bytes, MQLONG options) {
    MQMD md = default_md;
    char *data = patterned(id, bytes);
    memcpy(md.CorrelId, &id, sizeof id);
    put_bytes(&md, options, data, bytes);
    free(data);
}

static int id_got(void) {
    int id;
    memcpy(&id, got.CorrelId, sizeof id);
    CHECK(id >= 0 && id < ledger->units * BATCH);
    return id;
}

static int produce(void) {
    int unit = ledger->units++;
    CHECK(unit < MAX_UNITS);
    for (int id = unit * BATCH; id < (unit + 1) * BATCH; id++)
        if (!SURVIVES(put_numbered(id, size_of(id), MQPMO_SYNCPOINT))) return 0;
    if (unit % 10 == 0) return SURVIVES(back_out());
    ledger->fate[unit] = IN_DOUBT;
    if (!SURVIVES(commit())) return 0;
    ledger->fate[unit] = ACKNOWLEDGED;
    /* Keeps the backlog, and so the time that a restart takes, small. */
    sleep_ms(2);
    return 1;
}

static int consume_with(MQLONG wait) {
    static char buffer[300000];
    queue = work;
    get_bytes(default_md, MQGMO_SYNCPOINT | wait, buffer, sizeof buffer);
    if (rc == MQRC_NO_MSG_AVAILABLE || !SURVIVES((void)0)) return 0;
    int id = id_got();
    char *expected = patterned(id, size_of(id));
    CHECK(length == size_of(id) && memcmp(buffer, expected, length) == 0);
    free(expected);
    if (ledger->consumed[id]) FAIL("message %d came again after its removal was acknowledged", id);
    queue = receipts;
    if (!SURVIVES(put_numbered(id, 0, MQPMO_SYNCPOINT))) return 0;
    if (rand() % 10 == 0) return SURVIVES(back_out());
    if (!SURVIVES(commit())) return 0;
    ledger->consumed[id] = 1;
    return 1;
}

static void producer(void) {
    for (;; disconnect())
        if (reconnect())
            while (produce()) {}
}

static void consumer(void) {
    for (;; disconnect())
        if (reconnect())
            while (consume_with(MQGMO_WAIT)) {}
}

static void kill_worker(pid_t worker) {
    kill(worker, SIGKILL);
    EQUAL(status_of(worker), SIGKILL);
}

static void wreak_havoc(void) {
    pid_t workers[WORKERS];
    int crashes = 0;
    for (int i = 0; i < WORKERS; i++) workers[i] = in_child(i % 2 ? consumer : producer);
    /* A slow machine gets longer, so that the run always proves something. */
    for (long end = now_ms() + RUN_MS; now_ms() < end || crashes < 5 || ledger->units < 500;) {
        sleep_ms(rand() % 150);
        int victim = rand() % WORKERS;
        pid_t server = rand() % 4 == 0 ? queue_manager_pid() : -1;
        crashes += server > 0;
        if (server > 0 && binding == MQCNO_STANDARD_BINDING) {
            kill(server, SIGKILL);
            continue;
        }
        for (int i = 0; i < WORKERS; i++)
            if (workers[i] == server) victim = i;
        kill_worker(workers[victim]);
        workers[victim] = in_child(victim % 2 ? consumer : producer);
    }
    for (int i = 0; i < WORKERS; i++) kill_worker(workers[i]);
}

static void audit(void) {
    EVENTUALLY(reconnect());
    EVENTUALLY(inquire(MQIA_OPEN_INPUT_COUNT) == 1);
    while (consume_with(MQGMO_NO_WAIT)) {}
    EQUAL(rc, MQRC_NO_MSG_AVAILABLE);
    queue = receipts;
    for (int left = depth(); left > 0; left--) {
        OK(get(MQGMO_BROWSE_NEXT));
        ledger->receipts[id_got()]++;
    }
    for (int id = 0; id < ledger->units * BATCH; id++) {
        int fate = ledger->fate[id / BATCH], count = ledger->receipts[id];
        int expected = fate == IN_DOUBT ? ledger->receipts[id - id % BATCH] > 0 : fate == ACKNOWLEDGED;
        if (count != expected) FAIL("message %d, of fate %d, was consumed %d times", id, fate, count);
    }
}

static void kill_at_random(MQLONG chosen) {
    binding = chosen;
    ledger = shared_memory(sizeof *ledger);
    srand(getpid());
    MQSC("ALTER QLOCAL(Q) MAXDEPTH(999999999)\nDEFINE QLOCAL(RECEIPTS) LIKE(Q)");
    kill_queue_manager();
    wreak_havoc();
    audit();
}

CASE(nothing_acknowledged_is_lost_or_repeated) { kill_at_random(MQCNO_STANDARD_BINDING); }
CASE(nothing_acknowledged_is_lost_or_repeated_on_the_fastpath) { kill_at_random(MQCNO_FASTPATH_BINDING); }
