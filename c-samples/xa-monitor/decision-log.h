/* What the monitor must remember through a crash. It finishes each transaction before it begins
 * the next, so the latest is all that it needs. */
#ifndef DECISION_LOG_H
#define DECISION_LOG_H

#include <stdbool.h>

#include <xa.h>

/* Creates the log if need be, and locks it against other monitors. */
void open_log(const char *path, const char *queue_manager);

/* Gives the next transaction an XID. The one before must be finished. */
void log_begin(void);

/* Once this returns, the latest transaction is committed, whatever fails afterwards. */
void log_commit(void);

XID latest_xid(void);

/* Whether this log gave out the XID. Other monitors may use the same queue manager. */
bool is_ours(const XID *xid);

/* Presumed abort: a transaction that the log does not show as committed is not. */
bool is_committed(const XID *xid);

#endif
