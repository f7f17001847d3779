/* Counts the log's syncs, by the queue manager's own counter. */
#ifndef SYNCS_H
#define SYNCS_H

#include <stdint.h>

/* Waits until the log has finished with earlier work, and counts from there. */
void start_counting_syncs(void);

/* Returns the syncs for each transaction since then. Exits if that is not what was expected. */
double check_syncs(const char *workload, uint64_t transactions, int expected_each);

#endif
