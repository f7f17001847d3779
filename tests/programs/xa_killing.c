/* A worker gets a request and puts a reply, and a monitor in another process decides the branch.
 * One of them, or the queue manager, is killed before, during and after each call. */
#include "peer.h"

enum { MAX_BRANCHES = 1000, NEVER = -1 };
enum Protocol { TWO_PHASE, ONE_PHASE, PREPARE_AND_ABORT };
/* A one-phase commit whose answer is lost may have gone either way. */
enum Fate { ABORTED, COMMITTED, UNKNOWN };

static Peer worker, monitor;
/* Null for the queue manager. */
static Peer *victim;
/* The monitor's log, which outlives it. */
static enum Fate fate[MAX_BRANCHES];
static int branches, requests;
/* Each call has two moments: before it and during it. The one after the last call comes too. */
static int moment, fatal_moment;

STEP(attach_if_possible) {
    int opened = xa_open(0, TMNOFLAGS);
    if (opened != XA_OK) return opened;
    connect_to("QM1");
    if (cc != MQCC_FAILED) open_queue("Q", EVERY_ACCESS);
    return rc;
}

STEP(reply) {
    char body[sizeof text + 20];
    MQOD od = od_for("REPLIES");
    MQMD md = default_md;
    MQPMO pmo = default_pmo;
    pmo.Options = MQPMO_SYNCPOINT;
    MQPUT1(hconn, &od, &md, &pmo, sprintf(body, "%s %d", text, branch), body, &cc, &rc);
    return rc;
}

/* A live monitor asks again after an outage, and a branch that is unknown has ended already. */
static void settle(int branch) {
    int answer;
    EVENTUALLY((answer = ask(monitor, fate[branch] == COMMITTED ? xa_commit : xa_rollback, branch, 0)) != XAER_RMFAIL &&
               answer != XAER_PROTO);
    if (answer != XA_OK && answer != XAER_NOTA) FAIL("branch %d was settled with %d", branch, answer);
}

STEP(first_in_doubt) {
    int count;
    EVENTUALLY((count = in_doubt()) != XAER_RMFAIL);
    CHECK(count >= 0);
    return count ? listed[0] : 0;
}

static void recover(void) {
    for (int branch; (branch = ask(monitor, first_in_doubt, 0, 0));) settle(branch);
}

/* True if the call succeeded. */
static int call(Peer *peer, Step *step, long flags) {
    int before = moment++ == fatal_moment, during = moment++ == fatal_moment;
    pid_t server = !victim && (before || during) ? queue_manager_pid() : 0;
    if (during) tell(*peer, step, branches, flags);
    if ((before || during) && victim) kill_peer(victim);
    if (server) {
        CHECK(server > 0 && kill(server, SIGKILL) == 0);
        EVENTUALLY(queue_manager_pid() != server);
    }
    if (!during) tell(*peer, step, branches, flags);
    int answer = answer_of(*peer);
    int disturbed = (fatal_moment != NEVER && moment > fatal_moment) || (victim == &monitor && answer == XA_RBTIMEOUT);
    if (answer != XA_OK && !disturbed) FAIL("the call before moment %d gave %d for no reason", moment, answer);
    if (answer == XAER_PROTO || answer == XAER_INVAL) FAIL("a kill at moment %d was taken for misuse", fatal_moment);
    return answer == XA_OK;
}

STEP(nothing) { return XA_OK; }

static int serve(void) {
    return call(&worker, attach_if_possible, 0) && call(&worker, enter, TMNOFLAGS) && call(&worker, get_in, 0) &&
           call(&worker, reply, 0) && call(&worker, xa_end, TMSUCCESS) && call(&worker, xa_close, TMNOFLAGS);
}

static int decide(enum Protocol protocol) {
    if (protocol == ONE_PHASE) {
        fate[branches] = UNKNOWN;
        if (!call(&monitor, xa_commit, TMONEPHASE)) return 0;
        fate[branches] = COMMITTED;
        return 1;
    }
    if (!call(&monitor, xa_prepare, TMNOFLAGS)) return 0;
    fate[branches] = protocol == TWO_PHASE ? COMMITTED : ABORTED;
    return call(&monitor, protocol == TWO_PHASE ? xa_commit : xa_rollback, TMNOFLAGS);
}

static void transact(enum Protocol protocol, int kill_at) {
    CHECK(++branches < MAX_BRANCHES);
    moment = 0, fatal_moment = kill_at;
    int finished = call(&monitor, xa_open, TMNOFLAGS) && serve() && decide(protocol) &&
                   call(&monitor, xa_close, TMNOFLAGS) && call(&monitor, nothing, 0);
    if (!finished) ask(worker, xa_end, branches, TMFAIL);
    if (!worker.pid) worker = new_peer();
    /* A new monitor knows nothing of a branch that was not prepared, which is left to time out. */
    int remembers = monitor.pid != 0;
    if (!remembers) monitor = new_peer();
    EVENTUALLY(ask(monitor, xa_open, 0, TMNOFLAGS) == XA_OK);
    if (!finished && remembers) settle(branches);
    recover();
}

static void add_request(void) {
    char body[20];
    sprintf(body, "%d", requests++);
    EVENTUALLY((connect_to("QM1"), cc != MQCC_FAILED));
    OK(open_queue("Q", EVERY_ACCESS));
    OK(put(MQPMO_NO_SYNCPOINT, body));
}

static void audit(void) {
    static char replies_to[MAX_BRANCHES], replies_from[MAX_BRANCHES];
    /* A prepare may arrive after its killed monitor's successor has looked, so it looks again. */
    EVENTUALLY((recover(), system("dspmqtrn -a | grep -qE 'is (active|idle|in-doubt)'") != 0));
    add_request();
    while (depth() > 0) transact(TWO_PHASE, NEVER);
    EXITS(102, "dspmqtrn -e -h");
    OK(open_queue("REPLIES", EVERY_ACCESS));
    for (int request, branch; get(MQGMO_NO_SYNCPOINT), rc == MQRC_NONE; replies_to[request]++, replies_from[branch]++)
        EQUAL(sscanf(text, "%d %d", &request, &branch), 2);
    EQUAL(depth(), 0);
    for (int request = 0; request < requests; request++) EQUAL(replies_to[request], 1);
    for (int branch = 1; branch <= branches; branch++)
        if (fate[branch] != UNKNOWN) EQUAL(replies_from[branch], fate[branch] == COMMITTED);
}

static void kill_at_every_moment(Peer *chosen) {
    MQSC("DEFINE QLOCAL(REPLIES)");
    if (chosen == &monitor) set_branch_timeout_to_a_second();
    victim = chosen, worker = new_peer(), monitor = new_peer();
    for (enum Protocol protocol = TWO_PHASE; protocol <= PREPARE_AND_ABORT; protocol++) {
        add_request();
        transact(protocol, NEVER);
        /* The protocols differ only after the first seven calls. */
        for (int last = moment - 2, at = protocol == TWO_PHASE ? 0 : 14; at <= last; at++) {
            add_request();
            transact(protocol, at);
        }
    }
    audit();
}

CASE(killing_the_worker_loses_and_repeats_nothing) { kill_at_every_moment(&worker); }
CASE(killing_the_monitor_loses_and_repeats_nothing) { kill_at_every_moment(&monitor); }
CASE(killing_the_queue_manager_loses_and_repeats_nothing) { kill_at_every_moment(NULL); }
