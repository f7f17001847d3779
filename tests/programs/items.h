/* Shorthands for the items of groups and segmented messages, with the latest MQMD and MQGMO. */
#ifndef ITEMS_H
#define ITEMS_H

#include "mqi.h"

#include <stdatomic.h>

enum {
    IN_GROUP = MQMF_MSG_IN_GROUP,
    LAST_IN_GROUP = MQMF_LAST_MSG_IN_GROUP,
    SEGMENT = MQMF_SEGMENT,
    LAST_SEGMENT = MQMF_LAST_SEGMENT,
    IN_ORDER = MQGMO_LOGICAL_ORDER,
    COMPLETE = MQGMO_COMPLETE_MSG,
    WHOLE_GROUP = MQGMO_ALL_MSGS_AVAILABLE,
    ALL_SEGMENTS = MQGMO_ALL_SEGMENTS_AVAILABLE,
    FIRST = MQGMO_BROWSE_FIRST,
    NEXT = MQGMO_BROWSE_NEXT,
};

/* What the last put and the last take left in their structures. */
static __thread MQMD sent;
static __thread MQGMO gmo;

static inline MQMD item(const char *group, MQLONG number, MQLONG offset, MQLONG flags) {
    MQMD md = MD_WITH_ID(GroupId, group);
    md.Version = MQMD_VERSION_2, md.MsgSeqNumber = number, md.Offset = offset, md.MsgFlags = flags;
    return md;
}

static inline MQMD flagged(MQLONG flags) { return item("", 1, 0, flags); }

static inline void put_item(MQMD md, MQLONG options, const char *body) {
    sent = md;
    put_bytes(&sent, options, body, strlen(body));
}

static inline void put_next(MQLONG flags, MQLONG options, const char *body) {
    put_item(flagged(flags), MQPMO_LOGICAL_ORDER | options, body);
}

/* MQMO_MATCH_MSG_TOKEN matches the token in `gmo`. */
static inline void take_bytes(MQMD md, MQLONG match, MQLONG options, void *buffer, MQLONG room) {
    MQGMO fresh = default_gmo;
    memcpy(fresh.MsgToken, gmo.MsgToken, sizeof gmo.MsgToken);
    gmo = fresh, got = md;
    gmo.Version = MQGMO_VERSION_3, gmo.Options = options, gmo.MatchOptions = match, gmo.WaitInterval = PATIENCE_MS;
    MQGET(hconn, queue, &got, &gmo, room, buffer, &length, &cc, &rc);
}

static inline void take_into(MQLONG room, MQMD md, MQLONG match, MQLONG options) {
    memset(text, 0, sizeof text);
    take_bytes(md, match, options, text, room);
}

static inline void take_matching(MQMD md, MQLONG match, MQLONG options) { take_into(sizeof text - 1, md, match, options); }
static inline void take_short(MQLONG room, MQLONG options) { take_into(room, flagged(0), MQMO_NONE, options); }
static inline void take(MQLONG options) { take_matching(flagged(0), MQMO_NONE, options); }

#define TAKES(options, expected) do { OK(take(options)); GOT(expected); } while (0)
#define FINDS_NOTHING(options) FAILS(MQRC_NO_MSG_AVAILABLE, take(options))
#define IS_AT(md, number, offset) do { EQUAL((md).MsgSeqNumber, number); EQUAL((md).Offset, offset); } while (0)
#define SAME(left, right) (memcmp(left, right, sizeof left) == 0)

static inline MQHOBJ another_handle(MQLONG further_options) {
    MQHOBJ handle;
    ON(0, OK(open_queue("Q", EVERY_ACCESS | further_options)); handle = queue);
    return handle;
}

static struct {
    MQMD md;
    MQLONG match, options;
    const char *expected;
    atomic_int ready, served;
} waiter;

static inline void wait_and_check(void) {
    start();
    waiter.ready = 1;
    OK(take_matching(waiter.md, waiter.match, waiter.options | MQGMO_WAIT));
    GOT(waiter.expected);
    waiter.served = 1;
    disconnect();
}

/* Nothing shows that a get has begun to wait, so this pauses to let it. A case must hold either way. */
static inline pthread_t waiting_for(const char *expected, MQMD md, MQLONG match, MQLONG options) {
    waiter.md = md, waiter.match = match, waiter.options = options, waiter.expected = expected;
    waiter.ready = waiter.served = 0;
    pthread_t thread = in_thread(wait_and_check);
    EVENTUALLY(waiter.ready);
    sleep_ms(50);
    return thread;
}

#define STILL_WAITS() do { sleep_ms(50); CHECK(!waiter.served); } while (0)
/* Well before its interval is over, when it would look again in any case. */
#define WAKES(thread) do { long since_ = now_ms(); join(thread); CHECK(now_ms() - since_ < PATIENCE_MS / 2); } while (0)

#endif
