/* Shorthands for cases that work with several queues at once. */
#ifndef QUEUES_H
#define QUEUES_H

#include "mqi.h"

#define DLQ "SYSTEM.DEAD.LETTER.QUEUE"
#define SAME_ID(actual, expected) CHECK(memcmp(actual, expected, MQ_MSG_ID_LENGTH) == 0)

/* The data of the last message taken. */
static union {
    char bytes[4096];
    MQDLH dlh;
    MQXQH xqh;
    MQTM tm;
} taken;

static inline MQHOBJ opened(const char *name, MQLONG options) {
    MQOD od = od_for(name);
    MQHOBJ handle;
    OK(MQOPEN(hconn, &od, options, &handle, &cc, &rc));
    return handle;
}

static inline void close_handle(MQHOBJ handle) { OK(MQCLOSE(hconn, &handle, MQCO_NONE, &cc, &rc)); }

static inline MQLONG attribute_of(const char *name, MQLONG selector) {
    MQHOBJ handle = opened(name, MQOO_INQUIRE);
    MQLONG value;
    ON(handle, value = inquire(selector));
    close_handle(handle);
    return value;
}

static inline MQLONG depth_of(const char *name) { return attribute_of(name, MQIA_CURRENT_Q_DEPTH); }

static inline void put_to(const char *name, MQMD md, MQLONG options, const char *body) {
    MQOD od = od_for(name);
    MQPMO pmo = default_pmo;
    pmo.Options = options;
    MQPUT1(hconn, &od, &md, &pmo, strlen(body), (void *)body, &cc, &rc);
}

/* Fills `got`, `length` and `taken`. */
static inline void take(MQHOBJ handle, MQLONG options) {
    memset(&taken, 0, sizeof taken);
    ON(handle, get_bytes(MD_WITH(Version, MQMD_VERSION_2), options, &taken, sizeof taken - 1));
}

static inline void take_from(const char *name, MQLONG options) {
    MQHOBJ handle = opened(name, MQOO_INPUT_SHARED);
    MQLONG ignored;
    take(handle, options);
    MQCLOSE(hconn, &handle, MQCO_NONE, &ignored, &ignored);
}

#define TOOK(offset, expected)                                                                 \
    do {                                                                                       \
        EQUAL(length, (offset) + strlen(expected));                                            \
        CHECK(strcmp(taken.bytes + (offset), expected) == 0);                                  \
    } while (0)

#define TAKES_DEAD_LETTER(reason, destination)                                                 \
    do {                                                                                       \
        OK(take_from(DLQ, MQGMO_WAIT));                                                        \
        HOLDS(got.Format, MQFMT_DEAD_LETTER_HEADER);                                           \
        HOLDS(taken.dlh.StrucId, MQDLH_STRUC_ID);                                              \
        EQUAL(taken.dlh.Reason, reason);                                                       \
        HOLDS(taken.dlh.DestQName, destination);                                               \
    } while (0)

static inline MQMD string_md(void) {
    MQMD md = MD_WITH(Version, MQMD_VERSION_2);
    memcpy(md.Format, MQFMT_STRING, sizeof md.Format);
    return md;
}

#endif
