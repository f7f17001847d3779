/* What the workloads need from a broker. To measure another one, write a driver, list it in main.c
 * and start its server in `run`. A driver's calls do not return on failure. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdbool.h>
#include <stddef.h>

/* Queues are numbered: the shared one, then one for each requester's replies. */
enum { REQUESTS = 0, FIRST_REPLY_QUEUE = 1, QUEUE_COUNT = 9 };

/* Each client is a process with one connection, so a driver keeps its state in statics. */
struct driver {
    const char *name;
    /* The broker runs inside the client, so it is measured with one client and no disk. */
    bool embedded;

    /* On a durable connection, puts and gets take effect at the commit, which returns only when
     * the disk has them. Otherwise messages need not survive, and each call takes effect at once. */
    void (*connect)(bool durable);
    void (*put)(int queue, const void *body, size_t length);
    /* Returns the message's length, or -1 if none came in time. */
    long (*get)(int queue, void *buffer, size_t capacity, int wait_ms);
    void (*commit)(void);
    void (*disconnect)(void);
};

extern const struct driver mqi_driver, mqi_fastpath_driver;

#endif
