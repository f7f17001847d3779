/* Run with the data folder on a small file system of its own. */
#include "mqi.h"

static int first, next;

static MQLONG size_of(int id) { return 1 + id * 7919L % 40000; }

/* Returns how many messages went in. */
static int fill(MQLONG persistence, MQLONG options) {
    int before = next;
    for (;; next++) {
        put_pattern(persistence, options, next, size_of(next));
        if (cc != MQCC_OK) break;
    }
    CHECK(cc == MQCC_FAILED && rc == MQRC_RESOURCE_PROBLEM);
    return next - before;
}

static void drain(MQLONG options) {
    for (; first < next; first++) OK(get_pattern(options, first, size_of(first)));
}

static void set_up(void) {
    MQSC("DEFINE QLOCAL(Q) MAXDEPTH(999999)");
    start();
}

CASE(a_full_disk_refuses_puts_loses_nothing_and_can_be_drained) {
    set_up();
    for (int round = 0; round < 3; round++) {
        CHECK(fill(MQPER_PERSISTENT, MQPMO_NO_SYNCPOINT) > 300);
        /* Somebody else takes the last bytes. */
        SHELL("! cat /dev/zero >>data/filler 2>/dev/null");
        if (round == 1) restart_and_reconnect();
        else crash_and_reconnect();
        EQUAL(depth(), next - first);
        drain(MQGMO_NO_SYNCPOINT);
        IS_EMPTY();
    }
    SHELL("grep -q 2102 data/qmgrs/QM1/errors/AMQERR01.LOG");
}

CASE(a_unit_of_work_that_fills_the_disk_can_end_either_way) {
    set_up();
    CHECK(fill(MQPER_PERSISTENT, MQPMO_SYNCPOINT) > 300);
    OK(back_out());
    next = 0;
    CHECK(fill(MQPER_PERSISTENT, MQPMO_SYNCPOINT) > 300);
    OK(commit());
    /* Each backout writes to the log and frees nothing. */
    for (int round = 0; round < 30; round++) {
        drain(MQGMO_SYNCPOINT);
        OK(back_out());
        first = 0;
    }
    crash_and_reconnect();
    drain(MQGMO_SYNCPOINT);
    OK(commit());
    crash_and_reconnect();
    IS_EMPTY();
}

CASE(non_persistent_messages_that_fill_the_disk_can_be_drained) {
    SHELL("sed -i 's/MessageCacheMiB=.*/MessageCacheMiB=1/' data/qmgrs/QM1/qm.ini");
    set_up();
    CHECK(fill(MQPER_NOT_PERSISTENT, 0) > 300);
    drain(0);
    IS_EMPTY();
    for (; next < first + 600; next++) EVENTUALLY((put_pattern(MQPER_NOT_PERSISTENT, 0, next, size_of(next)), cc == MQCC_OK));
    drain(0);
}
