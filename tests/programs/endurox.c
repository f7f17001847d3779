/* What Enduro/X 8.0.12 was seen to do. This process is the client; peers stand for its servers and
 * for the threads of tmsrv, which never call MQCONN. Every commit has two phases. */
#include "peer.h"

static Peer opened_peer(void) {
    Peer peer = new_peer();
    XA(ask(peer, xa_open, 0, TMNOFLAGS));
    return peer;
}

static void tpcommit(Peer tmsrv, int branch) {
    XA(ask(tmsrv, xa_prepare, branch, TMNOFLAGS));
    XA(ask(tmsrv, xa_commit, branch, TMNOFLAGS));
}

/* A service that connects for each request. It is still associated when it has disconnected. */
STEP(serve) {
    if (rm.dynamic) registration.branch = branch, registration.answer = TM_JOIN;
    else XA(xa_start(branch, TMJOIN));
    OK(connect_to("QM1"));
    OK(open_queue("Q", MQOO_OUTPUT));
    OK(put(MQPMO_SYNCPOINT, "served"));
    OK(disconnect());
    return XA_OK;
}

/* The dynamic switch gets this xa_start too. */
static void tpcall(Peer server, int branch) {
    XA(xa_end(branch, TMSUSPEND));
    XA(ask(server, serve, branch, 0));
    XA(ask(server, xa_end, branch, TMSUCCESS));
    XA(xa_start(branch, TMRESUME));
}

/* With NDRX_XA_FLAGS=RECON, this comes before each retry. */
STEP(reopen) {
    XA(xa_close(0, TMNOFLAGS));
    return xa_open(0, TMNOFLAGS);
}

static void expect_one_backout(void) {
    GETS(MQGMO_NO_SYNCPOINT, "in");
    EQUAL(got.BackoutCount, 1);
    IS_EMPTY();
}

CASE(a_service_joins_while_its_caller_is_suspended) {
    Peer tmsrv = opened_peer(), server = opened_peer();
    begin();
    work(1, 0);
    tpcall(server, 1);
    tpcall(server, 1);
    XA(put_out(0, 0));
    XA(xa_end(1, TMSUCCESS));
    tpcommit(tmsrv, 1);
    YIELDS("out served served out ");

    /* tpabort ends with TMSUCCESS as well, and the caller may do nothing after it resumes. */
    work(2, 0);
    tpcall(server, 2);
    XA(xa_end(2, TMSUCCESS));
    XA(ask(tmsrv, xa_rollback, 2, TMNOFLAGS));
    expect_one_backout();
}

CASE(tpsuspend_ends_the_association_and_tpresume_joins) {
    Peer tmsrv = opened_peer();
    begin();
    make_idle(1);
    XA(enter(1, TMJOIN));
    XA(put_out(0, 0));
    XA(xa_end(1, TMSUCCESS));
    tpcommit(tmsrv, 1);
    YIELDS("out out ");
}

CASE(a_service_that_dies_is_rolled_back_with_its_caller) {
    Peer tmsrv = opened_peer(), server = opened_peer();
    begin();
    work(1, 0);
    XA(xa_end(1, TMSUSPEND));
    XA(ask(server, serve, 1, 0));
    kill_peer(&server);
    EQUAL(xa_start(1, TMRESUME), XA_RBCOMMFAIL);
    XA(ask(tmsrv, xa_rollback, 1, TMNOFLAGS));
    expect_one_backout();
    make_idle(2);
    tpcommit(tmsrv, 2);
    YIELDS("out ");
}

/* tmsrv takes XAER_PROTO for a rollback done, and forgets the transaction. */
CASE(a_timeout_rolls_back_once_under_a_working_thread) {
    set_branch_timeout_to_a_second();
    Peer tmsrv = opened_peer();
    begin();
    work(1, 0);
    EQUAL(ask(tmsrv, xa_rollback, 1, TMNOFLAGS), XAER_PROTO);
    expect_one_backout();
    EQUAL(put_out(0, 0), MQRC_BACKED_OUT);
    EQUAL(xa_end(1, TMSUCCESS), XA_RBROLLBACK);
    make_idle(2);
    tpcommit(tmsrv, 2);
    YIELDS("out ");
    EVENTUALLY(transaction_number(1) < 0);
}

CASE(a_new_tmsrv_repeats_the_commit_without_a_scan) {
    Peer tmsrv = opened_peer();
    begin();
    make_idle(1);
    XA(ask(tmsrv, xa_prepare, 1, TMNOFLAGS));
    kill_peer(&tmsrv);
    IS_EMPTY();
    XA(ask(opened_peer(), xa_commit, 1, TMNOFLAGS));
    EQUAL(ask(opened_peer(), xa_commit, 1, TMNOFLAGS), XAER_NOTA);
    YIELDS("out ");
}

/* XAER_RMFAIL from xa_prepare would abort a transaction that began after the restart. */
CASE(idle_tmsrv_threads_do_not_notice_a_restart) {
    Peer preparing = opened_peer(), committing = opened_peer(), aborting = opened_peer();
    crash_and_start();
    begin();
    make_idle(1);
    XA(ask(preparing, xa_prepare, 1, TMNOFLAGS));
    XA(ask(committing, xa_commit, 1, TMNOFLAGS));
    YIELDS("out ");
    make_idle(2);
    XA(ask(aborting, xa_rollback, 2, TMNOFLAGS));
    expect_one_backout();
}

CASE(a_commit_is_retried_with_close_and_open_through_an_outage) {
    Peer tmsrv = opened_peer();
    begin();
    make_idle(1);
    XA(ask(tmsrv, xa_prepare, 1, TMNOFLAGS));
    EXITS(0, "endmqm -i QM1");
    EQUAL(ask(tmsrv, xa_commit, 1, TMNOFLAGS), XAER_RMFAIL);
    for (int i = 0; i < 3; i++) EQUAL(ask(tmsrv, reopen, 0, 0), XAER_RMERR);
    EXITS(0, "strmqm QM1");
    XA(ask(tmsrv, reopen, 0, 0));
    XA(ask(tmsrv, xa_commit, 1, TMNOFLAGS));
    start();
    YIELDS("out ");
}

CASE(an_end_is_retried_with_close_and_open_through_an_outage) {
    Peer tmsrv = opened_peer();
    begin();
    work(1, 0);
    EXITS(0, "endmqm -i QM1");
    EQUAL(xa_end(1, TMSUCCESS), XAER_RMFAIL);
    EXITS(0, "strmqm QM1");
    XA(reopen(0, 0));
    EQUAL(xa_end(1, TMSUCCESS), XAER_NOTA);
    EQUAL(ask(tmsrv, xa_rollback, 1, TMNOFLAGS), XAER_NOTA);
    begin();
    expect_one_backout();
}
