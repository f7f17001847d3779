/* A branch belongs to the queue manager, and is shared by the monitor's threads and processes. */
#include "peer.h"

CASE(another_process_joins_a_suspended_branch_and_sees_its_work) {
    Peer server = attached_peer(), monitor = new_peer();
    begin();
    for (int commits = 0; commits < 2; commits++) {
        work(1, 0);
        XA(xa_end(1, TMSUSPEND));
        XA(ask(server, enter, 1, TMJOIN));
        XA(ask(server, get_in, 0, 0));
        XA(ask(server, put_out, 0, 0));
        XA(ask(server, xa_end, 1, TMSUCCESS));
        /* Some monitors resume the dynamic switch too by this call. */
        XA(xa_start(1, TMRESUME));
        OK(put(MQPMO_SYNCPOINT, "last"));
        XA(xa_end(1, TMSUCCESS));
        XA(ask(monitor, xa_open, 0, TMNOFLAGS));
        XA(ask(monitor, xa_prepare, 1, TMNOFLAGS));
        XA(ask(monitor, commits ? xa_commit : xa_rollback, 1, TMNOFLAGS));
        YIELDS(commits ? "out last " : "in ");
    }
}

CASE(joiners_wait_and_enter_one_at_a_time) {
    Peer joiners[] = {attached_peer(), attached_peer()}, quitter = attached_peer();
    begin();
    work(1, 0);
    EQUAL(ask(quitter, xa_start, 1, TMJOIN | TMNOWAIT), XA_RETRY);
    tell(quitter, enter, 1, TMJOIN);
    for (int i = 0; i < 2; i++) tell(joiners[i], enter, 1, TMJOIN);
    CHECK(!answers_within(quitter, 100));
    kill_peer(&quitter);
    EVENTUALLY(inquire(MQIA_OPEN_INPUT_COUNT) == 3);
    XA(xa_end(1, TMSUCCESS));
    EVENTUALLY(answers_within(joiners[0], 0) || answers_within(joiners[1], 0));
    int first = answers_within(joiners[1], 0);
    CHECK(!answers_within(joiners[!first], 100));
    for (int i = 0; i < 2; i++) {
        XA(answer_of(joiners[first ^ i]));
        XA(ask(joiners[first ^ i], put_out, 0, 0));
        XA(ask(joiners[first ^ i], xa_end, 1, TMSUCCESS));
    }
    XA(xa_commit(1, TMONEPHASE));
    YIELDS("out out out ");
}

CASE(a_waiting_joiner_hears_that_the_worker_died) {
    Peer worker = attached_peer(), joiner = attached_peer();
    XA(ask(worker, work, 1, 0));
    tell(joiner, xa_start, 1, TMJOIN);
    CHECK(!answers_within(joiner, 100));
    kill_peer(&worker);
    EQUAL(answer_of(joiner), XA_RBCOMMFAIL);
    XA(ask(joiner, xa_rollback, 1, TMNOFLAGS));
}

CASE(a_branch_outlives_disconnect_close_and_its_worker) {
    Peer worker = attached_peer();
    XA(ask(worker, work, 1, 0));
    XA(ask(worker, xa_end, 1, TMSUCCESS));
    kill_peer(&worker);
    begin();
    EVENTUALLY(inquire(MQIA_OPEN_INPUT_COUNT) == 1);
    work(2, 0);
    OK(disconnect());
    begin();
    EQUAL(inquire(MQIA_OPEN_INPUT_COUNT), 1);
    OK(put(MQPMO_SYNCPOINT, "more"));
    OK(disconnect());
    XA(xa_end(2, TMSUCCESS));
    XA(xa_close(0, TMNOFLAGS));
    begin();
    IS_EMPTY();
    XA(xa_commit(1, TMONEPHASE));
    XA(xa_commit(2, TMONEPHASE));
    YIELDS("out out more ");
}

static void expect_doomed(int branch) {
    GETS(MQGMO_WAIT, "in");
    EQUAL(got.BackoutCount, 1);
    EQUAL(xa_prepare(branch, TMNOFLAGS), XA_RBCOMMFAIL);
    EQUAL(xa_rollback(branch, TMNOFLAGS), XAER_NOTA);
    EQUAL(depth(), 0);
}

static void work_and_leave(void) { begin(), work(3, 0); }

CASE(a_worker_that_ends_while_associated_dooms_its_branch) {
    begin();
    for (int branch = 1; branch <= 2; branch++) {
        Peer worker = attached_peer();
        XA(ask(worker, work, branch, 0));
        if (branch == 2) XA(ask(worker, xa_end, branch, TMSUSPEND));
        kill_peer(&worker);
        expect_doomed(branch);
    }
    join(in_thread(work_and_leave));
    expect_doomed(3);
    EQUAL(status_of(in_child(work_and_leave)), 0);
    expect_doomed(3);
}

STEP(wait_for_a_message) { return get(MQGMO_SYNCPOINT | MQGMO_WAIT), rc; }

CASE(work_in_a_doomed_branch_is_refused) {
    Peer caller = attached_peer(), server = attached_peer();
    begin();
    XA(ask(caller, work, 1, 0));
    XA(ask(caller, xa_end, 1, TMSUSPEND));
    XA(ask(server, enter, 1, TMJOIN));
    XA(ask(server, get_in, 0, 0));
    tell(server, wait_for_a_message, 0, 0);
    CHECK(!answers_within(server, 100));
    kill_peer(&caller);
    EQUAL(answer_of(server), MQRC_BACKED_OUT);
    EQUAL(ask(server, put_out, 0, 0), MQRC_BACKED_OUT);
    EQUAL(ask(server, get_in, 0, 0), MQRC_BACKED_OUT);
    EQUAL(ask(server, xa_end, 1, TMSUCCESS), XA_RBCOMMFAIL);
    expect_doomed(1);
}

/* Ending one association once made the library forget the other. */
CASE(ending_a_suspended_branch_leaves_the_thread_in_its_current_one) {
    begin();
    work(1, 0);
    XA(xa_end(1, TMSUSPEND));
    work(2, 0);
    XA(xa_end(1, TMSUCCESS));
    int registrations = registration.calls;
    OK(put(MQPMO_SYNCPOINT, "second"));
    EQUAL(registration.calls, registrations);
    XA(xa_rollback(1, TMNOFLAGS));
    kill_queue_manager();
    start();
    FAILS(MQRC_BACKED_OUT, put(MQPMO_SYNCPOINT, "lost"));
    EQUAL(xa_end(2, TMSUCCESS), XA_RBCOMMFAIL);
    YIELDS("in in ");
}

CASE(only_an_abandoned_unprepared_branch_times_out) {
    set_branch_timeout_to_a_second();
    Peer worker = attached_peer();
    begin();
    work(1, 0);
    XA(xa_end(1, TMSUSPEND));
    make_prepared(2);
    XA(ask(worker, work, 3, 0));
    work(4, 0);
    long abandoned = now_ms();
    XA(xa_end(4, TMSUCCESS));
    GETS(MQGMO_WAIT, "in");
    CHECK(now_ms() - abandoned >= 990);
    EQUAL(xa_start(4, TMJOIN), XA_RBTIMEOUT);
    EQUAL(xa_prepare(4, TMNOFLAGS), XA_RBTIMEOUT);
    EVENTUALLY(system("grep -q XABranchTimeoutSeconds data/qmgrs/QM1/errors/AMQERR01.LOG") == 0);
    IS_EMPTY();
    XA(xa_end(1, TMSUCCESS));
    XA(xa_commit(1, TMONEPHASE));
    XA(xa_commit(2, TMNOFLAGS));
    XA(ask(worker, xa_end, 3, TMSUCCESS));
    XA(xa_commit(3, TMONEPHASE));
    YIELDS("out out out ");
}

static void continue_no_scan(void) {
    XA(xa_open(0, TMNOFLAGS));
    EQUAL(xa_recover(NULL, 0, TMNOFLAGS), XAER_INVAL);
}

CASE(a_scan_comes_in_pieces_and_belongs_to_its_thread) {
    char xids[4 * sizeof(XID)];
    int seen = 0;
    begin();
    for (int branch = 1; branch <= 7; branch++) make_prepared(branch);
    make_idle(8);
    continue_no_scan();
    EQUAL(xa_recover(xids, 2, TMSTARTRSCAN), 2);
    for (int piece = 0; piece < 4; piece++) {
        memset(xids, '#', sizeof xids);
        int count = xa_recover(xids, 3, piece ? TMNOFLAGS : TMSTARTRSCAN);
        EQUAL(count, piece < 2 ? 3 : 3 - piece);
        EQUAL(xids[count * xid_bytes()], '#');
        /* Deciding the branches meanwhile makes the scan skip none. */
        for (int i = 0; i < count; i++) {
            seen += 1 << branch_of(xids + i * xid_bytes());
            XA(xa(COMMIT, xids + i * xid_bytes(), TMNOFLAGS));
        }
        join(in_thread(continue_no_scan));
    }
    EQUAL(seen, 0xfe);
    EQUAL(xa_recover(xids, 3, TMENDRSCAN), 0);
    continue_no_scan();
}

CASE(an_xid_is_its_format_lengths_and_bytes) {
    static const long shapes[][3] = {{0, 1, 1}, {1, 1, 1}, {1, 1, 2}, {1, 2, 1}, {-2, 64, 64}, {INT32_MAX, 64, 1}};
    char *data = patterned(1, XIDDATASIZE), xids[MAX_LISTED * sizeof(XID)];
    data[1] = 0;
#define SHAPED(i) xid_with(shapes[i][0], shapes[i][1], shapes[i][2], data, shapes[i][1] + shapes[i][2])
    begin();
    for (int i = 0; i < COUNT(shapes); i++) {
        XA(xa(START, SHAPED(i), TMNOFLAGS));
        XA(put_out(0, 0));
        XA(xa(END, SHAPED(i), TMSUCCESS));
        XA(xa(PREPARE, SHAPED(i), TMNOFLAGS));
    }
    kill_queue_manager();
    EQUAL(xa_recover(xids, MAX_LISTED, TMSTARTRSCAN), COUNT(shapes));
    for (int i = 0; i < COUNT(shapes); i++) {
        CHECK(memmem(xids, COUNT(shapes) * xid_bytes(), SHAPED(i), 3 * long_bytes() + shapes[i][1] + shapes[i][2]));
        XA(xa(COMMIT, SHAPED(i), TMNOFLAGS));
    }
}

enum { THREADS = 4, ROUNDS = 50 };
static int threads_begun;

/* Each thread prepares its own branches, and commits those of whichever thread it finds. */
static void prepare_and_commit_any(void) {
    int first = 1 + ROUNDS * __sync_fetch_and_add(&threads_begun, 1);
    begin();
    for (int branch = first; branch < first + ROUNDS; branch++) {
        XA(enter(branch, TMNOFLAGS));
        XA(put_out(0, 0));
        XA(xa_end(branch, TMSUCCESS));
        XA(xa_prepare(branch, TMNOFLAGS));
        for (int i = in_doubt(); i > 0; i--) {
            int answer = xa_commit(listed[i - 1], TMNOFLAGS);
            CHECK(answer == XA_OK || answer == XAER_NOTA);
        }
    }
    XA(xa_close(0, TMNOFLAGS));
}

CASE(threads_share_an_rmid_and_finish_each_others_branches) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) threads[i] = in_thread(prepare_and_commit_any);
    for (int i = 0; i < THREADS; i++) join(threads[i]);
    EQUAL(xa_start(1, TMNOFLAGS), XAER_PROTO);
    begin();
    EQUAL(in_doubt(), 0);
    for (int i = 0; i < THREADS * ROUNDS; i++) GETS(MQGMO_NO_SYNCPOINT, "out");
    EQUAL(depth(), 0);
}

static void be_a_stranger_to_the_branch(void) {
    EQUAL(xa_end(1, TMFAIL), XAER_PROTO);
    hconn = MQHC_DEF_HCONN;
    FAILS(MQRC_HCONN_ERROR, put(MQPMO_SYNCPOINT, "child"));
    XA(xa_close(0, TMNOFLAGS));
    begin();
    EQUAL(xa_end(1, TMFAIL), XAER_PROTO);
    FAILS(MQRC_SYNCPOINT_NOT_AVAILABLE, put(MQPMO_SYNCPOINT, "child"));
}

static void linger(void) { sleep_ms(2 * PATIENCE_MS); }
STEP(leave_a_child) { return in_child(linger); }

CASE(a_forked_child_neither_inherits_nor_prolongs_an_association) {
    begin();
    work(1, 0);
    EQUAL(status_of(in_child(be_a_stranger_to_the_branch)), 0);
    XA(xa_end(1, TMSUCCESS));
    XA(xa_commit(1, TMONEPHASE));
    YIELDS("out ");
    Peer worker = attached_peer();
    XA(ask(worker, work, 2, 0));
    pid_t orphan = ask(worker, leave_a_child, 0, 0);
    kill_peer(&worker);
    expect_doomed(2);
    EQUAL(kill(orphan, SIGKILL), 0);
}

static void put_in_group(MQLONG flags) {
    MQMD md = MD_WITH(MsgFlags, flags);
    md.Version = MQMD_VERSION_2;
    OK(put_as(md, MQPMO_SYNCPOINT | MQPMO_LOGICAL_ORDER, "item"));
}

CASE(rolling_back_an_earlier_branch_leaves_this_ones_group_alone) {
    begin();
    XA(enter(1, TMNOFLAGS));
    put_in_group(MQMF_MSG_IN_GROUP);
    put_in_group(MQMF_LAST_MSG_IN_GROUP);
    XA(xa_end(1, TMSUCCESS));
    XA(enter(2, TMNOFLAGS));
    put_in_group(MQMF_MSG_IN_GROUP);
    XA(xa_rollback(1, TMNOFLAGS));
    put_in_group(MQMF_LAST_MSG_IN_GROUP);
    XA(xa_end(2, TMSUCCESS));
    XA(xa_commit(2, TMONEPHASE));
    OK(get_as(MD_WITH(Version, MQMD_VERSION_2), MQGMO_ALL_MSGS_AVAILABLE));
    EQUAL(got.MsgFlags, MQMF_MSG_IN_GROUP);
}

STEP(wait_in_branch) { return get(MQGMO_SYNCPOINT | MQGMO_WAIT), rc; }

CASE(a_rollback_ends_the_waits_in_and_for_its_branch) {
    Peer getter = attached_peer(), joiner = attached_peer();
    begin();
    XA(ask(getter, enter, 1, TMNOFLAGS));
    tell(getter, wait_in_branch, 1, 0);
    tell(joiner, xa_start, 1, TMJOIN);
    CHECK(!answers_within(joiner, 200));
    EQUAL(xa_rollback(1, TMNOFLAGS), XAER_PROTO);
    EQUAL(answer_of(getter), MQRC_BACKED_OUT);
    EQUAL(answer_of(joiner), XA_RBROLLBACK);
}

CASE(a_quiesce_waits_for_a_branch_but_not_for_an_idle_monitor) {
    begin();
    make_prepared(1);
    OK(disconnect());
    SHELL("endmqm QM1");
    EQUAL(xa_start(2, TMNOFLAGS), XAER_RMFAIL);
    XA(xa_commit(1, TMNOFLAGS));
    EVENTUALLY(has_status("Ended normally"));
}
