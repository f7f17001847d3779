/* The driver for Carteiro: the ordinary MQI calls, as an application makes them. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmqc.h>

#include "driver.h"

static MQHCONN connection;
static MQHOBJ handles[QUEUE_COUNT];
static bool is_durable;
static MQLONG comp_code, reason;

static void check(const char *call)
{
    if (comp_code != MQCC_OK)
        errx(1, "%s ended with reason code %d", call, reason);
}

static void connect_and_open(MQCHAR48 queue_manager, MQLONG binding, bool durable)
{
    MQCNO options = {MQCNO_DEFAULT};
    options.Options = binding;
    MQCONNX(queue_manager, &options, &connection, &comp_code, &reason);
    check("MQCONNX");
    is_durable = durable;

    for (int queue = 0; queue < QUEUE_COUNT; queue++) {
        MQOD descriptor = {MQOD_DEFAULT};
        snprintf(descriptor.ObjectName, sizeof descriptor.ObjectName,
                 queue == REQUESTS ? "REQUESTS" : "REPLIES.%d", queue - FIRST_REPLY_QUEUE);
        MQOPEN(connection, &descriptor, MQOO_INPUT_SHARED | MQOO_OUTPUT, &handles[queue], &comp_code,
               &reason);
        check("MQOPEN");
    }
}

static void connect_standard(bool durable)
{
    connect_and_open((MQCHAR48){"BENCH"}, MQCNO_STANDARD_BINDING, durable);
}

static void connect_fastpath(bool durable)
{
    connect_and_open((MQCHAR48){"HOSTED"}, MQCNO_FASTPATH_BINDING, durable);
}

static void put(int queue, const void *body, size_t length)
{
    MQMD message = {MQMD_DEFAULT};
    MQPMO options = {MQPMO_DEFAULT};
    message.Persistence = is_durable ? MQPER_PERSISTENT : MQPER_NOT_PERSISTENT;
    options.Options = is_durable ? MQPMO_SYNCPOINT : MQPMO_NO_SYNCPOINT;
    MQPUT(connection, handles[queue], &message, &options, length, (void *)body, &comp_code, &reason);
    check("MQPUT");
}

static long get(int queue, void *buffer, size_t capacity, int wait_ms)
{
    MQMD message = {MQMD_DEFAULT};
    MQGMO options = {MQGMO_DEFAULT};
    MQLONG length;
    options.Options = MQGMO_WAIT | (is_durable ? MQGMO_SYNCPOINT : MQGMO_NO_SYNCPOINT);
    options.WaitInterval = wait_ms;
    MQGET(connection, handles[queue], &message, &options, capacity, buffer, &length, &comp_code, &reason);
    if (reason == MQRC_NO_MSG_AVAILABLE)
        return -1;
    check("MQGET");
    return length;
}

static void commit(void)
{
    if (is_durable) {
        MQCMIT(connection, &comp_code, &reason);
        check("MQCMIT");
    }
}

static void disconnect(void)
{
    MQDISC(&connection, &comp_code, &reason);
    check("MQDISC");
}

const struct driver mqi_driver = {"carteiro", false, connect_standard, put, get, commit, disconnect};
const struct driver mqi_fastpath_driver = {"fastpath", true, connect_fastpath, put, get, commit, disconnect};
