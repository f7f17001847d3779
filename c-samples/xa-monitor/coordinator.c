#include "coordinator.h"

#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <unistd.h>

#include <xa.h>

#include "decision-log.h"

enum { RMID = 1, SCAN_BATCH = 8, RETRY_MICROSECONDS = 200000 };

static struct xa_switch_t *xa;
static char open_string[MAXINFOSIZE];

static void give_up(const char *call, int code)
{
    errx(1, "%s returned %d; CARTEIRO_LOG=error explains why", call, code);
}

/* Such an answer says nothing of the branch: the call may or may not have taken effect. */
static bool is_outage(int code)
{
    return code == XAER_RMFAIL || code == XA_RETRY;
}

static bool is_rolled_back(int code)
{
    return code == XAER_NOTA || (code >= XA_RBBASE && code <= XA_RBEND);
}

/* The second phase: tells the branch what the log says. False if it must be told again. */
static bool settle(XID *xid)
{
    bool commit = is_committed(xid);
    int code = (commit ? xa->xa_commit_entry : xa->xa_rollback_entry)(xid, RMID, TMNOFLAGS);

    /* An operator decided first. If it was the other way, the evidence must stay for them to see. */
    if (code == (commit ? XA_HEURCOM : XA_HEURRB))
        code = xa->xa_forget_entry(xid, RMID, TMNOFLAGS);
    else if (code >= XA_HEURMIX && code <= XA_HEURHAZ)
        errx(1, "a transaction that had to be %s was settled otherwise. See dspmqtrn -h, then rsvmqtrn -f",
             commit ? "committed" : "rolled back");

    /* A rollback is out of turn while the queue manager has yet to notice that the last run died. */
    if (is_outage(code) || (!commit && code == XAER_PROTO))
        return false;
    /* "No such branch" means that an earlier try did the job. */
    if (code != XA_OK && code != XAER_NOTA && (commit || !is_rolled_back(code)))
        give_up(commit ? "xa_commit" : "xa_rollback", code);
    return true;
}

static bool settle_all_in_doubt(void)
{
    XID xids[SCAN_BATCH];
    int count = SCAN_BATCH;

    for (long flags = TMSTARTRSCAN; count == SCAN_BATCH; flags = TMNOFLAGS) {
        count = xa->xa_recover_entry(xids, SCAN_BATCH, RMID, flags);
        if (count == XAER_RMFAIL)
            return false;
        if (count < 0)
            give_up("xa_recover", count);
        for (int i = 0; i < count; i++)
            if (is_ours(&xids[i]) && !settle(&xids[i]))
                return false;
    }
    return true;
}

/* A scan omits a branch that was never prepared, which would keep its messages until it timed out. */
static bool try_to_recover(void)
{
    XID latest = latest_xid();
    return settle_all_in_doubt() && (is_committed(&latest) || settle(&latest));
}

static void ride_out_outage(void)
{
    warnx("waiting for the queue manager");
    while (xa->xa_open_entry(open_string, RMID, TMNOFLAGS) != XA_OK || !try_to_recover())
        usleep(RETRY_MICROSECONDS);
}

void open_and_recover(const char *switch_library, const char *queue_manager)
{
    void *library = dlopen(switch_library, RTLD_NOW);
    if (library == NULL || (xa = dlsym(library, "MQRMIXASwitch")) == NULL)
        errx(1, "%s", dlerror());

    snprintf(open_string, sizeof open_string, "QMNAME=%s", queue_manager);
    int code = xa->xa_open_entry(open_string, RMID, TMNOFLAGS);
    if (code != XA_OK)
        give_up("xa_open", code);
    if (!try_to_recover())
        ride_out_outage();
}

void begin_transaction(void)
{
    for (;;) {
        log_begin();
        XID xid = latest_xid();
        int code = xa->xa_start_entry(&xid, RMID, TMNOFLAGS);
        if (code == XA_OK)
            return;
        if (!is_outage(code))
            give_up("xa_start", code);
        ride_out_outage();
    }
}

/* With one resource manager, TMONEPHASE would do. Two phases are what let a database take part:
 * it would be prepared here too, before the decision, and settled after it. */
bool end_transaction(bool commit)
{
    XID xid = latest_xid();
    const char *call = "xa_end";
    int vote = xa->xa_end_entry(&xid, RMID, TMSUCCESS);

    if (vote == XA_OK && commit) {
        call = "xa_prepare";
        vote = xa->xa_prepare_entry(&xid, RMID, TMNOFLAGS);
        if (vote == XA_RDONLY) /* It changed nothing, and is over. */
            return true;
        if (vote == XA_OK)
            log_commit();
    }
    if (vote != XA_OK && !is_outage(vote) && !is_rolled_back(vote))
        give_up(call, vote);
    if (is_outage(vote) || !settle(&xid))
        ride_out_outage();
    return vote == XA_OK;
}

void close_resource_manager(void)
{
    xa->xa_close_entry("", RMID, TMNOFLAGS);
}
