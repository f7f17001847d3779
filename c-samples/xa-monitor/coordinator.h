/* Two-phase commit and recovery, through an XA switch. The log must be open.
 * Each function waits out an outage of the queue manager, and exits on a fault that will not pass. */
#ifndef COORDINATOR_H
#define COORDINATOR_H

#include <stdbool.h>

/* Loads the switch, opens the queue manager, and finishes whatever the last run left. */
void open_and_recover(const char *switch_library, const char *queue_manager);

/* From now on, this thread's puts and gets under syncpoint belong to a new transaction. */
void begin_transaction(void);

/* Commits or rolls back. False if the queue manager lost the work, which is then rolled back. */
bool end_transaction(bool commit);

void close_resource_manager(void);

#endif
