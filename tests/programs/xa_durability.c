/* XA and the disk: crashes, outages, compaction, and the cost in syncs. The log's segments are 1 MiB. */
#include "peer.h"

#define LOG "data/qmgrs/QM1/log"

static long oldest_segment(void) { return number_from("ls " LOG " | grep -E '^[0-9]+[.]log$' | head -1"); }

/* Passes messages through another queue until no segment that is there now is left. */
static void compact(void) {
    long newest = number_from("ls " LOG " | grep -E '^[0-9]+[.]log$' | tail -1");
    MQHOBJ kept = queue;
    CHECK(newest > 0);
    OK(open_queue("BUSY", EVERY_ACCESS));
    EVENTUALLY(({
        OK(put_pattern(MQPER_PERSISTENT, 0, 1, 2 * MIB));
        OK(get_pattern(0, 1, 2 * MIB));
        oldest_segment() > newest;
    }));
    queue = kept;
}

CASE(prepared_and_heuristic_branches_survive_crashes_and_compaction) {
    MQSC("DEFINE QLOCAL(BUSY)");
    begin();
    for (int branch = 1; branch <= 5; branch++) make_prepared(branch);
    EQUAL(resolve(3, "-c"), 0);
    EQUAL(resolve(4, "-b"), 0);
    EQUAL(resolve(5, "-c"), 0);
    XA(xa_forget(5, TMNOFLAGS));
    YIELDS("out in out ");
    for (int round = 0; round < 3; round++) {
        make_idle(6);
        if (round != 1) compact();
        round < 2 ? crash_and_reconnect() : restart_and_reconnect();
        EQUAL(in_doubt(), 4);
        EQUAL(xa_prepare(6, TMNOFLAGS), XAER_NOTA);
        YIELDS("in ");
        EQUAL(depth(), 2);
        EQUAL(xa_rollback(3, TMNOFLAGS), XA_HEURCOM);
        EQUAL(xa_commit(4, TMNOFLAGS), XA_HEURRB);
    }
    XA(xa_commit(1, TMNOFLAGS));
    XA(xa_rollback(2, TMNOFLAGS));
    XA(xa_forget(3, TMNOFLAGS));
    EQUAL(resolve(4, "-f"), 0);
    crash_and_reconnect();
    EQUAL(in_doubt(), 0);
    compact();
    crash_and_reconnect();
    EQUAL(in_doubt(), 0);
    GETS(0, "out");
    GETS(0, "in");
    EQUAL(got.BackoutCount, 1);
    EQUAL(depth(), 0);
}

CASE(a_queue_that_a_prepared_branch_holds_cannot_be_cleared_or_deleted) {
    begin();
    OK(put(MQPMO_NO_SYNCPOINT, "in"));
    XA(enter(1, TMNOFLAGS));
    GETS(MQGMO_SYNCPOINT, "in");
    XA(xa_end(1, TMSUCCESS));
    XA(xa_prepare(1, TMNOFLAGS));
    OK(disconnect());
    for (int round = 0; round < 2; round++, kill_queue_manager()) {
        EXITS(10, "echo 'CLEAR QLOCAL(Q)' | runmqsc");
        EXITS(10, "echo 'DELETE QLOCAL(Q) PURGE' | runmqsc");
    }
    begin();
    XA(xa_rollback(1, TMNOFLAGS));
    YIELDS("in ");
}

CASE(a_crash_takes_only_the_non_persistent_part_of_a_prepared_branch) {
    begin();
    work(1, 0);
    GETS(MQGMO_SYNCPOINT, "out");
    OK(put_as(MD_WITH(Persistence, MQPER_NOT_PERSISTENT), MQPMO_SYNCPOINT, "fleeting"));
    OK(put_as(MD_WITH(Persistence, MQPER_PERSISTENT), MQPMO_SYNCPOINT, "lasting"));
    XA(xa_end(1, TMSUCCESS));
    XA(xa_prepare(1, TMNOFLAGS));
    crash_and_reconnect();
    XA(xa_commit(1, TMNOFLAGS));
    YIELDS("lasting ");
    EQUAL(depth(), 0);
}

static void expect_an_outage(void) {
    for (int round = 0; round < 2; round++) {
        EQUAL(xa_commit(1, TMNOFLAGS), XAER_RMFAIL);
        EQUAL(xa_commit(1, TMONEPHASE), XAER_RMFAIL);
        EQUAL(xa_rollback(1, TMNOFLAGS), XAER_RMFAIL);
        EQUAL(xa_prepare(1, TMNOFLAGS), XAER_RMFAIL);
        EQUAL(xa_forget(1, TMNOFLAGS), XAER_RMFAIL);
        EQUAL(xa_start(2, TMNOFLAGS), XAER_RMFAIL);
        EQUAL(xa_end(2, TMSUCCESS), XAER_RMFAIL);
        EQUAL(in_doubt(), XAER_RMFAIL);
        EQUAL(xa_open(0, TMNOFLAGS), XAER_RMERR);
    }
}

static void fail_to_open(void) {
    XA(xa_close(0, TMNOFLAGS));
    EQUAL(xa_open(0, TMNOFLAGS), XAER_RMERR);
    expect_an_outage();
}

CASE(an_outage_is_never_a_verdict) {
    begin();
    make_prepared(1);
    make_prepared(3);
    work(2, 0);
    EXITS(0, "endmqm -i QM1");
    expect_an_outage();
    join(in_thread(fail_to_open));
    EXITS(0, "strmqm QM1");
    XA(xa_commit(1, TMNOFLAGS));
    EXITS(0, "endmqm -i QM1");
    fail_to_open();
    EXITS(0, "strmqm QM1");
    EQUAL(xa_commit(3, TMNOFLAGS), XAER_RMFAIL);
    begin();
    XA(xa_commit(3, TMNOFLAGS));
    YIELDS("out out in ");
}

CASE(every_call_finds_a_restarted_queue_manager_without_reopening) {
    static const struct {
        Step *step;
        long flags;
        int answer;
    } finishing[] = {
        {xa_prepare, TMNOFLAGS, XAER_PROTO}, {xa_forget, TMNOFLAGS, XAER_PROTO}, {xa_end, TMSUCCESS, XAER_PROTO},
        {xa_commit, TMNOFLAGS, XA_OK},       {xa_rollback, TMNOFLAGS, XAER_NOTA},
    };
    begin();
    make_prepared(1);
    kill_queue_manager();
    EQUAL(in_doubt(), 1);
    kill_queue_manager();
    XA(xa_start(2, TMNOFLAGS));
    crash_and_start();
    EQUAL(xa_end(2, TMSUCCESS), XA_RBCOMMFAIL);
    for (int i = 0; i < COUNT(finishing); i++) {
        crash_and_start();
        EQUAL(finishing[i].step(1, finishing[i].flags), finishing[i].answer);
    }
    FAILS(MQRC_CONNECTION_BROKEN, get(0));
    start();
    YIELDS("out ");
}

/* Half a transaction must never commit, whatever the monitor does before it ends the association. */
CASE(a_program_that_reconnects_cannot_go_on_with_a_lost_branch) {
    begin();
    for (int reopens = 0; reopens < 2; reopens++) {
        work(1, 0);
        kill_queue_manager();
        FAILS(MQRC_CONNECTION_BROKEN, put(MQPMO_SYNCPOINT, "half"));
        start();
        if (reopens) XA(xa_open(0, TMNOFLAGS));
        registration.branch = 1;
        FAILS(MQRC_BACKED_OUT, put(MQPMO_SYNCPOINT, "half"));
        EQUAL(xa_end(1, TMSUCCESS), XA_RBCOMMFAIL);
        EQUAL(xa_prepare(1, TMNOFLAGS), XAER_NOTA);
        YIELDS("in ");
    }
}

static long log_syncs(void) { return number_from("carteiro status --json | awk '/\"log_syncs\"/ { print $2 + 0 }'"); }

/* Each 100 ms of quiet may cost a seal, and a get's record is written unasked once it has waited 2 ms.
 * Not every such wait can be seen from here, so a tenth more is allowed: a third sync each would show. */
static void expect_syncs(int each, long commit_flags) {
    enum { ROUNDS = 200 };
    long began = now_ms(), before = log_syncs(), dawdles = 0;
    for (int branch = 1; branch <= ROUNDS; branch++) {
        XA(enter(branch, TMNOFLAGS));
        long entered = now_ms();
        if (each) XA(get_in(0, 0) || put_out(0, 0));
        XA(xa_end(branch, TMSUCCESS));
        dawdles += each && now_ms() - entered >= 2;
        if (commit_flags != TMONEPHASE) EQUAL(xa_prepare(branch, TMNOFLAGS), each ? XA_OK : XA_RDONLY);
        if (commit_flags == TMONEPHASE || each) XA(xa_commit(branch, commit_flags));
    }
    long syncs = log_syncs() - before, extra = (now_ms() - began) / 100 + dawdles + ROUNDS / 10;
    CHECK(before >= 0);
    if (syncs < each * ROUNDS || syncs > each * ROUNDS + extra)
        FAIL("%ld syncs, not %d and up to %ld more", syncs, each * ROUNDS, extra);
}

CASE(two_phases_cost_two_syncs_one_costs_one_and_reading_costs_none) {
    begin();
    OK(put(0, "in"));
    expect_syncs(2, TMNOFLAGS);
    expect_syncs(1, TMONEPHASE);
    expect_syncs(0, TMNOFLAGS);
    expect_syncs(0, TMONEPHASE);
}

CASE(a_put_prepared_before_a_crash_triggers_when_it_is_committed) {
    MQSC("DEFINE QLOCAL(INITQ)\nDEFINE PROCESS(P)\nALTER QLOCAL(Q) TRIGGER TRIGTYPE(EVERY) INITQ(INITQ) PROCESS(P)");
    begin();
    make_prepared(1);
    kill_queue_manager();
    OK(connect_to("QM1"));
    OK(open_queue("INITQ", MQOO_INPUT_SHARED));
    IS_EMPTY();
    XA(xa_commit(1, TMNOFLAGS));
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, get(MQGMO_ACCEPT_TRUNCATED_MSG));
    HOLDS(got.Format, "MQTRIG");
    IS_EMPTY();
}

CASE(a_restart_between_transactions_costs_hconn_zero_nothing) {
    XA(xa_open(0, TMNOFLAGS));
    kill_queue_manager();
    hconn = MQHC_DEF_HCONN;
    OK(open_queue("Q", EVERY_ACCESS));
    make_idle(1);
    XA(xa_commit(1, TMONEPHASE));
}

CASE(opening_another_rmid_does_not_turn_an_outage_into_a_misuse) {
    SHELL("crtmqm QM2 && endmqm -i QM1");
    EQUAL(xa_open(0, TMNOFLAGS), XAER_RMERR);
    rmid = 2;
    XA(xa(OPEN, "QM2", TMNOFLAGS));
    rmid = 0;
    EQUAL(xa_commit(1, TMNOFLAGS), XAER_RMFAIL);
}
