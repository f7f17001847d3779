/* libmqmxa64 and, with -DNARROW, libmqmxa: the switches that a transaction monitor loads. */

#ifdef NARROW
#define XA_LONG int
#define ENTRY(name) carteiro_xa32_##name
#else
#define ENTRY(name) carteiro_xa64_##name
#endif

#include <xa.h>

typedef int with_info(char *, int, XA_LONG);
typedef int with_xid(XID *, int, XA_LONG);

with_info ENTRY(open), ENTRY(open_dynamic), ENTRY(close);
with_xid ENTRY(start), ENTRY(end), ENTRY(rollback), ENTRY(prepare), ENTRY(commit), ENTRY(forget);
int ENTRY(recover)(XID *, XA_LONG, int, XA_LONG);
int ENTRY(complete)(int *, int *, int, XA_LONG);
void carteiro_cics_init(void);

#define SWITCH(flags, opener)                                                                \
    {"MQSeries_XA_RMI", flags, 0, ENTRY(opener), ENTRY(close), ENTRY(start), ENTRY(end),     \
     ENTRY(rollback), ENTRY(prepare), ENTRY(commit), ENTRY(recover), ENTRY(forget), ENTRY(complete)}

struct xa_switch_t MQRMIXASwitch = SWITCH(TMNOMIGRATE, open);
struct xa_switch_t MQRMIXASwitchDynamic = SWITCH(TMNOMIGRATE | TMREGISTER, open_dynamic);

/* For coordinators that load a switch by this name. The static one asks nothing of them. */
struct xa_switch_t *MQStart(void) { return &MQRMIXASwitch; }

/* Called by a CICS switch load file. */
void AMQCICSINIT(void *reserved) {
    (void)reserved;
    carteiro_cics_init();
}
