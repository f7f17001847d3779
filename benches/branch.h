/* XA transactions through Carteiro's switch, as a monitor with one thread makes them. */
#ifndef BRANCH_H
#define BRANCH_H

/* Each value is the number of log syncs that such a transaction must cost. */
enum protocol { READ_ONLY = 0, ONE_PHASE = 1, TWO_PHASE = 2 };

/* Hands this thread's MQI connection over to the switch, and takes it back. */
void open_switch(void);
void close_switch(void);

void begin_branch(void);
void commit_branch(enum protocol protocol);

#endif
