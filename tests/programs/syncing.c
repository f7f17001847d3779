/* The program hosts the queue manager, and stands between it and the disk by defining pwrite64. */
#include "mqi.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/syscall.h>

static atomic_int holding, failing, held, returned;

/* Only a synchronous write makes the log durable, so a log written otherwise would never be held. */
ssize_t pwrite64(int descriptor, const void *data, size_t bytes, off64_t offset) {
    if (fcntl(descriptor, F_GETFL) & O_DSYNC) {
        for (; holding; sleep_ms(1)) held = 1;
        if (failing) return errno = EIO, -1;
    }
    return syscall(SYS_pwrite64, descriptor, data, bytes, offset);
}

static void host(void) {
    kill_queue_manager();
    start_with(MQCNO_FASTPATH_BINDING);
}

static MQLONG binding;
static void (*durable_call)(void);

static void call_with_the_disk_held(void) {
    start_with(binding);
    holding = 1;
    OK(durable_call());
    returned = 1;
}

static void expect_to_wait(void (*call)(void), int depth_after) {
    durable_call = call, held = returned = 0;
    pthread_t thread = in_thread(call_with_the_disk_held);
    EVENTUALLY(held && depth() == depth_after);
    sleep_ms(200);
    CHECK(!returned);
    FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_BROWSE_FIRST));
    holding = 0;
    join(thread);
}

static void put_alone(void) { put(MQPMO_NO_SYNCPOINT, "x"); }
static void put_and_commit(void) { put(MQPMO_SYNCPOINT, "x"), commit(); }
static void put_and_disconnect(void) { put(MQPMO_SYNCPOINT, "x"), disconnect(); }

static void get_alone(void) { get(MQGMO_NO_SYNCPOINT); }
static void get_and_commit(void) { get(MQGMO_SYNCPOINT), commit(); }
static void get_and_disconnect(void) { get(MQGMO_SYNCPOINT), disconnect(); }

CASE(nobody_hears_of_persistent_work_until_it_is_on_disk) {
    void (*calls[])(void) = {put_alone, get_alone, put_and_commit, get_and_commit, put_and_disconnect, get_and_disconnect};
    host();
    for (binding = MQCNO_STANDARD_BINDING; binding <= MQCNO_FASTPATH_BINDING; binding++)
        for (int i = 0; i < COUNT(calls); i++) expect_to_wait(calls[i], i % 2 == 0);
}

CASE(a_failed_write_stops_the_queue_manager_and_spares_its_host) {
    host();
    OK(put(0, "safe"));
    failing = 1;
    FAILS(MQRC_CONNECTION_BROKEN, put_and_commit());
    failing = 0;
    start_with(MQCNO_FASTPATH_BINDING);
    GETS(0, "safe");
    SHELL("grep -q 'Input/output error' data/qmgrs/QM1/errors/AMQERR01.LOG");
}
