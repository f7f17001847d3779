/* The dynamic switch and each answer of ax_reg, which is in the program. */
#include "peer.h"

static void put_when_told(int answer, int branch) {
    registration.answer = answer, registration.branch = branch;
    put(MQPMO_SYNCPOINT, "out");
}

CASE(the_first_work_under_syncpoint_registers_once) {
    rmid = 3;
    begin();
    OK(put(0, "in"));
    GETS(MQGMO_BROWSE_FIRST, "in");
    EQUAL(registration.calls, 0);
    for (int answer = TM_OK; answer <= TM_JOIN; answer++) {
        OK(put_when_told(answer, 1));
        XA(put_out(0, 0));
        EQUAL(registration.calls, answer + 1);
        XA(xa_end(1, answer == TM_OK ? TMSUSPEND : TMSUCCESS));
    }
    YIELDS("in ");
    XA(xa_commit(1, TMONEPHASE));
    YIELDS("out out out out out out ");
    EQUAL(registration.unregistrations, 0);
}

CASE(without_a_transaction_work_under_syncpoint_is_refused) {
    begin();
    FAILS(MQRC_SYNCPOINT_NOT_AVAILABLE, put_when_told(TM_OK, 0));
    EQUAL(registration.unregistrations, 1);
    FAILS(MQRC_SYNCPOINT_NOT_AVAILABLE, put_when_told(TMER_TMERR, 0));
    FAILS(MQRC_SYNCPOINT_NOT_AVAILABLE, put_when_told(TMER_PROTO, 1));
    FAILS(MQRC_UOW_ENLISTMENT_ERROR, put_when_told(TMER_INVAL, 1));
    FAILS(MQRC_UOW_ENLISTMENT_ERROR, put_when_told(TM_JOIN, 0));
    EQUAL(registration.unregistrations, 1);
    EQUAL(depth(), 0);
    OK(put_when_told(TM_OK, 1));
}

CASE(a_branch_called_new_is_refused_if_it_exists) {
    begin();
    make_idle(1);
    FAILS(MQRC_UOW_ENLISTMENT_ERROR, put_when_told(TM_OK, 1));
    EQUAL(xa_end(1, TMSUCCESS), XA_RBCOMMFAIL);
    XA(xa_rollback(1, TMNOFLAGS));
    YIELDS("in ");
}

CASE(registering_in_a_branch_that_cannot_take_work_fails_until_its_end) {
    static const struct {
        int answer, branch, reason;
    } refusals[] = {
        {TM_JOIN, 1, MQRC_BACKED_OUT}, {TM_JOIN, 9, MQRC_BACKED_OUT},
        {TM_RESUME, 9, MQRC_BACKED_OUT}, {TM_JOIN, 2, MQRC_UOW_ENLISTMENT_ERROR},
    };
    begin();
    make_prepared(2);
    work(1, 0);
    XA(xa_end(1, TMFAIL));
    for (int i = 0; i < COUNT(refusals); i++) {
        FAILS(refusals[i].reason, put_when_told(refusals[i].answer, refusals[i].branch));
        EQUAL(put_out(0, 0), MQRC_BACKED_OUT);
        EQUAL(xa_end(refusals[i].branch, TMSUCCESS), XA_RBCOMMFAIL);
    }
    YIELDS("in ");
}

/* After an outage a monitor need not call xa_end, and the dynamic switch gets no xa_start. */
CASE(a_thread_that_lost_its_branch_works_in_the_next) {
    begin();
    work(1, 0);
    crash_and_reconnect();
    OK(put_when_told(TM_OK, 2));
    XA(xa_end(2, TMSUCCESS));
    XA(xa_commit(2, TMONEPHASE));
    YIELDS("in out ");
}
