/* What the C samples share: reporting a call's outcome, connecting, and opening a queue. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmqc.h>

/* The status to exit with: 0, or the low byte of the first failure's reason code. */
static int exit_status;

/* Every MQI call ends with a completion code (OK, warning or failed) and a reason code that says
 * why. `mqrc 2085` names a reason code, and CARTEIRO_LOG=debug explains each failure in words. */
static inline int succeeded(const char *call, MQLONG comp_code, MQLONG reason)
{
    if (reason != MQRC_NONE)
        printf("%s ended with reason code %d\n", call, (int)reason);
    if (comp_code == MQCC_FAILED && exit_status == 0)
        exit_status = reason % 256 != 0 ? reason % 256 : 1;
    return comp_code != MQCC_FAILED;
}

/* A name in the MQI is a field of 48 characters, padded with blanks and not NUL-terminated. */
static inline void set_name(MQCHAR48 field, const char *name)
{
    size_t length = strlen(name);
    if (length > sizeof(MQCHAR48)) {
        printf("the name %s is longer than 48 characters\n", name);
        exit(99);
    }
    memset(field, ' ', sizeof(MQCHAR48));
    memcpy(field, name, length);
}

/* Connects or exits. An empty name means the default queue manager. */
static inline MQHCONN connect_to(const char *queue_manager)
{
    MQCNO options = {MQCNO_DEFAULT};
    MQCHAR48 name;
    MQHCONN connection;
    MQLONG comp_code, reason;

    set_name(name, queue_manager);
    MQCONNX(name, &options, &connection, &comp_code, &reason);
    if (!succeeded("MQCONNX", comp_code, reason))
        exit(exit_status);
    return connection;
}

static inline int open_queue(MQHCONN connection, MQOD *descriptor, MQLONG options, MQHOBJ *queue)
{
    MQLONG comp_code, reason;
    MQOPEN(connection, descriptor, options, queue, &comp_code, &reason);
    return succeeded("MQOPEN", comp_code, reason);
}

static inline void close_queue(MQHCONN connection, MQHOBJ *queue, MQLONG options)
{
    MQLONG comp_code, reason;
    MQCLOSE(connection, queue, options, &comp_code, &reason);
    succeeded("MQCLOSE", comp_code, reason);
}

/* MQDISC commits any unit of work that is still open; exiting without it backs the work out. */
static inline void disconnect(MQHCONN *connection)
{
    MQLONG comp_code, reason;
    MQDISC(connection, &comp_code, &reason);
    succeeded("MQDISC", comp_code, reason);
}

/* Room for a message, which grows when MQGET says that one did not fit. */
struct buffer {
    unsigned char *bytes;
    MQLONG size;
};

static inline void grow(struct buffer *buffer, MQLONG size)
{
    buffer->bytes = (unsigned char *)realloc(buffer->bytes, (size_t)size);
    buffer->size = size;
    if (buffer->bytes == NULL) {
        printf("no memory for a message of %d bytes\n", (int)size);
        exit(1);
    }
}

#endif
