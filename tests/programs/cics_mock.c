/* Stands in for TXSeries. With -DGLUE it is the object that a site links into its switch load file.
 * Otherwise it is a region, which loads the file that it is given, then rolls one task's put back
 * and commits another's. */
#include <dlfcn.h>
#include <err.h>
#include <stddef.h>

#include <cmqc.h>
#include <xa.h>

#define CHECK(condition) ((condition) ? (void)0 : errx(1, "line %d: not so: %s", __LINE__, #condition))

#ifdef GLUE

struct xa_switch_t *cics_xa_switch;
struct xa_switch_t RegXA_xa_switch;

void cics_xa_init(void)
{
    CHECK(cics_xa_switch != NULL);
    RegXA_xa_switch = *cics_xa_switch;
}

#else

enum { RMID = 3 };

static XID task = {.formatID = 1, .gtrid_length = 1, .bqual_length = 1};
static int registrations;

int ax_reg(int rmid, XID *xid, XA_LONG flags)
{
    CHECK(rmid == RMID && flags == TMNOFLAGS);
    registrations++;
    *xid = task;
    return TM_OK;
}

static void run_task(struct xa_switch_t *xa, char name)
{
    MQOD queue = {MQOD_DEFAULT};
    MQMD message = {MQMD_DEFAULT};
    MQPMO options = {MQPMO_DEFAULT};
    MQHCONN connection;
    MQLONG comp_code, reason;

    task.data[0] = queue.ObjectName[0] = 'Q';
    task.data[1] = name;
    options.Options = MQPMO_SYNCPOINT;
    MQCONN((MQCHAR48){"QM1"}, &connection, &comp_code, &reason);
    CHECK(reason == MQRC_NONE);
    MQPUT1(connection, &queue, &message, &options, 1, &name, &comp_code, &reason);
    CHECK(reason == MQRC_NONE && message.PutApplType == MQAT_CICS);
    MQDISC(&connection, &comp_code, &reason);
    CHECK(reason == MQRC_NONE);
    CHECK(xa->xa_end_entry(&task, RMID, TMSUCCESS) == XA_OK);
}

int main(int argc, char **argv)
{
    void *file = dlopen(argv[1], RTLD_NOW);
    if (file == NULL)
        errx(1, "%s", dlerror());
    struct xa_switch_t *(*initialise)(void) = dlsym(file, "CICS_XA_Init");
    struct xa_switch_t *xa = initialise();
    CHECK(xa == dlsym(file, "RegXA_xa_switch") && (xa->flags & TMREGISTER));
    CHECK(xa->xa_open_entry("QM1", RMID, TMNOFLAGS) == XA_OK);

    run_task(xa, 'a');
    CHECK(xa->xa_rollback_entry(&task, RMID, TMNOFLAGS) == XA_OK);
    run_task(xa, 'b');
    CHECK(xa->xa_prepare_entry(&task, RMID, TMNOFLAGS) == XA_OK);
    CHECK(xa->xa_commit_entry(&task, RMID, TMNOFLAGS) == XA_OK);

    CHECK(registrations == 2);
    CHECK(xa->xa_close_entry("", RMID, TMNOFLAGS) == XA_OK);
    return 0;
}

#endif
