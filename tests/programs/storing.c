/* The log and the spill file: space, and damage. */
#include "mqi.h"

#define HOME "data/qmgrs/QM1"

CASE(space_is_reclaimed_around_old_messages) {
    enum { BYTES = 256 << 10, ROUNDS = 12, PER_ROUND = 200 };
    MQSC("DEFINE QLOCAL(BUSY)");
    start();
    MQHOBJ old = queue;
    OK(open_queue("BUSY", EVERY_ACCESS));
    MQHOBJ busy = queue;
    for (int round = 0; round < ROUNDS; round++) {
        queue = old;
        OK(put_pattern(MQPER_PERSISTENT, 0, round, 100000));
        OK(get_pattern(MQGMO_SYNCPOINT, 0, 100000));
        OK(back_out());
        queue = busy;
        for (int i = 0; i < PER_ROUND; i++) {
            OK(put_pattern(MQPER_PERSISTENT, MQPMO_SYNCPOINT, i, BYTES));
            if (i > 0) OK(get_pattern(MQGMO_SYNCPOINT, i - 1, BYTES));
            if (i % 10 == 0) OK(commit());
        }
        OK(get_pattern(MQGMO_SYNCPOINT, PER_ROUND - 1, BYTES));
        OK(commit());
        /* 600 MiB pass through in all. */
        EVENTUALLY(number_from("du -sm " HOME " 2>/dev/null") < 200);
    }
    crash_and_reconnect();
    for (int round = 0; round < ROUNDS; round++) {
        OK(get_pattern(0, round, 100000));
        EQUAL(got.BackoutCount, round == 0 ? ROUNDS : 0);
    }
    OK(open_queue("BUSY", MQOO_INQUIRE));
    EQUAL(depth(), 0);
}

static MQLONG varied_size(int i) { return i % 500 == 0 ? 3 * MIB : i * 7919L % 80000; }

CASE(more_non_persistent_data_than_the_cache_holds_comes_back) {
    char peak_kib[99];
    SHELL("sed -i 's/MessageCacheMiB=.*/MessageCacheMiB=1/' " HOME "/qm.ini");
    restart_and_reconnect();
    /* About 180 MiB. */
    for (int i = 0; i < 4000; i++) OK(put_pattern(MQPER_NOT_PERSISTENT, 0, i, varied_size(i)));
    for (int i = 0; i < 1000; i++) OK(get_pattern(MQGMO_SYNCPOINT, i, varied_size(i)));
    OK(back_out());
    for (int i = 0; i < 4000; i++) OK(get_pattern(0, i, varied_size(i)));
    IS_EMPTY();
    sprintf(peak_kib, "awk '/VmHWM/ { print $2 }' /proc/%d/status", queue_manager_pid());
    long peak = number_from(peak_kib);
    if (peak <= 0 || peak > 120 << 10) FAIL("the queue manager grew to %ld KiB", peak);
}

/* Flips a bit of the one place in the log that holds `marker`, and leaves the file's name in `damaged`. */
static void flip_a_bit_in(const char *marker) {
    char line[300];
    sprintf(line,
            "grep -Hboa '%s' " HOME "/log/*.log | { IFS=: read -r file offset _ && basename $file >damaged && "
            "printf '\\%o' | dd of=$file bs=1 seek=$offset conv=notrunc status=none; }",
            marker, marker[0] ^ 1);
    SHELL(line);
}

CASE(a_flipped_bit_in_a_body_is_named_and_never_served) {
    start();
    OK(put(0, "before"));
    OK(put(0, "the body to be damaged"));
    OK(put_as(MD_WITH_ID(CorrelId, "AFTER"), 0, "after"));
    SHELL("endmqm -i QM1");
    flip_a_bit_in("the body to be damaged");
    SHELL("strmqm QM1");
    start();
    GETS(0, "before");
    FAILS(MQRC_OBJECT_DAMAGED, get(MQGMO_BROWSE_FIRST));
    FAILS(MQRC_OBJECT_DAMAGED, get(0));
    GOT("");
    EVENTUALLY(system("grep -Ff damaged " HOME "/errors/AMQERR01.LOG | grep -q offset") == 0);
    GETS(MQGMO_BROWSE_NEXT, "after");
    OK(get_as(MD_WITH_ID(CorrelId, "AFTER"), 0));
}

CASE(a_flipped_bit_in_a_record_is_named_and_stops_the_start) {
    MQSC("DEFINE QLOCAL(LAST) DESCR('the record to be damaged')");
    SHELL("endmqm -i QM1");
    flip_a_bit_in("the record to be damaged");
    SHELL("! strmqm QM1 2>refusal && grep -Ff damaged refusal | grep -q offset");
    FAILS(MQRC_Q_MGR_NOT_AVAILABLE, connect_to("QM1"));
}
