/* The little of a transaction monitor that tests need. It loads the switch that $SWITCH names, as
 * in "narrow-dynamic", and knows the layouts by their offsets, so one program serves both widths.
 * A branch is known by a number, from which its XID is made. */
#ifndef MONITOR_H
#define MONITOR_H

#include "mqi.h"

#include <dlfcn.h>
#include <stdint.h>
#include <xa.h>

#define XA(call) EQUAL(call, XA_OK)
#define IS_ROLLBACK(code) ((code) >= XA_RBBASE && (code) <= XA_RBEND)
#define EXITS(status, line) EQUAL(system(line " >command.out 2>&1"), (status) << 8)

enum Entry { OPEN, CLOSE, START, END, ROLLBACK, PREPARE, COMMIT, RECOVER, FORGET, COMPLETE };
enum { FORMAT = 0x6194f7a1, MAX_LISTED = 64 };

typedef struct {
    void *library;
    char *table;
    /* A dirty caller is a narrow one that leaves rubbish in the upper halves of its registers. */
    int narrow, dirty, dynamic;
} Switch;

static Switch rm;
static __thread int rmid;

static inline Switch load_switch(const char *kind) {
    Switch it = {.dirty = !!strstr(kind, "dirty"), .dynamic = !!strstr(kind, "dynamic")};
    it.narrow = it.dirty || strstr(kind, "narrow");
    if (!(it.library = dlopen(it.narrow ? "libmqmxa_r.so" : "libmqmxa64_r.so", RTLD_NOW))) FAIL("%s", dlerror());
    CHECK(it.table = dlsym(it.library, it.dynamic ? "MQRMIXASwitchDynamic" : "MQRMIXASwitch"));
    return it;
}

__attribute__((constructor)) static void load_chosen_switch(void) {
    if (getenv("SWITCH")) rm = load_switch(getenv("SWITCH"));
}

static inline size_t long_bytes(void) { return rm.narrow ? 4 : 8; }
static inline size_t xid_bytes(void) { return rm.narrow ? 140 : 152; }
static inline void *entry(enum Entry which) { return ((void **)(rm.table + (rm.narrow ? 40 : 48)))[which]; }
static inline long as_passed(long value) { return rm.dirty ? (uint32_t)value | 0xdeadbeefL << 32 : value; }

static inline long long_at(const void *longs, int index) {
    return rm.narrow ? ((const int *)longs)[index] : ((const long *)longs)[index];
}

static inline void set_long(void *longs, int index, long value) {
    memcpy((char *)longs + index * long_bytes(), &value, long_bytes());
}

/* Its unused tail differs each time, and must not count. */
static inline XID *xid_with(long format, long gtrid_length, long bqual_length, const void *data, size_t used) {
    static __thread XID xid;
    static __thread char rubbish;
    memset(&xid, ++rubbish, sizeof xid);
    set_long(&xid, 0, format), set_long(&xid, 1, gtrid_length), set_long(&xid, 2, bqual_length);
    memcpy((char *)&xid + 3 * long_bytes(), data, used);
    return &xid;
}

static inline XID *xid_of(int branch) {
    int data[] = {branch, -1, 0};
    return xid_with(FORMAT, 8, 3, data, 11);
}

static inline int branch_of(const char *xid) {
    int branch;
    memcpy(&branch, xid + 3 * long_bytes(), sizeof branch);
    CHECK(memcmp(xid, xid_of(branch), 3 * long_bytes() + 11) == 0);
    return branch;
}

/* Any entry point but xa_recover and xa_complete. */
static inline int xa(enum Entry which, const void *xid_or_info, long flags) {
    return ((int (*)(const void *, int, long))entry(which))(xid_or_info, rmid, as_passed(flags));
}

static inline int xa_recover(void *xids, long count, long flags) {
    return ((int (*)(void *, long, int, long))entry(RECOVER))(xids, as_passed(count), rmid, as_passed(flags));
}

/* These and the steps further down share a signature, so that any of them can be asked of a peer. */
typedef int Step(int branch, long flags);
#define STEP(name) static inline int name(int branch, long flags)

STEP(xa_open) { return xa(OPEN, "QM1", flags); }
STEP(xa_close) { return xa(CLOSE, "", flags); }
STEP(xa_start) { return xa(START, xid_of(branch), flags); }
STEP(xa_end) { return xa(END, xid_of(branch), flags); }
STEP(xa_rollback) { return xa(ROLLBACK, xid_of(branch), flags); }
STEP(xa_prepare) { return xa(PREPARE, xid_of(branch), flags); }
STEP(xa_commit) { return xa(COMMIT, xid_of(branch), flags); }
STEP(xa_forget) { return xa(FORGET, xid_of(branch), flags); }

/* What the next ax_reg will say. Branch 0 is the null XID. */
static __thread struct {
    int branch, answer, calls, unregistrations;
} registration;

static inline int answer_registration(int asking_rmid, void *xid, long flags) {
    CHECK(asking_rmid == rmid && (rm.narrow ? (int)flags : flags) == TMNOFLAGS);
    memcpy(xid, registration.branch ? xid_of(registration.branch) : xid_with(-1, 0, 0, "", 0), xid_bytes());
    int answer = registration.answer;
    registration.calls++, registration.branch = 0, registration.answer = TM_OK;
    return answer;
}

#ifndef WITHOUT_AX_REG
int ax_reg(int asking_rmid, XID *xid, long flags) { return answer_registration(asking_rmid, xid, flags); }

int ax_unreg(int asking_rmid, long flags) {
    EQUAL(asking_rmid, rmid);
    registration.unregistrations++;
    return TM_OK;
}
#endif

/* xa_start, or with the dynamic switch a get that finds nothing and so only registers. */
STEP(enter) {
    if (!rm.dynamic) return xa_start(branch, flags);
    registration.branch = branch;
    registration.answer = flags == TMJOIN ? TM_JOIN : flags == TMRESUME ? TM_RESUME : TM_OK;
    get_as(MD_WITH_ID(CorrelId, "NO SUCH MESSAGE"), MQGMO_SYNCPOINT);
    return rc == MQRC_NO_MSG_AVAILABLE ? XA_OK : rc;
}

/* xa_open, MQCONN and MQOPEN of Q. */
STEP(attach) {
    XA(xa_open(0, TMNOFLAGS));
    connect_to("QM1");
    CHECK(rc == MQRC_NONE || rc == MQRC_ALREADY_CONNECTED);
    OK(open_queue("Q", EVERY_ACCESS));
    return XA_OK;
}

static inline void begin(void) { attach(0, 0); }

STEP(get_in) { return get(MQGMO_SYNCPOINT), rc; }
STEP(put_out) { return put(MQPMO_SYNCPOINT, "out"), rc; }

/* Enters a new branch, in which it gets "in" and puts "out". Q must have nothing else to offer. */
STEP(work) {
    OK(put(MQPMO_NO_SYNCPOINT, "in"));
    XA(enter(branch, TMNOFLAGS));
    GETS(MQGMO_SYNCPOINT, "in");
    OK(put(MQPMO_SYNCPOINT, "out"));
    return XA_OK;
}

static inline void make_idle(int branch) {
    work(branch, 0);
    XA(xa_end(branch, TMSUCCESS));
}

static inline void make_prepared(int branch) {
    make_idle(branch);
    XA(xa_prepare(branch, TMNOFLAGS));
}

/* Q offers exactly these bodies, each followed by a blank. They are removed. */
#define YIELDS(expected) (drain(), GOT(expected))

static inline void drain(void) {
    char all[sizeof text] = "";
    while (get(MQGMO_NO_SYNCPOINT), rc == MQRC_NONE) {
        CHECK(strlen(all) + strlen(text) + 1 < sizeof all);
        strcat(strcat(all, text), " ");
    }
    EQUAL(rc, MQRC_NO_MSG_AVAILABLE);
    strcpy(text, all);
}

/* The branches of the last whole scan. */
static __thread int listed[MAX_LISTED];

static inline int in_doubt(void) {
    XID xids[MAX_LISTED];
    int count = xa_recover(xids, MAX_LISTED, TMSTARTRSCAN | TMENDRSCAN);
    for (int i = 0; i < count; i++) listed[i] = branch_of((char *)xids + i * xid_bytes());
    return count;
}

/* The number by which dspmqtrn knows a branch. */
static inline long transaction_number(int branch) {
    char line[200], gtrid[30];
    long number = -1, found = -1;
    sprintf(gtrid, "gtrid [%08XFFFFFFFF]", __builtin_bswap32(branch));
    FILE *listing = popen("exec dspmqtrn -a", "r");
    while (fgets(line, sizeof line, listing)) {
        sscanf(line, "AMQ7056I: Transaction number 0,%ld", &number);
        if (strstr(line, gtrid)) found = number;
    }
    pclose(listing);
    return found;
}

/* Returns the exit status of rsvmqtrn. */
static inline int resolve(int branch, const char *option) {
    char line[99];
    long number = transaction_number(branch);
    CHECK(number >= 0);
    sprintf(line, "exec rsvmqtrn -m QM1 %s 0,%ld >command.out 2>&1", option, number);
    return WEXITSTATUS(system(line));
}

/* The caller's own connection is left as the crash left it. */
static inline void crash_and_start(void) {
    kill_queue_manager();
    EXITS(0, "strmqm QM1");
}

static inline void set_branch_timeout_to_a_second(void) {
    SHELL("sed -i 's/XABranchTimeoutSeconds=.*/XABranchTimeoutSeconds=1/' data/qmgrs/QM1/qm.ini");
    SHELL("endmqm -i QM1 >/dev/null && strmqm QM1 >/dev/null");
}

#endif
