/* xa.h: the X/Open XA interface between a transaction manager and a resource manager. */

#ifndef XA_H
#define XA_H

/* The standard says long. Some 64-bit monitors keep 32 bits: for those, define XA_LONG as int and
 * use libmqmxa instead of libmqmxa64. */
#ifndef XA_LONG
#define XA_LONG long
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Sizes, in bytes. The last two count a final NUL. */
#define XIDDATASIZE 128
#define MAXGTRIDSIZE 64
#define MAXBQUALSIZE 64
#define RMNAMESZ 32
#define MAXINFOSIZE 256

/* Names a branch. A formatID of -1 names none. */
struct xid_t {
    XA_LONG formatID;
    XA_LONG gtrid_length;
    XA_LONG bqual_length;
    char data[XIDDATASIZE]; /* The gtrid, and straight after it the bqual. */
};
typedef struct xid_t XID;

/* All that a transaction manager knows of a resource manager. */
struct xa_switch_t {
    char name[RMNAMESZ];
    XA_LONG flags;
    XA_LONG version;
    int (*xa_open_entry)(char *info, int rmid, XA_LONG flags);
    int (*xa_close_entry)(char *info, int rmid, XA_LONG flags);
    int (*xa_start_entry)(XID *xid, int rmid, XA_LONG flags);
    int (*xa_end_entry)(XID *xid, int rmid, XA_LONG flags);
    int (*xa_rollback_entry)(XID *xid, int rmid, XA_LONG flags);
    int (*xa_prepare_entry)(XID *xid, int rmid, XA_LONG flags);
    int (*xa_commit_entry)(XID *xid, int rmid, XA_LONG flags);
    int (*xa_recover_entry)(XID *xids, XA_LONG count, int rmid, XA_LONG flags);
    int (*xa_forget_entry)(XID *xid, int rmid, XA_LONG flags);
    int (*xa_complete_entry)(int *handle, int *result, int rmid, XA_LONG flags);
};

/* A transaction manager supplies these to a switch that has TMREGISTER. */
extern int ax_reg(int rmid, XID *xid, XA_LONG flags);
extern int ax_unreg(int rmid, XA_LONG flags);

#ifdef __cplusplus
}
#endif

/* Flags of a switch. */
#define TMNOFLAGS 0x00000000L
#define TMREGISTER 0x00000001L
#define TMNOMIGRATE 0x00000002L
#define TMUSEASYNC 0x00000004L

/* Flags of a call. */
#define TMMIGRATE 0x00100000L
#define TMJOIN 0x00200000L
#define TMMULTIPLE 0x00400000L
#define TMENDRSCAN 0x00800000L
#define TMSTARTRSCAN 0x01000000L
#define TMSUSPEND 0x02000000L
#define TMSUCCESS 0x04000000L
#define TMRESUME 0x08000000L
#define TMNOWAIT 0x10000000L
#define TMFAIL 0x20000000L
#define TMONEPHASE 0x40000000L
#define TMASYNC 0x80000000L

/* Results of ax_reg and ax_unreg. */
#define TM_OK 0
#define TM_RESUME 1
#define TM_JOIN 2
#define TMER_TMERR (-1)
#define TMER_INVAL (-2)
#define TMER_PROTO (-3)

/* Results of the switch's functions. */
#define XA_OK 0
#define XA_RDONLY 3
#define XA_RETRY 4
#define XA_HEURMIX 5
#define XA_HEURRB 6
#define XA_HEURCOM 7
#define XA_HEURHAZ 8
#define XA_NOMIGRATE 9

/* Results that say why a branch was rolled back, and their range. */
#define XA_RBROLLBACK 100
#define XA_RBCOMMFAIL 101
#define XA_RBDEADLOCK 102
#define XA_RBINTEGRITY 103
#define XA_RBOTHER 104
#define XA_RBPROTO 105
#define XA_RBTIMEOUT 106
#define XA_RBTRANSIENT 107
#define XA_RBBASE 100
#define XA_RBEND 107

/* Errors. */
#define XAER_ASYNC (-2)
#define XAER_RMERR (-3)
#define XAER_NOTA (-4)
#define XAER_INVAL (-5)
#define XAER_PROTO (-6)
#define XAER_RMFAIL (-7)
#define XAER_DUPID (-8)
#define XAER_OUTSIDE (-9)

#endif /* XA_H */
