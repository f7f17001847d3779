/* XA's state table. Every call is made in every situation that can arise, on a branch that has got
 * "in" and put "out"; then other calls find out what has become of the thread, branch and messages. */
#include "peer.h"

/* The calling thread. BUSY is T1 in another branch. */
enum { CLOSED = 1, T0 = 2, T1 = 4, T2 = 8, BUSY = 16 };
/* The branch. PAUSED is S2 while another process has it suspended, and DONE is S0 after a commit. */
enum { S0 = 1, S1 = 2, S2 = 4, PAUSED = 8, S3 = 16, S4 = 32, S5_COMMITTED = 64, S5_BACKED_OUT = 128, DONE = 256 };
enum { S5 = S5_COMMITTED | S5_BACKED_OUT, ANY = -1, SAME = 0 };
/* Any XA_RB code; and XA_OK, but only once the other process has left the branch. */
enum { RB = 1000, WAITS };

enum {
    OPENS = 1 << 0, CLOSES = 1 << 1, STARTS = 1 << 2, JOINS = 1 << 3, TRIES_JOIN = 1 << 4, RESUMES = 1 << 5,
    TRIES_RESUME = 1 << 6, SUCCEEDS = 1 << 7, FAILS_IT = 1 << 8, SUSPENDS = 1 << 9, MIGRATES = 1 << 10,
    PREPARES = 1 << 11, COMMITS = 1 << 12, ONE_PHASE = 1 << 13, ROLLS_BACK = 1 << 14, FORGETS = 1 << 15,
    ANY_JOIN = JOINS | TRIES_JOIN, ANY_RESUME = RESUMES | TRIES_RESUME,
    ANY_END = SUCCEEDS | FAILS_IT | SUSPENDS | MIGRATES,
};

#define CALL(kind, step, flags) {kind, step, flags, #step " " #flags}
static const struct Call {
    int kind;
    Step *step;
    long flags;
    const char *name;
} calls[] = {
    CALL(OPENS, xa_open, TMNOFLAGS),       CALL(CLOSES, xa_close, TMNOFLAGS),
    CALL(STARTS, xa_start, TMNOFLAGS),     CALL(STARTS, xa_start, TMNOWAIT),
    CALL(JOINS, xa_start, TMJOIN),         CALL(TRIES_JOIN, xa_start, TMJOIN | TMNOWAIT),
    CALL(RESUMES, xa_start, TMRESUME),     CALL(TRIES_RESUME, xa_start, TMRESUME | TMNOWAIT),
    CALL(SUCCEEDS, xa_end, TMSUCCESS),     CALL(FAILS_IT, xa_end, TMFAIL),
    CALL(SUSPENDS, xa_end, TMSUSPEND),     CALL(MIGRATES, xa_end, TMSUSPEND | TMMIGRATE),
    CALL(COMMITS, xa_commit, TMNOFLAGS),   CALL(COMMITS, xa_commit, TMNOWAIT),
    CALL(ONE_PHASE, xa_commit, TMONEPHASE), CALL(ONE_PHASE, xa_commit, TMONEPHASE | TMNOWAIT),
    CALL(PREPARES, xa_prepare, TMNOFLAGS), CALL(ROLLS_BACK, xa_rollback, TMNOFLAGS),
    CALL(FORGETS, xa_forget, TMNOFLAGS),
};

/* The first row that matches decides. */
static const struct Rule {
    int calls, threads, branches, answer, thread_after, branch_after;
} rules[] = {
    {OPENS,                            CLOSED,    ANY,              XA_OK,        T0,     SAME},
    {OPENS,                            ANY,       ANY,              XA_OK,        SAME,   SAME},
    {CLOSES,                           T0 | CLOSED, ANY,            XA_OK,        CLOSED, SAME},
    {CLOSES,                           T2,        ANY,              XA_OK,        CLOSED, S4},
    {ANY,                              CLOSED,    ANY,              XAER_PROTO,   SAME,   SAME},
    {CLOSES | STARTS | ANY_JOIN | ANY_RESUME, T1 | BUSY, ANY,       XAER_PROTO,   SAME,   SAME},

    {STARTS,                           T0,        S0,               XA_OK,        T1,     S1},
    {STARTS,                           ANY,       ANY,              XAER_DUPID,   SAME,   SAME},
    {ANY,                              ANY,       S0,               XAER_NOTA,    SAME,   SAME},

    {JOINS,                            T0,        S1,               WAITS,        T1,     S1},
    {TRIES_JOIN,                       T0,        S1,               XA_RETRY,     SAME,   SAME},
    {ANY_JOIN,                         T0,        S2 | PAUSED,      XA_OK,        T1,     S1},
    {ANY_JOIN,                         T0,        S4,               RB,           SAME,   SAME},
    {RESUMES,                          T2,        S1,               WAITS,        T1,     S1},
    {TRIES_RESUME,                     T2,        S1,               XA_RETRY,     SAME,   SAME},
    {ANY_RESUME,                       T2,        S2 | PAUSED,      XA_OK,        T1,     S1},
    {ANY_RESUME | SUCCEEDS | FAILS_IT, T2,        S4,               RB,           T0,     SAME},

    {ANY_END,                          T1,        S4,               RB,           T0,     SAME},
    {SUCCEEDS,                         T1,        S1,               XA_OK,        T0,     S2},
    {SUCCEEDS,                         T2,        ANY,              XA_OK,        T0,     SAME},
    {FAILS_IT,                         T1 | T2,   ANY,              XA_OK,        T0,     S4},
    {SUSPENDS,                         T1,        S1,               XA_OK,        T2,     S2},
    {MIGRATES,                         T1,        S1,               XA_NOMIGRATE, T2,     S2},

    {PREPARES,                         T0 | BUSY, S2,               XA_OK,        SAME,   S3},
    {ONE_PHASE,                        T0 | BUSY, S2,               XA_OK,        SAME,   DONE},
    {COMMITS,                          ANY,       S3,               XA_OK,        SAME,   DONE},
    {PREPARES | ONE_PHASE,             T0 | BUSY, S4,               RB,           SAME,   S0},
    {PREPARES | ONE_PHASE,             T2,        S4,               RB,           T0,     S0},
    {ROLLS_BACK,                       T0 | BUSY, S2 | PAUSED | S3 | S4, XA_OK,   SAME,   S0},
    {ROLLS_BACK,                       T2,        S2 | PAUSED | S4, XA_OK,        T0,     S0},
    {ROLLS_BACK,                       ANY,       S1,               XAER_PROTO,   SAME,   S4},

    {COMMITS | ONE_PHASE | ROLLS_BACK, ANY,       S5_COMMITTED,     XA_HEURCOM,   SAME,   SAME},
    {COMMITS | ONE_PHASE | ROLLS_BACK, ANY,       S5_BACKED_OUT,    XA_HEURRB,    SAME,   SAME},
    {FORGETS,                          ANY,       S5_COMMITTED,     XA_OK,        SAME,   DONE},
    {FORGETS,                          ANY,       S5_BACKED_OUT,    XA_OK,        SAME,   S0},

    {ANY,                              ANY,       ANY,              XAER_PROTO,   SAME,   SAME},
};

/* No thread can be associated with a branch that is unknown or prepared, nor work in an idle one. */
static int can_arise(int thread, int state) {
    return state & (thread == T1 ? S1 | S4 : thread == T2 ? S1 | S2 | PAUSED | S4 : ANY);
}

static Peer other, observer;
/* The same XIDs serve every cell, since a branch that has ended leaves no trace. */
static const int branch = 1, other_branch = 2;
static char cell[200];

#define EXPECT(what, actual, expected)                                                      \
    do {                                                                                    \
        int is = (actual), wanted = (expected);                                             \
        if (is != wanted) FAIL("%s: %s is %d, not %d", cell, what, is, wanted);             \
    } while (0)

static void arrange_own(int thread, int state) {
    if (thread == T1 && state == S4) {
        XA(ask(other, work, branch, 0));
        XA(ask(other, xa_end, branch, TMSUSPEND));
        XA(enter(branch, TMJOIN));
        XA(ask(other, xa_end, branch, TMFAIL));
        return;
    }
    work(branch, 0);
    if (thread == T1) return;
    XA(xa_end(branch, TMSUSPEND));
    if (state != S2) XA(ask(other, enter, branch, TMJOIN));
    if (state & (PAUSED | S4)) XA(ask(other, xa_end, branch, state == S4 ? TMFAIL : TMSUSPEND));
}

static void arrange_foreign(int state) {
    XA(ask(other, work, branch, 0));
    if (state == S1) return;
    XA(ask(other, xa_end, branch, state == S4 ? TMFAIL : state == PAUSED ? TMSUSPEND : TMSUCCESS));
    if (state & (S3 | S5)) XA(ask(other, xa_prepare, branch, TMNOFLAGS));
    if (state & S5) EQUAL(resolve(branch, state == S5_COMMITTED ? "-c" : "-b"), 0);
}

static void arrange(int thread, int state) {
    XA(xa_open(0, TMNOFLAGS));
    if (state == S0) OK(put(MQPMO_NO_SYNCPOINT, "in"));
    else if (thread & (T1 | T2)) arrange_own(thread, state);
    else arrange_foreign(state);
    if (thread == BUSY) XA(enter(other_branch, TMNOFLAGS));
    if (thread == CLOSED) XA(xa_close(0, TMNOFLAGS));
}

STEP(state_of) {
    int is_listed = in_doubt(), joined = xa_start(branch, TMJOIN | TMNOWAIT);
    EQUAL(is_listed, joined == XAER_PROTO);
    if (joined == XA_OK) XA(xa_end(branch, TMSUCCESS));
    if (IS_ROLLBACK(joined)) return S4;
    if (!is_listed) return joined == XA_OK ? S2 : joined == XA_RETRY ? S1 : joined == XAER_NOTA ? S0 : -1;
    EQUAL(listed[0], branch);
    int refusal = xa_commit(branch, TMONEPHASE);
    return refusal == XA_HEURCOM ? S5_COMMITTED : refusal == XA_HEURRB ? S5_BACKED_OUT : refusal == XAER_PROTO ? S3 : -1;
}

/* Finds this thread's state by ending its associations. */
static int dissociate(void) {
    if (xa_recover(NULL, 0, TMSTARTRSCAN | TMENDRSCAN) == XAER_PROTO) return CLOSED;
    if (xa_end(other_branch, TMSUCCESS) == XA_OK) {
        EQUAL(xa_prepare(other_branch, TMNOFLAGS), XA_RDONLY);
        return BUSY;
    }
    int suspended = xa_end(branch, TMSUSPEND), ended = xa_end(branch, TMSUCCESS);
    return suspended == XA_OK || IS_ROLLBACK(suspended) ? T1 : ended == XA_OK || IS_ROLLBACK(ended) ? T2 : T0;
}

static void expect_messages(const char *expected) {
    drain();
    if (strcmp(text, expected) != 0) FAIL("%s: the queue offers '%s', not '%s'", cell, text, expected);
}

/* Also ends the branch, by committing it if that can be done. */
static void examine(int thread, int state) {
    EXPECT("the branch", ask(observer, state_of, branch, 0), state == DONE ? S0 : state == PAUSED ? S2 : state);
    expect_messages(state & (DONE | S5_COMMITTED) ? "out " : state & (S0 | S4 | S5_BACKED_OUT) ? "in " : "");
    EXPECT("the thread", dissociate(), thread);
    ask(other, xa_end, branch, TMSUCCESS);
    if (state & (S1 | S2 | PAUSED)) EXPECT("the vote", ask(observer, xa_prepare, branch, TMNOFLAGS), XA_OK);
    int commits = state & (S1 | S2 | PAUSED | S3);
    Step *last = commits ? xa_commit : state & S5 ? xa_forget : xa_rollback;
    EXPECT("the last call", ask(observer, last, branch, TMNOFLAGS), state & (S0 | DONE) ? XAER_NOTA : XA_OK);
    expect_messages(commits ? "out " : "");
    EXPECT("the depth", depth(), 0);
}

STEP(leave_soon) { return sleep_ms(30), xa_end(branch, TMSUCCESS); }

static void try_cell(const struct Call *call, int thread, int state) {
    const struct Rule *rule = rules;
    while (!(rule->calls & call->kind && rule->threads & thread && rule->branches & state)) rule++;
    sprintf(cell, "%s by thread %d on branch %d", call->name, thread, state);
    arrange(thread, state);
    if (rule->answer == WAITS) tell(other, leave_soon, branch, 0);
    int answer = call->step(branch, call->flags);
    EXPECT("the answer", IS_ROLLBACK(answer) ? RB : answer, rule->answer == WAITS ? XA_OK : rule->answer);
    if (rule->answer == WAITS) XA(answer_of(other));
    if (state == S0 && rule->branch_after == S1) XA(get_in(0, 0) || put_out(0, 0));
    examine(rule->thread_after ?: thread, rule->branch_after ?: state);
}

static void gather(void) {
    other = attached_peer(), observer = attached_peer();
    begin();
}

CASE(every_call_in_every_state) {
    gather();
    for (int thread = CLOSED; thread <= BUSY; thread *= 2)
        for (int state = S0; state < DONE; state *= 2)
            for (int i = 0; i < COUNT(calls) && can_arise(thread, state); i++) try_cell(&calls[i], thread, state);
}

static void misuse_flags(void) {
    static const struct {
        Step *step;
        long needed, allowed;
    } entries[] = {
        {xa_open}, {xa_close}, {xa_prepare}, {xa_rollback}, {xa_forget},
        {xa_start, 0, TMJOIN | TMRESUME | TMNOWAIT},
        {xa_start, TMJOIN, TMJOIN | TMNOWAIT},
        {xa_end, TMSUCCESS, TMSUCCESS},
        {xa_end, TMFAIL, TMFAIL},
        {xa_end, TMSUSPEND, TMSUSPEND | TMMIGRATE},
        {xa_commit, 0, TMONEPHASE | TMNOWAIT},
    };
    for (size_t bit = 0; bit < 8 * long_bytes(); bit++) {
        long flag = 1UL << bit;
        int refusal = flag == TMASYNC ? XAER_ASYNC : XAER_INVAL;
        for (int i = 0; i < COUNT(entries); i++)
            if (!(flag & entries[i].allowed))
                EXPECT("a bad flag", entries[i].step(branch, entries[i].needed | flag), refusal);
        if (!(flag & (TMSTARTRSCAN | TMENDRSCAN))) EXPECT("a bad scan", xa_recover(NULL, 0, TMSTARTRSCAN | flag), refusal);
    }
    EQUAL(xa_end(branch, TMNOFLAGS), XAER_INVAL);
    EQUAL(xa_end(branch, TMMIGRATE), XAER_INVAL);
}

static void misuse_arguments(void) {
    static const long bad_xids[][3] = {
        {-1, 8, 3}, {1, 0, 3}, {1, 8, 0}, {1, 65, 3}, {1, 8, 65}, {1, -1, 3}, {1, 8, -1}, {1, INT32_MAX, 3},
    };
    static const enum Entry with_xid[] = {START, END, ROLLBACK, PREPARE, COMMIT, FORGET};
    for (int i = 0; i < COUNT(with_xid); i++) {
        long flags = with_xid[i] == END ? TMSUCCESS : TMNOFLAGS;
        EQUAL(xa(with_xid[i], NULL, flags), XAER_INVAL);
        for (int j = 0; j < COUNT(bad_xids); j++)
            EQUAL(xa(with_xid[i], xid_with(bad_xids[j][0], bad_xids[j][1], bad_xids[j][2], "", 0), flags), XAER_INVAL);
        rmid++;
        EQUAL(xa(with_xid[i], xid_of(branch), flags), XAER_PROTO);
        rmid--;
    }
    XID xid;
    int handle = 0, result;
    EQUAL(xa(OPEN, NULL, TMNOFLAGS), XAER_INVAL);
    EQUAL(xa_recover(NULL, 1, TMSTARTRSCAN), XAER_INVAL);
    EQUAL(xa_recover(&xid, -1, TMSTARTRSCAN), XAER_INVAL);
    EQUAL(((int (*)(int *, int *, int, long))entry(COMPLETE))(&handle, &result, rmid, as_passed(TMNOFLAGS)), XAER_PROTO);
}

CASE(misuse_is_refused_and_changes_nothing_in_any_state) {
    gather();
    for (int thread = CLOSED; thread <= BUSY; thread *= 2)
        for (int state = S0; state < DONE; state *= 2) {
            if (!can_arise(thread, state)) continue;
            sprintf(cell, "misuse by thread %d of branch %d", thread, state);
            arrange(thread, state);
            misuse_flags();
            misuse_arguments();
            examine(thread, state);
        }
}
