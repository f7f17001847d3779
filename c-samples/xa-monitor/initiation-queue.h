/* Reads trigger messages, as CICS's task initiator does. It has a connection of its own, so that the
 * queue stays open between transactions and is in none of them. */
#ifndef INITIATION_QUEUE_H
#define INITIATION_QUEUE_H

#include <stdbool.h>

#include <cmqc.h>

void open_initiation_queue(const char *queue_manager, const char *queue);

/* Waits for a trigger of APPLTYPE(CICS), discarding any other message. False if the queue manager is ending. */
bool next_trigger(MQTMC2 *trigger);

#endif
