/* What a monitor's configuration, its programs and its operator see of XA. */
#include "peer.h"

CASE(the_switch_has_ibms_name_flags_and_layout) {
    CHECK(strcmp(rm.table, "MQSeries_XA_RMI") == 0);
    EQUAL(long_at(rm.table + RMNAMESZ, 0), TMNOMIGRATE | (rm.dynamic ? TMREGISTER : 0));
    EQUAL(long_at(rm.table + RMNAMESZ, 1), 0);
    void *(*mq_start)(void) = dlsym(rm.library, "MQStart");
    CHECK(mq_start && mq_start() == dlsym(rm.library, "MQRMIXASwitch"));
}

CASE(both_forms_of_open_string_are_accepted) {
    static const struct {
        const char *info;
        int answer;
    } strings[] = {
        {"QM1", XA_OK}, {"", XA_OK}, {"   ", XA_OK}, {"QM1   ", XA_OK}, {"QMNAME=QM1", XA_OK},
        {"tpm=lixa,qmname=QM1", XA_OK}, {"TPM=CICS,AXLIB=casaxlib,QMNAME=QM1", XA_OK}, {"QmName=QM1,UID=me,PWD=x", XA_OK},
        {"qm1", XAER_RMERR}, {"QMNAME=NOSUCH", XAER_RMERR},
        {"TPM=CICS", XAER_INVAL}, {"QMNAME=QM1,COLOUR=RED", XAER_INVAL}, {"QMNAME=QM1,TPM", XAER_INVAL},
        {"QM 1", XAER_INVAL},
    };
    for (int i = 0; i < COUNT(strings); i++) {
        int answer = xa(OPEN, strings[i].info, TMNOFLAGS);
        if (answer != strings[i].answer) FAIL("'%s' gave %d", strings[i].info, answer);
        if (answer != XAER_INVAL) EQUAL(in_doubt(), answer == XA_OK ? 0 : XAER_RMFAIL);
        XA(xa(CLOSE, strings[i].info, TMNOFLAGS));
    }
    char longest[MAXINFOSIZE + 1];
    sprintf(longest, "%-255s", "QMNAME=QM1");
    XA(xa(OPEN, longest, TMNOFLAGS));
    EQUAL(xa(OPEN, strcat(longest, " "), TMNOFLAGS), XAER_INVAL);
}

static void use_the_other_queue_manager(void) { OK(connect_to("QM2")); }

CASE(open_and_connect_share_a_connection_in_either_order) {
    EXITS(0, "crtmqm QM2");
    for (int connects_first = 0; connects_first < 2; connects_first++) {
        if (connects_first) start();
        XA(xa_open(0, TMNOFLAGS));
        if (!connects_first) start();
        WARNS(MQRC_ALREADY_CONNECTED, connect_to("QM1"));
        MQHCONN kept = hconn;
        FAILS(MQRC_ANOTHER_Q_MGR_CONNECTED, connect_to("QM2"));
        hconn = kept;
        EQUAL(xa(OPEN, "QM2", TMNOFLAGS), XAER_RMERR);
        join(in_thread(use_the_other_queue_manager));
        make_idle(1);
        XA(xa_commit(1, TMONEPHASE));
        XA(xa_close(0, TMNOFLAGS));
        GETS(MQGMO_SYNCPOINT, "out");
        OK(commit());
        OK(disconnect());
    }
    use_the_other_queue_manager();
}

static void expect_no_local_units(void) {
    FAILS(MQRC_ENVIRONMENT_ERROR, MQBEGIN(hconn, NULL, &cc, &rc));
    FAILS(MQRC_ENVIRONMENT_ERROR, commit());
    FAILS(MQRC_ENVIRONMENT_ERROR, back_out());
}

static void expect_no_transaction(void) {
    expect_no_local_units();
    FAILS(MQRC_SYNCPOINT_NOT_AVAILABLE, put(MQPMO_SYNCPOINT, "refused"));
    OK(put(0, "outside"));
    FAILS(MQRC_SYNCPOINT_NOT_AVAILABLE, get(MQGMO_SYNCPOINT));
    YIELDS("outside ");
}

CASE(only_the_monitor_begins_and_ends_units_of_work) {
    begin();
    expect_no_transaction();
    work(1, 0);
    expect_no_local_units();
    OK(put(0, "kept"));
    XA(xa_end(1, TMSUSPEND));
    YIELDS("kept ");
    expect_no_transaction();
    XA(enter(1, TMRESUME));
    OK(put(0, "kept"));
    XA(xa_end(1, TMSUCCESS));
    XA(xa_rollback(1, TMNOFLAGS));
    YIELDS("in kept ");
    expect_no_transaction();
}

CASE(a_local_unit_keeps_the_thread_out_of_branches_until_it_ends) {
    start();
    OK(put(MQPMO_SYNCPOINT, "local"));
    XA(xa_open(0, TMNOFLAGS));
    EQUAL(xa_start(1, TMNOFLAGS), XAER_OUTSIDE);
    OK(commit());
    YIELDS("local ");
    XA(xa_start(1, TMNOFLAGS));
}

CASE(handle_zero_is_the_monitors_connection) {
    hconn = MQHC_DEF_HCONN;
    FAILS(MQRC_HCONN_ERROR, open_queue("Q", EVERY_ACCESS));
    XA(xa_open(0, TMNOFLAGS));
    OK(open_queue("Q", EVERY_ACCESS));
    work(1, 0);
    OK(disconnect());
    XA(xa_end(1, TMSUCCESS));
    XA(xa_commit(1, TMONEPHASE));
    hconn = MQHC_DEF_HCONN;
    OK(open_queue("Q", EVERY_ACCESS));
    EQUAL(inquire(MQIA_OPEN_INPUT_COUNT), 1);
    YIELDS("out ");
    XA(xa_close(0, TMNOFLAGS));
    FAILS(MQRC_HCONN_ERROR, get(0));
}

CASE(under_cics_messages_say_so) {
    void (*initialize)(void *) = dlsym(rm.library, "AMQCICSINIT");
    for (int under_cics = 0; under_cics < 2; under_cics++) {
        if (under_cics) initialize(NULL);
        begin();
        make_idle(1);
        XA(xa_commit(1, TMONEPHASE));
        GETS(0, "out");
        EQUAL(got.PutApplType, under_cics ? MQAT_CICS : MQAT_UNIX);
        OK(disconnect());
        XA(xa_close(0, TMNOFLAGS));
    }
}

CASE(both_widths_serve_one_process) {
    Switch own = rm, other = load_switch(rm.narrow ? "wide-static" : "narrow-static");
    begin();
    make_prepared(1);
    /* Even when the other width's names come first in the process. */
    CHECK(dlopen(rm.narrow ? "libmqmxa.so" : "libmqmxa64.so", RTLD_NOW | RTLD_GLOBAL));
    rm = other, rmid = 7;
    the_switch_has_ibms_name_flags_and_layout();
    XA(xa_open(0, TMNOFLAGS));
    EQUAL(in_doubt(), 1);
    XA(xa_commit(listed[0], TMNOFLAGS));
    YIELDS("out ");
    XA(xa_close(0, TMNOFLAGS));
    EQUAL(in_doubt(), XAER_PROTO);
    rm = own, rmid = 0;
    make_idle(2);
    XA(xa_commit(2, TMONEPHASE));
    YIELDS("out ");
}

#define SHOWS(line) SHELL("grep -qxE '" line "' command.out || { cat command.out >&2; false; }")
#define LISTS(states, line)                                                                         \
    do {                                                                                            \
        EXITS(0, line " | sed -n 's/^AMQ7056I: Transaction number 0,[0-9]* is //p' | xargs");       \
        SHOWS(states);                                                                              \
        EXITS(0, line);                                                                             \
    } while (0)

CASE(dspmqtrn_lists_what_each_flag_asks_for) {
    begin();
    EXITS(102, "dspmqtrn -a");
    make_prepared(0x2a);
    make_idle(2);
    make_prepared(3);
    EQUAL(resolve(3, "-c"), 0);
    YIELDS("out ");
    work(4, 0);
    XA(xa_end(4, TMFAIL));
    YIELDS("in ");
    work(5, 0);
    LISTS("in-doubt. idle. heuristically committed. rollback-only. active.", "dspmqtrn -a");
    LISTS("in-doubt. idle. heuristically committed. rollback-only. active.", "dspmqtrn -q");
    LISTS("heuristically committed.", "dspmqtrn -h");
    LISTS("in-doubt. heuristically committed.", "dspmqtrn -e -h");
    LISTS("in-doubt.", "dspmqtrn -e -m QM1");
    EXITS(102, "dspmqtrn -i");
    long number = transaction_number(0x2a);
    sleep_ms(1000);
    kill_queue_manager();
    LISTS("in-doubt.", "dspmqtrn");
    SHOWS("   XID: formatID 1637152673, gtrid_length 8, bqual_length 3");
    SHOWS(" +gtrid .2A000000FFFFFFFF.");
    SHOWS(" +bqual .000000.");
    SHOWS("   Age: [1-9][0-9]?s");
    SHOWS("   Program: xa_programs, run by .+");
    SHOWS("   Queue: Q, 1 put, 1 got");
    EQUAL(transaction_number(0x2a), number);
}

CASE(the_commands_have_ibms_exit_codes) {
    begin();
    make_idle(1);
    make_prepared(2);
    EQUAL(resolve(1, "-c"), 85);
    EQUAL(resolve(2, "-f"), 85);
    EQUAL(resolve(2, "-r 1"), 34);
    EQUAL(resolve(2, "-c -b"), 36);
    EQUAL(resolve(2, "-b"), 0);
    EQUAL(resolve(2, "-c"), 85);
    EQUAL(resolve(2, "-f"), 0);
    EQUAL(resolve(1, "-b"), 0);
    EQUAL(xa_prepare(1, TMNOFLAGS), XA_RBOTHER);
    YIELDS("in in ");
    EXITS(0, "rsvmqtrn -m QM1 -a");
    EXITS(85, "rsvmqtrn -m QM1 -c 0,999999");
    EXITS(36, "rsvmqtrn -m QM1 -c");
    EXITS(36, "rsvmqtrn -m QM1 -c first");
    EXITS(36, "rsvmqtrn -a");
    EXITS(36, "dspmqtrn -z");
    EXITS(72, "rsvmqtrn -m NOSUCH -a");
    EXITS(72, "dspmqtrn -m NOSUCH");
    EXITS(72, "dspmqtrn -m 'not valid'");
    EXITS(0, "endmqm -i QM1");
    EXITS(40, "rsvmqtrn -m QM1 -a");
    EXITS(40, "dspmqtrn");
}
