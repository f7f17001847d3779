#include "branch.h"

#include <err.h>
#include <stdint.h>
#include <string.h>

#include <xa.h>

extern struct xa_switch_t MQRMIXASwitch;

enum { RMID = 1 };

/* As long as an XID can be, which is what some monitors send. */
static XID xid = {.formatID = 1, .gtrid_length = MAXGTRIDSIZE, .bqual_length = MAXBQUALSIZE};

static void expect(int expected, const char *call, int code)
{
    if (code != expected)
        errx(1, "%s returned %d", call, code);
}

void open_switch(void)
{
    expect(XA_OK, "xa_open", MQRMIXASwitch.xa_open_entry("BENCH", RMID, TMNOFLAGS));
}

void close_switch(void)
{
    expect(XA_OK, "xa_close", MQRMIXASwitch.xa_close_entry("", RMID, TMNOFLAGS));
}

void begin_branch(void)
{
    static uint64_t number;
    number++;
    memcpy(xid.data, &number, sizeof number);
    expect(XA_OK, "xa_start", MQRMIXASwitch.xa_start_entry(&xid, RMID, TMNOFLAGS));
}

void commit_branch(enum protocol protocol)
{
    expect(XA_OK, "xa_end", MQRMIXASwitch.xa_end_entry(&xid, RMID, TMSUCCESS));
    if (protocol != ONE_PHASE)
        expect(protocol == READ_ONLY ? XA_RDONLY : XA_OK, "xa_prepare",
               MQRMIXASwitch.xa_prepare_entry(&xid, RMID, TMNOFLAGS));
    if (protocol != READ_ONLY)
        expect(XA_OK, "xa_commit",
               MQRMIXASwitch.xa_commit_entry(&xid, RMID, protocol == ONE_PHASE ? TMONEPHASE : TMNOFLAGS));
}
