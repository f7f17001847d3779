/* The switch load file of a TXSeries region, which its XAD definition names.
 * It is linked on site, because the names that start with cics_ and RegXA_ are in TXSeries' own files. */
#include <stddef.h>

/* Only the switches' addresses are needed, so this compiles for either width of XA's long. */
struct xa_switch_t;

extern struct xa_switch_t MQRMIXASwitchDynamic;
extern void AMQCICSINIT(void *reserved);

extern struct xa_switch_t *cics_xa_switch;
extern struct xa_switch_t RegXA_xa_switch;
extern void cics_xa_init(void);

/* CICS calls through a switch of its own, which passes each call on to ours. */
struct xa_switch_t *CICS_XA_Init(void)
{
    cics_xa_switch = &MQRMIXASwitchDynamic;
    cics_xa_init();
    AMQCICSINIT(NULL);
    return &RegXA_xa_switch;
}
